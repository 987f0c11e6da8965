"""A hand-written selector, as a yardstick for the learners. It is ours; the paper has none."""

import numpy as np

from khepera_driver.support.compiled import kernel

AVOID, SEEK, FOLLOW = range(3)


@kernel
def handcrafted(inputs: np.ndarray, reward: float, memory: np.ndarray, chance: float) -> int:
    """Turn away to feed, go for a light when hungry, and otherwise follow the wall."""
    energy, welfare, light, availability = inputs[0], inputs[1], inputs[-3], inputs[-1]
    if availability > 0:
        return AVOID
    if light > 0.4 and energy <= 0.75:
        return SEEK
    return AVOID if welfare < 1 else FOLLOW
