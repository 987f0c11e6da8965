"""The text on `run_description`, with which any bag of a trial explains itself."""

import json
from typing import NamedTuple

from alec_ros.trials.folder import RunRecord, record_from
from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import validated


class RunDescription(NamedTuple):
    """A run's run.yaml, world.yaml and robot.yaml, as they were at its start."""

    record: RunRecord
    world: World
    robot: RobotModel


def describe_run(record: RunRecord, scene: Scene) -> str:
    """A description as JSON. The record's format version holds for all of it."""
    parts = RunDescription(record, scene.world, scene.robot)._asdict()
    return json.dumps({name: part.model_dump(mode="json") for name, part in parts.items()})


def description_from(text: str, origin: str) -> RunDescription:
    """The description that a text stands for."""
    try:
        content = json.loads(text)
        record, world, robot = (content[name] for name in RunDescription._fields)
    except (ValueError, TypeError, KeyError):
        raise UserError(f"{origin}: run_description is not a trial's; is it from alec?") from None
    return RunDescription(
        record_from(record, origin),
        validated(World, world, origin),
        validated(RobotModel, robot, origin),
    )
