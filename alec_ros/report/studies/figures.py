"""The figures of a report on several conditions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from alec_ros.report.plots import MOST_BINS, bin_means, bin_starts
from alec_ros.report.studies.findings import TITLES, finals
from alec_ros.report.studies.outcomes import Outcome, Outcomes
from alec_ros.report.studies.paper import paper_curves
from alec_ros.report.summary import Curves, half_width
from alec_ros.trials.measures import MEASURES

WIDTH = 12
MOST_ROWS = 12
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
DASHES = ("-", "--", ":", "-.")
OURS: dict[str, Any] = {"color": COLORS[0]}
THEIRS: dict[str, Any] = {"color": "#777777", "linestyle": "--"}

Style = Mapping[str, Any]


def figures_of(outcomes: Outcomes) -> dict[str, Figure]:
    """Each figure for which there are data, by the name of its file."""
    figures = {"curves": _curves(outcomes)}
    drawn = [o for o in outcomes.conditions if (o.condition.group, "energy") in paper_curves()]
    if outcomes.questions.paper and drawn:
        figures["paper"] = _over_the_paper(drawn[:MOST_ROWS])
    for number, key in enumerate(outcomes.conditions[0].condition.point, start=1):
        figures[f"sweep{number}"] = _sweep(outcomes.conditions, key)
    return figures


def _curves(outcomes: Outcomes) -> Figure:
    points = list(outcomes.points())[:MOST_ROWS]
    styles = styles_for([outcome.condition.group for outcome in outcomes.conditions])
    if len(points) == 1:
        figure = Figure(figsize=(WIDTH, 6.5), layout="constrained")
        rows = figure.subplots(2, 2).reshape(1, -1)
        for axes, title in zip(rows[0], TITLES.values(), strict=True):
            axes.set(xlabel="step", ylabel=title)
    else:
        figure, rows = _grid([place.replace("=", "\n= ") for place, _ in points], "step")
    for row, (_, groups) in zip(rows, points, strict=True):
        for group, outcome in groups.items():
            _draw_curves(row, outcome.curves, styles[group])
    add_legend(figure, styles)
    return figure


def _over_the_paper(conditions: Sequence[Outcome]) -> Figure:
    labels = [f"{o.condition.group}\n{o.condition.place}".strip() for o in conditions]
    figure, rows = _grid(labels, "step")
    for row, outcome in zip(rows, conditions, strict=True):
        for axes, measure in zip(row, MEASURES, strict=True):
            if curve := paper_curves().get((outcome.condition.group, measure)):
                draw_band(axes, *curve, THEIRS)
        _draw_curves(row, outcome.curves, OURS)
    add_legend(figure, {"ours": OURS, "Gadanho (2003)": THEIRS})
    return figure


def _sweep(conditions: Sequence[Outcome], key: str) -> Figure:
    lines: dict[str, list[Outcome]] = {}
    for outcome in conditions:
        rest = {k: value for k, value in outcome.condition.point.items() if k != key}
        name = outcome.condition.model_copy(update={"point": rest}).name
        lines.setdefault(name, []).append(outcome)
    numeric = all(type(outcome.condition.point[key]) in (int, float) for outcome in conditions)
    figure, (row,) = _grid([""], key, height=2.4)
    styles = styles_for(list(lines))
    for name, line in lines.items():
        ordered = sorted(line, key=lambda o: o.condition.point[key]) if numeric else line
        places = [(float if numeric else str)(o.condition.point[key]) for o in ordered]
        ends = [finals(outcome) for outcome in ordered]
        for axes, measure in zip(row, MEASURES, strict=True):
            numbers = [end[measure] for end in ends]
            means = [number.value if number else np.nan for number in numbers]
            margins = [(number and number.margin) or 0 for number in numbers]
            axes.errorbar(places, means, margins, marker="o", ms=4, capsize=3, **styles[name])
    add_legend(figure, styles)
    return figure


def _grid(labels: Sequence[str], across: str, height: float = 1.6) -> tuple[Figure, np.ndarray]:
    """A row for each label, and a column for each measure."""
    figure = Figure(figsize=(WIDTH, 1 + height * len(labels)), layout="constrained")
    rows = figure.subplots(len(labels), len(MEASURES), sharex=True, sharey="col", squeeze=False)
    for top, bottom, title in zip(rows[0], rows[-1], TITLES.values(), strict=True):
        top.set_title(title, size="medium")
        bottom.set_xlabel(across)
    for row, label in zip(rows, labels, strict=True):
        row[0].set_ylabel(label)
    return figure, rows


def _draw_curves(row: Sequence[Axes], curves: Curves, style: Style) -> None:
    starts = bin_starts(len(curves.ends), MOST_BINS)
    ends = np.maximum.reduceat(curves.ends, starts)
    for index, axes in enumerate(row):
        values = bin_means(curves.values[:, :, index], starts)
        margin = half_width(values) if len(values) > 1 else np.zeros(len(ends))
        draw_band(axes, ends, values.mean(axis=0), margin, style)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))


def draw_band(
    axes: Axes, ends: np.ndarray, mean: np.ndarray, margin: np.ndarray, style: Style
) -> None:
    """A line with its interval."""
    axes.fill_between(ends, mean - margin, mean + margin, color=style["color"], alpha=0.15, lw=0)
    axes.plot(ends, mean, linewidth=1.2, marker="o" if len(ends) == 1 else "", **style)


def styles_for(names: Sequence[str]) -> dict[str, Style]:
    """A color and a dash for each name."""
    return {
        name: {
            "color": COLORS[n % len(COLORS)],
            "linestyle": DASHES[n // len(COLORS) % len(DASHES)],
        }
        for n, name in enumerate(dict.fromkeys(names))
    }


def add_legend(figure: Figure, styles: Mapping[str, Style]) -> None:
    """Beneath the figure, which grows to hold it."""
    columns = max(1, min(len(styles), 130 // (max(map(len, styles)) + 8)))
    figure.set_figheight(figure.get_figheight() + 0.22 * (len(styles) // columns))
    handles = [Line2D([], [], **style) for style in styles.values()]
    figure.legend(handles, list(styles), loc="outside lower center", ncols=columns, frameon=False)
