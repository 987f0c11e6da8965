"""The paper's four measures, for each period of a trial."""

import math
from typing import NamedTuple

import numpy as np

from khepera_driver.support.compiled import kernel, record, record_type

MEASURES = ("reinforcement", "energy", "collisions", "distance")
DISTANCE_STEPS = 100
DISTANCE_UNIT = 0.1  # Metres, for the paper's robot.

SUMS = record_type(steps=int, well_being=float, energy=float, bumps=int, boxes=int, diagonals=float)


class Score(NamedTuple):
    """Sums for each period, and the box around the latest positions."""

    periods: np.ndarray
    state: np.ndarray


def new_score(steps: int, period: int, scale: float) -> Score:
    """Room for a trial of `steps` steps, by a robot of this relative size."""
    return Score(
        np.zeros(-(-steps // period), SUMS),
        record(
            period=period,
            unit=DISTANCE_UNIT * scale,
            row=0,
            boxed=0,
            left=0.0,
            right=0.0,
            bottom=0.0,
            top=0.0,
        ),
    )


@kernel
def score_step(
    score: Score, position: tuple[float, float], bumped: bool, well_being: float, energy: float
) -> None:
    """Count one step that the agent drove."""
    state = score.state[0]
    if score.periods[state.row].steps == state.period:
        state.row += 1
    sums = score.periods[state.row]
    sums.steps += 1
    sums.well_being += well_being
    sums.energy += energy
    sums.bumps += bumped

    x, y = position
    if state.boxed == 0:
        state.left, state.right, state.bottom, state.top = x, x, y, y
    state.left, state.right = min(state.left, x), max(state.right, x)
    state.bottom, state.top = min(state.bottom, y), max(state.top, y)
    state.boxed += 1
    if state.boxed == DISTANCE_STEPS:
        state.boxed = 0
        sums.boxes += 1
        sums.diagonals += (
            math.hypot(state.right - state.left, state.top - state.bottom) / state.unit
        )


def measures(periods: np.ndarray) -> np.ndarray:
    """A row of `MEASURES` for each period that has begun. Distance is NaN before 100 steps."""
    sums = periods[periods["steps"] > 0]
    steps, boxes = sums["steps"], np.where(sums["boxes"], sums["boxes"], np.nan)
    return np.column_stack(
        [
            sums["well_being"] / steps,
            sums["energy"] / steps,
            100 * sums["bumps"] / steps,
            sums["diagonals"] / boxes,
        ]
    )
