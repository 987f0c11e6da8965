"""What the goal system tells the other nodes about each frame."""

from typing import NamedTuple

import numpy as np

from alec_ros.goals.system import GoalSystem
from alec_ros.layout import FEELING_FLAGS, Layout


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
    signals: np.ndarray
    states: np.ndarray
    """For each variable: 0 target, 1 recovery, 2 danger."""


def feeling_values(goals: GoalSystem, last_step: int) -> list[float]:
    """The goal system's present state, in the order of `Layout.feeling_names`."""
    state, task = goals.state[0], goals.task.state[0]
    step = state["step"]
    flags = (state["trigger"], state["improved"], task["bumped"], task["feeding"])
    return [
        step,
        float(step >= last_step),
        state["well_being"],
        *map(float, flags),
        *goals.signals.tolist(),
        *goals.needs["state"].tolist(),
    ]


def feelings_from(values: np.ndarray, layout: Layout) -> Feelings:
    """The feelings that a vector stands for."""
    flags, states = len(FEELING_FLAGS), -len(layout.levels)
    return Feelings._make([*values[:flags].tolist(), values[flags:states], values[states:]])
