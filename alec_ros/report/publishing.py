"""Filling a page's template, and writing the page with its figures."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from alec_ros.report import style
from alec_ros.report.page import FILES, FORMAT_VERSION, PAGE
from khepera_driver.support.files import write_atomically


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
