"""The page on several conditions, and the files beside it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from alec_ros.report.publishing import FILES, publish
from alec_ros.report.studies import paper
from alec_ros.report.studies.figures import MOST_ROWS, figures_of
from alec_ros.report.studies.findings import cautions, findings, summary
from alec_ros.report.studies.outcomes import Outcomes
from alec_ros.report.studies.table_formats import Table, as_latex, write_csv
from alec_ros.studies.folder import Condition, text_cell
from alec_ros.studies.statistics import SIGNIFICANCE
from alec_ros.trials.folder import measure_cells, write_table
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.files import write_atomically

DRAWING: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


def write_study_report(outcomes: Outcomes, place: Path) -> str:
    """Write the page, its figures, and its tables as CSV and LaTeX. Give a text for a terminal."""
    tables = findings(outcomes)
    values = {
        "outcomes": outcomes,
        "title": outcomes.title,
        "questions": outcomes.questions,
        "cautions": cautions(outcomes),
        "partial": bool(outcomes.gaps),
        "versions": outcomes.versions,
        "paper": paper,
        "significance": SIGNIFICANCE,
        "most_rows": MOST_ROWS,
    }
    conditions = [outcome.condition for outcome in outcomes.conditions]
    page = publish_study(
        place, "study.html", lambda: figures_of(outcomes), tables, conditions, values
    )
    _write_metrics(outcomes, place / FILES / "metrics.csv")
    return f"{summary(outcomes, tables)}\nReport: {page}"


def publish_study(
    place: Path,
    template: str,
    draw: Callable[[], Mapping[str, Figure]],
    tables: Mapping[str, Table],
    conditions: Sequence[Condition],
    values: Mapping[str, Any],
) -> Path:
    """Write a page that extends conditions.html, with its figures and tables. Give the page."""
    differing, shared = _settings(conditions)
    values = {"tables": tables, "differing": differing, "shared": shared, **values}
    with matplotlib.rc_context(DRAWING):
        page = publish(place, template, draw(), values, {"grouped": "{:,}".format})
    for name, table in tables.items():
        write_csv(table, place / FILES / f"{name}.csv")
        write_atomically(place / FILES / f"{name}.tex", as_latex(table).encode())
    return page


def _settings(conditions: Sequence[Condition]) -> tuple[Table, Table]:
    """The settings in which conditions differ, with who has which value; and all the others."""
    differing, shared = [], []
    for key in {key: None for condition in conditions for key in condition.settings}:
        holders: dict[str, list[str]] = {}
        for condition in conditions:
            value = condition.settings.get(key, "not set")
            shown = str(value).lower() if isinstance(value, bool) else str(value)
            holders.setdefault(shown, []).append(condition.name)
        if len(holders) == 1:
            shared.append([key, *holders])
        else:
            differing += [[key, value, ", ".join(names)] for value, names in holders.items()]
    return Table(("setting", "value", "conditions"), differing), Table(("setting", "value"), shared)


def _write_metrics(outcomes: Outcomes, path: Path) -> None:
    rows = (
        [text_cell(condition.name), trial + 1, seed, period, *measure_cells(values)]
        for condition, curves, seeds in outcomes.conditions
        for trial, seed in enumerate(seeds)
        for period, values in enumerate(curves.values[trial], start=1)
    )
    write_table(path, ("condition", "trial", "seed", "period", *MEASURES), rows)
