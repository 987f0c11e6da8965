"""A study's output folder."""

import functools
import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import Field

from alec_ros.studies.tasks import Tables
from alec_ros.trials.folder import RunFolder, Status, write_table
from alec_ros.trials.processes import LOCK, exclusive
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically, writing
from khepera_driver.support.settings import Settings, validated
from khepera_driver.support.yaml_files import read_yaml, write_yaml

FORMAT_VERSION = 1


class Condition(Settings):
    """One set of settings, at one point of a sweep."""

    group: str
    """Its name in the study file."""
    point: dict[str, Any] = Field(default_factory=dict)
    """The swept settings, as the study file has them."""
    settings: dict[str, Any]

    @property
    def place(self) -> str:
        """The point in words."""
        return ", ".join(f"{key}={value}" for key, value in self.point.items())

    @property
    def name(self) -> str:
        """What tells it from all other conditions of its study."""
        return f"{self.group} ({self.place})" if self.point else self.group


class FailedTrial(Settings):
    """A trial without results."""

    condition: str
    seed: int
    reason: str


class StudyRecord(Settings):
    """The content of study.yaml."""

    format_version: int = FORMAT_VERSION
    name: str
    status: Status = "running"
    function: str
    """What runs the trials, as module:name."""
    trials: int
    seed: int
    numbered: bool = True
    """Its tables have a column that counts the trials."""
    versions: dict[str, str] = Field(default_factory=dict)
    questions: dict[str, Any] = Field(default_factory=dict)
    """For the report alone."""
    failures: list[FailedTrial] = Field(default_factory=list)
    conditions: list[Condition]

    @property
    def seeds(self) -> range:
        """Those of every condition."""
        return range(self.seed, self.seed + self.trials)

    def decisive(self, defaults: Mapping[str, Any]) -> dict[str, Any]:
        """All that decides the results, by name. Settings newer than it have their defaults."""
        return {
            "function": self.function,
            "trials": self.trials,
            "seed": self.seed,
            "the list of conditions": [condition.name for condition in self.conditions],
        } | {
            f"{key} of {condition.name}": value
            for condition in self.conditions
            for key, value in {**defaults, **condition.settings}.items()
        }


class StudyFolder:
    """Each trial is stored as it ends, and the tables are joined when the study stops."""

    def __init__(self, path: str | Path, defaults: Mapping[str, Any] | None = None) -> None:
        self._defaults = defaults or {}
        self.path = Path(path).expanduser()
        self.record_file = self.path / "study.yaml"
        self._trials = self.path / "trials"

    @property
    def holds_a_study(self) -> bool:
        """Whether a study has claimed it. A user's study file may have the record's name."""
        return self.record_file.is_file() and b"format_version" in self.record_file.read_bytes()

    def record(self) -> StudyRecord:
        """What study.yaml says now."""
        content = read_yaml(self.record_file)
        stated = content.get("format_version") if isinstance(content, dict) else None
        if isinstance(stated, int) and stated > FORMAT_VERSION:
            raise UserError(f"{self.record_file}: its format is too new; upgrade alec_ros")
        return validated(StudyRecord, content, str(self.record_file))

    def check_fit(self, record: StudyRecord) -> None:
        """Refuse a place that holds anything but this study."""
        if self.holds_a_study:
            stored, asked = (each.decisive(self._defaults) for each in (self.record(), record))
            for key in stored | asked:
                if stored.get(key) != asked.get(key):
                    raise UserError(
                        f"{self.path} holds another study: {key} is {stored.get(key)} there and"
                        f" {asked.get(key)} here; give another folder as out"
                    )
        elif list(self.path.glob("*")) != [self.path / LOCK]:
            RunFolder.check_free(str(self.path))

    @contextmanager
    def claimed(self, record: StudyRecord, files: Mapping[str, bytes]) -> Iterator[None]:
        """Begin a study here or take it up again, and keep other processes out."""
        self.check_fit(record)
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            lock = exclusive(self.path)
        with lock:
            self.check_fit(record)
            if self.holds_a_study:
                record = self.record().model_copy(update={"questions": record.questions})
            self.write_record(record)
            for name, content in files.items():
                write_atomically(self.path / name, content)
            yield

    def write_record(self, record: StudyRecord) -> None:
        """Replace study.yaml."""
        write_yaml(self.record_file, record.model_dump(mode="json"))

    def table(self, name: str) -> Path:
        """The rows of all trials, each after its condition, trial and seed."""
        return self.path / f"{name}.csv"

    def archive(self, name: str, condition: int, seed: int) -> Path:
        """A file that a trial has made. Conditions go by their place too, as names may clash."""
        word = re.sub(r"[^\w-]+", "_", self._names[condition], flags=re.ASCII)
        return self.path / name / f"{condition + 1}_{word}_{seed}.safetensors"

    @functools.cached_property
    def _names(self) -> list[str]:
        return [condition.name for condition in self.record().conditions]

    def has(self, condition: int, seed: int) -> bool:
        """Whether a trial of an unfinished study is stored."""
        return self._trial(condition, seed).exists()

    def store(self, condition: int, seed: int, tables: Tables) -> None:
        """Keep one trial's results."""
        for name, content in tables.items():
            if isinstance(content, bytes):
                write_atomically(self.archive(name, condition, seed), content)
        rows = {name: rows for name, rows in tables.items() if not isinstance(rows, bytes)}
        write_atomically(self._trial(condition, seed), json.dumps(rows).encode())

    def conclude(self, record: StudyRecord) -> None:
        """Join the stored trials into tables. A finished study needs nothing else."""
        joined: dict[str, list[dict[str, Any]]] = {}
        for index, condition in enumerate(record.conditions):
            for trial, seed in enumerate(record.seeds, start=1):
                whose = {"condition": text_cell(condition.name), "trial": trial, "seed": seed}
                if not record.numbered:
                    del whose["trial"]
                for name, rows in self._stored(index, seed).items():
                    joined.setdefault(name, []).extend(whose | row for row in rows)
        for name, rows in joined.items():
            columns = list({column: None for row in rows for column in row})
            write_table(self.table(name), columns, ([*map(row.get, columns)] for row in rows))
        self.write_record(record)
        if record.status == "finished":
            shutil.rmtree(self._trials)

    def _stored(self, condition: int, seed: int) -> dict[str, list[dict[str, Any]]]:
        path = self._trial(condition, seed)
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError:
            raise UserError(f"{path} is damaged; delete it, and run the study again") from None

    def _trial(self, condition: int, seed: int) -> Path:
        return self._trials / f"{condition}_{seed}.json"


def text_cell(text: str) -> str:
    """A user's text as a CSV cell that no spreadsheet takes for a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@'")) else text
