"""Carrying on a graph's interrupted trial.

Each node stores its own part, so the parts may be a few steps apart. The trial node's count holds.
"""

import math
from collections.abc import Mapping
from typing import Any

from alec_ros.goals.state import goal_state
from alec_ros.goals.system import GoalSystem
from alec_ros.settings import RunSettings
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.processes import exclusive
from khepera_driver.support.archives import ArchiveFormat
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import from_flat, to_flat

NODE_STATE = ArchiveFormat("node state", version=1)
CHANGEABLE = {
    *("start", "port", "baud", "reply_timeout", "serial_trace", "speed", "patience"),
    *("monitor", "monitor_rate", "rviz", "record", "disk_reserve", "namespace", "discovery"),
}


def save_goals(folder: RunFolder, goals: GoalSystem) -> None:
    """Store the levels, the sources and all else that the goal system knows."""
    NODE_STATE.write(folder.node_state("goal_system"), {}, goal_state(goals))


def load_goals(folder: RunFolder, goals: GoalSystem) -> None:
    """Continue from the stored state, with a trigger: the agent must choose a behavior again."""
    if step := steps_counted(folder):
        NODE_STATE.read(folder.node_state("goal_system")).restore(goal_state(goals))
        goals.state["step"], goals.state["trigger"] = step, True


def steps_counted(folder: RunFolder) -> int:
    """The step from which a graph in this folder goes on."""
    path = folder.node_state("trial")
    return int(NODE_STATE.read(path).header["step"]) if path.exists() else 0


def resumed_settings(folder: RunFolder, changes: Mapping[str, Any]) -> RunSettings:
    """The settings under which a trial goes on, from the folder's own copies of its inputs."""
    record, stored = folder.record(), folder.settings()
    if not isinstance(stored, RunSettings):
        raise UserError(f"{folder.path} is from alec train; resume it with that command")
    if fixed := sorted(changes.keys() - CHANGEABLE):
        raise UserError(f"resuming keeps the run's settings; leave out {', '.join(fixed)}")
    with exclusive(folder.path):
        parts = [folder.node_state(node) for node in ("trial", "goal_system")]
        if record.status == "finished" or not all(part.exists() for part in parts):
            cause = "is finished" if record.status == "finished" else "has no stored state"
            raise UserError(f"{folder.path} {cause}; put its agent into a new trial as checkpoint")
        counted, _ = map(NODE_STATE.read, parts)
    x, y, heading = counted.header["pose"]
    own = {
        "out": str(folder.path),
        "robot": str(folder.robot),
        "calibration": None,
        "world": str(folder.world),
        "checkpoint": str(folder.agent()),
        "start": (*folder.scene().nearest_free(x, y), math.degrees(heading)),
    }
    settings = from_flat(RunSettings, to_flat(stored) | own | dict(changes), "arguments")
    settings.check_backend()
    return settings
