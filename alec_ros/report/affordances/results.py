"""What an affordance study has written to its folder."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from affordance_ros.rocket.settings import ExperimentSettings
from alec_ros.report.summary import damaged
from alec_ros.studies.folder import StudyFolder, text_cell
from alec_ros.studies.user_files import under, with_paths_moved
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import from_flat

CURVES = ("validation_nll", "restricted_nll", "fog_share")
SCORES = ("restricted_median_nll", "restricted_rmse", "restricted_coverage", "goal_share")
END_SHARE = 0.1

Rows = list[dict[str, str]]


class Result(NamedTuple):
    """A condition that has results."""

    name: str
    settings: ExperimentSettings
    seeds: list[int]
    curves: dict[str, np.ndarray]
    """By trial and epoch."""
    scores: dict[str, np.ndarray]
    speeds: dict[str, np.ndarray]
    """For each kind of data, rows of a speed and its steps."""
    visits: np.ndarray
    """Rows of a column, a row and its steps."""
    model: Path
    """The first seed's."""

    def by_seed(self, measure: str, over: str = "end") -> dict[int, float]:
        """Each trial's mean over the last tenth of the epochs, or over all."""
        curves = self.curves[measure]
        first = -max(1, round(END_SHARE * curves.shape[1])) if over == "end" else 0
        return dict(zip(self.seeds, curves[:, first:].mean(axis=1), strict=True))


def read_results(folder: StudyFolder) -> dict[str, Result]:
    """By the condition's name."""
    record, results = folder.record(), {}
    if record.status != "finished" and not folder.table("losses").exists():
        raise UserError(f"{folder.path} has no results yet; go on with alec affordance study")
    tables = {name: _Table(folder.table(name)) for name in ("losses", "scores", "speeds", "visits")}
    losses, scores, speeds, visits = tables.values()
    for index, condition in enumerate(record.conditions):
        name, flat = condition.name, with_paths_moved(condition.settings, under(folder.path))
        settings = from_flat(ExperimentSettings, flat, str(folder.record_file))
        seeds = [int(seed) for (seed,) in scores.numbers(name, ("seed",))]
        if record.status == "finished" and seeds != list(record.seeds):
            raise damaged(scores.path)
        curves = losses.numbers(name, CURVES).T
        if curves.shape[1] != len(seeds) * settings.epochs:
            raise damaged(losses.path)
        if seeds:
            results[name] = Result(
                name,
                settings,
                seeds,
                dict(zip(CURVES, curves.reshape(len(CURVES), len(seeds), -1), strict=True)),
                dict(zip(SCORES, scores.numbers(name, SCORES).T, strict=True)),
                {
                    data: speeds.numbers(name, ("speed", "steps"), data)
                    for data in ("own", "validation", "restricted")
                },
                visits.numbers(name, ("column", "row", "steps")),
                folder.archive("models", index, seeds[0]),
            )
    if not results:
        raise damaged(losses.path)
    return results


class _Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows: dict[tuple[str, str | None], Rows] = {}
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                for row in csv.DictReader(file, restval="cut short"):
                    self._rows.setdefault((row["condition"], row.get("data")), []).append(row)
        except (OSError, ValueError, KeyError):
            raise damaged(path) from None

    def numbers(self, name: str, columns: tuple[str, ...], data: str | None = None) -> np.ndarray:
        rows = self._rows.get((text_cell(name), data), [])
        try:
            values = [[float(row[column]) for column in columns] for row in rows]
        except (ValueError, KeyError):
            raise damaged(self.path) from None
        return np.reshape(values, (-1, len(columns)))
