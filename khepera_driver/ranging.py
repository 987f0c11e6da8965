"""Proximity readings as distances, by each sensor's own baseline and curve."""

import math

import numpy as np

from khepera_driver.robot_model import RobotModel, Sensor

SAMPLES = 1000


class Ranger:
    """Takes what one sensor sees to be a wall that it faces squarely."""

    def __init__(self, robot: RobotModel, sensor: Sensor) -> None:
        proximity = robot.proximity
        distance = np.linspace(0, 1.005 * robot.reach(sensor), SAMPLES)
        reading = robot.wall_reading(sensor, distance)
        self.silence = max(sensor.baseline * (1 + proximity.noise), proximity.idle_noise)
        """The highest reading that an empty view can give."""
        self.min_range = float(distance[reading >= proximity.ceiling].max(initial=0))
        self.max_range = float(distance[reading > self.silence].max(initial=0))
        # Where the curve is flat, a reading stands for the middle of that stretch.
        levels, stretch = np.unique(reading, return_inverse=True)
        middles = np.bincount(stretch, distance) / np.bincount(stretch)
        raw = np.arange(proximity.ceiling + 1)
        self.unbounded = np.interp(raw, levels, middles)
        """The likeliest distance for each reading, even beyond the range."""
        self.metres = self.unbounded.clip(self.min_range, self.max_range)
        """The distance for each reading. By REP 117, -inf is too near and inf is nothing seen."""
        self.metres[raw <= self.silence] = math.inf
        self.metres[-1] = -math.inf
