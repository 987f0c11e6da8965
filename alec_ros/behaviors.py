"""The three behaviors. As in the paper they are simple, and they can fail.

A behavior is a compiled function from `Senses` and its memory to two motor values. The memory
is `MEMORY_SIZE` numbers, which are zeroed whenever the agent changes behavior.
"""

import math
from collections.abc import Callable

import numpy as np

from alec_ros.goals.perception import FRONT, FRONT_LEFT, FRONT_RIGHT, RIGHT, Senses, clamp
from alec_ros.motors import FULL
from khepera_driver.support.compiled import kernel

MEMORY_SIZE = 8
OBSTACLE_SENSED = 0.02
LIGHT_SENSED = 0.05
WALL_MEMORY_STEPS = 24

Behavior = Callable[[Senses, np.ndarray], tuple[float, float]]


@kernel
def avoid_obstacles(senses: Senses, memory: np.ndarray) -> tuple[float, float]:
    """Turn away from what is near and drive off. Stand still in the open."""
    if senses.summary[0].proximity <= OBSTACLE_SENSED:
        return 0.0, 0.0
    forward, leftward = _pull(senses, senses.proximity)
    return _steer(math.atan2(-leftward, -forward))


@kernel
def seek_light(senses: Senses, memory: np.ndarray) -> tuple[float, float]:
    """Drive toward the light. Stand still in the dark."""
    if senses.summary[0].light <= LIGHT_SENSED:
        return 0.0, 0.0
    forward, leftward = _pull(senses, senses.light)
    return _steer(math.atan2(leftward, forward))


@kernel
def follow_wall(senses: Senses, memory: np.ndarray) -> tuple[float, float]:
    """Keep a wall on the right. Drive straight until there is one."""
    near = senses.proximity_toward
    if near[FRONT] > 0.1 or near[FRONT_LEFT] > 0.5 or near[FRONT_RIGHT] > 0.9:
        memory[0] = WALL_MEMORY_STEPS
        return _motors(0.0, 5.0)
    if max(near[FRONT_RIGHT], near[RIGHT]) > OBSTACLE_SENSED:
        memory[0] = WALL_MEMORY_STEPS
        turn = clamp(6 * (near[FRONT_RIGHT] + near[RIGHT] - 0.5), -3.0, 3.0)
        return _motors(FULL - abs(turn), turn)
    if memory[0] > 0:  # The wall just ended: curve around its end.
        memory[0] -= 1
        return _motors(6.0, -3.0)
    return _motors(FULL, 0.0)


@kernel
def rest(senses: Senses, memory: np.ndarray) -> tuple[float, float]:
    """Stand still."""
    return 0.0, 0.0


@kernel
def _pull(senses: Senses, weights: np.ndarray) -> tuple[float, float]:
    """The weighted sum of the sensors' directions."""
    forward = leftward = 0.0
    for sensor in range(len(weights)):
        forward += weights[sensor] * senses.forward[sensor]
        leftward += weights[sensor] * senses.leftward[sensor]
    return forward, leftward


@kernel
def _steer(bearing: float) -> tuple[float, float]:
    if abs(bearing) > math.pi / 4:
        return _motors(0.0, math.copysign(5.0, bearing))
    return _motors(5.0, 5 * bearing)


@kernel
def _motors(forward: float, turn: float) -> tuple[float, float]:
    return np.rint(forward - turn), np.rint(forward + turn)


BEHAVIORS: dict[str, Behavior] = {
    "avoid_obstacles": avoid_obstacles,
    "seek_light": seek_light,
    "follow_wall": follow_wall,
    "rest": rest,
    "explore": rest,  # Unless the selector's node has a fresh command of the explorer's.
}
