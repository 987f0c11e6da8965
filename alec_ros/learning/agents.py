"""A selector together with its checkpoints."""

from collections.abc import Sequence
from pathlib import Path

from alec_ros.learning.checkpoint import Checkpoint, save_checkpoint
from alec_ros.learning.selector import Selector
from alec_ros.settings import SelectorSettings


class Agents(Selector):
    """Fresh agents, or copies of the one in `settings.checkpoint`."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int]) -> None:
        super().__init__(settings, seeds)
        self.earlier_steps = 0
        """Steps that the agents lived before this trial."""
        if settings.checkpoint is not None:
            checkpoint = Checkpoint(settings.checkpoint)
            self.earlier_steps = checkpoint.header.steps
            for agent in range(len(seeds)):
                checkpoint.load_into(self.knowledge(agent))

    def save(self, agent: int, path: Path, step: int) -> None:
        """Write one agent's checkpoint, as it is at `step` of this trial."""
        save_checkpoint(path, self._settings, self.knowledge(agent), self.earlier_steps + step)
