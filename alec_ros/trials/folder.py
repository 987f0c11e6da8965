"""A run's output folder."""

import csv
import io
import platform
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal

import numpy as np

import alec_ros
from alec_ros.layout import Layout
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.settings import RunSettings, TrainSettings, TrialSettings
from alec_ros.trials.measures import MEASURES, measures
from alec_ros.trials.trace import trace_rows
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically, writing
from khepera_driver.support.settings import Settings, validated
from khepera_driver.support.yaml_files import read_yaml, write_yaml

FORMAT_VERSION = 1

Status = Literal["running", "finished", "interrupted", "failed"]


def library_versions() -> dict[str, str]:
    """Of all that can change a result."""
    own = {"alec_ros": alec_ros.__version__, "python": platform.python_version()}
    return own | {name: version(name) for name in ("numpy", "numba", "torch")}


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

    def resolved(self, origin: str) -> TrialSettings:
        """The run's settings."""
        model: type[TrialSettings] = TrainSettings if self.command == "train" else RunSettings
        return validated(model, self.settings, origin)


def record_from(content: Any, origin: str) -> RunRecord:
    """Check a stored record."""
    stated = content.get("format_version") if isinstance(content, dict) else None
    if isinstance(stated, int) and stated > FORMAT_VERSION:
        raise UserError(f"{origin}: format version {stated} is too new; upgrade alec_ros")
    return validated(RunRecord, content, origin)


class RunFolder:
    """It holds its own copy of the world, the robot and the first agent, so it can be moved."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        self.decisions = self.path / "decisions.csv"
        self.metrics = self.path / "metrics.csv"
        self.trace = self.path / "trace.csv"
        self.first_agent = self.path / "first_agent.safetensors"
        self.robot, self.world = self.path / "robot.yaml", self.path / "world.yaml"
        self.bag = self.path / "bag"
        self.view = self.path / "view.rviz"
        self._record = self.path / "run.yaml"

    @property
    def holds_a_run(self) -> bool:
        """Whether a run has claimed it."""
        return self._record.is_file()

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
        for path, model in ((self.world, scene.world), (self.robot, scene.robot)):
            write_yaml(path, model.model_dump(mode="json", exclude_none=True))
        if settings.checkpoint is not None:
            shutil.copyfile(Checkpoint(settings.checkpoint).path, self.first_agent)
        record = RunRecord(
            format_version=FORMAT_VERSION,
            command="train" if isinstance(settings, TrainSettings) else "run",
            status="running",
            scores="truth" if settings.backend == "sim" else "estimated",
            seed=settings.seed,
            versions=library_versions(),
            settings=settings.model_dump(mode="json"),
        )
        write_yaml(self._record, record.model_dump())

    def record(self) -> RunRecord:
        """What run.yaml says now."""
        return record_from(read_yaml(self._record), str(self._record))

    def update(self, **changes: Any) -> None:
        """Change some fields of run.yaml."""
        write_yaml(self._record, self.record().model_dump() | changes)

    def settings(self) -> TrialSettings:
        """The run's resolved settings."""
        return self.record().resolved(str(self._record))

    def scene(self) -> Scene:
        """The run's world and robot."""
        return load_scene(str(self.robot), str(self.world))

    def agent(self, trial: int | None = None) -> Path:
        """The checkpoint of a single trial, or of one among several."""
        name = "agent" if trial is None else f"agents/trial_{trial:04d}"
        return self.path / f"{name}.safetensors"

    def state(self, trial: int) -> Path:
        """What `--resume` continues a trial from."""
        return self.path / "state" / f"trial_{trial:04d}.safetensors"

    def node_state(self, node: str) -> Path:
        """What a node continues from."""
        return self.path / "state" / f"{node}.safetensors"

    def unused_bag(self) -> Path:
        """Each sitting of a resumed trial has a bag of its own."""
        later = (self.path / f"bag_{sitting}" for sitting in count(2))
        return next(bag for bag in chain([self.bag], later) if not bag.exists())

    def write_metrics(self, controller: str, trials: Iterable[tuple[int, np.ndarray]]) -> None:
        """Write metrics.csv from each trial's number and its sums by period."""
        self.write_measures(controller, ((trial, measures(sums)) for trial, sums in trials))

    def write_measures(self, controller: str, trials: Iterable[tuple[int, np.ndarray]]) -> None:
        """Write metrics.csv from each trial's number and its measures by period."""
        rows = (
            [controller, trial, period, *measure_cells(values)]
            for trial, periods in trials
            for period, values in enumerate(periods, start=1)
        )
        write_table(self.metrics, ("controller", "trial", "period", *MEASURES), rows)

    def write_trace(self, trace: np.ndarray, layout: Layout) -> None:
        """Write trace.csv."""
        names = layout.behaviors
        rows = (
            [int(step), f"{x:.5f}", f"{y:.5f}", f"{heading:.4f}", int(bumped), names[int(behavior)]]
            + [f"{value:.5g}" for value in feelings]
            for step, x, y, heading, bumped, behavior, *feelings in trace_rows(trace).tolist()
        )
        write_table(self.trace, layout.trace_columns, rows)


def prepared_folder(out: str | None, node: str) -> RunFolder:
    """The folder that `alec run` or the launch file has made for a node's trial."""
    if out is None or RunFolder(out).record().status != "running":
        raise UserError(f"{node} needs a prepared folder; start it with alec run or alec.launch.py")
    return RunFolder(out)


def measure_cells(values: Iterable[float]) -> list[str]:
    """Measures as a table has them."""
    return ["" if np.isnan(value) else f"{value:.6g}" for value in values]


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Replace a CSV file."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)
    write_atomically(path, text.getvalue().encode())
