"""A shipped agent in the lockstep graph, with curiosity and without."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np

from affordance_ros.checkpoint import StoredModel
from benchmarks.rig import ALEC, bench, table

SEEDS = range(1001, 1006)
STEPS, PARTS = 50_000, 5
RUN = f"run --robot khepera2 --checkpoint khepera2-maze --steps {STEPS} --speed max --no-monitor"


def _figures(folder: str) -> str:
    figures = f"energy {float(table(f'{folder}/metrics.csv')[0]['energy']):.3f}"
    if folder.startswith("curiosity"):
        decisions = table(f"{folder}/decisions.csv")
        spells = np.diff([*(int(row["step"]) for row in decisions), STEPS])
        explores = np.repeat([row["behavior"] == "explore" for row in decisions], spells)
        shares = explores.reshape(PARTS, -1).mean(axis=1).round(3)
        parts = np.array_split(StoredModel(folder).history()[:, 1], PARTS)
        figures += f", exploring {shares}, JSD {np.round([part.mean() for part in parts], 3)}"
    return figures


def main() -> None:
    """Print each trial's mean energy and, by fifths, its share of exploring and its uncertainty."""
    with bench() as start, ThreadPoolExecutor(os.cpu_count()) as pool:

        def trial(switch: str, seed: int) -> None:
            out = f"{switch}{seed}".replace("-", "_")
            line = f"{RUN} --{switch} --seed {seed} --namespace {out} --out {out}"
            start(*ALEC, *line.split()).ends_with(0, seconds=3600)
            print(f"{switch}, seed {seed}: {_figures(out)}", flush=True)

        list(pool.map(trial, *zip(*product(("curiosity", "no-curiosity"), SEEDS), strict=True)))
