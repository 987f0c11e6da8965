"""One set of particles."""

import math

import numpy as np
import shapely

from khepera_driver.localization import particles as model
from khepera_driver.localization.particles import MEANS, PARTICLE, Step
from khepera_driver.odometry import Pose
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.sensors import new_proximity_sensors

USUAL_MISFIT = 2.0
MOST_DOUBT = 40.0
OVERLAP = 0.2  # In contact radii: a robot that is said to stand this deep in a wall touches it.


class Arena:
    """What clouds share: the map, the sensors' model and the random stream."""

    def __init__(self, scene: Scene, rng: np.random.Generator) -> None:
        self.geometry, self.radius, self.rng = scene.geometry, scene.robot.contact_radius, rng
        self.sensors = new_proximity_sensors(scene.robot, float(self.geometry.grid[0].reach), 0)
        self._room = scene.floor.buffer(-(1 - OVERLAP) * self.radius)
        shapely.prepare(self._room)

    def has_room(self, poses: np.ndarray) -> np.ndarray:
        """For each row of x, y and heading, whether the robot fits there."""
        return np.isfinite(poses).all(axis=1) & shapely.contains_xy(self._room, *poses.T[:2])

    def around(self, pose: Pose, metres: float, radians: float, count: int) -> np.ndarray:
        """The pose itself and at most `count` free ones, with these standard deviations."""
        poses = self.rng.normal(pose, (metres, metres, radians), (count, 3))
        return np.vstack([pose, poses[self.has_room(poses)]])

    def anywhere(self, count: int) -> np.ndarray:
        """At most `count` free poses, from all over the map."""
        left, bottom, right, top = self._room.bounds
        poses = self.rng.uniform((left, bottom, -math.pi), (right, top, math.pi), (count, 3))
        return np.asarray(poses[self.has_room(poses)])


class Cloud:
    """A belief about the pose, and how badly it has lately explained the readings."""

    def __init__(self, arena: Arena, poses: np.ndarray) -> None:
        self._arena = arena
        self._particles = particles = np.zeros(len(poses), PARTICLE)
        particles["x"], particles["y"], headings = poses.T
        particles["cos"], particles["sin"] = np.cos(headings), np.sin(headings)
        particles["radius"], particles["weight"] = arena.radius, 1 / len(poses)
        particles["drift"] = arena.rng.normal(0, model.DRIFT, len(poses))
        particles["slide"] = arena.rng.uniform(*model.SLIDES, len(poses))
        self._means = np.zeros(len(MEANS))
        self.doubt = 0.0
        """The misfit beyond the usual, summed since it was last 0."""
        self._average()

    def move(self, step: Step) -> None:
        """Follow one step."""
        key = int(self._arena.rng.integers(2**62))
        model.move_particles(self._particles, self._arena.geometry, step, key)

    def weigh(self, proximity: np.ndarray, touching: bool, trust: float = 1.0) -> float:
        """Take in the readings after a step, at a share of their weight. Give their misfit."""
        arena = self._arena
        misfit = model.weigh_particles(
            self._particles, arena.geometry, arena.sensors, proximity, touching, trust
        )
        self.doubt = min(max(self.doubt + misfit - USUAL_MISFIT, 0.0), MOST_DOUBT)
        return misfit

    def settle(self, count: int) -> None:
        """Update the estimate, and draw `count` particles afresh once few carry the weight."""
        if self._average() < len(self._particles) / 2 or len(self._particles) > 2 * count:
            marks = (self._arena.rng.random() + np.arange(count)) / count
            chosen = np.searchsorted(np.cumsum(self._particles["weight"])[:-1], marks)
            self._particles = self._particles.take(chosen)
            self._particles["weight"] = 1 / count

    def _average(self) -> float:
        self.spread, effective = model.average(self._particles, self._means)
        x, y, cos, sin, *motion, self.blocked = self._means.tolist()
        self.pose, self.motion = Pose(x, y, math.atan2(sin, cos)), Pose(*motion)
        return effective
