"""The figures of a report."""

from matplotlib.figure import Figure

from alec_ros.goals.homeostasis import variables_of
from alec_ros.report import plots
from alec_ros.report.results import Results, Trace
from khepera_driver.sim.scene import Scene

PATH_STEPS = 60_000
TIMELINE_SPAN = (0.065, 0.975)
"""The shares of its width between which the timeline's steps lie, for the page's cursor."""


def figures_of(results: Results) -> dict[str, Figure]:
    """Each figure for which a run has the data, by the name of its file."""
    figures = {}
    if (curves := results.curves) is not None and len(curves.ends) > 1:
        figures["measures"] = Figure(figsize=(12, 5), layout="constrained")
        plots.draw_curves(figures["measures"], curves)
    if results.course is not None:
        figures["timeline"] = _timeline(results.course.trace)
        figures["path"] = _path(results.scene, results.course.trace)
    if results.explorer is not None:
        from alec_ros.report.affordances.explorer import explorer_figure  # It needs torch.

        figures["explorer"] = explorer_figure(results.explorer, results)
    return figures


def _timeline(trace: Trace) -> Figure:
    figure = Figure(figsize=(12, 5.2))
    variables = variables_of(trace.layout.levels)
    heights = [2, *[1] * (len(variables) - 1), 1.3, 1]
    *levels, well_being, behaviors = figure.subplots(len(heights), height_ratios=heights)
    for axes, variable in zip(levels, variables, strict=True):
        plots.draw_level(axes, trace, variable)
    plots.draw_series(well_being, trace, "well_being")
    plots.draw_behaviors(behaviors, trace)
    plots.add_behavior_legend(figure, trace)
    figure.subplots_adjust(TIMELINE_SPAN[0], 0.15, TIMELINE_SPAN[1], 0.99, hspace=0.25)
    figure.align_ylabels()
    return figure


def _path(scene: Scene, trace: Trace) -> Figure:
    figure = Figure(figsize=(12, 6), layout="constrained")
    path, visits = figure.subplots(1, 2)
    plots.draw_path(path, scene, trace.last(PATH_STEPS))
    plots.draw_visits(visits, scene, trace)
    plots.add_behavior_legend(figure, trace)
    return figure
