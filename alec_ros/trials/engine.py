"""A block of trials that advance together: each to its next trigger, then one batched decision."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alec_ros.goals.state import goal_state
from alec_ros.learning.agents import Agents
from alec_ros.settings import TrialSettings
from alec_ros.trials.measures import SUMS
from alec_ros.trials.robots import Robots
from khepera_driver.sim.scene import Scene
from khepera_driver.support.archives import ArchiveFormat

TRIAL_STATE = ArchiveFormat("trial state", version=2)
NEW_IN_VERSION_2 = ("quirks", "perception", "touch")


class Block(Robots):
    """Robots, and the agents that choose for them."""

    def __init__(
        self, settings: TrialSettings, scene: Scene, seeds: Sequence[int], *, traced: bool = False
    ) -> None:
        self.agents = Agents(settings, seeds)
        super().__init__(settings, scene, seeds, traced=traced)

    def advance(self) -> np.ndarray:
        """Take every trial to its next decision. Give a mask of those that made one."""
        self.run_behaviors(self.agents.latest.behavior)
        due, step, inputs, reward, improved, *_ = self.triggers
        self.agents.decide(due, step, inputs, reward, improved)
        return due

    def save_state(self, index: int, path: Path) -> None:
        """Store all that is needed to continue one trial."""
        periods = self.trials[index].score.periods
        arrays = self._state(index) | {"periods": periods[periods["steps"] > 0]}
        TRIAL_STATE.write(path, {"earlier_steps": self.agents.earlier_steps}, arrays)

    def load_state(self, index: int, path: Path) -> None:
        """Continue one trial from a stored state."""
        archive, trial = TRIAL_STATE.read(path), self.trials[index]
        begun = len(archive.arrays.get("periods.steps", ()))
        live = self._state(index) | {"periods": trial.score.periods[:begun]}
        if archive.header["format_version"] == 1:
            live = {name: a for name, a in live.items() if not name.startswith(NEW_IN_VERSION_2)}
        archive.restore(live)
        self.agents.earlier_steps = archive.header["earlier_steps"]
        self.steps[index] = trial.goals.state[0].step

    def _state(self, index: int) -> dict[str, np.ndarray]:
        """Live views of all that changes in a trial, but for its list of periods."""
        trial = self.trials[index]
        decision = self.agents.latest._asdict()
        return {
            **self.agents.knowledge(index),
            **{f"decision.{k}": v[index : index + 1] for k, v in decision.items()},
            "body": trial.simulator.body,
            "drive": trial.simulator.drive,
            "quirks": trial.simulator.quirks,
            **goal_state(trial.goals),
            "memory": trial.memory,
            "score": trial.score.state,
            "trace": trial.trace,
            "trial": trial.state,
        }


def stored_periods(path: Path) -> np.ndarray:
    """The sums by period in a stored state."""
    archive = TRIAL_STATE.read(path)
    periods = np.zeros(len(archive.arrays.get("periods.steps", ())), SUMS)
    archive.restore({"periods": periods})
    return periods
