"""From an experiment file to the checked and resolved conditions of affordance trials."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affordance_ros.rocket.body import roaming_area
from affordance_ros.rocket.settings import ExperimentSettings
from alec_ros.studies.affordance_settings import (
    TRIAL_FUNCTION,
    AffordanceQuestions,
    AffordanceStudy,
)
from alec_ros.studies.folder import Condition, StudyRecord
from alec_ros.studies.planning import Plan, check_names
from alec_ros.studies.user_files import packed_into, under, with_paths_moved
from alec_ros.trials.folder import library_versions
from khepera_driver.sim.scene import load_world
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped_or_path
from khepera_driver.support.settings import flatten, from_flat, to_flat, validated
from khepera_driver.support.yaml_files import read_yaml


def plan_experiment(name: str, top: Mapping[str, int], given: Mapping[str, Any]) -> Plan:
    """Check all of it. `top` replaces keys at the file's top, and `given` any setting."""
    path = shipped_or_path("experiment", name)
    study = validated(AffordanceStudy, read_yaml(path), str(path)).model_copy(update=top)
    files: dict[str, bytes] = {}
    conditions, steps = [], 0
    try:
        named = {
            f"claims[{n}]": (c.condition, *c.above, *c.below) for n, c in enumerate(study.claims)
        }
        check_names(named, study.conditions)
        for group, own in study.conditions.items():
            settings = _resolved(group, flatten(study.settings) | flatten(own), given, path.parent)
            flat, steps = to_flat(settings), steps + settings.interactions
            conditions.append(
                Condition(group=group, settings=with_paths_moved(flat, packed_into(files)))
            )
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    record = StudyRecord(
        name=path.stem,
        function=TRIAL_FUNCTION,
        trials=study.trials,
        seed=study.seed,
        numbered=False,
        versions=library_versions(),
        questions=study.model_dump(mode="json", include=set(AffordanceQuestions.model_fields)),
        conditions=conditions,
    )
    return Plan(record, files, to_flat(ExperimentSettings()), steps / len(conditions), block_size=1)


def _resolved(
    group: str, in_file: Mapping[str, Any], given: Mapping[str, Any], home: Path
) -> ExperimentSettings:
    values = with_paths_moved(in_file, under(home)) | dict(given)
    settings = from_flat(ExperimentSettings, values, f"condition '{group}'")
    for world in (settings.world, settings.validation_world):
        roaming_area(load_world(world))
    return settings
