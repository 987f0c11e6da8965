"""Small worlds, settings and trials."""

import csv
from pathlib import Path

from alec_ros.resolution import resolve
from alec_ros.settings import TrainSettings
from alec_ros.trials.engine import Block
from khepera_driver.robot_model import load_robot
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.sim.world import World

REPOSITORY = Path(__file__).resolve().parents[2]


def square(robot="paper", **content):
    """A scene of one square metre with the given content."""
    world = World.model_validate({"name": "square", "arena": {"x": [0, 1], "y": [0, 1]}} | content)
    return Scene(load_robot(robot), world)


def settings(**values):
    """Settings from keywords, with __ for a dot."""
    return resolve(TrainSettings, {key.replace("__", "."): value for key, value in values.items()})


def block(seeds=(1,), **values):
    chosen = settings(**values)
    return Block(chosen, load_scene(chosen.robot, chosen.world, chosen.calibration), seeds)


def finished(seeds=(1,), **values):
    trials = block(seeds, **values)
    while not trials.finished:
        trials.advance()
    return trials


def table(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))
