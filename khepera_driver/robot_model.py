"""A robot's geometry, units and sensor curves, as `config/robots/*.yaml` give them."""

from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from khepera_driver.support.files import shipped_or_path
from khepera_driver.support.settings import Settings, validated
from khepera_driver.support.yaml_files import read_yaml

PAPER_DIAMETER = 0.055

Length = Annotated[float, Field(gt=0, le=1)]
Share = Annotated[float, Field(ge=0, le=1)]


def _falls_with_distance(curve: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if any(far[0] < near[0] or far[1] > near[1] for near, far in pairwise(curve)):
        raise ValueError("list the points from near to far, with readings that never rise")
    if curve[0][0] < 0 or not 0 < curve[-1][0] <= 1 or curve[-1][1] < 0:
        raise ValueError("give distances from 0 to 1 m, and readings of 0 or more")
    return curve


class Wheels(Settings):
    """The differential drive."""

    base: Length
    """Distance between the wheels, m."""
    radius: Length
    """Wheel radius, m."""
    speed_unit: Length
    """One unit of the firmware's speed command, m/s."""
    max_speed: int = Field(gt=0)
    """Largest speed command, in those units."""
    count_length: Length
    """Travel of a wheel per count of its encoder, m."""
    travel_noise: Share
    """Largest relative error of a step's travel along each axis, in simulation."""
    turn_noise: Share
    """Largest relative error of a step's turn, in simulation."""

    def scaled(self, factor: float) -> "Wheels":
        """The same wheels, if a count and a speed unit are `factor` times as long."""
        lengths = {"count_length": self.count_length, "speed_unit": self.speed_unit}
        return self.model_copy(update={name: factor * value for name, value in lengths.items()})


class SensorResponse(Settings):
    """How one proximity sensor differs from the others."""

    baseline: float = Field(0, ge=0)
    """Proximity reading with nothing in view."""
    gain: float = Field(1, gt=0, le=100)
    """Factor on the readings of the rays' curves."""
    stretch: float = Field(1, ge=0.1, le=10)
    """Factor on the distances of the rays' curves."""


class Sensor(SensorResponse):
    """One infrared sensor, which measures both proximity and ambient light."""

    x: float
    """Forward of the center, m."""
    y: float
    """Left of the center, m."""
    bearing: float
    """Direction, degrees counterclockwise from forward."""


class Ray(Settings):
    """One part of a proximity sensor's beam."""

    angle: float = Field(gt=-90, lt=90)
    """Degrees left of the sensor's direction."""
    curve: Annotated[
        list[tuple[float, float]], Field(min_length=2), AfterValidator(_falls_with_distance)
    ]
    """Points of (distance in m, reading), joined by lines. Past the last one the reading is 0."""

    def reading(self, distance: np.ndarray) -> np.ndarray:
        """What this ray adds to the reading, for an obstacle at each distance."""
        distances, readings = np.transpose(self.curve)
        return np.asarray(np.interp(distance, distances, readings, right=0.0))


class Proximity(Settings):
    """The proximity reading: the baseline plus the sum over the rays. Higher is nearer."""

    ceiling: int = Field(gt=0, lt=2**16)
    """Largest reading."""
    noise: Share
    """Largest relative error of a reading."""
    idle_noise: float = Field(ge=0)
    """A reading below this level is replaced by a random one below it."""
    rays: list[Ray] = Field(min_length=1, max_length=15)


class Light(Settings):
    """The ambient light reading. Lower is brighter."""

    dark: float = Field(gt=0, lt=2**16)
    """Reading with no lamp in view."""
    bright: float = Field(ge=0)
    """Reading right at a lamp."""
    inverted: bool = False
    """The firmware's values rise with light, so the driver takes them from their ceiling."""
    noise: Share
    """Largest relative error of a reading."""

    @property
    def darkest_lit(self) -> float:
        """Readings above this one may be darkness and noise."""
        return self.dark * (1 - self.noise)

    @model_validator(mode="after")
    def _tells_light_from_dark(self) -> "Light":
        if self.bright >= self.darkest_lit:
            raise ValueError("bright is within the noise of dark; give a lower reading for bright")
        return self


class RobotModel(Settings):
    """All that the driver, the simulator and the robot description know of a robot."""

    name: str
    firmware: Literal["khepera1", "khepera2", "khepera3", "khepera4"] | None = None
    """Whose serial protocol it speaks. Without one, it exists only in simulation."""
    diameter: Length
    """Body diameter, m. Shipped worlds, task distances and behavior speeds scale with it."""
    height: Length
    """Body height, m."""
    contact_radius: Length
    """Distance from the center at which the robot touches an obstacle, m."""
    wheels: Wheels
    sensors: list[Sensor] = Field(min_length=1, max_length=64)
    """In the order of the firmware's replies."""
    proximity: Proximity
    light: Light

    @model_validator(mode="after")
    def _carries_its_sensors(self) -> "RobotModel":
        for index, sensor in enumerate(self.sensors):
            if np.hypot(sensor.x, sensor.y) > self.contact_radius:
                raise ValueError(f"sensors[{index}] is outside contact_radius; give x and y in m")
            if sensor.baseline >= self.proximity.ceiling:
                raise ValueError(f"sensors[{index}].baseline reaches the ceiling; lower it")
        return self

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def scale(self) -> float:
        """Size relative to the paper's robot."""
        return self.diameter / PAPER_DIAMETER

    def reach(self, sensor: Sensor) -> float:
        """The farthest distance at which a sensor sees anything, m."""
        return sensor.stretch * max(ray.curve[-1][0] for ray in self.proximity.rays)

    def inset(self, sensor: Sensor) -> float:
        """How far a sensor is from a wall that it faces and the robot touches, m."""
        bearing = np.radians(sensor.bearing)
        return float(self.contact_radius - sensor.x * np.cos(bearing) - sensor.y * np.sin(bearing))

    def wall_reading(self, sensor: Sensor, distance: np.ndarray) -> np.ndarray:
        """The noise-free reading of a sensor that squarely faces a wall at each distance."""
        echo = sum(
            ray.reading(distance / np.cos(np.radians(ray.angle)) / sensor.stretch)
            for ray in self.proximity.rays
        )
        return np.asarray(np.minimum(sensor.baseline + sensor.gain * echo, self.proximity.ceiling))


def load_robot(name: str) -> RobotModel:
    """A shipped model by name, or a user's by path."""
    path = shipped_or_path("robot", name)
    return validated(RobotModel, read_yaml(path), str(path))
