"""ALEC's trials as a study's trial function."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from alec_ros.settings import TrialSettings
from alec_ros.studies.tasks import Tables, Tell
from alec_ros.studies.user_files import under, with_paths_moved
from alec_ros.trials.engine import Block
from alec_ros.trials.folder import measure_cells
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.settings import from_flat


def run(flat: Mapping[str, Any], seeds: Sequence[int], files: Path, tell: Tell) -> list[Tables]:
    """Each seed's table `metrics`, with the values that `alec train` gives for that seed."""
    torch.set_num_threads(1)  # More may round differently, and a Dask worker may have more.
    settings = from_flat(TrialSettings, with_paths_moved(flat, under(files)), "settings")
    block = Block(settings, load_scene(settings.robot, settings.world, settings.calibration), seeds)
    while not block.finished:
        block.advance()
        tell(block.steps.sum() / (len(seeds) * settings.steps))
    return [{"metrics": metric_rows(trial.score.periods)} for trial in block.trials]


def metric_rows(sums: np.ndarray) -> list[dict[str, Any]]:
    """A trial's sums by period as the rows of `metrics`."""
    return [
        {"period": period, **dict(zip(MEASURES, measure_cells(values), strict=True))}
        for period, values in enumerate(measures(sums), start=1)
    ]
