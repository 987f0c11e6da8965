"""A frame: all that the robot reports in one cycle."""

from typing import NamedTuple

import numpy as np

from khepera_driver.odometry import Pose

IN_CONTACT = 0.5  # From this `Motion.contact` up, a step is a bump.
TRUTH_NAMES = ("x", "y", "heading", "bumped")


class Motion(NamedTuple):
    """One step as the localizer sees it, in m and radians, in the robot's frame before the step."""

    forward: float
    sideways: float
    turn: float
    contact: float
    """From 0 to 1. From 0.5 up, the step is the particles' and not the counters'."""
    spread: float
    """How unsure the position is."""


class Frame(NamedTuple):
    """The command is the one that was in force up to this frame."""

    step: float
    period: float
    source: float
    """A value of `arbiter.Source`."""
    forward: float
    """The command after limits and rounding, m/s."""
    turn: float
    left_speed: float
    """The command in the firmware's units."""
    right_speed: float
    left_count: float
    """Encoder counts since the node started, free of wrap and resets."""
    right_count: float
    measured_forward: float
    """What the counters imply since the last frame, m/s."""
    measured_turn: float
    odom_x: float
    odom_y: float
    odom_heading: float
    proximity: np.ndarray
    light: np.ndarray

    @property
    def odometry(self) -> Pose:
        """The pose that the counters imply."""
        return Pose(self.odom_x, self.odom_y, self.odom_heading)

    def values(self) -> list[float]:
        """The frame as one vector, in the order of `frame_names`."""
        return [*self[:SCALARS], *self.proximity.tolist(), *self.light.tolist()]  # type: ignore[list-item]


SCALARS = Frame._fields.index("proximity")


def frame_names(sensors: int) -> list[str]:
    """The name of each value in the frame of a robot with this many sensors."""
    readings = [f"{kind}{index}" for kind in ("proximity", "light") for index in range(sensors)]
    return [*Frame._fields[:SCALARS], *readings]


def frame_from(values: np.ndarray) -> Frame:
    """The frame that a vector stands for."""
    middle = (SCALARS + len(values)) // 2
    return Frame._make([*values[:SCALARS].tolist(), values[SCALARS:middle], values[middle:]])


def lamp_names(lamps: int) -> list[str]:
    """The names on the `lamps` topic. The sources' lamps come first."""
    return [f"lamp{index}" for index in range(lamps)]
