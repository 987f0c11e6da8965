"""The memory of a recorded graph over a million steps, and the report on its bag of 18 hours."""

import time

import psutil

from alec_ros.trials.folder import RunFolder
from benchmarks.measuring import cost
from benchmarks.rig import ALEC, bench, wait_until

STEPS, PARTS = 1_000_000, 10
LINE = f"run --steps {STEPS + 20_000} --speed max --record --checkpoint-interval 2 --out run"


def main() -> None:
    """Print the resident memory after each tenth."""
    with bench() as start:
        run, folder = start(*ALEC, *LINE.split()), RunFolder("run")
        wait_until(folder.agent().exists)
        for steps in range(STEPS // PARTS, STEPS + 1, STEPS // PARTS):
            while folder.record().steps_done < steps and run.poll() is None:
                time.sleep(0.5)
            megabytes = psutil.Process(run.pid).memory_info().rss / 2**20
            print(f"{steps:,} steps: {megabytes:.1f} MB", flush=True)
        run.ends_with(0)
        used = cost(*ALEC, "report", str(folder.bag.resolve()))
        print(f"Its report: {used.seconds:.1f} s, {used.megabytes:.0f} MB")
