"""The explorer and the localizer on a simulated robot, wired as their nodes are. No ROS."""

from typing import NamedTuple

import numpy as np
import shapely

from affordance_ros.khepera.body import ideal_motion
from affordance_ros.khepera.explorer import Explorer
from affordance_ros.khepera.settings import ExplorerSettings
from khepera_driver.arbiter import Source
from khepera_driver.drive import body_velocity, set_velocity
from khepera_driver.frames import Frame
from khepera_driver.localization.localizer import Localizer
from khepera_driver.odometry import Odometry, Pose
from khepera_driver.settings import PAPER_PERIOD, VariationSettings
from khepera_driver.sim.motion import true_pose, wheel_counts
from khepera_driver.sim.scene import load_scene
from khepera_driver.sim.simulator import advance, new_simulator


class Moment(NamedTuple):
    """After one step, by the simulator's truth."""

    pose: Pose
    moved: Pose
    bumped: bool
    speed: float
    transition: np.ndarray | None
    uncertainty: float


class Rig:
    """A robot with the typical variation, drawn from the seed."""

    def __init__(self, world, seed, *, robot="khepera2", learn=True, **explorer):
        self.scene = scene = load_scene(robot, world)
        settings = ExplorerSettings(seed=seed, learn=learn, explorer=explorer)
        self.explorer = Explorer(settings, scene)
        self.simulator = new_simulator(
            scene, None, seed, VariationSettings(randomize=True).variation
        )
        self.pose = Pose(*true_pose(self.simulator.body))
        self._localizer = Localizer(scene, self.pose, seed)
        self._odometry, self._steps = Odometry(scene.robot.wheels), 0
        self._commands = [(0.0, 0.0)] * 2

    def drive(self, steps):
        return [self._step() for _ in range(steps)]

    def _step(self):
        simulator, odometry, period = self.simulator, self._odometry, PAPER_PERIOD
        set_velocity(simulator.drive, *self._commands.pop(0))
        advance(simulator, period)
        counts = wheel_counts(simulator.body, self.scene.robot.wheels.count_length)
        odometry.update(counts, 1.0)
        (forward, turn), proximity = body_velocity(simulator.drive), simulator.proximity.readings
        estimate = self._localizer.update(proximity, *odometry.velocity, forward * period)
        self._steps += 1
        unused = (0, 0, *counts, 0, 0, *odometry.pose)
        frame = Frame(self._steps, period, Source.AGENT, forward, turn, *unused, proximity, None)
        self._commands.append(self.explorer.step(frame, *estimate))
        before, self.pose = self.pose, Pose(*true_pose(simulator.body))
        bumped, explorer = bool(simulator.body["bumped"][0]), self.explorer
        moved = before.inverse().then(self.pose)
        return Moment(
            self.pose, moved, bumped, forward, explorer.transition, explorer.curiosity.uncertainty
        )


def errors_near_walls(ensemble, rig, moments, gap=0.01):
    """The error of each step's displacement in m: the model's, and that of ideal kinematics."""
    reach = rig.scene.robot.contact_radius + gap
    walls, shape = rig.scene.floor.boundary, rig.explorer.body.shape
    near = [
        moment
        for moment in moments
        if moment.transition is not None and walls.distance(shapely.Point(moment.pose[:2])) < reach
    ]
    inputs = np.array([moment.transition[: shape.inputs] for moment in near]).T
    truth, ideal = np.array([moment.moved[:2] for moment in near]).T, ideal_motion(inputs[-2:])
    learned = ideal + ensemble.predict(inputs)[0].mean(axis=0)
    return np.array([np.hypot(*(shape.units[0] * m[:2] - truth)) for m in (learned, ideal)])


def longest_push(moments):
    """In steps of contact that each kept less than half of their travel."""
    pushes = (
        m.bumped and np.hypot(*m.moved[:2]) < abs(m.speed) * PAPER_PERIOD / 2 for m in moments
    )
    edges = np.flatnonzero(np.diff([0, *pushes, 0]))
    return int(np.max(edges[1::2] - edges[::2], initial=0))
