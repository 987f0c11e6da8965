"""A behavior of your own.

alec train --behaviors avoid_obstacles,seek_light,follow_wall,examples/behavior.py:bask
"""

import numpy as np

from alec_ros.api import Senses


def bask(senses: Senses, memory: np.ndarray) -> tuple[float, float]:
    """Turn the back to the light and stay; in the dark, turn about once and give up."""
    summary = senses.summary[0]
    memory[0] += 1
    if summary.rear_light > 0.5 or memory[0] > 40:
        return 0, 0
    return -8, 8
