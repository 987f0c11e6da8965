"""What the goal system tells the other nodes about each frame."""

from typing import NamedTuple

import numpy as np

from alec_ros.goals.system import INPUT_NAMES, LEVEL_NAMES, GoalSystem


class Feelings(NamedTuple):
    """While another has the wheels, `step` stands still and so does all but the percepts."""

    step: float
    last: float
    """1 at the trial's last step."""
    well_being: float
    trigger: float
    improved: float
    bumped: float
    feeding: float
    inputs: np.ndarray
    states: np.ndarray
    """For each variable: 0 target, 1 recovery, 2 danger."""


SCALARS = Feelings._fields.index("inputs")
FEELING_NAMES = (*Feelings._fields[:SCALARS], *INPUT_NAMES, *(f"{n}_state" for n in LEVEL_NAMES))


def feeling_values(goals: GoalSystem, last_step: int) -> list[float]:
    """The goal system's present state, in the order of `FEELING_NAMES`."""
    state, task = goals.state[0], goals.task.state[0]
    step = state["step"]
    flags = (state["trigger"], state["improved"], task["bumped"], task["feeding"])
    return [
        step,
        float(step >= last_step),
        state["well_being"],
        *map(float, flags),
        *goals.inputs.tolist(),
        *goals.needs["state"].tolist(),
    ]


def feelings_from(values: np.ndarray) -> Feelings:
    """The feelings that a vector stands for."""
    middle = SCALARS + len(INPUT_NAMES)
    return Feelings._make([*values[:SCALARS].tolist(), values[SCALARS:middle], values[middle:]])
