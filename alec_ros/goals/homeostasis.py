"""Homeostatic variables, and the state and transition terms of well-being (equations 1 to 3)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from khepera_driver.support.compiled import kernel, record_type

TARGET, RECOVERY, DANGER = range(3)
STATE_NAMES = ("target", "recovery", "danger")
OPTIMAL, ACCEPTABLE, DEFICIENT, DANGEROUS = range(4)

# The paper's Figure 2: a row for each present state, a column for each category of the level.
NEXT_STATE = (
    (TARGET, TARGET, RECOVERY, DANGER),
    (TARGET, RECOVERY, RECOVERY, DANGER),
    (TARGET, RECOVERY, RECOVERY, DANGER),
)
# The paper's Table 1: a row for each old state, a column for each new one.
TRANSITION_REWARD = (
    (0.0, -0.4, -1.0),
    (1.0, 0.0, -1.0),
    (1.0, 0.4, 0.0),
)


class Variable(NamedTuple):
    """A need, by the lowest level of each category. Below `deficient` it is dangerous."""

    name: str
    weight: float
    optimal: float
    acceptable: float
    deficient: float


# The paper's Table 2.
VARIABLES = (
    Variable("energy", weight=1.0, optimal=0.9, acceptable=0.6, deficient=0.2),
    Variable("welfare", weight=0.6, optimal=0.9, acceptable=0.7, deficient=0.7),
    Variable("activity", weight=0.4, optimal=1.0, acceptable=0.8, deficient=0.8),
)
# Ours. It is never dangerous, so that it cannot outweigh hunger.
CURIOSITY = Variable("curiosity", weight=0.3, optimal=0.9, acceptable=0.6, deficient=0.0)

NEED = record_type(
    weight=float, optimal=float, acceptable=float, deficient=float, state=int, shortfall=float
)


def variables_of(levels: Sequence[str]) -> list[Variable]:
    """Variables to draw. A user's ranges are in their code, so those span nothing."""
    known = {variable.name: variable for variable in (*VARIABLES, CURIOSITY)}
    return [known.get(name, Variable(name, 0.0, 1.05, 0.0, 0.0)) for name in levels]


def new_needs(variables: Sequence[Variable]) -> np.ndarray:
    """A record for each variable, all in their target state."""
    return np.array([(*variable[1:], TARGET, 0.0) for variable in variables], NEED)


@kernel
def appraise(needs: np.ndarray, levels: np.ndarray) -> tuple[float, float, bool, bool]:
    """Move each state on. Give the two terms, whether a state changed, and whether one improved."""
    state_term, transition_term = 1.0, 0.0
    changed = improved = False
    for index in range(len(needs)):
        need, level = needs[index], levels[index]
        state = NEXT_STATE[need.state][_category(need, level)]
        if state != need.state:
            reward = TRANSITION_REWARD[need.state][state]
            transition_term += reward * need.weight
            changed, improved = True, improved or reward > 0
        shortfall = max(need.optimal - level, 0.0)
        if state != TARGET and shortfall >= need.shortfall and need.weight > 0:
            state_term = min(state_term, -need.weight * shortfall / need.optimal)
        need.state, need.shortfall = state, shortfall
    return state_term, transition_term, changed, improved


@kernel
def _category(need: np.record, level: float) -> int:
    if level >= need.optimal:
        return OPTIMAL
    if level >= need.acceptable:
        return ACCEPTABLE
    return DEFICIENT if level >= need.deficient else DANGEROUS
