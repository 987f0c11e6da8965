"""From what a user gave to the full settings of a trial."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from alec_ros.controllers import ALL_CONTROLLERS
from alec_ros.layout import CURIOSITY_LEVEL, EXPLORE
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.parameter_files import read_parameter_file
from alec_ros.settings import RobotGraphSettings, RunSettings, TrialSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped_or_path
from khepera_driver.support.settings import Settings, declarations, from_flat

Trial = TypeVar("Trial", bound=TrialSettings)


def resolve(model: type[Trial], given: Mapping[str, Any], params_file: str | None = None) -> Trial:
    """Later layers win: defaults, the controller or the checkpoint, the file, then `given`."""
    values = _over_file(model, given, params_file)
    asked = from_flat(model, values, "arguments")
    base = ALL_CONTROLLERS[asked.controller]
    if asked.checkpoint is not None:
        values["checkpoint"] = find_agent(asked.checkpoint)
        header = Checkpoint(values["checkpoint"]).header
        stored = header.settings
        if values.get("controller") in (None, stored["controller"]):
            base = ALL_CONTROLLERS[stored["controller"]] | stored
        if EXPLORE in header.behaviors and CURIOSITY_LEVEL in header.inputs:
            base = base | {"curiosity": True}
    if asked.task == "sensed" and asked.backend == "sim":
        base = base | {"randomize": True}
    settings = from_flat(model, base | values, "arguments")
    if isinstance(settings, RunSettings):
        settings.check_backend()
    elif settings.curiosity:
        raise UserError("curiosity needs the explorer, which is a node; use alec run")
    return settings


def find_agent(name: str) -> str:
    """The path of the checkpoint that a user means: a shipped agent's, or their own."""
    bare_word = Path(name).stem == name
    return str(shipped_or_path("agent", name, ".safetensors")) if bare_word else name


def resolve_robot(given: Mapping[str, Any], params_file: str | None) -> RobotGraphSettings:
    """The settings of the robot's node, when it runs alone."""
    values = _over_file(RobotGraphSettings, given, params_file)
    settings = from_flat(RobotGraphSettings, values, "arguments")
    settings.check_backend()
    return settings


def _over_file(model: type[Settings], given: Mapping[str, Any], file: str | None) -> dict[str, Any]:
    if not file:
        return dict(given)
    namespace = given.get("namespace", "") if "namespace" in model.model_fields else None
    in_file = read_parameter_file(Path(file).expanduser(), namespace)
    return {key: in_file[key] for key, _ in declarations(model) if key in in_file} | dict(given)
