"""How soon each condition has learned the task, and how often it fails to."""

import math
from collections.abc import Iterator

import numpy as np

from alec_ros.report.studies.outcomes import Outcomes
from alec_ros.report.studies.table_formats import Cell, Number
from alec_ros.trials.measures import MEASURES

ENOUGH, FAILING = 0.6, 0.4  # The paper calls energy acceptable from 0.6.
RESAMPLES = 1000
ENERGY = MEASURES.index("energy")
COLUMNS = (
    "condition",
    f"energy stays at {ENOUGH} from step",
    "at the earliest",
    "at the latest",
    f"trials that end under {FAILING}",
)


def steps_until_enough(energy: np.ndarray, ends: np.ndarray) -> float:
    """The step from which every period has `ENOUGH`; infinite if the last has not."""
    short = np.flatnonzero(energy < ENOUGH)
    if len(short) == 0:
        return 0
    return math.inf if short[-1] == len(ends) - 1 else int(ends[short[-1]])


def pace_rows(outcomes: Outcomes) -> Iterator[list[Cell]]:
    """For the mean of the trials, with a 95% interval from resampling them."""
    for condition, curves, seeds in outcomes.conditions:
        energy, random = curves.values[:, :, ENERGY], np.random.default_rng(0)
        shares = random.multinomial(len(seeds), [1 / len(seeds)] * len(seeds), RESAMPLES)
        resampled = [steps_until_enough(s @ energy / len(seeds), curves.ends) for s in shares]
        bounds = np.quantile(resampled, [0.025, 0.975], method="nearest")
        steps = steps_until_enough(energy.mean(axis=0), curves.ends), *bounds
        yield [
            condition.name,
            *(None if math.isinf(step) else Number(step, ",.0f") for step in steps),
            Number((curves.final()[0][:, ENERGY] < FAILING).sum(), "d"),
        ]
