"""Command-line options, derived from the declarations of the settings."""

import argparse
import re
from typing import Any, NoReturn

from pydantic.fields import FieldInfo

from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.settings import Settings, declarations

PARAMS_FILE_HELP = "ROS parameter file. Arguments win over it."
RESUME_HELP = "Folder of an interrupted trial to carry on. Give start if the robot has been moved."


class Parser(argparse.ArgumentParser):
    """Its errors are one line, like all others, and an option is never guessed from its start."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_abbrev=False, **kwargs)
        # Else the value in `--start -0.2,0.1,90` would be taken for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        """Raise where argparse would print its usage."""
        raise UserError(f"{message}; see {self.prog} --help")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Suggest the nearest option for an unknown one."""
        options, unknown = super().parse_known_args(args, namespace)
        if unknown and unknown[0].startswith("--"):
            option = unknown[0].partition("=")[0]
            known = [name for action in self._actions for name in action.option_strings]
            raise UserError(f"unknown option {option}; {suggest(option, known)}")
        return options, unknown


def describe(field: FieldInfo) -> str:
    """A setting's meaning and its default."""
    if field.default in (None, "") or field.is_required():
        return field.description or ""
    default = str(field.default).lower() if isinstance(field.default, bool) else field.default
    return f"{field.description} Default: {default}."


def add_options(parser: argparse.ArgumentParser, model: type[Settings]) -> None:
    """One option for each setting. Only those that the user gives reach the result."""
    groups: dict[str, Any] = {"": parser}
    for name, field in declarations(model):
        group = name.rpartition(".")[0]
        if group not in groups:
            groups[group] = parser.add_argument_group(group.replace("_", " "))
        kind: dict[str, Any] = {"metavar": "VALUE"}
        if field.annotation is bool:
            kind = {"action": argparse.BooleanOptionalAction}
        groups[group].add_argument(
            f"--{name.replace('_', '-')}",
            dest=name,
            default=argparse.SUPPRESS,
            required=field.is_required(),
            help=describe(field).replace("%", "%%"),
            **kind,
        )


def given(options: argparse.Namespace, model: type[Settings]) -> dict[str, Any]:
    """The settings that the user gave, by dotted name."""
    return {name: getattr(options, name) for name, _ in declarations(model) if name in options}
