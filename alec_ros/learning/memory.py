"""The latest triggers, as a ring, with what the networks make of each."""

from typing import NamedTuple

import numpy as np

from alec_ros.learning.decisions import NO_BEHAVIOR
from khepera_driver.support.compiled import allocating_kernel, kernel, record_type

TRIGGER = record_type(behavior=np.int8, reward=np.float32, outlook=np.float32)
COUNTERS = record_type(stored=int, swept=int, updates=int)


class Memory(NamedTuple):
    """One agent's. For a batch, every array has the agent as first dimension."""

    inputs: np.ndarray
    values: np.ndarray
    """Q of every behavior, when it was last computed."""
    triggers: np.ndarray
    """The choice, the reward that followed, and the λ-return. The next row is what followed;
    where nothing did, as at a trial's end, the choice is `NO_BEHAVIOR`."""
    counters: np.ndarray
    """Triggers ever `stored`, the age up to which values have been `swept`, and `updates` made."""


def new_memory(size: int, inputs: int, behaviors: int, agents: int) -> Memory:
    """A batch of empty memories."""
    return Memory(
        np.zeros((agents, size, inputs), np.float32),
        np.zeros((agents, size, behaviors), np.float32),
        np.zeros((agents, size), TRIGGER),
        np.zeros((agents, 1), COUNTERS),
    )


@allocating_kernel
def memory_of(batch: Memory, agent: int) -> Memory:
    """A view of one agent."""
    return Memory(
        batch.inputs[agent], batch.values[agent], batch.triggers[agent], batch.counters[agent]
    )


@kernel
def filled(memory: Memory) -> int:
    """The number of rows in use, which are the first."""
    return min(memory.counters[0].stored, len(memory.triggers))


@kernel
def row_at(memory: Memory, age: int) -> int:
    """The row of the trigger that came `age` before the newest."""
    return (memory.counters[0].stored - 1 - age) % len(memory.triggers)


@kernel
def best_value(memory: Memory, row: int) -> float:
    """The value of the greedy choice."""
    return memory.values[row, greedy_choice(memory, row)]


@kernel
def greedy_choice(memory: Memory, row: int) -> int:
    """The behavior of the highest value."""
    best = 0
    for behavior in range(1, memory.values.shape[1]):
        if memory.values[row, behavior] > memory.values[row, best]:
            best = behavior
    return best


@allocating_kernel
def remember(
    memory: Memory, before: np.ndarray, behavior: int, reward: float, after: np.ndarray
) -> None:
    """Store one choice and what came of it."""
    goes_on = filled(memory) > 0
    for index in range(len(before)):
        goes_on &= memory.inputs[row_at(memory, 0), index] == np.float32(before[index])
    if not goes_on:
        _append(memory, before)
    trigger = memory.triggers[row_at(memory, 0)]
    trigger.behavior, trigger.reward = behavior, reward
    _append(memory, after)


@kernel
def _append(memory: Memory, inputs: np.ndarray) -> None:
    memory.counters[0].stored += 1
    row = row_at(memory, 0)
    memory.triggers[row].behavior = NO_BEHAVIOR
    for index in range(len(inputs)):
        memory.inputs[row, index] = inputs[index]


@kernel
def update_outlook(memory: Memory, row: int, discount: float, trace_decay: float) -> None:
    """The return of Peng's Q(λ), from the next row's."""
    trigger, following = memory.triggers[row], (row + 1) % len(memory.triggers)
    if trigger.behavior == NO_BEHAVIOR:
        trigger.outlook = best_value(memory, row)
    else:
        lived, believed = memory.triggers[following].outlook, best_value(memory, following)
        trigger.outlook = trigger.reward + discount * (believed + trace_decay * (lived - believed))
