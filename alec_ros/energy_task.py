"""The paper's task: bump a source, turn around to feed, and move on when it runs dry."""

from typing import NamedTuple

import numpy as np

from alec_ros.agent_settings import EnergyTaskSettings
from alec_ros.goals.perception import clamp
from khepera_driver.sim.scene import Scene
from khepera_driver.support.compiled import kernel, record, record_type, settings_record

ENERGY, WELFARE, ACTIVITY = range(3)

PLACE = record_type(
    left=float,
    right=float,
    bottom=float,
    top=float,
    lamp_x=float,
    lamp_y=float,
    reach=float,
    touched=bool,
    in_reach=bool,
)
SUPPLY = record_type(releases=int, window_left=int, dark_left=int)


class EnergyTask(NamedTuple):
    """`places` and `supplies` have a row for each source; `lamps` and `lit`, for each lamp.

    Before each step, `situation` sets `bumped` in the state, and the two flags of each place.
    """

    settings: np.ndarray
    places: np.ndarray
    supplies: np.ndarray
    lamps: np.ndarray
    lit: np.ndarray
    trail: np.ndarray
    """The latest positions, as a ring."""
    state: np.ndarray


def new_energy_task(settings: EnergyTaskSettings, scene: Scene, sensed: bool) -> EnergyTask:
    """Every source full and lit."""
    robot, sources = scene.robot, scene.world.sources
    bump_distance = settings.bump_distance + sensed * settings.pose_tolerance
    return EnergyTask(
        settings_record(
            settings,
            bump_distance=robot.contact_radius + bump_distance * robot.scale,
            moving_distance=settings.moving_distance * robot.scale,
        ),
        np.array(
            [(*s.x, *s.y, *s.lamp.position, s.lamp.reach, False, False) for s in sources], PLACE
        ),
        np.array([(settings.releases, 0, 0)] * len(sources), SUPPLY),
        np.array([lamp.position for lamp in scene.world.all_lamps], float).reshape(-1, 2),
        np.ones(len(scene.world.all_lamps), bool),
        np.zeros((settings.moving_steps, 2)),
        record(
            oldest=0,
            bumped=False,
            pain_left=0,
            moving=False,
            feeding=False,
            availability=0.0,
        ),
    )


@kernel
def place_robot(task: EnergyTask, x: float, y: float) -> None:
    """Start the trail where the robot stands."""
    for slot in range(len(task.trail)):
        task.trail[slot, 0], task.trail[slot, 1] = x, y


@kernel
def step_task(
    task: EnergyTask,
    levels: np.ndarray,
    position: tuple[float, float],
    rear_light: float,
    motor_use: float,
) -> None:
    """Advance the sources and the three levels by one step."""
    settings, state = task.settings[0], task.state[0]
    x, y = position
    state.availability = _step_sources(task)
    state.feeding = state.availability > 0 and rear_light > settings.feeding_light
    gain = settings.feeding_gain if state.feeding else 0.0
    use = (1 + settings.motor_cost * motor_use) / settings.autonomy
    levels[ENERGY] = clamp(levels[ENERGY] + gain - use, 0.0, 1.0)

    state.pain_left = settings.pain_steps if state.bumped else max(state.pain_left - 1, 0)
    levels[WELFARE] = settings.pain_level if state.pain_left else 1.0

    # Net displacement, so that jittering against a wall is no activity.
    earlier = task.trail[state.oldest]
    state.moving = (x - earlier[0]) ** 2 + (y - earlier[1]) ** 2 >= settings.moving_distance**2
    earlier[0], earlier[1] = x, y
    state.oldest = state.oldest + 1 if state.oldest + 1 < len(task.trail) else 0
    change = settings.activity_gain if state.moving else -settings.activity_loss
    levels[ACTIVITY] = clamp(levels[ACTIVITY] + change, 0.0, 1.0)


@kernel
def _step_sources(task: EnergyTask) -> float:
    """Run each source's timers. Give the share of a release that is left within reach."""
    settings = task.settings[0]
    availability = 0.0
    for source in range(len(task.supplies)):
        place, supply = task.places[source], task.supplies[source]
        if supply.window_left:
            supply.window_left -= 1
            if not supply.window_left and not supply.releases:
                supply.dark_left = settings.recovery
        elif supply.dark_left:
            supply.dark_left -= 1
            if not supply.dark_left:
                supply.releases = settings.releases
        elif place.touched:
            supply.releases -= 1
            supply.window_left = settings.window
        task.lit[source] = not supply.dark_left
        if supply.window_left and place.in_reach:
            availability = max(availability, supply.window_left / settings.window)
    return availability
