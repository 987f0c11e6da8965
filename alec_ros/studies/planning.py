"""From a study file to the checked and resolved conditions of ALEC trials."""

import functools
import math
from collections.abc import Collection, Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from alec_ros.controllers import ALL_CONTROLLERS
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.resolution import resolve
from alec_ros.settings import MAX_METRIC_ROWS, TrialSettings
from alec_ros.studies.folder import Condition, StudyRecord
from alec_ros.studies.runner import BLOCK_SIZE
from alec_ros.studies.settings import Questions, Study
from alec_ros.studies.user_files import packed_into, under, with_paths_moved
from alec_ros.trials.folder import library_versions
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.files import shipped_or_path
from khepera_driver.support.settings import flatten, to_flat, validated
from khepera_driver.support.yaml_files import read_yaml

TRIAL_FUNCTION = "alec_ros.studies.alec_trials:run"
MAX_CONDITIONS = 200
LENGTH_KEYS = ("steps", "period")
TOP_KEYS = ("trials", "seed", *LENGTH_KEYS)
IDLE_KEYS = ("out", "backend", "checkpoint_interval")
"""A study's trials are simulated, and save no agents."""


class Plan(NamedTuple):
    """A study that is ready to run."""

    record: StudyRecord
    files: dict[str, bytes]
    """The user's files, by the paths that the conditions have for them."""
    defaults: dict[str, Any]
    steps: float
    """Of an average trial."""
    block_size: int = BLOCK_SIZE


def plan_study(name: str, overrides: Mapping[str, int]) -> Plan:
    """Check all of a shipped study or a file. `overrides` replace keys at its top."""
    path = shipped_or_path("study", name)
    study = validated(Study, read_yaml(path), str(path)).model_copy(update=overrides)
    planner = _Planner(study, path.parent)
    try:
        named = {f"claims[{n}]": (c.condition, c.rival) for n, c in enumerate(study.claims)}
        named |= {f"comparisons[{n}]": pair for n, pair in enumerate(study.comparisons or ())}
        check_names(named, study.conditions)
        conditions = planner.conditions()
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    record = StudyRecord(
        name=path.stem,
        function=TRIAL_FUNCTION,
        trials=study.trials,
        seed=study.seed,
        versions=library_versions(),
        questions=study.model_dump(
            mode="json", include=set(Questions.model_fields), exclude_none=True
        ),
        conditions=conditions,
    )
    steps = sum(condition.settings["steps"] for condition in conditions) / len(conditions)
    return Plan(record, planner.files, to_flat(TrialSettings()), steps)


def check_names(named: Mapping[str, Iterable[str | float]], conditions: Collection[str]) -> None:
    """Refuse a key that names a condition which there is not."""
    for key, names in named.items():
        for name in names:
            if isinstance(name, str) and name not in conditions:
                raise UserError(
                    f"{key}: there is no condition '{name}'; {suggest(name, conditions)}"
                )


class _Planner:
    def __init__(self, study: Study, home: Path) -> None:
        self._study, self._home = study, home
        self._sweep = flatten(study.sweep)
        self._scene = functools.cache(load_scene)
        self.files: dict[str, bytes] = {}

    def conditions(self) -> list[Condition]:
        study = self._study
        lengths = study.model_dump(include=set(LENGTH_KEYS), exclude_none=True)
        shared = self._given("settings", study.settings)
        if both := lengths.keys() & self._sweep.keys():
            raise UserError(f"{both.pop()} is both given and swept; leave out one of the two")
        points, conditions = self._points(), []
        for group, values in study.conditions.items():
            own = self._given(f"conditions.{group}", values)
            if group in ALL_CONTROLLERS and not {"controller", "checkpoint"} & {*shared, *own}:
                own["controller"] = group  # Else the default would run under another's name.
            for point in points:
                try:
                    settings = self._resolved(lengths | shared | own | point)
                except UserError as error:
                    cause = str(error).removeprefix("arguments: ")
                    raise UserError(f"condition '{group}': {cause}") from None
                conditions.append(Condition(group=group, point=point, settings=settings))
        periods = sum(-(-c.settings["steps"] // c.settings["period"]) for c in conditions)
        if periods * study.trials > MAX_METRIC_ROWS:
            raise UserError(f"metrics.csv would pass {MAX_METRIC_ROWS:,} rows; raise period")
        return conditions

    def _points(self) -> list[dict[str, Any]]:
        for key, values in self._sweep.items():
            if key not in LENGTH_KEYS:
                _check_key("sweep", key)
            if not isinstance(values, list) or not values:
                raise UserError(f"sweep.{key} is no list of values; write it like [0.1, 0.2]")
            if len(set(map(str, values))) < len(values):
                raise UserError(f"sweep.{key} has a value twice; give each once")
        count = len(self._study.conditions) * math.prod(map(len, self._sweep.values()))
        if count > MAX_CONDITIONS:
            raise UserError(
                f"conditions and sweep make {count:,} conditions; the most is {MAX_CONDITIONS}"
            )
        return [dict(zip(self._sweep, at, strict=True)) for at in product(*self._sweep.values())]

    def _given(self, section: str, values: Mapping[str, Any]) -> dict[str, Any]:
        flat = flatten(values)
        for key in flat:
            _check_key(section, key)
            if key in self._sweep:
                raise UserError(f"{section}.{key} is also swept; leave out one of the two")
        return flat

    def _resolved(self, given: Mapping[str, Any]) -> dict[str, Any]:
        settings = resolve(TrialSettings, with_paths_moved(given, under(self._home)))
        scene = self._scene(settings.robot, settings.world, settings.calibration)
        scene.start_pose(settings.start, self._study.seed)
        flat = {k: v for k, v in to_flat(settings).items() if k not in ("seed", *IDLE_KEYS)}
        if settings.checkpoint is not None:
            flat["checkpoint"] = str(Checkpoint(settings.checkpoint).path)
        return with_paths_moved(flat, packed_into(self.files))


def _check_key(section: str, key: str) -> None:
    if key in TOP_KEYS:
        raise UserError(f"{section}.{key}: all conditions share it; put it at the top of the file")
    if key in IDLE_KEYS:
        raise UserError(f"{section}.{key} has no meaning in a study; leave it out")
