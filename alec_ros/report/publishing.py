"""Filling a page's template, and writing the page with its figures."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from alec_ros.report import style
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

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


def publish(
    place: Path,
    template: str,
    figures: Mapping[str, Figure],
    values: Mapping[str, Any],
    filters: Mapping[str, Callable[..., str]],
) -> Path:
    """Write a page that needs no other file, and its figures as SVG and PDF. Give the page."""
    templates = Environment(
        loader=PackageLoader("alec_ros.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters |= filters
    drawn = {name: style.rendered(figure, "svg") for name, figure in figures.items()}
    embedded = {name: b64encode(svg).decode() for name, svg in drawn.items()}
    page = templates.get_template(template).render(
        values, format_version=FORMAT_VERSION, figures=embedded
    )
    write_atomically(place / PAGE, page.encode())
    for name, figure in figures.items():
        write_atomically(place / FILES / f"{name}.svg", drawn[name])
        style.save(figure, place / FILES / f"{name}.pdf")
    return place / PAGE
