"""The agents of a trial: ALEC's selector or another, together with their checkpoints."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alec_ros.extensions import load_selector
from alec_ros.learning.checkpoint import Checkpoint, save_checkpoint
from alec_ros.learning.function_selector import FunctionSelector
from alec_ros.learning.selector import Selector
from alec_ros.settings import SelectorSettings


class Agents:
    """Fresh agents, or copies of the one in `settings.checkpoint`."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int]) -> None:
        choose = load_selector(settings)
        selector = (
            FunctionSelector(settings, seeds, choose) if choose else Selector(settings, seeds)
        )
        self._settings, self._arrays = settings, selector.arrays()
        self.decide, self.latest, self.rules = selector.decide, selector.latest, selector.rules
        self.earlier_steps = 0
        """Steps that the agents lived before this trial."""
        if settings.checkpoint is not None:
            checkpoint = Checkpoint(settings.checkpoint)
            self.earlier_steps = checkpoint.header.steps
            for agent in range(len(seeds)):
                checkpoint.load_into(self.knowledge(agent), settings)

    def knowledge(self, agent: int) -> dict[str, np.ndarray]:
        """Live views of all that one agent has learned."""
        return {name: array[agent] for name, array in self._arrays.items()}

    def save(self, agent: int, path: Path, step: int) -> None:
        """Write one agent's checkpoint, as it is at `step` of this trial."""
        save_checkpoint(path, self._settings, self.knowledge(agent), self.earlier_steps + step)
