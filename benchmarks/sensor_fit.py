"""Scores the Khepera I and II sensor models against recordings of real robots, or fits them.

    python -m benchmarks.sensor_fit WALL_SAMPLE DISTANCE_CALIBRATION [--fit]

docs/robots.md says where the two recordings are from. --fit needs scipy, and prints new values.
"""

import argparse
import json
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from khepera_driver.robot_model import Ray, RobotModel, load_robot
from khepera_driver.sim.motion import place
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.simulator import new_simulator, sense
from khepera_driver.sim.world import Box, World

GAPS = (5 + 2 * np.arange(20)) / 1000
HEADINGS = np.radians(2 * np.arange(180))
FITTED, HELD_OUT = slice(0, None, 2), slice(1, None, 2)
K1_KNOTS = np.array([12, 18, 22, 25, 28, 31, 35, 39]) / 1000
MIRROR, SIDE = [0, 1, 2, 2, 1, 0, 3, 3], [1, 1, 1, -1, -1, -1, -1, 1]
K2_KNOTS = np.array([2, 6, 12, 22, 32, 42, 52, 62, 82]) / 1000
K2_GAPS = np.arange(9) / 100


def read_wall(path: Path) -> np.ndarray:
    """Readings by gap, heading and sensor. At heading 0 the robot faces the wall."""
    rows = [row for line in path.read_text().splitlines() if len(row := line.split()) == 8]
    return np.array(rows, float).reshape(len(GAPS), len(HEADINGS), 8) * 1023


def read_distances(path: Path) -> np.ndarray:
    """Readings by run, sensor and gap."""
    runs = [json.loads(line) for line in path.read_text().splitlines() if line]
    return np.array([[run[f"sensor{i}"][: len(K2_GAPS)] for i in range(8)] for run in runs], float)


def beside_wall(robot: RobotModel) -> np.ndarray:
    """What the model predicts for the wall recording, in closed form."""
    readings = []
    for sensor in robot.sensors:
        ahead = sensor.x * np.cos(HEADINGS) - sensor.y * np.sin(HEADINGS)
        distance = (GAPS + robot.diameter / 2)[:, None] - ahead
        echo = 0.0
        for ray in robot.proximity.rays:
            facing = np.cos(HEADINGS + math.radians(sensor.bearing + ray.angle)).clip(1e-6)
            echo = echo + ray.reading(distance / facing / sensor.stretch)
        readings.append(sensor.baseline + sensor.gain * echo)
    return np.stack(readings, axis=-1).clip(max=robot.proximity.ceiling)


def simulated_beside_wall(robot: RobotModel) -> np.ndarray:
    """The same from the simulator itself, with its noise off."""
    quiet = robot.proximity.model_copy(update={"noise": 0.0, "idle_noise": 0.0})
    world = World(name="wall", arena=Box(x=(-1, 0), y=(-1, 1)))
    scene = Scene(robot.model_copy(update={"proximity": quiet}), world)
    simulator = new_simulator(scene, None, seed=1)
    readings = np.zeros((len(GAPS), len(HEADINGS), 8))
    for row, column in np.ndindex(readings.shape[:2]):
        place(simulator.body, (-GAPS[row] - robot.diameter / 2, 0.0, HEADINGS[column]))
        sense(simulator)
        readings[row, column] = simulator.proximity.readings
    return readings


def facing_wall(robot: RobotModel) -> np.ndarray:
    """What the model predicts for the distance recording."""
    return np.array([robot.wall_reading(s, K2_GAPS + robot.inset(s)) for s in robot.sensors])


def changed(robot: RobotModel, rays: list[Ray], **by_sensor: np.ndarray) -> RobotModel:
    """The model with other rays, and other values for each sensor."""
    sensors = [
        sensor.model_copy(update={name: float(values[i]) for name, values in by_sensor.items()})
        for i, sensor in enumerate(robot.sensors)
    ]
    proximity = robot.proximity.model_copy(update={"rays": rays})
    return robot.model_copy(update={"sensors": sensors, "proximity": proximity})


def beam(knots: np.ndarray, drops: np.ndarray, angle: float, side_share: float) -> list[Ray]:
    """Three rays whose curve falls by `drops` from knot to knot, to 0."""
    curve = np.append(np.cumsum(drops[::-1])[::-1], 0)
    return [
        Ray.model_construct(angle=a, curve=list(zip(knots, share * curve, strict=True)))
        for a, share in ((0, 1), (angle, side_share), (-angle, side_share))
    ]


def straight_line(robot: RobotModel, near: float, far: float) -> RobotModel:
    """One ray from 1023 at `near` to 0 at `far`, alike on all sensors."""
    line = Ray.model_construct(angle=0, curve=[(near, 1023), (far, 0)])
    return changed(robot, [line], gain=np.ones(8), stretch=np.ones(8), baseline=np.zeros(8))


def fit(build: Callable, first: list[float], error: Callable, prior: np.ndarray) -> RobotModel:
    """Least squares, with `prior` weighing each value's distance from its first one."""
    from scipy.optimize import least_squares

    def residuals(values: np.ndarray) -> np.ndarray:
        return np.append(error(build(values)), prior * (values - first))

    return build(least_squares(residuals, first, x_scale="jac", max_nfev=60).x)


def fit_khepera1(wall: np.ndarray) -> RobotModel:
    """The beam, and each sensor's gain and stretch, and mirrored bearings, on every second gap."""
    robot = load_robot("khepera1")

    def build(values: np.ndarray) -> RobotModel:
        gain, stretch = values[9:25].reshape(2, 8)
        bearing = values[25:][MIRROR] * SIDE
        rays = beam(K1_KNOTS, abs(values[:7]), values[7], abs(values[8]))
        return changed(robot, rays, gain=gain, stretch=stretch, bearing=bearing)

    first = [400, 200, 150, 100, 80, 50, 20, 20, 0.5, *[1] * 16, 73, 44, 12, 168]
    prior = np.array([0] * 9 + [300] * 16 + [0] * 4)
    return fit(build, first, lambda model: (beside_wall(model) - wall)[FITTED].ravel(), prior)


def fit_khepera2(distances: np.ndarray) -> RobotModel:
    """The curve, and each sensor's baseline and gain, on runs 1, 3 and 5, by relative error."""
    robot, shape = load_robot("khepera2"), load_robot("khepera1").proximity.rays

    def build(values: np.ndarray) -> RobotModel:
        share = shape[1].curve[0][1] / shape[0].curve[0][1]
        rays = beam(K2_KNOTS, abs(values[:8]), shape[1].angle, share)
        return changed(robot, rays, gain=values[8:16], baseline=values[16:])

    first = [250, 120, 60, 20, 10, 5, 3, 1, *[1] * 8, *[70] * 8]
    prior = np.array([0.002] * 2 + [0] * 6 + [0.3] * 8 + [0] * 8)
    return fit(build, first, lambda m: np.log(facing_wall(m) / distances[FITTED]).ravel(), prior)


def show(robot: RobotModel) -> None:
    """Print what goes into the model's file."""
    for s in robot.sensors:
        print(
            f"  - {{x: {s.x}, y: {s.y}, bearing: {s.bearing:.0f},"
            f" baseline: {s.baseline:.0f}, gain: {s.gain:.2f}, stretch: {s.stretch:.2f}}}"
        )
    for ray in robot.proximity.rays:
        print(f"  {ray.angle:.0f}: {[[float(d), round(float(v), 1)] for d, v in ray.curve]}")


def rms(errors: np.ndarray) -> str:
    """Root-mean-square errors on the fitted part, the held-out part and all."""
    parts = (errors[FITTED], errors[HELD_OUT], errors)
    return "fitted {:.1f}, held out {:.1f}, all {:.1f}".format(
        *(np.sqrt(np.mean(e**2)) for e in parts)
    )


def main() -> None:
    """Score the shipped models, or fit new values."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wall", type=Path)
    parser.add_argument("distances", type=Path)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    wall, distances = read_wall(options.wall), read_distances(options.distances)
    if options.fit:
        show(fit_khepera1(wall))
        show(fit_khepera2(distances))
        return
    first, second = load_robot("khepera1"), load_robot("khepera2")
    lines = [straight_line(first, n / 1000, f / 1000) for n in range(25) for f in range(26, 51)]
    best = min(lines, key=lambda line: np.sum((beside_wall(line) - wall)[FITTED] ** 2))
    for name, model in (
        ("khepera1", first),
        ("line from 0 to 50 mm", straight_line(first, 0, 0.05)),
        (f"best line, {best.proximity.rays[0].curve}", best),
    ):
        print(f"{name}: {rms(simulated_beside_wall(model) - wall)}")
    for name, model in (
        ("khepera2", second),
        ("line from 0 to 50 mm", straight_line(second, 0, 0.05)),
    ):
        print(f"{name}: {rms(facing_wall(model) - distances)}")


if __name__ == "__main__":
    main()
