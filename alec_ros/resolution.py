"""From what a user gave to the full settings of a trial."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.parameter_files import read_parameter_file
from alec_ros.settings import CONTROLLERS, RunSettings, TrialSettings
from khepera_driver.support.settings import declarations, from_flat

Trial = TypeVar("Trial", bound=TrialSettings)


def resolve(model: type[Trial], given: Mapping[str, Any], params_file: str | None = None) -> Trial:
    """Later layers win: defaults, the controller or the checkpoint, the file, then `given`."""
    values = dict(given)
    if params_file:
        namespace = given.get("namespace", "") if issubclass(model, RunSettings) else None
        in_file = read_parameter_file(Path(params_file).expanduser(), namespace)
        values = {key: in_file[key] for key, _ in declarations(model) if key in in_file} | values
    asked = from_flat(model, values, "arguments")
    base = CONTROLLERS[asked.controller]
    if asked.checkpoint is not None:
        stored = Checkpoint(asked.checkpoint).header.settings
        if values.get("controller") in (None, stored["controller"]):
            base = stored
    return from_flat(model, base | values, "arguments")
