"""Contact without a bumper or a map: from the proximity sensors and the wheel counters."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from khepera_driver.ranging import Ranger
from khepera_driver.robot_model import RobotModel
from khepera_driver.support.compiled import kernel, record

HELD_BACK = 0.75  # Wheels that do less than this share of their command are held back.
CLOSING = 0.6  # A gap that shrinks by less than this share of the travel is not closing.
IN_THE_WAY, STRAIGHT_AHEAD = 0.2, 0.9  # Cosines of a sensor's bearing from the way of travel.
# Gaps for the paper's robot, m. A corner that touches the rim between two sensors seems this far.
CORNER, CORNER_AHEAD, SAME_CORNER = 0.009, 0.015, 0.03
NEAR, PLAY = 0.04, 0.002


class Touch(NamedTuple):
    """`gaps` is the gap between the rim and a wall, by sensor and raw reading."""

    gaps: np.ndarray
    forward: np.ndarray
    """Cosine of each sensor's bearing."""
    earlier: np.ndarray
    """Each sensor's gap a step ago."""
    state: np.ndarray


def new_touch(robot: RobotModel) -> Touch:
    """A robot that stands free."""
    return Touch(
        _gaps(robot),
        np.cos(np.radians([sensor.bearing for sensor in robot.sensors])),
        np.ones(len(robot.sensors)),
        record(scale=robot.scale, commanded=0.0, held_back=False, stuck=False, touching=False),
    )


@lru_cache(maxsize=8)
def _gaps(robot: RobotModel) -> np.ndarray:
    """The last column, for a saturated sensor, has the largest gap that saturates it."""
    tables = []
    for sensor in robot.sensors:
        ranger = Ranger(robot, sensor)
        tables.append(np.append(ranger.unbounded[:-1], ranger.min_range) - robot.inset(sensor))
    return np.array(tables, np.float32)


@kernel
def feel_contact(touch: Touch, proximity: np.ndarray, commanded: float, counted: float) -> bool:
    """Whether a step ran into something, from the raw readings after it and its travel in m.

    It did if, near an obstacle in the way, the wheels were held back, or went farther than the
    gap allowed, or turned while the gap stayed.
    """
    state, ceiling = touch.state[0], touch.gaps.shape[1] - 1
    way = 1.0 if (counted if abs(counted) > abs(commanded) else commanded) >= 0 else -1.0
    # A command may take a step to arrive, so only what two in a row ask for is sure.
    asked = max(min(way * commanded, way * state.commanded), 0.0)
    held_back = asked > 0 and way * counted < HELD_BACK * asked
    travel, play = max(way * counted, asked), PLAY * state.scale
    # Wheels that stalled a step ago do not spin now, and a tiny step is lost in the noise.
    may_spin = not state.held_back and travel > play / 4
    corner = (SAME_CORNER if state.touching else CORNER) * state.scale
    touching = stuck = False
    for sensor in range(len(proximity)):
        raw = np.uint32(min(np.uint32(proximity[sensor]), ceiling))
        gap, earlier, saturated = touch.gaps[sensor, raw], touch.earlier[sensor], raw == ceiling
        alignment = way * touch.forward[sensor]
        approach = travel * alignment
        if travel > 0 and alignment > IN_THE_WAY and gap < NEAR * state.scale:
            # A sensor that saturates far from a wall cannot tell passing it from nearing it.
            overran = approach > earlier and (
                alignment > STRAIGHT_AHEAD or not saturated or gap <= play
            )
            stayed = may_spin and not saturated and earlier - gap < CLOSING * approach
            # The more a sensor looks aside, the likelier it is that it sees a wall go by.
            touching |= held_back or overran or (stayed and gap < corner * alignment**2)
            stuck |= stayed and alignment > STRAIGHT_AHEAD and gap < CORNER_AHEAD * state.scale
        touch.earlier[sensor] = max(min(earlier - approach, gap), -play) if saturated else gap
    touching |= stuck and state.stuck
    state.commanded, state.held_back, state.stuck, state.touching = (
        commanded,
        held_back,
        stuck,
        touching,
    )
    return touching
