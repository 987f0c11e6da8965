"""Behaviors, variables and selectors: the built-in ones, and users' from their own files."""

import functools
import inspect
import math
import runpy
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from alec_ros.agent_settings import PartSettings
from alec_ros.behaviors import BEHAVIORS, Behavior
from alec_ros.goals.homeostasis import CURIOSITY, VARIABLES, Variable
from alec_ros.goals.perception import Senses, blank_senses, clamp
from alec_ros.handcrafted import handcrafted
from alec_ros.layout import parts_in
from khepera_driver.support.compiled import kernel
from khepera_driver.support.errors import UserError, suggest

Choice = Callable[[np.ndarray, float, np.ndarray, float], int]
LevelUpdate = Callable[[np.ndarray, Senses, float], None]

_SENSES, _NUMBER, _NUMBERS = numba.typeof(blank_senses(1)), numba.float64, numba.float64[::1]
BEHAVIOR = numba.types.UniTuple(_NUMBER, 2)(_SENSES, _NUMBERS)
LEVEL_UPDATE = numba.void(_NUMBERS, _SENSES, _NUMBER)
_LEVEL = _NUMBER(_NUMBER, _SENSES, _NUMBER)
_CHOICE = numba.int64(_NUMBERS, _NUMBER, _NUMBERS, _NUMBER)
_FORMS = {
    BEHAVIOR: "(senses, memory) and give two motor values",
    _LEVEL: "(level, senses, motor_use) and give the new level",
    _CHOICE: "(inputs, reward, memory, chance) and give a behavior's number",
}


def load_behaviors(settings: PartSettings) -> list[Behavior]:
    """In the order of the layout."""
    return [
        BEHAVIORS.get(part) or _callable(part, BEHAVIOR, settings.plain_python)
        for part in settings.behavior_parts
    ]


def load_selector(settings: PartSettings) -> Choice | None:
    """The function that chooses, or None for ALEC's networks and rules."""
    built_in = {"alec": None, "handcrafted": handcrafted}
    if settings.selector in built_in:
        return built_in[settings.selector]
    return _callable(settings.selector, _CHOICE, settings.plain_python)


def load_variables(settings: PartSettings) -> list[Variable]:
    """Those beyond the paper's: the user's, then curiosity."""
    variables = []
    for part in parts_in(settings.variables):
        declared = getattr(_find(part), "variable", None)
        if not isinstance(declared, Variable):
            raise UserError(f"{part} has no weight or ranges; put @homeostatic(...) above it")
        variables.append(declared)
    return variables + [CURIOSITY] * settings.curiosity


def load_level_update(settings: PartSettings) -> LevelUpdate:
    """One compiled function that moves all the user's variables on by a step."""
    update: LevelUpdate = _update_nothing
    for index, part in enumerate(parts_in(settings.variables), start=len(VARIABLES)):
        update = _followed_by(update, _callable(part, _LEVEL, settings.plain_python), index, part)
    return update


@kernel
def _update_nothing(levels: np.ndarray, senses: Senses, motor_use: float) -> None:
    pass


@functools.cache
def _followed_by(earlier: LevelUpdate, next_level: Any, index: int, part: str) -> LevelUpdate:
    complaint = f"{part} gave NaN"

    def update(levels: np.ndarray, senses: Senses, motor_use: float) -> None:
        earlier(levels, senses, motor_use)
        levels[index] = clamp(next_level(levels[index], senses, motor_use), 0.0, 1.0)
        if math.isnan(levels[index]):
            raise ValueError(complaint)

    return numba.njit(update)


def _callable(part: str, signature: Any, plain: bool) -> Any:
    function = _find(part)
    if len(inspect.signature(function).parameters) != len(signature.args):
        raise UserError(f"{part} does not fit; let it take {_FORMS[signature]}")
    try:
        return _compile(function, signature, plain)
    except numba.errors.NumbaError as error:
        cause = next(line for line in str(error).splitlines() if line and "Failed in" not in line)
        raise UserError(
            f"{part} does not compile ({cause.strip()}); use only numbers, math and numpy, let it"
            f" take {_FORMS[signature]}, or set plain_python"
        ) from None


@functools.cache
def _compile(function: Callable[..., Any], signature: Any, plain: bool) -> Any:
    if not plain:
        return numba.njit(signature, boundscheck=True)(function)
    kind = signature.return_type
    as_result = {BEHAVIOR: lambda pair: tuple(map(float, pair)), _LEVEL: float}.get(signature, int)

    def in_python(arguments: tuple[Any, ...]) -> Any:
        return as_result(function(*map(_with_attributes, arguments)))

    def call_python(arguments: tuple[Any, ...]) -> Any:
        with numba.objmode(result=kind):
            result = in_python(arguments)
        return result  # noqa: RET504 (numba needs the name)

    leave_compiled_code = numba.njit(call_python)
    by_count = {
        2: lambda a, b: leave_compiled_code((a, b)),
        3: lambda a, b, c: leave_compiled_code((a, b, c)),
        4: lambda a, b, c, d: leave_compiled_code((a, b, c, d)),
    }
    return numba.njit(signature)(by_count[len(signature.args)])


def _with_attributes(value: Any) -> Any:
    """On the way out of compiled code, a record's fields cease to be attributes."""
    if isinstance(value, Senses):
        return value._replace(summary=value.summary.view(np.recarray))
    return value


def _find(part: str) -> Any:
    file, _, name = part.rpartition(":")
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise UserError(f"{file}: no such file; check the path in '{part}'")
    functions = _functions_in(path, path.read_bytes())
    if name not in functions:
        raise UserError(f"{file} has no function '{name}'; {suggest(name, functions)}")
    return functions[name]


@functools.cache
def _functions_in(path: Path, content: bytes) -> dict[str, Any]:
    """Run a user's file, again whenever its `content` has changed, as it does in a notebook."""
    try:
        names = runpy.run_path(str(path), run_name="alec_extension")
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        lines = [step.lineno for step in steps if step.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise UserError(f"{place}: {type(error).__name__}: {error}; mend the file") from None
    own = {
        n: f for n, f in names.items() if inspect.isfunction(f) and f.__module__ == "alec_extension"
    }
    for function in own.values():
        register_jitable(boundscheck=True)(function)  # So that they can call each other.
    return own
