"""Planar poses, and dead reckoning from the wheel counters."""

import math
from typing import NamedTuple

from khepera_driver.drive import body_motion
from khepera_driver.robot_model import Wheels


class Pose(NamedTuple):
    """Metres and radians."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0

    def then(self, motion: "Pose") -> "Pose":
        """Where a motion, given in this pose's own frame, leads."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Pose(
            self.x + cos * motion.x - sin * motion.y,
            self.y + sin * motion.x + cos * motion.y,
            math.remainder(self.heading + motion.heading, math.tau),
        )

    def inverse(self) -> "Pose":
        """The motion that undoes this one."""
        return Pose(heading=-self.heading).then(Pose(-self.x, -self.y))


def arc(travel: float, turn: float) -> Pose:
    """The motion of wheels that keep their speeds."""
    chord = travel * math.sin(turn / 2) / (turn / 2) if turn else travel
    return Pose(chord * math.cos(turn / 2), chord * math.sin(turn / 2), turn)


class Odometry:
    """The pose that the counters imply, from where the robot was when they were 0."""

    def __init__(self, wheels: Wheels) -> None:
        self._wheels = wheels
        self.counts = (0, 0)
        self.pose = Pose()
        self.velocity = (0.0, 0.0)
        """Measured m/s forward and rad/s to the left."""

    def update(self, counts: tuple[int, int], seconds: float) -> None:
        """Follow the arc that ends at these counts, which must be continuous."""
        wheels = self._wheels
        left = (counts[0] - self.counts[0]) * wheels.count_length
        right = (counts[1] - self.counts[1]) * wheels.count_length
        travel, turn = body_motion(left, right, wheels.base)
        self.pose = self.pose.then(arc(travel, turn))
        self.counts, self.velocity = counts, (travel / seconds, turn / seconds)
