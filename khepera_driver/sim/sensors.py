"""What a simulated robot's infrared sensors read."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.geometry import Geometry, Rays, cast, new_rays
from khepera_driver.support.compiled import kernel, record_type, settings_record
from khepera_driver.support.noise import jitter, stream, uniform

CURVE_BINS = 512

LAMP = record_type(x=float, y=float, reach=float)


class ProximitySensors(NamedTuple):
    """Rays are ordered by their place in the beam, then by sensor."""

    settings: np.ndarray
    rays: Rays
    curves: np.ndarray
    baselines: np.ndarray
    readings: np.ndarray


class LightSensors(NamedTuple):
    """Each sensor's axis is one ray."""

    settings: np.ndarray
    axes: Rays
    readings: np.ndarray


def new_proximity_sensors(robot: RobotModel, reach: float, seed: int) -> ProximitySensors:
    """Sensors that see as far as `reach`."""
    beams = [(sensor, ray) for ray in robot.proximity.rays for sensor in robot.sensors]
    x, y, degrees = np.transpose([(s.x, s.y, s.bearing + ray.angle) for s, ray in beams])
    return ProximitySensors(
        settings_record(
            robot.proximity, bins_per_metre=CURVE_BINS / reach, key=stream(seed, "proximity")
        ),
        new_rays(x, y, np.radians(degrees)),
        _curves(robot, reach),
        np.array([sensor.baseline for sensor in robot.sensors], float),
        np.zeros(len(robot.sensors)),
    )


@lru_cache(maxsize=8)
def _curves(robot: RobotModel, reach: float) -> np.ndarray:
    """By ray, sensor and distance. Robots share it, so that it stays in the processor's cache."""
    distance = (np.arange(CURVE_BINS + 1) + 0.5) * reach / CURVE_BINS
    curves = [
        [sensor.gain * ray.reading(distance / sensor.stretch) for sensor in robot.sensors]
        for ray in robot.proximity.rays
    ]
    return np.array(curves, np.float32)


def new_light_sensors(robot: RobotModel, seed: int) -> LightSensors:
    """The light sensors sit where the proximity sensors do."""
    x, y, degrees = np.transpose([(each.x, each.y, each.bearing) for each in robot.sensors])
    return LightSensors(
        settings_record(robot.light, key=stream(seed, "light")),
        new_rays(x, y, np.radians(degrees)),
        np.zeros(len(robot.sensors)),
    )


@kernel
def expect_proximity(sensors: ProximitySensors, body: np.record, geometry: Geometry) -> None:
    """Sum each sensor's rays, with no noise and no ceiling."""
    curves, readings = sensors.curves, sensors.readings
    count, bins_per_metre = len(readings), sensors.settings[0].bins_per_metre
    cast(geometry, sensors.rays, body.x, body.y, body.cos, body.sin)
    for sensor in range(count):
        total = sensors.baselines[sensor]
        for place in range(len(curves)):
            length = sensors.rays.length[np.uint32(place * count + sensor)]
            total += curves[place, sensor, np.uint32(length * bins_per_metre)]
        readings[sensor] = total


@kernel
def read_proximity(sensors: ProximitySensors, body: np.record, geometry: Geometry) -> None:
    """Add noise to what is expected, unless it saturates."""
    expect_proximity(sensors, body, geometry)
    settings, readings = sensors.settings[0], sensors.readings
    count, ceiling, idle = len(readings), settings.ceiling, settings.idle_noise
    key, draw, noise = settings.key, body.step * count, settings.noise
    for sensor in range(count):
        total, chance = readings[sensor], uniform(key, draw + sensor)
        noisy = idle * chance if total < idle else total * (1 + noise * (2 * chance - 1))
        readings[sensor] = ceiling if max(total, noisy) >= ceiling else np.floor(noisy)


@kernel
def read_light(
    sensors: LightSensors,
    body: np.record,
    lamps: np.ndarray,
    lit: np.ndarray,
    sight: np.ndarray,
    shade: float,
) -> None:
    """A lamp fades linearly with distance, and with cos(1.5 a) off the sensor's axis.

    Beyond its `sight`, it loses the share `shade`.
    """
    settings, axes, readings = sensors.settings[0], sensors.axes, sensors.readings
    count = len(readings)
    for sensor in range(count):
        readings[sensor] = 0.0
    for index in range(len(lamps)):
        lamp = lamps[index]
        to_x, to_y, reach = lamp.x - body.x, lamp.y - body.y, lamp.reach
        if not lit[index] or to_x * to_x + to_y * to_y > (reach + body.radius) ** 2:
            continue
        strength = 1 - shade if shade and _is_hidden(sight[index], -to_x, -to_y) else 1.0
        ahead, left = body.cos * to_x + body.sin * to_y, body.cos * to_y - body.sin * to_x
        for sensor in range(count):
            x, y = ahead - axes.x[sensor], left - axes.y[sensor]
            distance = math.sqrt(x * x + y * y)
            cos = (x * axes.dx[sensor] + y * axes.dy[sensor]) / distance
            share = (1 - distance / reach) * math.sqrt(abs(1 + cos) / 2) * (2 * cos - 1)
            readings[sensor] += strength * share if (cos > 0.5) & (distance < reach) else 0.0
    key, draw, noise = settings.key, body.step * count, settings.noise
    dark, span = settings.dark, settings.dark - settings.bright
    for sensor in range(count):
        level = dark - span * min(readings[sensor], 1.0)
        readings[sensor] = np.floor(level * jitter(key, draw + sensor, noise))


@kernel
def _is_hidden(sight: np.ndarray, x: float, y: float) -> bool:
    direction = round(math.atan2(y, x) / math.tau * len(sight)) % len(sight)
    return bool(x * x + y * y > sight[direction] ** 2)
