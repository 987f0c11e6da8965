"""How the four-jet vehicle really moves. Speeds are per step, and a step is 1/30 s."""

import math

import numpy as np
import shapely

from affordance_ros.imagination import State
from affordance_ros.rocket.body import (
    FOG,
    LEFT_FIELD,
    RADIUS,
    RIGHT_FIELD,
    TOP_SPEED,
    UNIT,
    RocketBody,
    channels_at,
)
from khepera_driver.sim.geometry import Geometry, Rays, cast, contact
from khepera_driver.support.compiled import kernel

JET = 1 / 0.1 / 30**2 / math.sqrt(2)  # A force of 1 on a mass of 0.1, along a diagonal.
FIELD = 4.905 / 30**2
DRAG = 0.96
FOG_SIGMA = 0.01
MOST_PUSHES = 6
CLEARANCE = 1e-6


class Vehicles:
    """Independent vehicles, each at rest at a random place."""

    def __init__(self, body: RocketBody, count: int, random: np.random.Generator) -> None:
        self._body, self._random = body, random
        self.positions = random_places(body, count, random)
        self.velocities = np.zeros((2, count))
        self.in_fog = np.zeros(count, bool)
        self.state = State(self._reported(), np.zeros((2, count), np.float32))
        """As the vehicles report it."""

    def step(self, actions: np.ndarray) -> np.ndarray:
        """Fire the jets, which are off at -1, and give the outcomes."""
        jets = (np.ascontiguousarray(actions, float).clip(-1, 1) + 1) / 2
        body = self._body
        _drive(body.solids, body.patches, body.rays, jets, self.positions, self.velocities)
        poses = self._reported()
        self.state = State(poses, (poses - self.state.poses) / np.float32(UNIT))
        return self.state.memory

    def _reported(self) -> np.ndarray:
        _find_fog(self._body.patches, self.positions, self.in_fog)
        noise = self._random.normal(0, FOG_SIGMA, self.positions.shape)
        return (self.positions + noise * self.in_fog).astype(np.float32)


def random_places(body: RocketBody, count: int, random: np.random.Generator) -> np.ndarray:
    """Drawn evenly from the largest area in which the vehicle can roam."""
    room, places = body.room, np.empty((0, 2))
    while len(places) < count:
        drawn = random.uniform(room.bounds[:2], room.bounds[2:], (2 * count + 50, 2))
        places = np.concatenate([places, drawn[shapely.contains_xy(room, drawn)]])
    return places[:count].T.copy()


@kernel
def _find_fog(patches: np.ndarray, positions: np.ndarray, in_fog: np.ndarray) -> None:
    for index in range(len(in_fog)):
        in_fog[index] = channels_at(patches, positions[0, index], positions[1, index]) >> FOG & 1


@kernel
def _drive(
    solids: Geometry,
    patches: np.ndarray,
    rays: Rays,
    jets: np.ndarray,
    positions: np.ndarray,
    velocities: np.ndarray,
) -> None:
    """The jets push up-right, up-left, down-left and down-right."""
    for index in range(jets.shape[1]):
        x, y, jet = positions[0, index], positions[1, index], jets[:, index]
        channels = channels_at(patches, x, y)
        field = FIELD * ((channels >> RIGHT_FIELD & 1) - (channels >> LEFT_FIELD & 1))
        dx = DRAG * (velocities[0, index] + JET * (jet[0] - jet[1] - jet[2] + jet[3]) + field)
        dy = DRAG * (velocities[1, index] + JET * (jet[0] + jet[1] - jet[2] - jet[3]))
        speed = math.hypot(dx, dy)
        hops = 1 + int(2 * speed / RADIUS)  # Each is too short to cross a wall.
        share = min(1.0, TOP_SPEED / speed) / hops
        for _ in range(hops):
            x, y = _hop(solids, rays, x, y, share * dx, share * dy)
        velocities[0, index], velocities[1, index] = (
            x - positions[0, index],
            y - positions[1, index],
        )
        positions[0, index], positions[1, index] = x, y


@kernel
def _hop(
    solids: Geometry, rays: Rays, x: float, y: float, dx: float, dy: float
) -> tuple[float, float]:
    """Go to the nearest free point; a vehicle that is wedged in stays where it is."""
    to_x, to_y = x + dx, y + dy
    for _ in range(MOST_PUSHES):
        touching, out_x, out_y = contact(solids, to_x, to_y, RADIUS)
        if not touching:
            return to_x, to_y
        cast(solids, rays, to_x, to_y, -out_x, -out_y)
        depth = max(RADIUS - rays.length[0], 0.0) + CLEARANCE
        to_x, to_y = to_x + depth * out_x, to_y + depth * out_y
    return x, y
