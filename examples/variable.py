"""A homeostatic variable of your own.

alec train --variables examples/variable.py:coolness
"""

from alec_ros.api import Senses, homeostatic


@homeostatic(weight=0.5, optimal=0.9, acceptable=0.6, deficient=0.3)
def coolness(level: float, senses: Senses, motor_use: float) -> float:
    """Fast driving and bright light heat the robot, and it cools by itself."""
    heat = 0.0004 * motor_use + 0.0005 * senses.summary[0].light
    return level - heat + 0.0003
