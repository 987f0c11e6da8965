"""The names of a trial's variables, inputs and behaviors, and the tables that they shape.

A layout follows from the settings alone, so reading a stored run never runs its owner's code.
"""

from collections.abc import Sequence
from typing import NamedTuple

from khepera_driver.support.errors import suggest

BUILT_IN_LEVELS = ("energy", "welfare", "activity")
PERCEPTS = ("light", "obstacles", "availability")
EMOTION_FEELINGS = (
    "hunger",
    "pain",
    "restlessness",
    "temperature",
    "eating",
    "smell",
    "warmth",
    "proximity",
)
BUILT_IN_BEHAVIORS = ("avoid_obstacles", "seek_light", "follow_wall")
CURIOSITY_LEVEL, EXPLORE, REST = "curiosity", "explore", "rest"
BUILT_IN_SELECTORS = ("alec", "handcrafted")
FEELING_FLAGS = ("step", "last", "well_being", "trigger", "improved", "bumped", "feeding")
TRACE_START = ("step", "x", "y", "heading", "bumped", "behavior", "well_being")
DECISION_START = ("step", "behavior", "rule", "reinforcement")


class Layout(NamedTuple):
    """The default is the paper's."""

    levels: tuple[str, ...] = BUILT_IN_LEVELS
    behaviors: tuple[str, ...] = BUILT_IN_BEHAVIORS
    emotional: bool = False

    @property
    def signals(self) -> tuple[str, ...]:
        """All that the goal system computes. The levels are first, and the percepts last."""
        return (*self.levels, *(EMOTION_FEELINGS if self.emotional else ()), *PERCEPTS)

    @property
    def inputs(self) -> tuple[str, ...]:
        """The run of signals that the selector sees."""
        return EMOTION_FEELINGS if self.emotional else self.signals

    @property
    def first_input(self) -> int:
        """Where that run starts."""
        return self.signals.index(self.inputs[0])

    @property
    def feeling_names(self) -> tuple[str, ...]:
        """The values on the `homeostasis` topic."""
        return (*FEELING_FLAGS, *self.signals, *(f"{name}_state" for name in self.levels))

    @property
    def decision_columns(self) -> tuple[str, ...]:
        """The values on the `decision` topic, and in decisions.csv."""
        scores = (f"{kind}_{name}" for kind in ("q", "bonus") for name in self.behaviors)
        return (*DECISION_START, *self.inputs, *scores)

    @property
    def trace_columns(self) -> tuple[str, ...]:
        """The columns of trace.csv."""
        return (*TRACE_START, *self.levels)


def parts_in(text: str) -> list[str]:
    """The items of a list with commas."""
    return [item.strip() for item in text.split(",") if item.strip()]


def part_name(part: str) -> str:
    """The name of a built-in part, or of the function in `file.py:function`."""
    return part.rpartition(":")[2]


def check_part(part: str, built_in: Sequence[str]) -> None:
    """Refuse what is neither a built-in name nor `file.py:function`."""
    file, _, name = part.rpartition(":")
    if part not in built_in and not (file.endswith(".py") and name.isidentifier()):
        other = f", or {suggest(part, built_in)}" if built_in else ""
        raise ValueError(f"there is no '{part}'; write FILE.py:FUNCTION{other}")
