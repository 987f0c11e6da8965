"""Distances around walls, since a plan looks only a few diameters ahead."""

import math

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from affordance_ros.floor import Floor
from affordance_ros.planner import Distance
from khepera_driver.sim.scene import Scene

MOST_CELLS_PER_SIDE = 250
THROUGH_WALLS = 50.0  # So costly that no route does, yet every place has a distance.


class Routes:
    """The area in which the robot's center can roam, as a graph of cells."""

    def __init__(self, scene: Scene) -> None:
        radius = scene.robot.contact_radius
        self.floor = floor = Floor(scene.floor.buffer(-radius), radius / 3, MOST_CELLS_PER_SIDE)
        cost = np.where(floor.free, 1.0, THROUGH_WALLS).ravel()
        cells = np.arange(cost.size).reshape(floor.free.shape)
        links = [
            (cells[:, :-1], cells[:, 1:], 1.0),
            (cells[:-1], cells[1:], 1.0),
            (cells[:-1, :-1], cells[1:, 1:], math.sqrt(2)),
            (cells[:-1, 1:], cells[1:, :-1], math.sqrt(2)),
        ]
        starts = np.concatenate([start.ravel() for start, _, _ in links])
        ends = np.concatenate([end.ravel() for _, end, _ in links])
        lengths = np.concatenate([np.full(start.size, length) for start, _, length in links])
        weights = floor.size * lengths * (cost[starts] + cost[ends]) / 2
        self._graph = coo_array((weights, (starts, ends)), shape=(cost.size,) * 2).tocsr()

    def to(self, x: float, y: float) -> Distance:
        """How far it is from anywhere to this place."""
        cell = self.floor.cells(np.array([x]), np.array([y]))[0]
        around = dijkstra(self._graph, directed=False, indices=cell) - 2 * self.floor.size

        def distance(from_x: np.ndarray, from_y: np.ndarray) -> np.ndarray:
            straight = np.hypot(from_x - x, from_y - y)
            return np.maximum(straight, around.take(self.floor.cells(from_x, from_y)))

        return distance
