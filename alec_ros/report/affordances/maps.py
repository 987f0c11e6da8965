"""Drawing the four-jet vehicle's worlds, and what models make of worlds."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from affordance_ros.body import Body
from affordance_ros.checkpoint import StoredModel
from affordance_ros.ensemble import Ensemble
from affordance_ros.maps import affordance_map
from alec_ros.report.style import SOLID, save
from khepera_driver.sim.scene import load_world
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError

MOST_MEMBERS = 6


def panels(count: int, world: World, columns: int = 3) -> tuple[Figure, list[Axes]]:
    """Room for pictures of worlds like this one."""
    columns = min(columns, count)
    rows, aspect = -(-count // columns), np.ptp(world.arena.y) / np.ptp(world.arena.x)
    width = min(12, 6 * columns)
    height = rows * (width / columns * np.clip(aspect, 0.2, 1.5) + 0.35)
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, n + 1) for n in range(count)]


def frame(axes: Axes, world: World, title: str) -> None:
    """Fit the axes to the arena, whose border they then are."""
    axes.set(xlim=world.arena.x, ylim=world.arena.y, aspect="equal", xticks=[], yticks=[])
    axes.set_title(title, size="medium", parse_math=False)
    axes.spines[:].set(visible=True, color=SOLID, linewidth=2)


def draw_affordances(axes: Axes, ensemble: Ensemble, body: Body, member: int, title: str) -> None:
    """One member's map. The solids are left gray."""
    drawn = affordance_map(ensemble, body, member)
    possible = np.isfinite(drawn.colors[..., :1])
    colors = np.concatenate([np.nan_to_num(drawn.colors), possible], axis=2)
    axes.set_facecolor(SOLID)
    axes.imshow(colors, origin="lower", extent=drawn.extent, interpolation="none")
    frame(axes, body.world, title)


def picture_model(checkpoint: str, world: str, member: int | None, path: Path) -> None:
    """Save the maps of a stored model's members."""
    model = StoredModel(checkpoint)
    members = model.header.members
    if member is not None and member > members:
        raise UserError(f"{model.path} has {members} members; give a member from 1 to {members}")
    body = model.body_in(load_world(world))
    ensemble = model.ensemble(body.shape)
    shown = [member] if member else range(1, min(members, MOST_MEMBERS) + 1)
    figure, places = panels(len(shown), body.world)
    for axes, number in zip(places, shown, strict=True):
        draw_affordances(axes, ensemble, body, number - 1, f"{body.world.name}, member {number}")
    save(figure, path)
