"""The rule system, on two inputs."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alec_ros.learner_settings import RuleSettings
from alec_ros.learning.rule_learning import information_gain, learn_rules
from alec_ros.learning.rules import (
    EXPANSION,
    FREE,
    HIGH,
    LOW,
    SHRINKAGE,
    find_cell,
    list_rules,
    new_rules,
    rules_of,
    success_rate,
    suggest_behaviors,
)
from alec_ros.report.rule_text import condition
from khepera_driver.support.compiled import settings_record

NO_REVISION = {"expand_above": 99, "shrink_below": -99}


class Book:
    def __init__(self, **values):
        settings = RuleSettings(**values)
        self.settings = settings_record(settings)
        self.rules = rules_of(new_rules(settings, inputs=2, behaviors=2, agents=1), 0)
        self.rules.match_all_counts[:] = (0, 100)

    def learn(self, cell, success, behavior=0):
        learn_rules(self.rules, self.settings[0], np.array(cell, np.int8), behavior, success)

    def with_rule(self, *bounds):
        self.rules.slots["behavior"][0], self.rules.bounds[0] = 0, bounds
        return self

    def conditions(self):
        return sorted(self.rules.bounds[rule.slot].tolist() for rule in list_rules(self.rules))

    def suggested(self, cell):
        slots = np.zeros(2, int)
        suggest_behaviors(self.rules, np.array(cell, np.int8), slots)
        return (slots != FREE).tolist()


def test_success_rate_and_information_gain():
    assert success_rate(np.array([0.0, 0.0])) == 0.5
    assert success_rate(np.array([7.0, 1.0])) == 0.8
    assert information_gain(0.8, 0.1) == pytest.approx(3)


def test_cells_are_fifths_and_1_is_in_the_last():
    cell = np.zeros(5, np.int8)
    find_cell(np.array([0, 0.199, 0.2, 0.8, 1]), cell)
    assert cell.tolist() == [0, 0, 1, 4, 4]


def test_only_a_success_yields_a_rule_and_only_for_its_cell_and_behavior():
    book = Book()
    book.learn((1, 1), success=False)
    book.learn((2, 3), success=True, behavior=1)
    assert book.conditions() == [[[2, 2], [3, 3]]]
    assert (book.suggested((2, 3)), book.suggested((2, 2))) == ([False, True], [False, False])


def test_counts_decay_at_every_trigger():
    book = Book(**NO_REVISION).with_rule((2, 2), (2, 2))
    book.learn((2, 2), success=True)
    book.learn((2, 2), success=False)
    book.learn((0, 0), success=False, behavior=1)
    assert book.rules.counts[0] == pytest.approx([0.999**2, 0.999])


def test_a_good_rule_expands_toward_its_best_neighbor_and_starts_afresh():
    book = Book().with_rule((2, 2), (2, 2))
    book.learn((1, 2), success=False)
    book.learn((3, 2), success=False)
    book.learn((2, 1), success=False)
    book.learn((2, 2), success=True)
    assert book.conditions() == [[[2, 2], [2, 3]]]
    assert not book.rules.counts[0].any()
    assert not book.rules.variant_counts[0].any()


def test_a_failure_never_expands_a_rule():
    book = Book().with_rule((2, 2), (2, 2))
    book.learn((2, 2), success=False)
    assert book.conditions() == [[[2, 2], [2, 2]]]


def test_no_rule_expands_while_successes_are_common():
    book = Book(shrink_below=-99).with_rule((2, 2), (2, 2))
    book.rules.match_all_counts[0] = (30, 70)
    for _ in range(20):
        book.learn((2, 2), success=True)
    assert book.conditions() == [[[2, 2], [2, 2]]]


def test_a_poor_rule_shrinks_away_from_its_failures():
    book = Book().with_rule((1, 2), (2, 2))
    book.rules.match_all_counts[0] = (26, 74)
    book.learn((1, 2), success=True)
    book.learn((2, 2), success=False)
    assert book.conditions() == [[[1, 1], [2, 2]]]


def test_a_poor_rule_for_one_cell_is_deleted():
    book = Book().with_rule((2, 2), (2, 2))
    book.rules.match_all_counts[0] = (30, 70)
    book.learn((2, 2), success=False)
    assert book.conditions() == []


def test_touching_rules_merge_again_and_again_but_not_across_behaviors():
    book = Book(**NO_REVISION)
    for cell in ((0, 0), (1, 1), (0, 1)):
        book.learn(cell, success=True)
    assert len(book.conditions()) == 2
    book.learn((1, 0), success=True)
    book.learn((2, 0), success=True, behavior=1)
    assert book.conditions() == [[[0, 1], [0, 1]], [[2, 2], [0, 0]]]


def test_at_the_limit_the_rule_unused_for_longest_goes():
    book = Book(limit=2, **NO_REVISION)
    book.learn((0, 0), success=True)
    book.learn((2, 2), success=True)
    book.learn((0, 0), success=False, behavior=1)
    book.learn((4, 4), success=True)
    assert book.conditions() == [[[0, 0], [0, 0]], [[4, 4], [4, 4]]]


def test_a_rule_whose_condition_stays_unmet_goes():
    book = Book(unused_triggers=3).with_rule((2, 2), (2, 2))
    left = [book.learn((0, 0), success=False) or len(book.conditions()) for _ in range(3)]
    assert left == [1, 1, 0]


cells = st.tuples(st.integers(0, 4), st.integers(0, 4))
intervals = cells.map(sorted)


@given(intervals, intervals, cells)
def test_each_variant_counts_exactly_the_cells_that_it_covers(first, second, cell):
    book = Book(**NO_REVISION).with_rule(first, second)
    book.learn(cell, success=False)
    for kind, index, end in itertools.product((EXPANSION, SHRINKAGE), range(2), (LOW, HIGH)):
        moved = np.array([first, second])
        moved[index, end] += 1 if (kind == EXPANSION) == (end == HIGH) else -1
        exists = moved.min() >= 0 and moved.max() <= 4
        covers = exists and np.all((moved[:, LOW] <= cell) & (cell <= moved[:, HIGH]))
        assert book.rules.variant_counts[0, kind, index, end].tolist() == [0, covers]


@given(st.lists(st.tuples(cells, st.booleans(), st.integers(0, 1)), min_size=30, max_size=120))
def test_rules_stay_on_the_grid_and_none_lies_within_another(history):
    book = Book(limit=6)
    for outcome in history:
        book.learn(*outcome)
    rules = list_rules(book.rules)
    assert all(0 <= low < high <= 1 for rule in rules for low, high in rule.intervals)
    for inner, outer in itertools.permutations(rules, 2):
        pairs = zip(inner.intervals, outer.intervals, strict=True)
        within = all(c <= a and b <= d for (a, b), (c, d) in pairs)
        assert not (within and inner.behavior == outer.behavior)
    assert all(math.isfinite(rule.success_rate) for rule in rules)


@pytest.mark.parametrize(
    ("bounds", "text"),
    [
        ([(0, 2), (4, 4)], "energy < 0.6 and light >= 0.8"),
        ([(0, 4), (1, 2)], "0.2 <= light < 0.6"),
        ([(0, 4), (0, 4)], "always"),
    ],
)
def test_a_rule_reads_as_the_intervals_that_matter(bounds, text):
    (rule,) = list_rules(Book().with_rule(*bounds).rules)
    assert condition(rule, ["energy", "light"]) == text
