"""alec4's networks, memory and rules."""

import itertools
from pathlib import Path

import numpy as np
import pytest
import torch
from support.builders import block, finished, settings

from alec_ros.api import train
from alec_ros.learner_settings import RuleSettings
from alec_ros.learning.agents import Agents
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.learning.memory import memory_of, new_memory, remember, row_at, update_outlook
from alec_ros.learning.perceptron import adam_step, descent
from alec_ros.learning.rule_tree import grow_rules
from alec_ros.learning.rules import list_rules, new_rules, rules_of
from alec_ros.report.rule_text import condition, list_rules_as_text
from khepera_driver.support.errors import UserError


def test_three_steps_of_learning_are_those_of_torch():
    random = np.random.default_rng(0)
    weights, samples = (
        random.normal(size=(9, 5)).astype("f"),
        random.normal(size=(6, 7)).astype("f"),
    )
    targets = np.array([0, 1, -1, 2, 30, -30], "f")
    means, squares = np.zeros((2, *weights.shape), "f")
    theirs = torch.tensor(weights, requires_grad=True)
    optimizer = torch.optim.AdamW([theirs], lr=0.01, weight_decay=0.5)
    for number in (1, 2, 3):
        sums = torch.tensor(samples) @ theirs[:7]
        values = sums / (1 + sums**2).sqrt() @ theirs[7] + theirs[8, 0]
        optimizer.zero_grad()
        torch.nn.HuberLoss("sum", delta=5.0)(values, torch.tensor(targets)).backward()
        direction = descent(weights, samples, targets, 5.0)
        np.testing.assert_allclose(-direction, theirs.grad, atol=1e-3)
        optimizer.step()
        adam_step(weights, means, squares, direction, number, 0.01, 0.5)
        np.testing.assert_allclose(weights, theirs.detach(), atol=1e-4)


def test_returns_run_around_the_ring_and_stop_where_a_trial_ended():
    memory = memory_of(new_memory(size=5, inputs=1, behaviors=2, agents=1), 0)
    for before, reward, after in ((0, 9, 1), (1, 1, 2), (2, 2, 3), (7, 4, 8)):
        remember(memory, np.array([before / 8]), 1, float(reward), np.array([after / 8]))
    assert (8 * memory.inputs[:, 0]).tolist() == [8, 1, 2, 3, 7]
    memory.values[:, 0] = 80 * memory.inputs[:, 0]
    for age in range(5):
        update_outlook(memory, row_at(memory, age), 0.5, 0.25)
    second = 2 + 0.5 * 30
    first = 1 + 0.5 * (0.75 * 20 + 0.25 * second)
    assert memory.triggers["outlook"].tolist() == [80, first, second, 30, 4 + 0.5 * 80]


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (20, [("b < 0.6", 1), ("a < 0.2 and b >= 0.6", 1), ("a >= 0.2 and b >= 0.6", 1)]),
        (1, [("always", 15 / 25)]),
    ],
)
def test_the_rules_name_the_greedy_choice_and_split_only_where_it_differs(limit, expected):
    memory = memory_of(new_memory(size=30, inputs=2, behaviors=3, agents=1), 0)
    for row, (a, b) in enumerate(itertools.product(np.arange(0.1, 1, 0.2), repeat=2)):
        memory.inputs[row] = a, b
        memory.values[row, 0 if b < 0.6 else 1 if a < 0.2 else 2] = 1
    memory.counters["stored"], memory.triggers["behavior"] = 25, 2
    rules = rules_of(new_rules(RuleSettings(limit=limit), 2, 3, 1), 0)
    tries = np.ones((limit, 3), int)
    grow_rules(rules, tries, memory)
    found = [(condition(r, "ab"), r.successes / tries[r.slot, 2]) for r in list_rules(rules)]
    assert found == expected
    assert tries.sum(axis=0).tolist() == [0, 0, 25]


def test_a_behavior_that_is_seldom_tried_where_a_rule_holds_gets_a_larger_bonus():
    agents = finished(controller="alec4", steps=20_000, rules__exploration=6).agents
    rules, (inputs,) = list_rules(rules_of(agents.rules, 0)), agents.latest.inputs
    (holding,) = [
        rule
        for rule in rules
        if all(
            low <= min(x, 0.9) < high for x, (low, high) in zip(inputs, rule.intervals, strict=True)
        )
    ]
    knowledge = agents.knowledge(0)
    tries = knowledge["rules.tries"]
    assert tries.sum() == knowledge["memory.counters"]["stored"] - 1
    expected = 6 / np.sqrt(1 + tries[holding.slot]) + 2 * np.eye(3)[holding.behavior]
    assert agents.latest.bonuses[0] == pytest.approx(expected)


def test_the_drive_reward_is_the_weighted_fall_of_the_squared_wants():
    agents = Agents(settings(controller="alec4", learning__drive_reward=10), [1])
    for step, levels in enumerate(([0.5, 1, 1, 0, 0, 0], [0.8, 0.5, 1, 0.9, 0.9, 0.9])):
        outcome = np.array([0.25]), np.array([False])
        agents.decide(np.array([True]), np.array([step]), np.array([levels]), *outcome)
    reward = agents.knowledge(0)["memory.triggers"]["reward"][0]
    assert reward == pytest.approx(0.25 + 10 * (0.25 - 0.04 - 0.6 * 0.25))


def test_alec4_has_learned_within_two_hours_of_driving():
    learned = train(controller="alec4", trials=12, seed=501, steps=120_000, period=60_000)
    assert learned.final["energy"].mean() > 0.7


def test_a_resumed_trial_equals_an_unbroken_one_though_its_memory_has_wrapped():
    values = {"controller": "alec4", "learning__memory": 100}
    finished(steps=30_000, **values).save_state(0, Path("state"))
    whole, resumed = finished(steps=60_000, **values), block(steps=60_000, **values)
    resumed.load_state(0, Path("state"))
    assert resumed.agents.knowledge(0)["memory.counters"]["stored"] > 100
    while not resumed.finished:
        resumed.advance()
    for name, array in whole.agents.knowledge(0).items():
        assert np.array_equal(array, resumed.agents.knowledge(0)[name]), name


def test_without_learning_alec4_neither_changes_nor_explores():
    learned = finished(controller="alec4", steps=30_000).agents
    learned.save(0, Path("agent"), 30_000)
    tested = finished(checkpoint="agent", learn=False, steps=10_000).agents
    for name, array in learned.knowledge(0).items():
        assert np.array_equal(array, tested.knowledge(0)[name]), name
    assert sorted(tested.latest.bonuses[0]) == [0, 0, 2]
    assert "follow_wall when" in list_rules_as_text(Checkpoint("agent"))


def test_greedy_rules_without_a_memory_are_refused():
    with pytest.raises(UserError, match=r"needs .* learning\.memory"):
        block(controller="alec4", learning__memory=0)
