"""report.html, which needs no other file, and the files beside it."""

from pathlib import Path
from typing import Any

import numpy as np

from alec_ros.goals.homeostasis import variables_of
from alec_ros.report import animation, style
from alec_ros.report.figures import figures_of
from alec_ros.report.publishing import FILES, PAGE, publish
from alec_ros.report.results import Results
from alec_ros.report.rule_text import condition
from alec_ros.report.summary import Curves, half_width
from alec_ros.report.tables import write_tables
from alec_ros.settings import TrialSettings
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.settings import declarations, to_flat


def write_report(results: Results, place: Path) -> Path:
    """Write the page, its figures as SVG and PDF, and its data as CSV. Give the page."""
    layout = results.settings.layout
    filters: dict[str, Any] = {
        "spoken": style.spoken,
        "grouped": "{:,.0f}".format,
        "condition": lambda rule: condition(rule, layout.inputs),
    }
    course = results.course
    values = {
        "results": results,
        "final": results.curves and _final(results.curves),
        "stage": course and animation.stage(results.scene),
        "moments": course and animation.moments(course),
        "settings": _settings(results.settings),
        "behaviors": layout.behaviors,
        "rules": sorted(results.rules or [], key=lambda rule: -rule.successes - rule.failures),
        "inputs": layout.inputs,
        "variables": variables_of(layout.levels),
        "style": style,
    }
    page = publish(place, PAGE, figures_of(results), values, filters)
    write_tables(results, place / FILES)
    return page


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
