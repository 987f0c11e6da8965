"""Raw sensor readings as values from 0 to 1, the same on every robot model."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from khepera_driver.drift import new_rests, without_drift
from khepera_driver.ranging import Ranger
from khepera_driver.robot_model import RobotModel, load_robot
from khepera_driver.support.compiled import kernel, record

FRONT, FRONT_LEFT, LEFT, BACK_LEFT, BACK, BACK_RIGHT, RIGHT, FRONT_RIGHT = range(8)
ROOM_RATE = 0.02  # The share by which the dark level follows a frame.


class Senses(NamedTuple):
    """What behaviors see. The first four arrays have one value for each sensor."""

    proximity: np.ndarray
    light: np.ndarray
    forward: np.ndarray
    """Cosine of each sensor's bearing."""
    leftward: np.ndarray
    """Sine of each sensor's bearing."""
    proximity_toward: np.ndarray
    """The highest proximity in each direction from FRONT to FRONT_RIGHT; 0 without a sensor."""
    summary: np.ndarray
    """A record of the highest `proximity`, `light` and `rear_light`."""


class Perception(NamedTuple):
    """Senses, and how to get them from raw readings."""

    senses: Senses
    closeness: np.ndarray
    """The proximity that each raw reading of each sensor means."""
    directions: np.ndarray
    rests: np.ndarray
    """For each proximity sensor, what it reads with nothing in view."""
    state: np.ndarray


def blank_senses(sensors: int) -> Senses:
    """Senses with all values 0."""
    summary = record(proximity=0.0, light=0.0, rear_light=0.0)
    return Senses._make([*np.zeros((4, sensors)), np.zeros(8), summary])


def new_perception(robot: RobotModel, adaptive: bool = False) -> Perception:
    """Nothing is sensed yet. If `adaptive`, it follows the room's light and the sensors' drift."""
    degrees = np.array([sensor.bearing for sensor in robot.sensors])
    senses = blank_senses(len(degrees))
    senses.forward[:], senses.leftward[:] = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    light = robot.light
    return Perception(
        senses,
        _closeness(robot),
        (np.round(degrees / 45) % 8).astype(np.uint8),
        new_rests(robot),
        record(
            adaptive=adaptive,
            zero=light.darkest_lit,
            slope=1 / (light.darkest_lit - light.bright),
            bright=float(light.bright),
            least_zero=(light.darkest_lit + light.bright) / 2,
            # The darkest of several noisy readings is about this far above the darkest lit one.
            zero_per_darkest=(1 - light.noise) / (1 + 0.75 * light.noise),
        ),
    )


@lru_cache(maxsize=8)
def _closeness(robot: RobotModel) -> np.ndarray:
    """What the paper's robot would read, as a share of its ceiling, at the same relative distance.

    Relative is to the robot's size, or to its sensor's range where that is shorter.
    """
    paper = load_robot("paper")
    standard, ceiling = Ranger(paper, paper.sensors[0]), paper.proximity.ceiling
    tables = []
    for sensor in robot.sensors:
        own = Ranger(robot, sensor)
        distance = own.unbounded / min(robot.scale, max(own.max_range / standard.max_range, 1e-3))
        reading = np.rint(np.interp(-distance, -standard.unbounded, np.arange(ceiling + 1)))
        tables.append(np.append(reading[:-1] / ceiling, 1.0))
    return np.array(tables, np.float32)


@kernel
def perceive(perception: Perception, raw_proximity: np.ndarray, raw_light: np.ndarray) -> None:
    """Update the senses from one frame."""
    senses, closeness, state = perception.senses, perception.closeness, perception.state[0]
    if state.adaptive:
        _adapt_to_room(state, raw_light)
    zero, slope, ceiling = state.zero, state.slope, closeness.shape[1] - 1
    for direction in range(8):
        senses.proximity_toward[direction] = 0.0
    nearest = brightest = rear = 0.0
    for sensor in range(len(senses.proximity)):
        reading = raw_proximity[sensor]
        if state.adaptive:
            reading = without_drift(perception.rests[sensor], reading)
        raw = np.uint32(min(np.uint32(reading), ceiling))
        proximity = float(closeness[sensor, raw])
        light = clamp((zero - raw_light[sensor]) * slope, 0.0, 1.0)
        senses.proximity[sensor], senses.light[sensor] = proximity, light
        direction = perception.directions[sensor]
        senses.proximity_toward[direction] = max(senses.proximity_toward[direction], proximity)
        nearest, brightest = max(nearest, proximity), max(brightest, light)
        rear = max(rear, light if direction == BACK else 0.0)
    summary = senses.summary[0]
    summary.proximity, summary.light, summary.rear_light = nearest, brightest, rear


@kernel
def _adapt_to_room(state: np.record, raw_light: np.ndarray) -> None:
    """Some sensor always faces away from the lamp, and sees the room alone."""
    darkest = 0.0
    for reading in raw_light:
        darkest = max(darkest, reading)
    zero = max(darkest * state.zero_per_darkest, state.least_zero)
    state.zero += ROOM_RATE * (zero - state.zero)
    state.slope = 1 / (state.zero - state.bright)


@kernel
def hide_light(senses: Senses) -> None:
    """Let the robot see no lamp."""
    for sensor in range(len(senses.light)):
        senses.light[sensor] = 0.0
    senses.summary[0].light = senses.summary[0].rear_light = 0.0


@kernel
def clamp(value: float, low: float, high: float) -> float:
    """`value` kept within bounds. NaN stays NaN."""
    return low if value < low else high if value > high else value
