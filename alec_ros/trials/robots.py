"""Simulated robots with their goal systems, for whoever chooses their behaviors or motor values."""

from collections.abc import Sequence

import numba
import numpy as np

from alec_ros.extensions import BEHAVIOR, LEVEL_UPDATE, load_behaviors, load_level_update
from alec_ros.settings import TrialSettings
from alec_ros.trials.stepping import Parts, Triggers, drive_one_step, drive_to_triggers, new_trial
from alec_ros.trials.trace import TRACE_STEPS, new_trace
from khepera_driver.sim.scene import Scene
from khepera_driver.support.compiled_lists import borrowing_list, replace_item


class Robots:
    """One trial for each seed. A trial's course does not depend on the others."""

    def __init__(
        self, settings: TrialSettings, scene: Scene, seeds: Sequence[int], *, traced: bool = False
    ) -> None:
        self._settings, self._scene = settings, scene
        self._trace = new_trace(settings.layout, TRACE_STEPS * traced)
        self.trials = [new_trial(settings, scene, seed, self._trace.copy()) for seed in seeds]
        pointer = numba.types.FunctionType
        self._parts = Parts(
            borrowing_list(self.trials, numba.typeof(self.trials[0])),
            borrowing_list(load_behaviors(settings), pointer(BEHAVIOR)),
            borrowing_list([load_level_update(settings)], pointer(LEVEL_UPDATE)),
        )
        count = len(seeds)
        self.triggers = Triggers(
            due=np.zeros(count, bool),
            step=np.zeros(count, int),
            inputs=np.zeros((count, len(settings.layout.inputs))),
            reward=np.zeros(count),
            improved=np.zeros(count, bool),
            elapsed=np.zeros(count, int),
            summed_well_being=np.zeros(count),
        )

    @property
    def steps(self) -> np.ndarray:
        """The step that each trial has reached."""
        return self.triggers.step

    @property
    def finished(self) -> bool:
        """Whether every trial has reached the last step."""
        return bool(self.steps.min() >= self._settings.steps)

    def restart(self, index: int, seed: int) -> None:
        """Replace one trial with a fresh one."""
        self.trials[index] = new_trial(self._settings, self._scene, seed, self._trace.copy())
        replace_item(self._parts.trials, index, self.trials[index])

    def run_behaviors(self, chosen: np.ndarray) -> None:
        """Drive to the next triggers. A trial whose choice is -1 only reports."""
        drive_to_triggers(*self._parts, chosen, self._settings.steps, self.triggers)

    def run_motors(self, motors: np.ndarray, moving: np.ndarray, views: np.ndarray) -> None:
        """Drive for one step; see `drive_one_step`."""
        drive_one_step(*self._parts, motors, moving, views, self.triggers)
