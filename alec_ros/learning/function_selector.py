"""A function that chooses in place of ALEC's networks and rules: `handcrafted`, or a user's."""

from collections.abc import Sequence

import numpy as np

from alec_ros.extensions import Choice
from alec_ros.learning.decisions import new_decisions
from alec_ros.learning.rules import new_rules
from alec_ros.settings import SelectorSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.noise import stream, uniform


class FunctionSelector:
    """What `Selector` offers. Its rules stay empty."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int], choose: Choice) -> None:
        layout = settings.layout
        self._settings, self._choose, self._behaviors = settings, choose, len(layout.behaviors)
        self._keys = np.array([stream(seed, "choice") for seed in seeds])
        self._memories = np.zeros((len(seeds), settings.selector_memory))
        self.rules = new_rules(settings.rules, len(layout.inputs), self._behaviors, len(seeds))
        self.latest = new_decisions(len(seeds), layout)

    def decide(
        self,
        due: np.ndarray,
        step: np.ndarray,
        inputs: np.ndarray,
        reward: np.ndarray,
        improved: np.ndarray,
    ) -> None:
        """Ask the function for each agent that is `due`."""
        self.latest.note(due, step, inputs, reward)
        for agent in due.nonzero()[0].tolist():
            memory = self._memories[agent] if self._settings.learn else self._memories[agent].copy()
            chance = uniform(self._keys[agent], step[agent])
            chosen = self._choose(inputs[agent].copy(), reward[agent], memory, chance)
            if not 0 <= chosen < self._behaviors:
                raise UserError(
                    f"{self._settings.selector} chose behavior {chosen}; choose from 0 to"
                    f" {self._behaviors - 1}"
                )
            self.latest.behavior[agent] = chosen

    def arrays(self) -> dict[str, np.ndarray]:
        """Live views of all that the agents keep."""
        rules = {f"rules.{name}": array for name, array in self.rules._asdict().items()}
        return rules | {"selector.memory": self._memories}
