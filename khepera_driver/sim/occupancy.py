"""A world as an occupancy grid."""

from typing import NamedTuple

import numpy as np
import shapely

from khepera_driver.sim.scene import Scene

CELLS_PER_DIAMETER = 22
MAX_CELLS_PER_SIDE = 1000
BORDER_CELLS = 8
OCCUPIED = 100


class Occupancy(NamedTuple):
    """Rows run from the bottom up; `origin` is the lower left corner."""

    cells: np.ndarray
    resolution: float
    origin: tuple[float, float]


def occupancy(scene: Scene) -> Occupancy:
    """A cell is free if its center is on the floor."""
    (left, right), (bottom, top) = scene.world.arena.x, scene.world.arena.y
    longest = max(right - left, top - bottom)
    size = max(scene.robot.diameter / CELLS_PER_DIAMETER, longest / MAX_CELLS_PER_SIDE)
    border = BORDER_CELLS * size
    x = np.arange(left - border, right + border, size) + size / 2
    y = np.arange(bottom - border, top + border, size) + size / 2
    shapely.prepare(scene.floor)
    free = shapely.contains_xy(scene.floor, x[None, :], y[:, None])
    return Occupancy(
        np.where(free, 0, OCCUPIED).astype(np.int8), size, (left - border, bottom - border)
    )
