"""An agent in a file: its networks, its memory, its rules, its settings and where it learned."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, field_validator

from alec_ros.agent_settings import MAX_PARTS, GoalSettings
from alec_ros.layout import part_name
from alec_ros.learning.growth import with_behaviors, with_inputs
from alec_ros.learning.rules import CELLS, FREE, Rule, Rules, list_rules, new_rules
from alec_ros.settings import SelectorSettings
from khepera_driver.support.archives import ArchiveFormat
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import Settings, from_flat, to_flat, validated

CHECKPOINT = ArchiveFormat("checkpoint", version=1)
AGENT_KEYS = ("controller", "goals.", "learning.", "rules.")
SURROUNDINGS = ("world", "robot", "backend", "task")


class Header(Settings):
    """What a checkpoint says of itself."""

    kind: str
    format_version: int
    inputs: tuple[str, ...] = Field(min_length=1, max_length=100)
    behaviors: tuple[str, ...] = Field(min_length=1, max_length=MAX_PARTS)
    selector: str
    steps: int = Field(ge=0)
    """Steps lived, over all its trials."""
    settings: dict[str, Any]
    surroundings: dict[str, str]

    @field_validator("settings")
    @classmethod
    def _are_an_agents(cls, settings: dict[str, Any]) -> dict[str, Any]:
        """Any other could name a Python file to run, or a folder to write to."""
        if "controller" not in settings or not all(key.startswith(AGENT_KEYS) for key in settings):
            raise ValueError("damaged, these are not an agent's; use another copy")
        return settings


def save_checkpoint(
    path: Path, settings: SelectorSettings, knowledge: Mapping[str, np.ndarray], steps: int
) -> None:
    """Replace the file at `path` with an agent that has lived `steps` steps."""
    flat = to_flat(settings)
    header = {
        "inputs": settings.layout.inputs,
        "behaviors": settings.layout.behaviors,
        "selector": part_name(settings.selector),
        "steps": steps,
        "settings": {key: value for key, value in flat.items() if key.startswith(AGENT_KEYS)},
        "surroundings": {key: flat[key] for key in SURROUNDINGS},
    }
    CHECKPOINT.write(path, header, knowledge)


class Checkpoint:
    """A stored agent, checked on opening."""

    def __init__(self, path: str | Path) -> None:
        path = Path(path).expanduser()
        self.path = path / "agent.safetensors" if path.is_dir() else path
        self._archive = CHECKPOINT.read(self.path)
        self.header = header = validated(Header, self._archive.header, str(self.path))
        # Its thresholds may name variables of the user's, of which these settings know nothing.
        own = dict(header.settings)
        levels = own.pop("goals.trigger_levels", "")
        validated(GoalSettings, {"trigger_levels": levels}, str(self.path))
        self.settings = from_flat(SelectorSettings, own, str(self.path))
        batch = new_rules(self.settings.rules, len(header.inputs), len(header.behaviors), 1)
        self._rules = Rules(*(array[0] for array in batch))
        self._archive.restore({f"rules.{name}": a for name, a in self._rules._asdict().items()})
        if not self._is_sound():
            raise UserError(f"{self.path}: damaged, it holds impossible values; use another copy")

    def _is_sound(self) -> bool:
        """Kernels index by these values without checking them."""
        rules, arrays = self._rules, self._archive.arrays
        behaviors = [a for name, a in arrays.items() if name.endswith(".behavior")]
        counts = [a for name, a in arrays.items() if "count" in name or name == "rules.tries"]
        return bool(
            all(np.isfinite(a).all() for name, a in arrays.items() if name != "selector.memory")
            and all(a.dtype.kind == "i" for a in behaviors)
            and all(((a >= FREE) & (a < len(self.header.behaviors))).all() for a in behaviors)
            and all((a >= 0).all() for a in counts)
            and ((rules.bounds >= 0) & (rules.bounds < CELLS)).all()
            and np.all(np.abs(arrays.get("memory.inputs", np.zeros(0)) - 0.5) <= 0.5)
            and not rules.slots["unmerged"].any()
        )

    def rules(self) -> list[Rule]:
        """The agent's rules."""
        return list_rules(self._rules)

    def load_into(self, knowledge: Mapping[str, np.ndarray], settings: SelectorSettings) -> None:
        """Replace what a live agent has learned, which may have more parts but no fewer."""
        if self.header.selector != part_name(settings.selector):
            raise UserError(
                f"{self.path}: its selector is {self.header.selector}, but this agent's is"
                f" {part_name(settings.selector)}; give the same selector"
            )
        arrays = self._archive.arrays
        for kind, widen in (("inputs", with_inputs), ("behaviors", with_behaviors)):
            if (stored := getattr(self.header, kind)) == (names := getattr(settings.layout, kind)):
                continue
            # What another selector's memory means is not known here, so it cannot be widened.
            if settings.selector != "alec" or tuple(n for n in names if n in stored) != stored:
                raise UserError(
                    f"{self.path}: its {kind} are {', '.join(stored)}, but this agent's are"
                    f" {', '.join(names)}; give the controller, behaviors and variables that it had"
                )
            arrays = widen(arrays, stored, names)
        self._archive._replace(arrays=arrays).restore(knowledge)

    def describe_for(self, settings: SelectorSettings) -> str:
        """One line on this agent, and on what is new to it under `settings`."""
        header, now = self.header, to_flat(settings)
        changes = [
            f"{key} was {value} and is now {now.get(key)}"
            for key, value in (header.surroundings | header.settings).items()
            if value != now.get(key)
        ]
        changes += [
            f"new {kind}: {', '.join(new)}"
            for kind in ("inputs", "behaviors")
            if (
                new := [n for n in getattr(settings.layout, kind) if n not in getattr(header, kind)]
            )
        ]
        loaded = f"Loaded {self.path}: {header.steps:,} steps lived, {len(self.rules())} rules"
        return "; ".join([loaded, *changes]) + "."
