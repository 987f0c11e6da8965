"""The task's inputs: has the robot bumped, on which source, and which lamp is within reach?"""

import math

from alec_ros.energy_task import EnergyTask
from alec_ros.goals.perception import clamp
from khepera_driver.support.compiled import kernel


@kernel
def judge(task: EnergyTask, position: tuple[float, float], bumped: bool, in_light: bool) -> None:
    """From the simulator's position and bump, as in the paper, or from the robot's estimates."""
    x, y = position
    task.state[0].bumped = bumped
    for source in range(len(task.places)):
        place = task.places[source]
        place.in_reach = (x - place.lamp_x) ** 2 + (y - place.lamp_y) ** 2 <= place.reach**2
        place.touched = False
        if bumped and in_light:
            dx, dy = x - clamp(x, place.left, place.right), y - clamp(y, place.bottom, place.top)
            place.touched = dx * dx + dy * dy <= task.settings[0].bump_distance ** 2


@kernel
def nearest_lamp_is_exhausted(task: EnergyTask, position: tuple[float, float]) -> bool:
    """Then whatever light the robot sees is taken to be that lamp's, which nobody switched off."""
    exhausted, least = False, math.inf
    for lamp in range(len(task.lit)):
        square = (position[0] - task.lamps[lamp, 0]) ** 2 + (position[1] - task.lamps[lamp, 1]) ** 2
        if square < least:
            exhausted, least = not task.lit[lamp], square
    return exhausted
