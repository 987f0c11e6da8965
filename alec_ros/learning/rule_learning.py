"""How rules are extracted, counted, expanded, shrunk, merged and deleted (equations 5 to 9)."""

import math

import numpy as np

from alec_ros.learning.rules import (
    CELLS,
    EXPANSION,
    FAILURES,
    FREE,
    HIGH,
    LOW,
    SHRINKAGE,
    SUCCESSES,
    Rules,
    covers,
    success_rate,
)
from khepera_driver.support.compiled import kernel


@kernel
def learn_rules(
    rules: Rules, settings: np.record, cell: np.ndarray, behavior: int, success: bool
) -> None:
    """Learn from how the choice of `behavior` in `cell` turned out."""
    rules.clock[0] += 1
    outcome = SUCCESSES if success else FAILURES
    _scale(rules.match_all_counts, 1 - settings.decay)
    rules.match_all_counts[behavior, outcome] += 1
    covered = False
    for slot in range(len(rules.slots)):
        rule = rules.slots[slot]
        if rule.behavior == FREE:
            continue
        _scale(rules.counts[slot], 1 - settings.decay)
        _scale(rules.variant_counts[slot], 1 - settings.decay)
        if rule.behavior == behavior:
            _count(rules, slot, cell, outcome)
        if covers(rules.bounds[slot], cell):
            rule.last_used = rules.clock[0]
            if rule.behavior == behavior:
                covered = True
                _revise(rules, settings, slot, success)
        elif rules.clock[0] - rule.last_used >= settings.unused_triggers:
            rule.behavior = FREE
    if success and not covered:
        _extract(rules, cell, behavior)
    for slot in range(len(rules.slots)):
        while rules.slots[slot].unmerged:
            _merge_with_one(rules, slot)


@kernel
def information_gain(rate: float, over: float) -> float:
    """Equation 6, in bits, between two success rates."""
    return math.log2(rate / over)


@kernel
def _scale(counts: np.ndarray, factor: float) -> None:
    for index in range(counts.size):
        counts.flat[index] *= factor


@kernel
def _count(rules: Rules, slot: int, cell: np.ndarray, outcome: int) -> None:
    """Count an outcome for a rule, and for each of its variants, where they cover the cell."""
    bounds, variants = rules.bounds[slot], rules.variant_counts[slot]
    outside, missed_input, missed_end = 0, 0, LOW
    for index in range(len(cell)):
        below, above = bounds[index, LOW] - cell[index], cell[index] - bounds[index, HIGH]
        if max(below, above) > 0:
            outside += max(below, above)
            missed_input, missed_end = index, LOW if below > 0 else HIGH
    if outside == 1:
        variants[EXPANSION, missed_input, missed_end, outcome] += 1
    if outside == 0:
        rules.counts[slot, outcome] += 1
        for index in range(len(cell)):
            for end in (LOW, HIGH):
                if bounds[index, end] != (CELLS - 1 if end == HIGH else 0):
                    variants[EXPANSION, index, end, outcome] += 1
                if bounds[index, end] != cell[index]:
                    variants[SHRINKAGE, index, end, outcome] += 1


@kernel
def _revise(rules: Rules, settings: np.record, slot: int, success: bool) -> None:
    """Expand a good rule; shrink a poor one, or delete it if that does not help.

    Only a success expands: fresh counts look good even after a failure, so a rule would otherwise
    grow at each of them until it matched everything.
    """
    rate = success_rate(rules.counts[slot])
    gain = information_gain(rate, success_rate(rules.match_all_counts[rules.slots[slot].behavior]))
    if success and gain > settings.expand_above:
        best, index, end = _best_variant(rules.variant_counts[slot, EXPANSION])
        if best >= rate:
            rules.bounds[slot, index, end] += 1 if end == HIGH else -1
            _start_afresh(rules, slot)
    elif gain < settings.shrink_below:
        best, index, end = _best_variant(rules.variant_counts[slot, SHRINKAGE])
        if best > rate:
            rules.bounds[slot, index, end] += -1 if end == HIGH else 1
            _start_afresh(rules, slot)
        else:
            rules.slots[slot].behavior = FREE


@kernel
def _best_variant(variants: np.ndarray) -> tuple[float, int, int]:
    """The highest success rate among the variants with counts, or 0; and that input and end."""
    best, best_input, best_end = 0.0, 0, LOW
    for index in range(len(variants)):
        for end in (LOW, HIGH):
            counts = variants[index, end]
            if counts[SUCCESSES] + counts[FAILURES] > 0 and success_rate(counts) > best:
                best, best_input, best_end = success_rate(counts), index, end
    return best, best_input, best_end


@kernel
def _extract(rules: Rules, cell: np.ndarray, behavior: int) -> None:
    """Add a rule for one cell, in a free slot or else in that of the rule unused for longest."""
    chosen = 0
    for slot in range(len(rules.slots)):
        if rules.slots[slot].behavior == FREE:
            chosen = slot
            break
        if rules.slots[slot].last_used < rules.slots[chosen].last_used:
            chosen = slot
    rules.slots[chosen].behavior = behavior
    rules.slots[chosen].last_used = rules.clock[0]
    for index in range(len(cell)):
        rules.bounds[chosen, index, LOW] = rules.bounds[chosen, index, HIGH] = cell[index]
    _start_afresh(rules, chosen)


@kernel
def _start_afresh(rules: Rules, slot: int) -> None:
    _scale(rules.counts[slot], 0.0)
    _scale(rules.variant_counts[slot], 0.0)
    rules.slots[slot].unmerged = True


@kernel
def _merge_with_one(rules: Rules, slot: int) -> None:
    """Absorb one similar rule, or note that there is none."""
    rule, bounds = rules.slots[slot], rules.bounds[slot]
    rule.unmerged = False
    for other in range(len(rules.slots)):
        similar = rules.slots[other]
        if other == slot or similar.behavior != rule.behavior:
            continue
        if _union_is_a_rule(bounds, rules.bounds[other]):
            for index in range(len(bounds)):
                bounds[index, LOW] = min(bounds[index, LOW], rules.bounds[other, index, LOW])
                bounds[index, HIGH] = max(bounds[index, HIGH], rules.bounds[other, index, HIGH])
            similar.behavior, similar.unmerged = FREE, False
            _start_afresh(rules, slot)
            return


@kernel
def _union_is_a_rule(first: np.ndarray, second: np.ndarray) -> bool:
    """One contains the other, or they differ in one input whose intervals touch or overlap."""
    differences = 0
    contains = contained = touching = True
    for index in range(len(first)):
        low, high = first[index, LOW], first[index, HIGH]
        other_low, other_high = second[index, LOW], second[index, HIGH]
        differences += low != other_low or high != other_high
        contains &= low <= other_low and other_high <= high
        contained &= other_low <= low and high <= other_high
        touching &= low <= other_high + 1 and other_low <= high + 1
    return contains or contained or (differences == 1 and touching)
