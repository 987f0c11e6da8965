"""alec_ros from Python: trials in a script or a notebook, and the names that extensions use."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from alec_ros.goals.homeostasis import Variable
from alec_ros.goals.perception import (
    BACK,
    BACK_LEFT,
    BACK_RIGHT,
    FRONT,
    FRONT_LEFT,
    FRONT_RIGHT,
    LEFT,
    RIGHT,
    Senses,
)
from alec_ros.learning.rules import list_rules, rules_of
from alec_ros.report.rule_text import condition
from alec_ros.report.summary import Curves, period_ends
from alec_ros.resolution import resolve
from alec_ros.settings import TrainSettings
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import flatten

if TYPE_CHECKING:
    from alec_ros.trials.engine import Block

__all__ = [
    "BACK",
    "BACK_LEFT",
    "BACK_RIGHT",
    "FRONT",
    "FRONT_LEFT",
    "FRONT_RIGHT",
    "LEFT",
    "RIGHT",
    "Senses",
    "Training",
    "UserError",
    "homeostatic",
    "train",
]

Function = TypeVar("Function", bound=Callable[..., float])


def homeostatic(
    *, weight: float, optimal: float, acceptable: float, deficient: float
) -> Callable[[Function], Function]:
    """Make a function a homeostatic variable, given the lowest level of each category."""
    if not (0 <= deficient <= acceptable <= optimal <= 1 and optimal > 0 and 0 <= weight <= 100):
        raise ValueError(
            "keep 0 <= deficient <= acceptable <= optimal <= 1, and weight from 0 to 100"
        )

    def declare(function: Function) -> Function:
        declared = Variable(function.__name__, weight, optimal, acceptable, deficient)
        function.variable = declared  # type: ignore[attr-defined]
        return function

    return declare


class Training:
    """Finished trials. Here they count from 0."""

    def __init__(self, settings: TrainSettings, block: "Block") -> None:
        self.settings, self._agents = settings, block.agents
        values = np.array([measures(trial.score.periods) for trial in block.trials])
        curves = Curves(values, period_ends(settings.steps, settings.period))
        self.steps = curves.ends
        """The last step of each period."""
        self.curves = dict(zip(MEASURES, np.moveaxis(values, 2, 0), strict=True))
        """For each measure, an array by trial and period."""
        self.final = dict(zip(MEASURES, curves.final()[0].T, strict=True))
        """For each measure, each trial's mean over the last sixth."""

    def rules(self, trial: int = 0) -> list[str]:
        """An agent's rules, as sentences."""
        layout = self.settings.layout
        return [
            f"{layout.behaviors[rule.behavior]} when {condition(rule, layout.inputs)}"
            f" ({rule.success_rate:.0%})"
            for rule in list_rules(rules_of(self._agents.rules, range(self.settings.trials)[trial]))
        ]

    def save(self, path: str | Path, trial: int = 0) -> None:
        """Write an agent's checkpoint."""
        self._agents.save(trial, Path(path), self.settings.steps)


def train(**settings: Any) -> Training:
    """Run trials in this process, with the results of `alec train`. Give a group as a dict."""
    import torch  # Here, since an extension that imports this module needs none.

    from alec_ros.trials.engine import Block

    if unused := sorted(settings.keys() & {"out", "workers"}):
        raise UserError(f"train() runs in this process and writes nothing; leave out {unused[0]}")
    chosen = resolve(TrainSettings, flatten(settings))
    scene = load_scene(chosen.robot, chosen.world, chosen.calibration)
    block = Block(chosen, scene, range(chosen.seed, chosen.seed + chosen.trials))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # On networks this small, more threads only cost time.
    try:
        while not block.finished:
            block.advance()
    finally:
        torch.set_num_threads(threads)
    return Training(chosen, block)
