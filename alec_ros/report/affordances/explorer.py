"""The figure on a trial's explorer."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from affordance_ros.checkpoint import StoredModel
from alec_ros.goals.curiosity import BOREDOM
from alec_ros.layout import EXPLORE
from alec_ros.report.affordances.maps import draw_affordances
from alec_ros.report.plots import bin_means, bin_starts
from alec_ros.report.results import Results
from alec_ros.report.style import SOLID

SHARE_BINS = 20


def explorer_figure(path: Path, results: Results) -> Figure:
    """Its uncertainty, its share of the driving, and its affordance map."""
    figure, model = Figure(figsize=(12, 5), layout="constrained"), StoredModel(path)
    axes = figure.subplot_mosaic([["uncertainty", "map"], ["share", "map"]])
    axes["uncertainty"].plot(*model.history().T)
    axes["uncertainty"].axhline(BOREDOM, color=SOLID, linestyle=":")
    axes["uncertainty"].set(xlabel="transitions learned from", ylabel="JSD (nats)", yscale="log")
    if results.course is not None:
        trace = results.course.trace
        explores = 1.0 * (trace["behavior"] == trace.layout.behaviors.index(EXPLORE))
        starts, steps = bin_starts(len(trace), SHARE_BINS), trace["step"]
        axes["share"].stairs(bin_means(explores, starts), np.append(steps[starts], steps[-1]))
    axes["share"].set(xlabel="step", ylabel="share spent exploring", ylim=(0, 1.05))
    body = model.body_in(results.scene.world)
    draw_affordances(axes["map"], model.ensemble(body.shape), body, 0, "facing right")
    return figure
