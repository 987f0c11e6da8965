"""A frame: all that the robot reports in one cycle."""

from typing import NamedTuple

import numpy as np

TRUTH_NAMES = ("x", "y", "heading", "bumped")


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
