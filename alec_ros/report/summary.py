"""A run's measures, read back from its folder, as numbers and as text."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alec_ros.trials.folder import RunFolder
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.errors import UserError

FINAL_SHARE = 1 / 6  # The paper reports the last 500,000 of 3,000,000 steps.
Z_95 = 1.96


class Curves(NamedTuple):
    """The periods that every trial of a run has reached."""

    values: np.ndarray
    """By trial, period and measure."""
    ends: np.ndarray
    """The last step of each period."""

    def final(self) -> tuple[np.ndarray, int]:
        """Each trial's measures over the final periods, and the steps that those cover."""
        steps = np.diff(self.ends, prepend=0)
        last = self.ends > self.ends[-1] * (1 - FINAL_SHARE) + 0.5
        values = np.ma.masked_invalid(self.values[:, last])
        means = np.ma.average(values, axis=1, weights=steps[last])
        return np.ma.filled(means, np.nan), int(steps[last].sum())


def period_ends(steps: int, period: int) -> np.ndarray:
    """The last step of each period."""
    return np.minimum(np.arange(period, steps + period, period), steps)


def read_curves(folder: RunFolder) -> Curves | None:
    """The content of metrics.csv, or None before every trial has made a step."""
    steps, period = folder.record().steps_done, folder.settings().period
    if steps == 0:
        return None
    trials: dict[str, list[list[float]]] = {}
    ends = period_ends(steps, period)
    try:
        with folder.metrics.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                values = [float(row[measure] or "nan") for measure in MEASURES]
                trials.setdefault(row["trial"], []).append(values)
    except (OSError, ValueError, KeyError):
        raise damaged(folder.metrics) from None
    if min(map(len, trials.values()), default=0) < len(ends):
        raise damaged(folder.metrics)
    return Curves(np.array([rows[: len(ends)] for rows in trials.values()]), ends)


def damaged(table: Path) -> UserError:
    """The error for a table of a run that cannot be read."""
    return UserError(f"{table} is missing or damaged; use another copy")


def half_width(values: np.ndarray) -> np.ndarray:
    """Half of the 95% interval of the mean over the first axis, assuming normality as the paper."""
    return np.asarray(Z_95 * values.std(axis=0, ddof=1) / np.sqrt(len(values)))


def summarize(folder: RunFolder) -> str:
    """A few lines on how a run ended and how well it did."""
    record, settings, curves = folder.record(), folder.settings(), read_curves(folder)
    lines = [
        f"{record.status.capitalize()} after {record.steps_done:,} of {settings.steps:,} steps:"
        f" {settings.controller} in {settings.world}, seed {settings.seed}."
    ]
    if curves is not None:
        final, steps = curves.final()
        several = len(final) > 1
        over = f", mean of {len(final)} trials with its 95% interval" if several else ""
        over += ", as estimated from the robot's sensors" if record.scores == "estimated" else ""
        lines.append(f"Over the last {steps:,} steps{over}:")
        for name, values in zip(MEASURES, final.T, strict=True):
            interval = f" ± {half_width(values):.3f}" if several else ""
            unit = " %" if name == "collisions" else ""
            if not np.isnan(values).any():  # A distance needs 100 steps.
                lines.append(f"  {name:<14}{values.mean():7.3f}{interval}{unit}")
    return "\n".join(lines)
