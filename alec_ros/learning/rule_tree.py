"""Rules as the leaves of a decision tree that imitates the networks' greedy choice.

They do not overlap and leave no gap, so exactly one holds at any trigger.
"""

import numpy as np

from alec_ros.learning.memory import Memory, filled, greedy_choice, memory_of, row_at
from alec_ros.learning.rules import (
    CELLS,
    FAILURES,
    FREE,
    HIGH,
    LOW,
    SUCCESSES,
    Rules,
    covers,
    find_cell,
    rules_of,
)
from khepera_driver.support.compiled import allocating_kernel, kernel

LEAST_GAIN = 1e-6


@allocating_kernel
def learn_greedy_rules(batch: Rules, tries: np.ndarray, memories: Memory, due: np.ndarray) -> None:
    """Count the latest choice of each agent that is `due`, or grow its rules anew."""
    cell = np.zeros(memories.inputs.shape[2], np.int8)
    for agent in range(len(due)):
        if not due[agent]:
            continue
        rules, memory = rules_of(batch, agent), memory_of(memories, agent)
        # A fuller memory takes longer to fit, and changes less.
        if rules.clock[0] % (4 + filled(memory) // 128) == 0:
            grow_rules(rules, tries[agent], memory)
        else:
            row = row_at(memory, 1)
            find_cell(memory.inputs[row], cell)
            for slot in range(len(rules.slots)):
                if rules.slots[slot].behavior != FREE and covers(rules.bounds[slot], cell):
                    tries[agent, slot, memory.triggers[row].behavior] += 1
        rules.clock[0] += 1


@allocating_kernel
def grow_rules(rules: Rules, tries: np.ndarray, memory: Memory) -> None:
    """Replace the rules. `tries` becomes, by slot, how often each behavior was chosen there.

    The leaf whose split lowers the Gini impurity most is split next, until all slots are used.
    """
    (slots, behaviors), rows, inputs = tries.shape, filled(memory), memory.inputs.shape[1]
    cells, leaf_of = np.zeros((rows, inputs), np.int8), np.zeros(rows, np.int64)
    votes = np.zeros((slots, inputs, CELLS, behaviors), np.int64)
    for row in range(rows):
        find_cell(memory.inputs[row], cells[row])
        _vote(votes[0], cells[row], greedy_choice(memory, row), 1)
    for index in range(inputs):
        rules.bounds[0, index, LOW], rules.bounds[0, index, HIGH] = 0, CELLS - 1

    for new in range(1, slots):
        leaf, index, cut = _best_split(votes[:new])
        if leaf == FREE:
            break
        _divide(rules.bounds[leaf], rules.bounds[new], index, cut)
        for row in range(rows):
            if leaf_of[row] == leaf and cells[row, index] >= cut:
                leaf_of[row], greedy = new, greedy_choice(memory, row)
                _vote(votes[leaf], cells[row], greedy, -1)
                _vote(votes[new], cells[row], greedy, 1)

    for slot in range(slots):
        _name_majority(rules, slot, votes[slot, 0])
    tries.fill(0)
    for row in range(rows):
        if memory.triggers[row].behavior >= 0:
            tries[leaf_of[row], memory.triggers[row].behavior] += 1


@kernel
def _vote(votes: np.ndarray, cell: np.ndarray, behavior: int, count: int) -> None:
    for index in range(len(cell)):
        votes[index, cell[index], behavior] += count


@kernel
def _divide(lower: np.ndarray, upper: np.ndarray, index: int, cut: int) -> None:
    """Hand the cells from `cut` on, of one input, from the bounds `lower` to `upper`."""
    for end in range(lower.size):
        upper.flat[end] = lower.flat[end]
    lower[index, HIGH], upper[index, LOW] = cut - 1, cut


@kernel
def _best_split(votes: np.ndarray) -> tuple[int, int, int]:
    """The leaf, or `FREE` if no split helps; the input; and the first cell of the upper part."""
    best, best_split = LEAST_GAIN, (FREE, 0, 0)
    for leaf in range(len(votes)):
        for index in range(votes.shape[1]):
            for cut in range(1, CELLS):
                gain = _gain(votes[leaf, index], cut)
                if gain > best:
                    best, best_split = gain, (leaf, index, cut)
    return best_split


@kernel
def _gain(votes: np.ndarray, cut: int) -> float:
    """The fall in Gini impurity times size. `votes` is by cell and behavior."""
    lower = upper = lower_squares = upper_squares = squares = 0
    for behavior in range(votes.shape[1]):
        below = above = 0
        for cell in range(CELLS):
            below += votes[cell, behavior] * (cell < cut)
            above += votes[cell, behavior] * (cell >= cut)
        lower, lower_squares = lower + below, lower_squares + below * below
        upper, upper_squares = upper + above, upper_squares + above * above
        squares += (below + above) * (below + above)
    if lower == 0 or upper == 0:
        return 0.0
    return lower_squares / lower + upper_squares / upper - squares / (lower + upper)


@kernel
def _name_majority(rules: Rules, slot: int, votes: np.ndarray) -> None:
    """A success is a remembered trigger at which the rule names the greedy choice."""
    majority, most, total = FREE, 0, 0
    for behavior in range(votes.shape[1]):
        count = 0
        for cell in range(CELLS):
            count += votes[cell, behavior]
        total += count
        if count > most:
            majority, most = behavior, count
    rules.slots[slot].behavior = majority
    rules.counts[slot, SUCCESSES], rules.counts[slot, FAILURES] = most, total - most
