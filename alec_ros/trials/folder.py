"""A run's output folder."""

import csv
import io
import platform
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, Literal

import numpy as np

import alec_ros
from alec_ros.behaviors import BEHAVIORS
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.settings import RunSettings, TrainSettings, TrialSettings
from alec_ros.trials.measures import MEASURES, measures
from alec_ros.trials.trace import TRACE_COLUMNS, trace_rows
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically, writing
from khepera_driver.support.settings import Settings, validated
from khepera_driver.support.yaml_files import read_yaml, write_yaml

FORMAT_VERSION = 1

Status = Literal["running", "finished", "interrupted", "failed"]


class RunRecord(Settings):
    """The content of run.yaml."""

    format_version: int
    command: Literal["run", "train"]
    status: Status
    reason: str = ""
    """Why it failed."""
    steps_done: int = 0
    """By the trial that got least far."""
    scores: Literal["truth", "estimated"]
    """Whether position and bumps in the measures are the simulator's, or the robot's estimates."""
    seed: int
    versions: dict[str, str]
    settings: dict[str, Any]


class RunFolder:
    """It holds its own copy of the world, the robot and the first agent, so it can be moved."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        self.decisions = self.path / "decisions.csv"
        self.metrics = self.path / "metrics.csv"
        self.trace = self.path / "trace.csv"
        self.first_agent = self.path / "first_agent.safetensors"
        self._record = self.path / "run.yaml"

    @classmethod
    def check_free(cls, out: str | None) -> None:
        """Refuse a place that holds anything already."""
        path = cls(out or "").path
        if out and path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise UserError(f"{out} is in use; give a new or empty folder as out")

    @classmethod
    def claim(cls, out: str | None, label: str) -> "RunFolder":
        """An empty folder that no other run gets: `out`, or a new one in runs/."""
        stem = f"runs/{datetime.now().astimezone():%Y%m%d-%H%M%S}-{label}"
        names = (out or (f"{stem}-{attempt}" if attempt > 1 else stem) for attempt in count(1))
        while True:
            cls.check_free(out)
            folder = cls(next(names))
            with writing(folder.path):
                folder.path.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    folder._record.touch(exist_ok=False)
                    return folder

    def begin(self, settings: TrialSettings, scene: Scene) -> None:
        """Write all that the run starts from."""
        for name, model in (("world", scene.world), ("robot", scene.robot)):
            write_yaml(self.path / f"{name}.yaml", model.model_dump(mode="json", exclude_none=True))
        if settings.checkpoint is not None:
            shutil.copyfile(Checkpoint(settings.checkpoint).path, self.first_agent)
        libraries = {name: version(name) for name in ("numpy", "numba", "torch")}
        record = RunRecord(
            format_version=FORMAT_VERSION,
            command="train" if isinstance(settings, TrainSettings) else "run",
            status="running",
            scores="truth" if settings.backend == "sim" else "estimated",
            seed=settings.seed,
            versions={"alec_ros": alec_ros.__version__, "python": platform.python_version()}
            | libraries,
            settings=settings.model_dump(mode="json"),
        )
        write_yaml(self._record, record.model_dump())

    def record(self) -> RunRecord:
        """What run.yaml says now."""
        content = read_yaml(self._record)
        stated = content.get("format_version") if isinstance(content, dict) else None
        if isinstance(stated, int) and stated > FORMAT_VERSION:
            raise UserError(f"{self._record}: format version {stated} is too new; upgrade alec_ros")
        return validated(RunRecord, content, str(self._record))

    def update(self, **changes: Any) -> None:
        """Change some fields of run.yaml."""
        write_yaml(self._record, self.record().model_dump() | changes)

    def settings(self) -> TrialSettings:
        """The run's resolved settings."""
        record = self.record()
        model: type[TrialSettings] = TrainSettings if record.command == "train" else RunSettings
        return validated(model, record.settings, str(self._record))

    def scene(self) -> Scene:
        """The run's world and robot."""
        return load_scene(str(self.path / "robot.yaml"), str(self.path / "world.yaml"))

    def agent(self, trial: int | None = None) -> Path:
        """The checkpoint of a single trial, or of one among several."""
        name = "agent" if trial is None else f"agents/trial_{trial:04d}"
        return self.path / f"{name}.safetensors"

    def state(self, trial: int) -> Path:
        """What `--resume` continues a trial from."""
        return self.path / "state" / f"trial_{trial:04d}.safetensors"

    def write_metrics(self, controller: str, trials: Iterable[tuple[int, np.ndarray]]) -> None:
        """Write metrics.csv from each trial's number and its sums by period."""
        rows = (
            [controller, trial, period, *("" if np.isnan(v) else f"{v:.6g}" for v in values)]
            for trial, periods in trials
            for period, values in enumerate(measures(periods), start=1)
        )
        _write_table(self.metrics, ("controller", "trial", "period", *MEASURES), rows)

    def write_trace(self, trace: np.ndarray) -> None:
        """Write trace.csv."""
        names = list(BEHAVIORS)
        rows = (
            [int(step), f"{x:.5f}", f"{y:.5f}", f"{heading:.4f}", int(bumped), names[int(behavior)]]
            + [f"{value:.5g}" for value in feelings]
            for step, x, y, heading, bumped, behavior, *feelings in trace_rows(trace).tolist()
        )
        _write_table(self.trace, TRACE_COLUMNS, rows)


def _write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)
    write_atomically(path, text.getvalue().encode())
