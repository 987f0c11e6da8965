"""What a rule is, and which rules match. `rule_learning` changes them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alec_ros.learner_settings import RuleSettings
from khepera_driver.support.compiled import allocating_kernel, kernel, record_type

CELLS = 5  # Each input's range is cut into this many.
FREE = -1
LOW, HIGH = range(2)
SUCCESSES, FAILURES = range(2)
EXPANSION, SHRINKAGE = range(2)

RULE = record_type(behavior=int, last_used=int, unmerged=bool)


class Rules(NamedTuple):
    """One agent's rules, in slots. For a batch, every array has the agent as first dimension."""

    slots: np.ndarray
    """A `RULE` for each slot, whose behavior may be `FREE`."""
    bounds: np.ndarray
    """By slot, input and end: the lowest and the highest cell that match."""
    counts: np.ndarray
    """By slot and outcome."""
    variant_counts: np.ndarray
    """By slot, kind of change, input, end and outcome: the rule with that end moved one cell."""
    match_all_counts: np.ndarray
    """By behavior and outcome."""
    clock: np.ndarray
    """The number of triggers learned from."""


def new_rules(settings: RuleSettings, inputs: int, behaviors: int, agents: int) -> Rules:
    """A batch of agents with no rules yet."""
    slots = np.zeros((agents, settings.limit), RULE)
    slots["behavior"] = FREE
    return Rules(
        slots,
        np.zeros((*slots.shape, inputs, 2), np.int8),
        np.zeros((*slots.shape, 2)),
        np.zeros((*slots.shape, 2, inputs, 2, 2)),
        np.zeros((agents, behaviors, 2)),
        np.zeros((agents, 1), int),
    )


@allocating_kernel
def rules_of(batch: Rules, agent: int) -> Rules:
    """A view of one agent."""
    return Rules(
        batch.slots[agent],
        batch.bounds[agent],
        batch.counts[agent],
        batch.variant_counts[agent],
        batch.match_all_counts[agent],
        batch.clock[agent],
    )


@kernel
def find_cell(inputs: np.ndarray, cell: np.ndarray) -> None:
    """Set `cell` to the grid cell of each input."""
    for index in range(len(inputs)):
        cell[index] = min(int(inputs[index] * CELLS), CELLS - 1)


@kernel
def covers(bounds: np.ndarray, cell: np.ndarray) -> bool:
    """Whether one rule's condition holds in a cell."""
    inside = True
    for index in range(len(cell)):
        inside &= (bounds[index, LOW] <= cell[index]) & (cell[index] <= bounds[index, HIGH])
    return inside


@kernel
def success_rate(counts: np.ndarray) -> float:
    """Equation 7: the share of successes, smoothed toward one half."""
    return float((counts[SUCCESSES] + 1) / (counts[SUCCESSES] + counts[FAILURES] + 2))


@kernel
def suggest_behaviors(rules: Rules, cell: np.ndarray, suggesting: np.ndarray) -> None:
    """Set, for each behavior, the slot of its best matching rule, or `FREE`."""
    suggesting[:] = FREE
    for slot in range(len(rules.slots)):
        behavior = rules.slots[slot].behavior
        if behavior != FREE and covers(rules.bounds[slot], cell):
            best = suggesting[behavior]
            if best == FREE or success_rate(rules.counts[slot]) > success_rate(rules.counts[best]):
                suggesting[behavior] = slot


class Rule(NamedTuple):
    """One rule, for people."""

    slot: int
    behavior: int
    intervals: list[tuple[float, float]]
    success_rate: float
    successes: float
    failures: float


def list_rules(rules: Rules) -> list[Rule]:
    """One agent's rules, by behavior, the most used first."""
    found = [
        Rule(
            slot,
            behavior,
            [(low / CELLS, (high + 1) / CELLS) for low, high in rules.bounds[slot].tolist()],
            success_rate(rules.counts[slot]),
            *rules.counts[slot].tolist(),
        )
        for slot, behavior in enumerate(rules.slots["behavior"].tolist())
        if behavior != FREE
    ]
    return sorted(found, key=lambda rule: (rule.behavior, -rule.successes - rule.failures))


def rule_values(rules: Sequence[Rule], inputs: Sequence[str]) -> dict[str, float]:
    """Rules as named numbers, such as `7/energy/low` for the rule in slot 7."""
    values: dict[str, float] = {}
    for rule in rules:
        for field in ("behavior", "success_rate", "successes", "failures"):
            values[f"{rule.slot}/{field}"] = getattr(rule, field)
        for name, (low, high) in zip(inputs, rule.intervals, strict=True):
            values |= {f"{rule.slot}/{name}/low": low, f"{rule.slot}/{name}/high": high}
    return values
