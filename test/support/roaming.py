"""A simulated robot that roams and rams walls, with the localizer beside it. No ROS."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alec_ros.behaviors import MEMORY_SIZE, avoid_obstacles, follow_wall
from alec_ros.goals.perception import new_perception, perceive
from alec_ros.motors import velocity
from khepera_driver.drive import body_velocity, set_velocity
from khepera_driver.localization.localizer import Estimate, Localizer
from khepera_driver.odometry import Odometry, Pose
from khepera_driver.settings import PAPER_PERIOD, VariationSettings
from khepera_driver.sim.motion import true_pose, wheel_counts
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.simulator import advance, new_simulator


class Moment(NamedTuple):
    """After one step."""

    truth: Pose
    bumped: bool
    odometry: Pose
    estimate: Estimate

    @property
    def error(self) -> float:
        """The localizer's, m."""
        return math.dist(self.truth[:2], self.estimate.pose[:2])


class Roamer:
    """It follows walls, avoids them and drives blindly ahead, in spells of random length."""

    def __init__(self, scene: Scene, seed: int, **variation: float) -> None:
        ranges = VariationSettings.model_validate({"randomize": True, "variation": variation})
        self.simulator = new_simulator(scene, None, seed, ranges.variation)
        self._robot, self._start = scene.robot, Pose(*true_pose(self.simulator.body))
        self.localizer = Localizer(scene, self._start, seed)
        self._odometry = Odometry(scene.robot.wheels)
        self._perception = new_perception(scene.robot, adaptive=True)
        self._motors = self._choose_motors(np.random.default_rng(seed))

    def _choose_motors(self, rng: np.random.Generator) -> Iterator[tuple[float, float]]:
        senses, memory = self._perception.senses, np.zeros(MEMORY_SIZE)
        while True:
            speed, curve = rng.uniform(3, 10), rng.uniform(-1, 1)
            yield from [(speed - curve, speed + curve)] * rng.integers(10, 60)
            yield from (avoid_obstacles(senses, memory) for _ in range(rng.integers(30)))
            yield from (follow_wall(senses, memory) for _ in range(rng.integers(200)))

    def roam(self, steps: int) -> list[Moment]:
        """Drive on."""
        return [self._step() for _ in range(steps)]

    def _step(self) -> Moment:
        simulator, odometry = self.simulator, self._odometry
        perceive(self._perception, simulator.proximity.readings, simulator.light.readings)
        set_velocity(
            simulator.drive, *velocity(*next(self._motors), self._robot.scale, PAPER_PERIOD)
        )
        advance(simulator, PAPER_PERIOD)
        odometry.update(wheel_counts(simulator.body, self._robot.wheels.count_length), 1.0)
        commanded = body_velocity(simulator.drive)[0] * PAPER_PERIOD
        estimate = self.localizer.update(
            simulator.proximity.readings, *odometry.velocity, commanded
        )
        truth, bumped = Pose(*true_pose(simulator.body)), bool(simulator.body["bumped"][0])
        return Moment(truth, bumped, self._start.then(odometry.pose), estimate)
