"""The agents of a trial: ALEC's selector or another, together with their checkpoints."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alec_ros.extensions import load_selector
from alec_ros.learning.checkpoint import Checkpoint, save_checkpoint
from alec_ros.learning.selector import Selector
from alec_ros.settings import SelectorSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.noise import uniform


class Agents(Selector):
    """Fresh agents, or copies of the one in `settings.checkpoint`."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int]) -> None:
        super().__init__(settings, seeds)
        self._choose = load_selector(settings)
        self._memories = np.zeros((len(seeds), settings.selector_memory if self._choose else 0))
        self.earlier_steps = 0
        """Steps that the agents lived before this trial."""
        if settings.checkpoint is not None:
            checkpoint = Checkpoint(settings.checkpoint)
            self.earlier_steps = checkpoint.header.steps
            for agent in range(len(seeds)):
                checkpoint.load_into(self.knowledge(agent), settings)

    def decide(
        self,
        due: np.ndarray,
        step: np.ndarray,
        inputs: np.ndarray,
        reward: np.ndarray,
        improved: np.ndarray,
    ) -> None:
        """Let ALEC decide, or else the selector function of the settings."""
        if self._choose is None:
            super().decide(due, step, inputs, reward, improved)
            return
        self.latest.note(due, step, inputs, reward)
        for agent in due.nonzero()[0].tolist():
            memory = self._memories[agent] if self._settings.learn else self._memories[agent].copy()
            chance = uniform(self._keys[agent], step[agent])
            chosen = self._choose(inputs[agent].copy(), reward[agent], memory, chance)
            if not 0 <= chosen < len(self._one_hot):
                raise UserError(
                    f"{self._settings.selector} chose behavior {chosen}; choose from 0 to"
                    f" {len(self._one_hot) - 1}"
                )
            self.latest.behavior[agent] = chosen

    def knowledge(self, agent: int) -> dict[str, np.ndarray]:
        """With another selector's memory."""
        own = {"selector.memory": self._memories[agent]} if self._choose else {}
        return super().knowledge(agent) | own

    def save(self, agent: int, path: Path, step: int) -> None:
        """Write one agent's checkpoint, as it is at `step` of this trial."""
        save_checkpoint(path, self._settings, self.knowledge(agent), self.earlier_steps + step)
