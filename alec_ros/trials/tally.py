"""A live trial's results, gathered from messages with the trial engine's own code."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from alec_ros.energy_task import ENERGY
from alec_ros.goals.feelings import Feelings
from alec_ros.learning.decisions import NO_BEHAVIOR
from alec_ros.trials.decision_log import DecisionLog
from alec_ros.trials.folder import RunFolder, Status
from alec_ros.trials.measures import new_score, score_step
from alec_ros.trials.resuming import NODE_STATE, steps_counted
from alec_ros.trials.trace import new_trace, trace_rows, trace_step
from khepera_driver.support.errors import UserError

Moment = tuple[int, tuple[float, float, float], bool, Feelings]
"""A frame's stamp, the robot's pose, whether it bumped, and what it felt."""


class Tally:
    """Moments and decisions travel apart, so a trigger's moment waits for its decision."""

    def __init__(self, folder: RunFolder, scale: float) -> None:
        self._folder, self.settings = folder, folder.settings()
        self._score = new_score(self.settings.steps, self.settings.period, scale)
        self.layout = self.settings.layout
        self._trace, self._first_step = new_trace(self.layout), steps_counted(folder)
        if self._first_step:
            self._restore()
        self._log = DecisionLog(folder.decisions, self.layout, self._first_step - 1)
        self.moments: deque[Moment] = deque()
        self.decisions: deque[Sequence[float]] = deque()
        self._behavior = NO_BEHAVIOR
        self._felt: Feelings | None = None
        self._pose: tuple[float, float, float] | None = None
        self.step = self._first_step - 1
        self.finished = False
        """A frame has followed the last step, so the selector has seen that step too."""

    def count(self) -> list[int]:
        """Count the moments that are complete, and give their stamps."""
        stamps = []
        while self.moments:
            stamp, pose, bumped, felt = self.moments[0]
            if felt.step == self.step:
                self.finished = felt.last > 0
            elif felt.trigger and not self.decisions:
                break
            else:
                self._count_step(pose, bumped, felt)
            stamps.append(stamp)
            self.moments.popleft()
        return stamps

    def _count_step(self, pose: tuple[float, float, float], bumped: bool, felt: Feelings) -> None:
        step = int(felt.step)
        if step != self.step + 1 or step > self.settings.steps:
            raise UserError(
                f"step {step} followed step {self.step}; give each graph its own namespace or"
                " ROS_DOMAIN_ID"
            )
        self.step, self._pose, self._felt = step, pose, felt
        if step > self._first_step:
            score_step(self._score, pose[:2], bumped, felt.well_being, felt.signals[ENERGY])
            trace_step(
                self._trace, step, pose, bumped, self._behavior, felt.well_being, felt.signals
            )
        if felt.trigger:
            decision = self.decisions.popleft()
            self._log.add(decision)
            self._behavior = int(decision[1])

    def status(self) -> str:
        """How the agent is, in one line."""
        if self._felt is None:
            return "waiting for the nodes"
        levels = zip(self.layout.levels, self._felt.signals, strict=False)
        shown = " ".join(f"{name} {level:.2f}" for name, level in levels)
        return f"{shown} {self.layout.behaviors[self._behavior]:<15}"

    def write(self, status: Status) -> None:
        """Bring the folder up to date. The trace takes a while, so it waits for the end."""
        self._log.flush()
        self._folder.write_metrics(self.settings.controller, [(1, self._score.periods)])
        if status != "running":
            self._folder.write_trace(self._trace, self.layout)
            NODE_STATE.write(
                self._folder.node_state("trace"), {}, {"trace": trace_rows(self._trace)}
            )
        if self._pose is not None:
            header = {"step": self.step, "pose": list(self._pose)}
            NODE_STATE.write(self._folder.node_state("trial"), header, self._sums(self.step))
        self._folder.update(status=status, steps_done=max(self.step, self._first_step))

    def _sums(self, step: int) -> dict[str, np.ndarray]:
        begun = self._score.periods[: step // self.settings.period + 1]
        return {"score": self._score.state, "periods": begun}

    def _restore(self) -> None:
        NODE_STATE.read(self._folder.node_state("trial")).restore(self._sums(self._first_step))
        if (path := self._folder.node_state("trace")).exists():
            rows = NODE_STATE.read(path).arrays["trace"]
            self._trace[rows[:, 0].astype(int) % len(self._trace)] = rows
