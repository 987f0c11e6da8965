"""All that a report shows, gathered from a run's folder or from a bag."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from affordance_ros.khepera.settings import MODEL_FILE
from alec_ros.layout import Layout
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.learning.rules import Rule
from alec_ros.report.summary import Curves, damaged, read_curves
from alec_ros.settings import TrialSettings
from alec_ros.trials.folder import RunFolder, RunRecord
from khepera_driver.sim.scene import Scene


@dataclass(frozen=True)
class Trace:
    """Rows of the layout's trace columns, one for each step."""

    rows: np.ndarray
    layout: Layout

    def __getitem__(self, column: str) -> np.ndarray:
        return self.rows[:, self.layout.trace_columns.index(column)]

    def __len__(self) -> int:
        return len(self.rows)

    def last(self, steps: int) -> "Trace":
        """The latest steps."""
        return Trace(self.rows[-steps:], self.layout)


@dataclass(frozen=True)
class Course:
    """How a single trial went."""

    trace: Trace
    decisions: np.ndarray
    """Rows of the layout's decision columns."""
    lit: np.ndarray | None = None
    """By step and lamp. Only a bag has it."""


@dataclass(frozen=True)
class Results:
    """Of one run. What it does not have is None."""

    record: RunRecord
    settings: TrialSettings
    scene: Scene
    curves: Curves | None
    course: Course | None
    rules: list[Rule] | None
    gaps: list[str] = field(default_factory=list)
    """Sentences on what is missing. With any, the results are partial."""
    explorer: Path | None = None
    """The explorer's model."""


def folder_results(folder: RunFolder) -> Results:
    """What a run has written to its folder."""
    record, settings = folder.record(), folder.settings()
    curves = read_curves(folder)
    course = None
    if curves is not None and folder.trace.exists():
        decisions = _read_rows(folder.decisions, settings.layout.decision_columns, settings.layout)
        course = Course(read_trace(folder), decisions)
    rules = Checkpoint(folder.agent()).rules() if folder.agent().exists() else None
    gaps = unfinished(record)
    return Results(
        record, settings, folder.scene(), curves, course, rules, gaps, explorer_in(folder)
    )


def explorer_in(folder: RunFolder) -> Path | None:
    """The model that a trial's explorer has saved."""
    return path if (path := folder.path / MODEL_FILE).exists() else None


def unfinished(record: RunRecord) -> list[str]:
    """Why a run is not whole, if it is not."""
    done = f"after {record.steps_done:,} of {record.settings['steps']:,} steps"
    return {
        "finished": [],
        "running": ["The run was killed, or is still going."],
        "interrupted": [f"The run was interrupted {done}."],
        "failed": [f"The run failed {done}: {record.reason}."],
    }[record.status]


def read_trace(folder: RunFolder) -> Trace:
    """The content of trace.csv."""
    layout = folder.settings().layout
    return Trace(_read_rows(folder.trace, layout.trace_columns, layout), layout)


def _read_rows(path: Path, columns: Sequence[str], layout: Layout) -> np.ndarray:
    """A table as numbers, with each behavior as its place in the layout."""
    places = {name: place for place, name in enumerate(layout.behaviors)}
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            # A kill may have cut the last line short.
            lines = csv.DictReader(line for line in file if line.endswith("\n"))
            rows = [
                [places[row[name]] if name == "behavior" else float(row[name]) for name in columns]
                for row in lines
            ]
    except (OSError, ValueError, KeyError, TypeError):
        rows = []
    if not rows:
        raise damaged(path)
    return np.array(rows)
