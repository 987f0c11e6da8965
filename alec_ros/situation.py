"""The task's inputs: has the robot bumped, on which source, and which lamp is within reach?"""

from alec_ros.energy_task import EnergyTask
from alec_ros.goals.perception import Senses, clamp
from khepera_driver.protection import STALL_SHARE
from khepera_driver.support.compiled import kernel

BLOCKING = 0.7  # The proximity from which an obstacle may be what stalls the wheels.
SATURATED = 0.95
IN_THE_WAY, STRAIGHT_AHEAD = 0.2, 0.9  # Cosines of a sensor's bearing from the way of travel.
ANY_LIGHT = 0.05


@kernel
def judge_by_truth(task: EnergyTask, position: tuple[float, float], bumped: bool) -> None:
    """From the simulator, as in the paper."""
    x, y = position
    task.state[0].bumped = bumped
    for source in range(len(task.places)):
        place = task.places[source]
        place.in_reach = (x - place.lamp_x) ** 2 + (y - place.lamp_y) ** 2 <= place.reach**2
        place.touched = False
        if bumped:
            dx, dy = x - clamp(x, place.left, place.right), y - clamp(y, place.bottom, place.top)
            place.touched = dx * dx + dy * dy <= task.settings[0].bump_distance ** 2


@kernel
def judge_by_senses(
    task: EnergyTask, senses: Senses, position: tuple[float, float], travel: tuple[float, float]
) -> None:
    """From what a Khepera reports. Light tells of a source; the pose only tells which it is."""
    bumped = task.state[0].bumped = _feels_contact(task, senses, travel[0], travel[1])
    light, nearest, least = senses.summary[0].light, 0, 1e30
    for source in range(len(task.places)):
        place = task.places[source]
        square = (position[0] - place.lamp_x) ** 2 + (position[1] - place.lamp_y) ** 2
        if square < least:
            nearest, least = source, square
    for source in range(len(task.places)):
        place = task.places[source]
        place.in_reach = source == nearest and light > ANY_LIGHT
        place.touched = place.in_reach and bumped and light >= task.settings[0].source_light


@kernel
def _feels_contact(task: EnergyTask, senses: Senses, commanded: float, counted: float) -> bool:
    """Wheels that stall near an obstacle, or that turn on while it is too near to measure."""
    state, way = task.state[0], 1.0 if commanded >= 0 else -1.0
    in_the_way = straight_ahead = 0.0
    for sensor in range(len(senses.proximity)):
        alignment, proximity = way * senses.forward[sensor], senses.proximity[sensor]
        in_the_way = max(in_the_way, proximity if alignment > IN_THE_WAY else 0.0)
        straight_ahead = max(straight_ahead, proximity if alignment > STRAIGHT_AHEAD else 0.0)
    state.pushed = state.pushed + counted if straight_ahead >= SATURATED else 0.0
    if commanded == 0:
        return False
    stalled = counted / commanded < STALL_SHARE and in_the_way >= BLOCKING
    return stalled or way * state.pushed > task.settings[0].blind_distance + abs(commanded)
