"""The paper's results, from config/paper."""

import csv
import functools
from typing import NamedTuple

import numpy as np

from khepera_driver.support.files import config_folder

STEPS = 3_000_000
ENERGY_TARGET = 0.08
"""This project's aim for the distance of a final energy from the paper's."""


class PaperCurve(NamedTuple):
    """A measure over time, with half of its 95% interval."""

    ends: np.ndarray
    mean: np.ndarray
    margin: np.ndarray


@functools.cache
def paper_finals() -> dict[tuple[str, str], tuple[float, float]]:
    """The mean and half of its interval, by controller and measure."""
    return {
        key: (float(row["mean"]), float(row["ci95"])) for key, (row,) in _read("tables").items()
    }


@functools.cache
def paper_curves() -> dict[tuple[str, str], PaperCurve]:
    """By controller and measure."""
    columns = ("last_step", "mean", "ci95")
    return {
        key: PaperCurve(*(np.array([row[column] for row in rows], float) for column in columns))
        for key, rows in _read("curves").items()
    }


def _read(name: str) -> dict[tuple[str, str], list[dict[str, str]]]:
    found: dict[tuple[str, str], list[dict[str, str]]] = {}
    with (config_folder() / "paper" / f"{name}.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            found.setdefault((row["controller"], row["measure"]), []).append(row)
    return found
