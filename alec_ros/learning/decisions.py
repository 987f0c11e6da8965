"""The record of a decision, as the `decision` topic and decisions.csv carry it."""

from typing import NamedTuple

import numpy as np

from alec_ros.behaviors import BEHAVIORS
from alec_ros.goals.system import INPUT_NAMES

NO_BEHAVIOR = -1

DECISION_COLUMNS = (
    "step",
    "behavior",
    "rule",
    "reinforcement",
    *INPUT_NAMES,
    *(f"q_{name}" for name in BEHAVIORS),
    *(f"bonus_{name}" for name in BEHAVIORS),
)


class Decisions(NamedTuple):
    """One decision for each agent of a batch, in the order of `DECISION_COLUMNS`."""

    step: np.ndarray
    behavior: np.ndarray
    rule: np.ndarray
    """The slot of the rule that suggested the chosen behavior, or -1."""
    reward: np.ndarray
    inputs: np.ndarray
    values: np.ndarray
    bonuses: np.ndarray

    def row(self, agent: int) -> list[float]:
        """One agent's decision as plain numbers."""
        return [value for column in self for value in column[agent : agent + 1].ravel().tolist()]


def new_decisions(agents: int) -> Decisions:
    """Before the first decision."""
    return Decisions(
        np.full(agents, -1),
        np.full(agents, NO_BEHAVIOR),
        np.full(agents, -1),
        np.zeros(agents),
        np.zeros((agents, len(INPUT_NAMES))),
        np.zeros((agents, len(BEHAVIORS))),
        np.zeros((agents, len(BEHAVIORS))),
    )
