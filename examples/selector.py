"""A selector of your own: Q-learning with a table, in place of ALEC's networks and rules.

alec train --selector examples/selector.py:table
"""

import numpy as np

BEHAVIORS, RATE, DISCOUNT, TEMPERATURE = 3, 0.1, 0.9, 0.2


def row_of(inputs: np.ndarray) -> int:
    """Where in the memory the values of this situation start."""
    energy, welfare, activity, light, obstacles, availability = inputs
    situation = int(energy * 2.99)
    for fact in (welfare < 1, activity < 0.8, light > 0.3, obstacles > 0.1, availability > 0):
        situation = 2 * situation + fact
    return 1 + BEHAVIORS * situation


def table(inputs: np.ndarray, reward: float, memory: np.ndarray, chance: float) -> int:
    """`memory[0]` is where the last choice's value is, and 0 before the first."""
    values, last = memory[row_of(inputs) :][:BEHAVIORS], int(memory[0])
    if last:
        memory[last] += RATE * (reward + DISCOUNT * values.max() - memory[last])
    odds = np.cumsum(np.exp((values - values.max()) / TEMPERATURE))
    chosen = np.searchsorted(odds, chance * odds[-1])
    memory[0] = row_of(inputs) + chosen
    return chosen
