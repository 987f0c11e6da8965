"""The picture that a run leaves in its folder."""

from pathlib import Path

from matplotlib.figure import Figure

from alec_ros.goals.homeostasis import variables_of
from alec_ros.report.plots import (
    add_behavior_legend,
    draw_behaviors,
    draw_curve,
    draw_curves,
    draw_level,
    draw_path,
)
from alec_ros.report.results import Trace, read_trace
from alec_ros.report.style import save
from alec_ros.report.summary import Curves, read_curves
from alec_ros.trials.folder import RunFolder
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
        draw_curves(figure, curves)
    else:
        path, what = folder.path / "trial.png", f"seed {settings.seed}"
        _draw_trial(figure, folder.scene(), read_trace(folder).last(SHOWN_STEPS), curves)
    figure.suptitle(
        f"{settings.controller} in {Path(settings.world).stem}, {what}", parse_math=False
    )
    save(figure, path)
    return path


def _draw_trial(figure: Figure, scene: Scene, trace: Trace, curves: Curves) -> None:
    halves = figure.add_gridspec(1, 2)
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    draw_path(left.subplots(), scene, trace)
    add_behavior_legend(left, trace)

    variables = variables_of(trace.layout.levels)
    heights = [3, *[1.2] * (len(variables) - 1), 0.9] + [2.5] * (len(curves.ends) > 1)
    panels = right.subplots(len(heights), height_ratios=heights)
    for axes, variable in zip(panels, variables, strict=False):
        draw_level(axes, trace, variable)
    draw_behaviors(panels[len(variables)], trace)
    if len(curves.ends) > 1:
        draw_curve(panels[-1], curves, "energy")
        panels[-1].set(ylim=(0, 1), ylabel="mean energy", xlabel="step, over the whole trial")
