"""The latest steps of a single trial, one row each, for pictures of it."""

import numpy as np

from alec_ros.layout import TRACE_START, Layout
from khepera_driver.support.compiled import kernel

TRACE_STEPS = 60_000  # A little over an hour of robot time.
FIRST_LEVEL = len(TRACE_START)


def new_trace(layout: Layout, steps: int = TRACE_STEPS) -> np.ndarray:
    """A ring of rows."""
    return np.zeros((steps, len(layout.trace_columns)))


@kernel
def trace_step(
    trace: np.ndarray,
    step: int,
    pose: tuple[float, float, float],
    bumped: bool,
    behavior: int,
    well_being: float,
    levels: np.ndarray,
) -> None:
    """Note one step, and the behavior that drove it."""
    row = trace[step % len(trace)]
    row[0], row[1], row[2], row[3] = step, pose[0], pose[1], pose[2]
    row[4], row[5], row[6] = bumped, behavior, well_being
    for column in range(FIRST_LEVEL, len(row)):
        row[column] = levels[column - FIRST_LEVEL]


def trace_rows(trace: np.ndarray) -> np.ndarray:
    """The rows in use, in the order of their steps."""
    rows = trace[trace[:, 0] > 0]
    return np.asarray(rows[np.argsort(rows[:, 0])])
