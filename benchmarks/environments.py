"""The Gymnasium environments and users' own parts, from Python."""

import time

import numpy as np

from alec_ros.api import train
from alec_ros.environments import BehaviorVectorEnv, WheelVectorEnv
from benchmarks.measuring import HERE, enki_rate

SECONDS = 2
EXAMPLES = HERE.parent / "examples"


def _rate(kind: type, robots: int) -> float:
    """Robot steps per CPU-second, under random actions that mostly drive forward."""
    environment, rng = kind(robots), np.random.default_rng(0)
    wheels = kind is WheelVectorEnv
    actions = (
        rng.uniform(-0.2, 1, (64, robots, 2)) if wheels else rng.integers(3, size=(64, robots))
    )
    environment.reset(seed=1)
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        for action in actions:
            info = environment.step(action)[4]
            steps += robots if wheels else info["elapsed"].sum()
    return steps / seconds


def _training_rate(**parts: str) -> float:
    train(**parts, steps=10)  # Compile.
    start = time.process_time()
    train(**parts, trials=100, steps=300_000)
    return 100 * 300_000 / (time.process_time() - start)


def main() -> None:
    """Print each rate, and its ratio to Enki's."""
    enki = enki_rate()
    rates = {
        f"{kind.__name__} of {robots}": _rate(kind, robots)
        for kind in (WheelVectorEnv, BehaviorVectorEnv)
        for robots in (1, 64, 1024)
    }
    rates["train(), built-in parts"] = _training_rate()
    rates["train(), own behavior and variable"] = _training_rate(
        behaviors=f"avoid_obstacles,seek_light,follow_wall,{EXAMPLES}/behavior.py:bask",
        variables=f"{EXAMPLES}/variable.py:coolness",
    )
    rates["train(), own selector"] = _training_rate(selector=f"{EXAMPLES}/selector.py:table")
    for name, rate in rates.items():
        print(f"{name}: {rate / 1e6:.2f} M steps per CPU-second, {rate / enki:.1f}x Enki")
