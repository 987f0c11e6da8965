"""`alec train`: blocks of trials on every core, saved so that they can be continued."""

import multiprocessing
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from alec_ros.settings import TrainSettings
from alec_ros.trials.decision_log import DecisionLog
from alec_ros.trials.engine import Block, stored_periods
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.processes import cores, exclusive, start_workers
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import StopRequest, run_program
from khepera_driver.support.settings import from_flat, to_flat

BLOCK_SIZE = 128
STALE = shutil.ignore_patterns("report.html", "report_files")


def reopen(folder: RunFolder, changes: dict[str, Any]) -> RunFolder:
    """The folder in which a run goes on. `steps` counts from where the run has got to."""
    record, stored = folder.record(), folder.settings()
    if not isinstance(stored, TrainSettings):
        raise UserError(f"{folder.path} is from alec run; resume it with that command")
    if fixed := sorted(changes.keys() - {"steps", "workers", "out"}):
        raise UserError(f"--resume keeps the run's settings; leave out {', '.join(fixed)}")
    asked = from_flat(TrainSettings, to_flat(stored) | changes, "arguments")
    if "steps" in changes:
        furthest = max(_steps_done(folder, trial) for trial in range(1, stored.trials + 1))
        asked = from_flat(
            TrainSettings, to_flat(asked) | {"steps": furthest + asked.steps}, "--steps"
        )
    elif record.status == "finished":
        raise UserError(f"{folder.path} is finished; give --steps to go further")
    with exclusive(folder.path):
        if record.status == "finished" or "out" in changes:
            source, folder = folder, RunFolder.claim(changes.get("out"), stored.controller)
            shutil.copytree(source.path, folder.path, ignore=STALE, dirs_exist_ok=True)
        folder.update(status="running", reason="", settings=asked.model_dump(mode="json"))
    return folder


def train(folder: RunFolder, stop: StopRequest, show: Callable[[int], object]) -> None:
    """Run the folder's trials until they finish or `stop` is set. `show` gets the steps done."""
    settings = settings_of(folder)
    trials = np.arange(1, settings.trials + 1)
    workers = min(settings.workers or cores(), settings.trials)
    context = multiprocessing.get_context("spawn")
    progress = context.RawArray("q", settings.trials)
    own, *others = (share.tolist() for share in np.array_split(trials, workers))
    helpers = [context.Process(target=_helper, args=(folder.path, s, progress)) for s in others]

    def show_all() -> None:
        show(int(np.frombuffer(progress, np.int64).sum()))

    with exclusive(folder.path):
        start_workers(helpers)
        try:
            _work(folder, own, progress, stop, show_all)
            for helper in helpers:
                while helper.is_alive() and not stop:
                    helper.join(0.1)
                    show_all()
        finally:
            for helper in helpers:
                helper.terminate()
                helper.join()
        begun = [trial for trial in trials.tolist() if folder.state(trial).exists()]
        folder.write_metrics(
            settings.controller, ((t, stored_periods(folder.state(t))) for t in begun)
        )
        done = min(_steps_done(folder, trial) for trial in trials.tolist())
        if done < settings.steps and not stop:
            raise UserError(f"a worker died; go on with: alec train --resume {folder.path}")
        folder.update(
            status="finished" if done >= settings.steps else "interrupted", steps_done=done
        )


def _helper(path: Path, trials: list[int], progress: Any) -> None:
    def main() -> int:
        _work(RunFolder(path), trials, progress, StopRequest(with_parent=True), lambda: None)
        return 0

    sys.exit(run_program(main))


def _work(
    folder: RunFolder, trials: list[int], progress: Any, stop: StopRequest, show: Callable[[], None]
) -> None:
    for block in np.array_split(trials, -(-len(trials) // BLOCK_SIZE)):
        run = _BlockRun(folder, block.tolist())
        steps = np.frombuffer(progress, np.int64)[block[0] - 1 : block[-1]]
        save_at = time.monotonic() + run.settings.checkpoint_interval
        while not run.block.finished and not stop:
            run.advance()
            steps[:] = run.block.steps
            show()
            if time.monotonic() > save_at:
                run.save()
                save_at = time.monotonic() + run.settings.checkpoint_interval
        run.save()
        if stop:
            return


class _BlockRun:
    """A block of trials, tied to their files."""

    def __init__(self, folder: RunFolder, trials: list[int]) -> None:
        self._folder, self._trials = folder, trials
        self.settings = settings = settings_of(folder)
        single = settings.trials == 1
        seeds = [settings.seed + trial - 1 for trial in trials]
        self.block = Block(settings, folder.scene(), seeds, traced=single)
        for index, trial in enumerate(trials):
            if folder.state(trial).exists():
                self.block.load_state(index, folder.state(trial))
        latest = self.block.agents.latest
        self._log = (
            DecisionLog(folder.decisions, settings.layout, int(latest.step[0])) if single else None
        )

    def advance(self) -> None:
        decided = self.block.advance()
        if self._log and decided[0]:
            self._log.add(self.block.agents.latest.row(0))

    def save(self) -> None:
        block, folder = self.block, self._folder
        if self._log:
            self._log.flush()
            folder.write_trace(block.trials[0].trace, self.settings.layout)
        for index, trial in enumerate(self._trials):
            path = folder.agent(None if self._log else trial)
            block.agents.save(index, path, int(block.steps[index]))
            block.save_state(index, folder.state(trial))


def settings_of(folder: RunFolder) -> TrainSettings:
    """A run's settings, with the folder's own copy of the first agent."""
    settings = folder.settings()
    assert isinstance(settings, TrainSettings)
    if settings.checkpoint is None:
        return settings
    return settings.model_copy(update={"checkpoint": str(folder.first_agent)})


def _steps_done(folder: RunFolder, trial: int) -> int:
    path = folder.state(trial)
    return int(stored_periods(path)["steps"].sum()) if path.exists() else 0
