"""Opening rviz2, framed on an arena and on the gauges beside it."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from alec_ros.graph import ros_arguments
from alec_ros.settings import RunSettings
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import config_folder
from khepera_driver.support.yaml_files import read_yaml, write_yaml

CLOSING_SECONDS = 5
VIEWPORT = (1000, 700)  # Pixels that the window leaves beside its panel, less a margin.


class Panel(NamedTuple):
    """Where the gauges stand on the map, m."""

    left: float
    top: float
    width: float
    height: float


def panel_beside(world: World) -> Panel:
    """To the right of the arena, and as high as the arena's longer side."""
    (left, right), (bottom, top) = world.arena.x, world.arena.y
    size = max(right - left, top - bottom)
    return Panel(right + 0.08 * size, (bottom + top + size) / 2, 0.5 * size, size)


def write_view(path: Path, world: World) -> None:
    """Write the shipped rviz file, with a view that takes in this world."""
    config, panel = read_yaml(config_folder() / "rviz" / "alec.rviz"), panel_beside(world)
    left, right = world.arena.x[0], panel.left + panel.width
    config["Visualization Manager"]["Views"]["Current"] |= {
        "X": (left + right) / 2,
        "Y": panel.top - panel.height / 2,
        "Scale": min(VIEWPORT[0] / (right - left), VIEWPORT[1] / panel.height),
    }
    write_yaml(path, config)


def require_rviz() -> None:
    """Refuse to start what could not be watched."""
    if shutil.which("rviz2") is None:
        raise UserError("rviz2 is not on the PATH; source a ROS 2 that has it, or turn rviz off")


def rviz_command(view: Path, namespace: str, *, sim_time: bool) -> list[str]:
    """rviz2 in a graph's namespace."""
    clock = f"use_sim_time:={str(sim_time).lower()}"
    return ["rviz2", "-d", str(view.absolute()), *ros_arguments(namespace), "-p", clock]


def trial_rviz(view: Path, settings: RunSettings) -> list[str]:
    """rviz2 for a live trial. Only the simulator publishes a clock."""
    return rviz_command(view, settings.namespace, sim_time=settings.backend == "sim")


@contextmanager
def rviz_on(view: Path, settings: RunSettings) -> Iterator[None]:
    """rviz2 until the block ends. Nobody waits for it, so closing it ends nothing."""
    environment = os.environ | {"ROS_AUTOMATIC_DISCOVERY_RANGE": settings.discovery.upper()}
    with subprocess.Popen(trial_rviz(view, settings), env=environment) as rviz:
        try:
            yield
        finally:
            rviz.terminate()
            with suppress(subprocess.TimeoutExpired):
                rviz.wait(CLOSING_SECONDS)
            rviz.kill()
