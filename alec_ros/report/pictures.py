"""The picture that a run leaves in its folder."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from alec_ros.behaviors import BEHAVIORS
from alec_ros.goals.homeostasis import VARIABLES
from alec_ros.report.maps import draw_robot, draw_world
from alec_ros.report.style import BEHAVIOR_COLORS, save
from alec_ros.report.summary import Curves, half_width, read_curves
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.measures import MEASURES
from khepera_driver.sim.scene import Scene

SHOWN_STEPS = 20_000


def picture_run(folder: RunFolder) -> Path | None:
    """Draw a single trial's latest steps, or several trials' learning curves."""
    curves, settings = read_curves(folder), folder.settings()
    if curves is None:
        return None
    figure = Figure(figsize=(12, 6), layout="constrained")
    if len(curves.values) > 1:
        path, what = folder.path / "learning.png", f"mean of {len(curves.values)} trials"
        for axes, measure in zip(figure.subplots(2, 2, sharex=True).flat, MEASURES, strict=True):
            draw_curve(axes, curves, measure)
    else:
        path, what = folder.path / "trial.png", f"seed {settings.seed}"
        trace = np.genfromtxt(
            folder.trace, None, delimiter=",", names=True, encoding="utf-8", ndmin=1
        )
        _draw_trial(figure, folder.scene(), trace[-SHOWN_STEPS:], curves)
    figure.suptitle(
        f"{settings.controller} in {Path(settings.world).stem}, {what}", parse_math=False
    )
    save(figure, path)
    return path


def draw_curve(axes: Axes, curves: Curves, measure: str) -> None:
    """A measure's mean for each period, with its 95% interval if there are several trials."""
    values = curves.values[:, :, MEASURES.index(measure)]
    mean = values.mean(axis=0)
    axes.plot(curves.ends, mean, color="black", marker=".", markersize=3, linewidth=1)
    if len(values) > 1:
        margin = half_width(values)
        axes.fill_between(
            curves.ends, mean - margin, mean + margin, color="black", alpha=0.15, lw=0
        )
    axes.set(xlabel="step", ylabel=f"{measure} (%)" if measure == "collisions" else measure)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)


def _draw_trial(figure: Figure, scene: Scene, trace: np.ndarray, curves: Curves) -> None:
    names = list(BEHAVIORS)
    colors = to_rgba_array(BEHAVIOR_COLORS)[[names.index(name) for name in trace["behavior"]]]
    halves = figure.add_gridspec(1, 2)
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    _draw_path(left.subplots(), scene, trace, colors)
    handles = [Line2D([], [], color=color, lw=3) for color in BEHAVIOR_COLORS[: len(names)]]
    labels = [name.replace("_", " ") for name in names]
    left.legend(handles, labels, loc="outside lower center", ncols=len(names), frameon=False)

    heights = [3, *[1.2] * (len(VARIABLES) - 1), 0.6] + [2.5] * (len(curves.ends) > 1)
    panels = right.subplots(len(heights), height_ratios=heights)
    span = (trace["step"][0] - 1, trace["step"][-1])
    for axes, variable in zip(panels, VARIABLES, strict=False):
        axes.axhspan(0, variable.deficient, color="#d55e00", alpha=0.08, lw=0)
        axes.plot(trace["step"], trace[variable.name], color="black", linewidth=0.9)
        axes.set(xlim=span, ylim=(0, 1.05), ylabel=variable.name, xticklabels=[])
        axes.spines[["top", "right"]].set_visible(False)
    strip = panels[len(VARIABLES)]
    strip.imshow(colors[None], extent=(*span, 0, 1), aspect="auto")
    strip.set(yticks=[], xlabel="step, colored by behavior")
    strip.xaxis.set_major_formatter("{x:,.0f}")
    strip.locator_params(axis="x", nbins=5, integer=True)
    if len(curves.ends) > 1:
        draw_curve(panels[-1], curves, "energy")
        panels[-1].set(ylim=(0, 1), ylabel="mean energy", xlabel="step, over the whole trial")


def _draw_path(axes: Axes, scene: Scene, trace: np.ndarray, colors: np.ndarray) -> None:
    draw_world(axes, scene)
    points = np.column_stack([trace["x"], trace["y"]])
    # One line for each stretch of a behavior, which starts where the last one ended.
    starts = np.flatnonzero(np.r_[True, trace["behavior"][1:] != trace["behavior"][:-1]])
    stretches = [
        points[max(a - 1, 0) : b] for a, b in zip(starts, [*starts[1:], None], strict=True)
    ]
    axes.add_collection(LineCollection(stretches, colors=colors[starts], linewidths=0.8))
    draw_robot(axes, scene, (*points[-1], trace["heading"][-1]))
    axes.set_title(f"The last {len(trace):,} steps", fontsize="medium")
