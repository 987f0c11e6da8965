"""The paper's motor values, -10 to 10, as motion per step on any robot at any period."""

from alec_ros.goals.perception import clamp
from khepera_driver.support.compiled import kernel

FULL = 10.0
METRES_PER_STEP = 0.0005  # For a motor value of 1 on both wheels, at the paper's size.
RADIANS_PER_STEP = 0.02  # For -1 on the left and 1 on the right.


@kernel
def velocity(left: float, right: float, scale: float, period: float) -> tuple[float, float]:
    """Motor values as m/s forward and rad/s to the left."""
    left, right = clamp(left, -FULL, FULL), clamp(right, -FULL, FULL)
    return (
        (left + right) * (METRES_PER_STEP * scale / period / 2),
        (right - left) * (RADIANS_PER_STEP / period / 2),
    )


@kernel
def motor_use(forward: float, turn: float, scale: float, period: float) -> float:
    """The mean size of the motor values that give a velocity, as a share of full speed."""
    return max(
        abs(forward) * (period / (METRES_PER_STEP * scale * FULL)),
        abs(turn) * (period / (RADIANS_PER_STEP * FULL)),
    )
