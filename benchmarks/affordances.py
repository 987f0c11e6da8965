"""Planning and training, turn by turn with mbrl-lib."""

import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import platformdirs

from affordance_ros.planner import Objective, Planner
from affordance_ros.randomness import generator
from affordance_ros.rocket.experiment import Experiment
from affordance_ros.rocket.settings import ExperimentSettings
from affordance_ros.rocket.vehicles import Vehicles
from affordance_ros.training import Trainer
from benchmarks.measuring import HERE

PEER = platformdirs.user_cache_path("alec_ros") / "mbrl"
PEER_NEEDS = ("torch", "numpy", "gymnasium", "termcolor", "tqdm", "hydra-core")


def peer_python() -> str:
    """mbrl 0.2.0 pins a hydra that current Pythons cannot import, so its pins are left out."""
    if not (PEER / "ready").exists():
        install = [PEER / "bin/pip", "install", "-q", "-c", HERE.parent / "constraints.txt"]
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        subprocess.run([*install, *PEER_NEEDS], check=True)
        subprocess.run([*install, "--no-deps", "mbrl==0.2.0"], check=True)
        (PEER / "ready").touch()
    return str(PEER / "bin/python")


def compare(peer: subprocess.Popen, job: str, ours: Callable, rounds: int, each: int = 1) -> str:
    """CPU times. Taking turns of ten, both meet the same load on the host."""
    theirs, own = [], []
    for _ in range(rounds):
        for _ in range(10):
            print(job, file=peer.stdin, flush=True)
            theirs.append(float(peer.stdout.readline()))
        for _ in range(10):
            start = time.process_time()
            ours()
            own.append((time.process_time() - start) / each)
    (own_median, own_worst), (median, worst) = 1e3 * np.percentile([own, theirs], [50, 99], 1).T
    return (
        f"{own_median:.1f} ms (99th percentile {own_worst:.1f}); mbrl-lib {median:.1f}"
        f" ({worst:.1f}); {median / own_median:.1f}x"
    )


def main() -> None:
    """Print the medians."""
    settings = ExperimentSettings(explore="never")
    experiment, random = Experiment(settings, 1001), generator(1001, "benchmark")
    for _ in range(10):
        experiment.epoch()
    ensemble, body = experiment.ensemble, experiment.body
    command = [peer_python(), HERE / "mbrl_peer.py"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        for count in (1, 10):
            vehicles = Vehicles(body, count, random)
            planner = Planner(ensemble, body, settings.planner, random, count)

            def step(vehicles: Vehicles = vehicles, planner: Planner = planner) -> None:
                vehicles.step(planner.plan(vehicles.state, Objective("jsd")).action)

            print(f"A plan, {count} at once: {compare(peer, 'plan', step, 20 // count + 4, count)}")
        trainer = Trainer(ensemble, settings.model, random)
        rows = np.concatenate(experiment.data)
        print(f"An epoch: {compare(peer, 'epoch', lambda: trainer.epoch(rows), 2)}")
