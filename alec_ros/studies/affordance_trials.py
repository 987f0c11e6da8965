"""The affordance paper's trials as a study's trial function."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from affordance_ros.checkpoint import packed_model
from affordance_ros.rocket.body import TOP_SPEED
from affordance_ros.rocket.experiment import Experiment
from affordance_ros.rocket.flights import Flights, joined
from affordance_ros.rocket.settings import ExperimentSettings
from alec_ros.studies.tasks import Tables, Tell
from alec_ros.studies.user_files import under, with_paths_moved
from khepera_driver.sim.world import Box
from khepera_driver.support.settings import from_flat

SPEED_BINS = 100
VISIT_CELLS = 30


def run(flat: Mapping[str, Any], seeds: Sequence[int], files: Path, tell: Tell) -> list[Tables]:
    """Each seed's losses, final scores, speeds, visits and model."""
    torch.set_num_threads(1)
    settings = from_flat(ExperimentSettings, with_paths_moved(flat, under(files)), "settings")
    results: list[Tables] = []
    for done, seed in enumerate(seeds):
        experiment, losses, flown = Experiment(settings, seed), [], []
        for number in range(1, settings.epochs + 1):
            epoch = experiment.epoch()
            losses.append(
                _rounded(
                    epoch=number,
                    validation_nll=epoch.validation.nll,
                    restricted_nll=epoch.restricted.nll,
                    fog_share=epoch.gathered.in_fog.mean(),
                )
            )
            if number > 1 and settings.explore != "never":
                flown.append(epoch.gathered)
            tell((done + number / (settings.epochs + 1)) / len(seeds))
        own = joined(flown or [epoch.gathered])
        sets = {
            "own": own,
            "validation": experiment.validation,
            "restricted": experiment.restricted,
        }
        final = {f"restricted_{name}": score for name, score in epoch.restricted._asdict().items()}
        header = {"interactions": settings.interactions, "sensors": settings.sensors}
        results.append(
            {
                "losses": losses,
                "scores": [_rounded(**final, goal_share=experiment.goal_share())],
                "speeds": [row for name in sets for row in _speeds(name, sets[name])],
                "visits": _visits(own, experiment.body.world.arena),
                "models": packed_model(experiment.ensemble, header),
            }
        )
    return results


def _rounded(**values: float) -> dict[str, Any]:
    return {name: v if isinstance(v, int) else float(f"{v:.6g}") for name, v in values.items()}


def _speeds(data: str, flights: Flights) -> list[dict[str, Any]]:
    counts, edges = np.histogram(flights.speeds.clip(max=TOP_SPEED), SPEED_BINS, (0, TOP_SPEED))
    return [
        {"data": data} | _rounded(speed=edges[n : n + 2].mean(), steps=int(counts[n]))
        for n in counts.nonzero()[0]
    ]


def _visits(flights: Flights, arena: Box) -> list[dict[str, Any]]:
    x, y = flights.positions.reshape(-1, 2).T
    counts = np.histogram2d(x, y, visit_edges(arena))[0]
    return [
        {"column": int(column), "row": int(row), "steps": int(counts[column, row])}
        for column, row in zip(*counts.nonzero(), strict=True)
    ]


def visit_edges(arena: Box) -> list[np.ndarray]:
    """The borders of the columns and of the rows of visits.csv."""
    longest = max(np.ptp(arena.x), np.ptp(arena.y))
    return [
        np.linspace(*span, 1 + max(1, round(VISIT_CELLS * np.ptp(span) / longest)))
        for span in (arena.x, arena.y)
    ]
