"""How one simulated robot and its room differ from the model, drawn from its seed."""

from itertools import count

import numpy as np

from khepera_driver.robot_model import RobotModel
from khepera_driver.settings import Variation
from khepera_driver.support.compiled import kernel, record
from khepera_driver.support.noise import jitter, stream, uniform

LEAST_SPIN = 0.5


def varied_robot(robot: RobotModel, variation: Variation, seed: int) -> RobotModel:
    """The model with this seed's sensors and room light."""
    if not (variation.gain or variation.baseline or variation.room_light):
        return robot
    key, draws, light = stream(seed, "sensor variation"), count(), robot.light
    room = variation.room_light * uniform(key, next(draws))
    sensors = [
        sensor.model_copy(
            update={
                "gain": sensor.gain * jitter(key, next(draws), variation.gain),
                "baseline": sensor.baseline * jitter(key, next(draws), variation.baseline),
            }
        )
        for sensor in robot.sensors
    ]
    lit_room = light.model_copy(update={"dark": light.dark - room * (light.dark - light.bright)})
    return robot.model_copy(update={"sensors": sensors, "light": lit_room})


def new_quirks(variation: Variation, seed: int) -> np.ndarray:
    """A record of this seed's wheels, delay and shadows, and of the command under way."""
    key = stream(seed, "quirks")
    slips, spin, slide, mismatch, delay, shade = (uniform(key, draw) for draw in range(6))
    return record(
        # Half of the robots that slip lose no speed at all, which the counters cannot show.
        spin=min(LEAST_SPIN + spin, 1.0) if slips < variation.slip else 0.0,
        slide=variation.slide * slide,
        mismatch=variation.wheels * (2 * mismatch - 1),
        delay=variation.delay * delay,
        shade=variation.shadows * shade,
        waiting=0.0,
        left=0,
        right=0,
        earlier_left=0,
        earlier_right=0,
    )


@kernel
def delayed_speeds(quirk: np.record, drive: np.record, seconds: float) -> tuple[float, float]:
    """The wheels' mean speeds over a step, in which a new command takes a while to arrive."""
    if drive.left != quirk.left or drive.right != quirk.right:
        quirk.earlier_left, quirk.earlier_right = quirk.left, quirk.right
        quirk.left, quirk.right, quirk.waiting = drive.left, drive.right, quirk.delay
    late = min(quirk.waiting, seconds)
    quirk.waiting -= late
    share = late / seconds if late else 0.0
    return (
        quirk.left + share * (quirk.earlier_left - quirk.left),
        quirk.right + share * (quirk.earlier_right - quirk.right),
    )
