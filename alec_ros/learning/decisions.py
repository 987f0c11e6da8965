"""The record of a decision, as the `decision` topic and decisions.csv carry it."""

from typing import NamedTuple

import numpy as np

from alec_ros.layout import Layout

NO_BEHAVIOR = -1


class Decisions(NamedTuple):
    """One decision for each agent of a batch, in the order of `Layout.decision_columns`."""

    step: np.ndarray
    behavior: np.ndarray
    rule: np.ndarray
    """The slot of the rule that suggested the chosen behavior, or -1."""
    reward: np.ndarray
    inputs: np.ndarray
    values: np.ndarray
    bonuses: np.ndarray

    def note(
        self, due: np.ndarray, step: np.ndarray, inputs: np.ndarray, reward: np.ndarray
    ) -> None:
        """Record what the agents that are `due` decide on."""
        np.copyto(self.step, step, where=due)
        np.copyto(self.reward, reward, where=due)
        np.copyto(self.inputs, inputs, where=due[:, None])

    def row(self, agent: int) -> list[float]:
        """One agent's decision as plain numbers."""
        return [value for column in self for value in column[agent : agent + 1].ravel().tolist()]


def new_decisions(agents: int, layout: Layout) -> Decisions:
    """Before the first decision."""
    return Decisions(
        np.full(agents, -1),
        np.full(agents, NO_BEHAVIOR),
        np.full(agents, -1),
        np.zeros(agents),
        np.zeros((agents, len(layout.inputs))),
        np.zeros((agents, len(layout.behaviors))),
        np.zeros((agents, len(layout.behaviors))),
    )
