"""The parts of figures. However long a trial is, each draws a bounded number of points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from alec_ros.goals.homeostasis import Variable
from alec_ros.report.maps import draw_robot, draw_world
from alec_ros.report.results import Trace
from alec_ros.report.style import BEHAVIOR_COLORS, DANGER_COLOR, TARGET_COLOR, spoken
from alec_ros.report.summary import Curves, half_width
from alec_ros.trials.measures import MEASURES
from khepera_driver.sim.scene import Scene

MOST_BINS = 1000
BEHAVIOR_BINS = 400
MOST_DOTS = 100
VISIT_CELLS = 70


def draw_curves(figure: Figure, curves: Curves) -> None:
    """All four measures."""
    for axes, measure in zip(figure.subplots(2, 2, sharex=True).flat, MEASURES, strict=True):
        draw_curve(axes, curves, measure)


def draw_curve(axes: Axes, curves: Curves, measure: str) -> None:
    """A measure's mean for each period, with its 95% interval if there are several trials."""
    starts = bin_starts(len(curves.ends), MOST_BINS)
    values = bin_means(curves.values[:, :, MEASURES.index(measure)], starts)
    ends, mean = np.maximum.reduceat(curves.ends, starts), values.mean(axis=0)
    marker = "." if len(ends) <= MOST_DOTS else ""
    axes.plot(ends, mean, color="black", marker=marker, markersize=3, linewidth=1)
    if len(values) > 1:
        margin = half_width(values)
        axes.fill_between(ends, mean - margin, mean + margin, color="black", alpha=0.15, lw=0)
    axes.set(xlabel="step", ylabel=f"{measure} (%)" if measure == "collisions" else measure)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)


def draw_level(axes: Axes, trace: Trace, variable: Variable) -> None:
    """A variable over time, on its optimal and its dangerous range."""
    axes.axhspan(0, variable.deficient, color=DANGER_COLOR, alpha=0.08, lw=0)
    axes.axhspan(variable.optimal, 1.05, color=TARGET_COLOR, alpha=0.1, lw=0)
    draw_series(axes, trace, variable.name)
    axes.set(ylim=(0, 1.05))


def draw_series(axes: Axes, trace: Trace, column: str) -> None:
    """A column's mean over time, and its extremes, so that no single step is lost."""
    values, starts = trace[column], bin_starts(len(trace), MOST_BINS)
    steps = bin_means(trace["step"], starts)
    low, high = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
    axes.fill_between(steps, low, high, color="black", alpha=0.2, lw=0)
    axes.plot(steps, bin_means(values, starts), color="black", linewidth=0.9)
    axes.set(xlim=_span(trace), ylabel=column.replace("_", "-"), xticklabels=[])
    axes.locator_params(axis="x", nbins=6, integer=True)
    axes.spines[["top", "right"]].set_visible(False)


def draw_behaviors(axes: Axes, trace: Trace) -> None:
    """Each behavior's share of the steps, over time."""
    starts = bin_starts(len(trace), BEHAVIOR_BINS)
    shares = bin_means(
        1.0 * (trace["behavior"] == np.arange(len(trace.layout.behaviors))[:, None]), starts
    )
    edges = np.r_[trace["step"][starts] - 1, trace["step"][-1]]
    axes.stackplot(edges, np.c_[shares, shares[:, -1]], colors=BEHAVIOR_COLORS, step="post", lw=0)
    axes.set(xlim=_span(trace), ylim=(0, 1), yticks=[], xlabel="step", ylabel="behavior")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", nbins=6, integer=True)
    axes.spines[["top", "right", "left"]].set_visible(False)


def draw_path(axes: Axes, scene: Scene, trace: Trace) -> None:
    """The path on the map, colored by behavior."""
    draw_world(axes, scene)
    x, y = trace["x"], trace["y"]
    for behavior, color in enumerate(BEHAVIOR_COLORS[: len(trace.layout.behaviors)]):
        driven = trace["behavior"] == behavior
        # A stretch starts where the one before it ended.
        shown = np.where(driven | np.r_[driven[1:], False], x, np.nan)
        axes.plot(shown, y, color=color, linewidth=0.7)
    draw_robot(axes, scene, (x[-1], y[-1], trace["heading"][-1]))
    axes.set_title("Path, steps {:,.0f} to {:,.0f}".format(*trace["step"][[0, -1]]), size="medium")


def draw_visits(axes: Axes, scene: Scene, trace: Trace) -> None:
    """Where the robot spent its steps."""
    arena = scene.world.arena
    counts, _, _ = np.histogram2d(trace["y"], trace["x"], VISIT_CELLS, (arena.y, arena.x))
    image = axes.imshow(
        np.ma.masked_equal(counts, 0),
        cmap="viridis_r",
        norm=LogNorm(1, max(counts.max(), 10)),
        extent=(*arena.x, *arena.y),
        origin="lower",
        interpolation="none",
    )
    draw_world(axes, scene)
    axes.figure.colorbar(image, label="steps", shrink=0.7, format="{x:,.0f}")
    axes.set_title(f"Where it spent {len(trace):,} steps", size="medium")


def add_behavior_legend(figure: Figure | SubFigure, trace: Trace) -> None:
    """The behaviors' colors, beneath a figure."""
    handles = [
        Line2D([], [], color=color, lw=3)
        for color in BEHAVIOR_COLORS[: len(trace.layout.behaviors)]
    ]
    labels = [spoken(name) for name in trace.layout.behaviors]
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)


def _span(trace: Trace) -> tuple[float, float]:
    return trace["step"][0] - 1, trace["step"][-1]


def bin_starts(length: int, most: int) -> np.ndarray:
    """Where each of at most `most` bins starts."""
    return np.arange(0, length, -(-length // most))


def bin_means(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Each bin's mean, along the last axis."""
    return np.add.reduceat(values, starts, axis=-1) / np.diff(starts, append=values.shape[-1])
