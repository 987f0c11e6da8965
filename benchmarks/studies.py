"""The randomized ANOVA, and `alec study` with two workers against one."""

import tempfile
import timeit
from pathlib import Path

import numpy as np

from alec_ros.studies.statistics import randomized_anova
from benchmarks.measuring import ALEC, cost

STUDY = "{trials: 100, steps: 3000000, conditions: {eb2: {}, alec2: {}}}"


def main() -> None:
    """Print the times. The study's include its start and its report."""
    curves = np.random.default_rng(1).normal(size=(2, 100, 60, 1)).cumsum(axis=2)
    seconds = min(timeit.repeat(lambda: randomized_anova(*curves, 100_000), number=1, repeat=3))
    print(f"100,000 shuffles of 2 x 100 curves of 60 points: {seconds:.2f} s")

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pair.yaml")
        file.write_text(STUDY)
        command = (*ALEC, "study", str(file), "--out=out")
        cost(*command, "--trials=1", "--steps=1", "--workers=1")  # Compile, if need be.
        one, two = (cost(*command, f"--workers={workers}") for workers in (1, 2))
    for name, used in (("one worker", one), ("two workers", two)):
        print(
            f"2 x 100 x 3,000,000 steps, {name}: {used.seconds:.1f} s,"
            f" {used.cpu_seconds:.1f} CPU-seconds"
        )
    print(f"Two workers are {one.seconds / two.seconds:.2f}x as fast as one")
