"""report.html, which needs no other file, and the files beside it."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from alec_ros.behaviors import BEHAVIORS
from alec_ros.goals.homeostasis import VARIABLES
from alec_ros.goals.system import INPUT_NAMES
from alec_ros.report import animation, style
from alec_ros.report.figures import figures_of
from alec_ros.report.results import Results
from alec_ros.report.rule_text import condition
from alec_ros.report.summary import Curves, half_width
from alec_ros.report.tables import write_tables
from alec_ros.settings import TrialSettings
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically, writing
from khepera_driver.support.settings import declarations, to_flat

PAGE, FILES = "report.html", "report_files"
GENERATOR = '<meta name="generator" content="alec_ros report, format'
FORMAT_VERSION = 1


def check_place(place: Path, *, renewable: bool) -> None:
    """Refuse to replace anything but, where `renewable`, an earlier report of ours."""
    page = place / PAGE
    ours = renewable and page.is_file() and GENERATOR.encode() in page.read_bytes()
    for path in (page, place / FILES):
        if path.exists() and not ours:
            raise UserError(f"{path} exists; move it away, or give another folder as out")


def write_report(results: Results, place: Path) -> Path:
    """Write the page, its figures as SVG and PDF, and its data as CSV. Give the page."""
    figures = figures_of(results)
    drawn = {name: style.rendered(figure, "svg") for name, figure in figures.items()}
    write_atomically(place / PAGE, render_page(results, drawn).encode())
    with writing(place / FILES):
        (place / FILES).mkdir(exist_ok=True)
    for name, figure in figures.items():
        write_atomically(place / FILES / f"{name}.svg", drawn[name])
        style.save(figure, place / FILES / f"{name}.pdf")
    write_tables(results, place / FILES)
    return place / PAGE


def render_page(results: Results, figures: Mapping[str, bytes]) -> str:
    """The page, with these SVG figures in it. The template escapes every text."""
    templates = Environment(
        loader=PackageLoader("alec_ros.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters |= {
        "spoken": style.spoken,
        "grouped": "{:,.0f}".format,
        "condition": lambda rule: condition(rule, INPUT_NAMES),
    }
    course = results.course
    return templates.get_template(PAGE).render(
        format_version=FORMAT_VERSION,
        results=results,
        figures={name: b64encode(svg).decode() for name, svg in figures.items()},
        final=results.curves and _final(results.curves),
        stage=course and animation.stage(results.scene),
        moments=course and animation.moments(course),
        settings=_settings(results.settings),
        behaviors=list(BEHAVIORS),
        rules=sorted(results.rules or [], key=lambda rule: -rule.successes - rule.failures),
        inputs=INPUT_NAMES,
        variables=VARIABLES,
        style=style,
    )


def _final(curves: Curves) -> dict[str, Any]:
    values, steps = curves.final()
    several = len(values) > 1
    measures = [
        {
            "name": name,
            "mean": None if np.isnan(column).any() else column.mean(),
            "margin": half_width(column) if several else None,
        }
        for name, column in zip(MEASURES, values.T, strict=True)
    ]
    return {"measures": measures, "steps": steps, "trials": len(values)}


def _settings(settings: TrialSettings) -> list[dict[str, Any]]:
    values, defaults = to_flat(settings), to_flat(type(settings)())
    return [
        {
            "name": name,
            "value": str(values[name]).lower() if field.annotation is bool else values[name],
            "meaning": field.description,
            "changed": values[name] != defaults.get(name),
        }
        for name, field in declarations(type(settings))
        if name in values
    ]
