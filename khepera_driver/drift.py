"""Following each proximity sensor's resting level, which moves with the room and the battery.

A sensor that rests a little above its calibration would see walls everywhere.
"""

import numpy as np

from khepera_driver.robot_model import RobotModel
from khepera_driver.support.compiled import kernel, record_type

MOST_DRIFT = 0.3  # Of the model's baseline.
SMOOTHING = 0.1
RISE = 2e-6  # A step, or about 10% an hour: any faster, and a wall that is followed would fade.
LEAST_NOISE = 0.02

REST = record_type(baseline=float, noise=float, ceiling=float, smoothed=float, level=float)


def new_rests(robot: RobotModel) -> np.ndarray:
    """A record for each sensor. Levels start at their highest, since they fall quickly."""
    noise, ceiling = max(robot.proximity.noise, LEAST_NOISE), robot.proximity.ceiling
    baselines = (sensor.baseline for sensor in robot.sensors)
    return np.array([(b, noise, ceiling, *[b * (1 + MOST_DRIFT)] * 2) for b in baselines], REST)


@kernel
def without_drift(rest: np.record, reading: float) -> float:
    """What the calibrated sensor would read. A sensor rests at the lowest of its running means."""
    band = 2 * rest.noise * rest.level  # So that no single reading counts for much.
    near_rest = min(max(reading, rest.level - band), rest.level + band)
    rest.smoothed += SMOOTHING * (near_rest - rest.smoothed)
    # The lowest of many noisy means lies about half the noise below the true one.
    level = min(rest.level * (1 + RISE), rest.smoothed * (1 + rest.noise / 2))
    rest.level = min(max(level, (1 - MOST_DRIFT) * rest.baseline), (1 + MOST_DRIFT) * rest.baseline)
    if reading >= rest.ceiling:
        return reading
    return max(reading - (rest.level - rest.baseline), 0.0)


@kernel
def remove_drift(rests: np.ndarray, readings: np.ndarray) -> None:
    """Correct all of a frame's readings in place."""
    for sensor in range(len(rests)):
        readings[sensor] = without_drift(rests[sensor], readings[sensor])
