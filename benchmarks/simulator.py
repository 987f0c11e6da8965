"""The simulator alone, with Enki's arena, controller and period."""

import time

import numba
import numpy as np

from benchmarks.measuring import HERE, enki_rate
from khepera_driver.drive import set_velocity
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.sim.simulator import Simulator, advance, new_simulator
from khepera_driver.sim.world import Box, Cylinder, World

STEPS = 5_000_000
TURN = np.array([-0.9, -3.0, -6.0, -4.5, 2.4, 0.9, 0.15, -0.15]) / 1023
FORWARD = np.array([0, -0.4, -1.0, -1.0, -0.4, 0, 0.1, 0.1]) / 1023


@numba.njit(_nrt=False)
def _roam(simulator: Simulator, steps: int) -> None:
    for _ in range(steps):
        turn, forward = 0.0, 1.0
        for sensor in range(8):
            turn += TURN[sensor] * simulator.proximity.readings[sensor]
            forward += FORWARD[sensor] * simulator.proximity.readings[sensor]
        left, right = min(max(forward - turn, -1), 1), min(max(forward + turn, -1), 1)
        set_velocity(simulator.drive, (left + right) * 0.04, (right - left) * 1.6)
        advance(simulator, 0.05)


def _rate(scene: Scene) -> float:
    simulator = new_simulator(scene, None, seed=1)
    _roam(simulator, 1)
    rates = []
    for _ in range(3):
        start = time.process_time()
        _roam(simulator, STEPS)
        rates.append(STEPS / (time.process_time() - start))
    return max(rates)


def _large_world() -> World:
    places = np.random.default_rng(0).uniform(0.2, 9.8, (700, 2)).tolist()
    return World(
        name="large",
        arena=Box(x=(0, 10), y=(0, 10)),
        boxes=[Box(x=(x, x + 0.1), y=(y, y + 0.1)) for x, y in places[:500]],
        cylinders=[Cylinder(center=place, radius=0.05) for place in places[500:]],
    )


def main() -> None:
    """Print steps per CPU-second."""
    enki = enki_rate()
    arena = load_scene("paper", str(HERE / "enki_arena.yaml"))
    print(f"Enki: {enki / 1e6:.2f} M steps per CPU-second")
    for name, scene in (
        ("Enki's arena", arena),
        ("the maze", load_scene("paper", "maze")),
        ("10 m with 700 solids", Scene(arena.robot, _large_world())),
    ):
        rate = _rate(scene)
        print(f"simulator, {name}: {rate / 1e6:.2f} M, {rate / enki:.1f}x Enki on its arena")
