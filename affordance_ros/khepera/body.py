"""A Khepera as the model sees it.

An action is a step's travel and turn. An outcome is how the step differs from ideal kinematics:
forward, sideways and in its turn. The memory is the step before: its motion, then its action.
"""

import math

import numpy as np

from affordance_ros.body import Shape
from affordance_ros.floor import Floor
from khepera_driver.odometry import Pose
from khepera_driver.sim.geometry import Geometry, contact
from khepera_driver.sim.motion import new_body
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.sensors import ProximitySensors, expect_proximity, new_proximity_sensors
from khepera_driver.support.compiled import kernel
from khepera_driver.touch import IN_THE_WAY, new_touch

# For the paper's robot; lengths scale with the diameter.
FULL_STEP, FULL_TURN = 0.005, 0.2
SIGHT = 0.025  # Farther off, a reading is mostly noise.
SHARPNESS = 6  # The last millimetres matter most, so they get most of a view's range.
BRAKING_STEPS = 3.5  # A command is chosen a frame early, and may take another to arrive.
BRAKING_VIEW = (1 - BRAKING_STEPS * FULL_STEP / SIGHT) ** SHARPNESS
RIM_VIEW = (1 - 0.001 / SIGHT) ** SHARPNESS
LEAST_SIGMA = (0.04, 0.04, 0.025)  # Counters never see a sideways step, so it needs its floor.


class KheperaBody:
    """A robot on a map. A pose is x, y and the heading."""

    def __init__(self, scene: Scene) -> None:
        robot, self.world, self._geometry = scene.robot, scene.world, scene.geometry
        self.step = FULL_STEP * robot.scale
        units = (self.step, self.step, FULL_TURN)
        self.shape = Shape(len(robot.sensors), 5, 2, units, LEAST_SIGMA, most_sigma=2.0)
        # A robot may seem half a radius deep in a wall before the plan is given up.
        self.floor = Floor(scene.floor.buffer(-robot.contact_radius / 2), robot.contact_radius / 8)
        self.gentle = 1.0
        """The most travel that an action may have toward a near obstacle, or backward."""
        touch = new_touch(robot)
        nearness = (1 - touch.gaps / (SIGHT * robot.scale)).clip(0, 1)
        self._closeness = (nearness**SHARPNESS).astype(np.float32)
        self._forward, self._ahead = touch.forward, touch.forward > IN_THE_WAY
        self._sensors = new_proximity_sensors(robot, float(self._geometry.grid[0].reach), 0)
        self._probe = new_body(robot.contact_radius, (0, 0, 0), 0)

    def view(self, proximity: np.ndarray) -> np.ndarray:
        """For raw readings, 1 at the rim and 0 from `SIGHT` on."""
        raw = proximity.clip(0, self._closeness.shape[1] - 1).astype(int)
        return self._closeness[np.arange(len(raw)), raw]

    def may_push(self, pose: Pose, view: np.ndarray, travel: float) -> bool:
        """Whether a sensor in the way is at a wall or, as few look back, the map has one behind."""
        if (view[np.sign(travel) * self._forward > IN_THE_WAY] > RIM_VIEW).any():
            return True
        x, y, _ = pose.then(Pose(-self.step))
        radius = self._probe["radius"][0]
        return bool(travel < 0 and contact(self._geometry, x, y, radius + self.step / 2)[0])

    def look(self, poses: np.ndarray, views: np.ndarray) -> None:
        """The view of the readings that the map gives, so that the model meets one encoding."""
        _look(self._geometry, self._sensors, self._probe, self._closeness, poses, views)

    def restrain(self, poses: np.ndarray, views: np.ndarray, actions: np.ndarray) -> None:
        """Slow down where the sensors or the map tell of an obstacle ahead, and in reverse."""
        limits = (self.step, self._probe["radius"][0], self.gentle)
        _restrain(self._geometry, self._ahead, limits, poses, views, actions)

    def advance(
        self, poses: np.ndarray, memory: np.ndarray, actions: np.ndarray, outcomes: np.ndarray
    ) -> None:
        """Compose each pose with its motion."""
        memory[:3], memory[3:] = ideal_motion(actions) + outcomes, actions
        _compose(self.step, poses, memory)


def ideal_motion(actions: np.ndarray) -> np.ndarray:
    """What wheels that obey would make of an action or of columns of them, in the model's units."""
    travel, turn = actions
    return np.array([travel, travel * turn * (FULL_TURN / 2), turn], np.float32)


@kernel
def _look(
    geometry: Geometry,
    sensors: ProximitySensors,
    probes: np.ndarray,
    closeness: np.ndarray,
    poses: np.ndarray,
    views: np.ndarray,
) -> None:
    probe, ceiling = probes[0], closeness.shape[1] - 1
    for case in range(poses.shape[1]):
        probe.x, probe.y = poses[0, case], poses[1, case]
        probe.cos, probe.sin = math.cos(poses[2, case]), math.sin(poses[2, case])
        expect_proximity(sensors, probe, geometry)
        for sensor in range(len(views)):
            views[sensor, case] = closeness[sensor, min(int(sensors.readings[sensor]), ceiling)]


@kernel
def _restrain(
    geometry: Geometry,
    ahead: np.ndarray,
    limits: tuple[float, float, float],
    poses: np.ndarray,
    views: np.ndarray,
    actions: np.ndarray,
) -> None:
    step, radius, gentle = limits
    for case in range(poses.shape[1]):
        if actions[0, case] > gentle:
            x, y, heading = poses[0, case], poses[1, case], poses[2, case]
            way = BRAKING_STEPS * step / 2
            x, y = x + way * math.cos(heading), y + way * math.sin(heading)
            near = contact(geometry, x, y, radius + way)[0]
            for sensor in range(len(views)):
                near |= ahead[sensor] & (views[sensor, case] > BRAKING_VIEW)
            if near:
                actions[0, case] = gentle
        actions[0, case] = max(actions[0, case], -gentle)


@kernel
def _compose(step: float, poses: np.ndarray, memory: np.ndarray) -> None:
    for case in range(poses.shape[1]):
        cos, sin = math.cos(poses[2, case]), math.sin(poses[2, case])
        poses[0, case] += step * (cos * memory[0, case] - sin * memory[1, case])
        poses[1, case] += step * (sin * memory[0, case] + cos * memory[1, case])
        poses[2, case] += FULL_TURN * memory[2, case]
