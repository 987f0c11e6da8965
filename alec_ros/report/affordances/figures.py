"""The figures of an affordance report: those of the paper, and the share of steps in fog."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from affordance_ros.checkpoint import StoredModel
from affordance_ros.rocket.body import world_of
from alec_ros.report.affordances.findings import TITLES, margin
from alec_ros.report.affordances.maps import draw_affordances, frame, panels
from alec_ros.report.affordances.results import Result
from alec_ros.report.maps import draw_terrains, fill
from alec_ros.report.studies.figures import WIDTH, Style, add_legend, draw_band, styles_for
from alec_ros.report.style import SOLID
from alec_ros.studies.affordance_trials import visit_edges
from khepera_driver.sim.scene import load_world
from khepera_driver.sim.world import World

OBSTACLE_WORLD = "jets-obstacles"
LOSSES = ("validation_nll", "restricted_nll")


def figures_of(results: Sequence[Result]) -> dict[str, Figure]:
    """Each figure for which there are data, by the name of its file."""
    styles = styles_for([result.name for result in results])
    static = [result for result in results if result.settings.explore == "never"]
    names = [name for r in results for name in (r.settings.world, r.settings.validation_world)]
    figures = {"worlds": _worlds([*dict.fromkeys([*names, OBSTACLE_WORLD])])}
    explorers = results
    if len({result.settings.sensors for result in static}) > 1:
        figures["sensors"] = _curves([static], LOSSES, styles)
        figures["sensor_maps"] = _maps(static, OBSTACLE_WORLD)
        explorers = [
            r for r in results if r.settings.explore != "never" or r.settings.sensors == "local"
        ]
    by_world: dict[str, list[Result]] = {}
    for result in explorers:
        by_world.setdefault(result.settings.world, []).append(result)
    return figures | {
        "losses": _curves(list(by_world.values()), LOSSES, styles),
        "fog": _curves(list(by_world.values()), ("fog_share",), styles),
        "maps": _maps(explorers),
        "speeds": _speeds(explorers),
        "visits": _visits(explorers),
    }


def _worlds(names: Sequence[str]) -> Figure:
    worlds = [world_of(load_world(name)) for name in names]
    figure, places = panels(len(worlds), worlds[0])
    for axes, world in zip(places, worlds, strict=True):
        _draw_world(axes, world, world.name, filled=True)
    return figure


def _draw_world(axes: Axes, world: World, title: str, *, filled: bool) -> None:
    fill(axes, world.arena.shape() - world.floor(), SOLID)
    draw_terrains(axes, world, filled=filled)
    frame(axes, world, title)


def _curves(
    groups: Sequence[Sequence[Result]], measures: Sequence[str], styles: Mapping[str, Style]
) -> Figure:
    figure = Figure(figsize=(WIDTH, 0.6 + 3.2 * len(groups)), layout="constrained")
    rows = figure.subplots(len(groups), len(measures), squeeze=False)
    for row, results in zip(rows, groups, strict=True):
        for axes, measure in zip(row, measures, strict=True):
            means = []
            for result in results:
                values = result.curves[measure]
                means.append(values.mean(axis=0))
                band = margin(values) if len(values) > 1 else 0 * means[-1]
                draw_band(axes, 1 + np.arange(len(band)), means[-1], band, styles[result.name])
            # A member that is sure and wrong has a huge loss, which would flatten all other lines.
            low = min(mean.min() for mean in means)
            high = max(np.percentile(mean, 100 if measure == "fog_share" else 95) for mean in means)
            room = 0.1 * (high - low) + 0.01
            axes.set(xlabel="epoch", ylabel=TITLES[measure], ylim=(low - room, high + room))
    add_legend(figure, {r.name: styles[r.name] for results in groups for r in results})
    return figure


def _maps(results: Sequence[Result], world: str | None = None) -> Figure:
    models = [StoredModel(result.model) for result in results]
    bodies = [
        model.body_in(load_world(world or result.settings.validation_world))
        for model, result in zip(models, results, strict=True)
    ]
    figure, places = panels(len(results), bodies[0].world)
    for axes, result, model, body in zip(places, results, models, bodies, strict=True):
        title = f"{result.name} ({result.settings.sensors} sensors)" if world else result.name
        draw_affordances(axes, model.ensemble(body.shape), body, 0, title)
    return figure


def _speeds(results: Sequence[Result]) -> Figure:
    histograms = [(result.name, result.speeds["own"]) for result in results]
    histograms += [(f"{n} set", results[0].speeds[n]) for n in ("validation", "restricted")]
    figure = Figure(figsize=(WIDTH, 1 + 0.4 * len(histograms)), layout="constrained")
    axes, boxes = figure.subplots(), []
    for name, histogram in reversed(histograms):
        speeds = np.repeat(histogram[:, 0], histogram[:, 1].astype(int))
        marks = np.percentile(speeds, (5, 25, 50, 75, 95))
        boxes.append(dict(zip(("whislo", "q1", "med", "q3", "whishi"), marks, strict=True)))
        boxes[-1]["label"] = name
    axes.bxp(boxes, orientation="horizontal", showfliers=False, widths=0.6)
    axes.set(xlabel="distance per step", xlim=0)
    return figure


def _visits(results: Sequence[Result]) -> Figure:
    worlds = [world_of(load_world(result.settings.world)) for result in results]
    figure, places = panels(len(results), worlds[0])
    for axes, result, world in zip(places, results, worlds, strict=True):
        x, y = visit_edges(world.arena)
        column, row, steps = result.visits.T
        counts = np.histogram2d(row, column, (range(len(y)), range(len(x))), weights=steps)[0]
        shares = (counts / counts.mean()).clip(min=0.01)
        heat = axes.pcolormesh(x, y, shares, norm=LogNorm(0.1, 20), cmap="YlOrRd", rasterized=True)
        _draw_world(axes, world, result.name, filled=False)
    figure.colorbar(
        heat, ax=places, shrink=0.6, label="steps, over the mean of a cell", format="%g"
    )
    return figure
