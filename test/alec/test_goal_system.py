"""Well-being, predictions and the task, against values worked by hand."""

import numpy as np
import pytest
from support.builders import settings, square

from alec_ros.energy_task import ACTIVITY, ENERGY, WELFARE
from alec_ros.goals.homeostasis import DANGER, RECOVERY, TARGET
from alec_ros.goals.system import (
    AVAILABILITY,
    LIGHT,
    evaluate,
    live_step,
    new_goal_system,
    observe,
)

SOURCE = {"x": [0.9, 1], "y": [0.4, 0.6], "lamp": {"position": [0.95, 0.5]}}
AT_SOURCE, AWAY = (0.868, 0.5), (0.3, 0.5)
NOTHING, DARK = np.zeros(8), np.full(8, 500.0)
LIT_BEHIND = np.array([500.0] * 7 + [200.0])
LIT_AHEAD = np.array([500.0] * 2 + [200.0] + [500.0] * 5)


def goal_system(**values):
    goals = new_goal_system(settings(**values), square(sources=[SOURCE]))
    observe(goals, NOTHING, DARK, AWAY)
    return goals


def after(goals, index, *values):
    """The state once an input has taken each of the values in turn."""
    for value in values:
        goals.signals[index] = value
        evaluate(goals)
    return goals.state[0]


def live(goals, steps=1, light=DARK, at=AWAY, bumped=False, use=0.0):
    for _ in range(steps):
        live_step(goals, NOTHING, light, at, bumped, use)
        evaluate(goals)


@pytest.mark.parametrize(
    ("energies", "well_being"),
    [
        ((1.0,), 0.6),
        ((0.0, 0.0), -0.6),
        ((0.46, 0.45), -0.3),
        ((0.44, 0.45), 0.6),
        ((0.6, 0.5999), -0.6001),
        ((0.1, 0.25), 0.6 + 0.4),
        ((0.5, 0.9), 0.6 + 1),
        ((0.3, 0.18), -0.48 - 1),
    ],
)
def test_well_being(energies, well_being):
    assert after(goal_system(), ENERGY, *energies).well_being == pytest.approx(well_being, abs=1e-4)


def test_the_worst_weighted_variable_sets_the_state_term():
    goals = goal_system()
    goals.signals[ENERGY] = 0.55
    assert after(goals, WELFARE, 0.3, 0.3).well_being == pytest.approx(-0.6 * 0.6 * 0.6 / 0.9)


def test_states_have_hysteresis_and_only_a_change_triggers():
    goals, seen = goal_system(), []
    for energy in (0.7, 0.59, 0.7, 0.9, 0.7, 0.1, 0.7):
        state = after(goals, ENERGY, energy)
        seen.append((goals.needs[ENERGY].state, state.trigger, state.improved))
    assert seen == [
        (TARGET, False, False),
        (RECOVERY, True, False),
        (RECOVERY, False, False),
        (TARGET, True, True),
        (TARGET, False, False),
        (DANGER, True, False),
        (RECOVERY, True, True),
    ]


@pytest.mark.parametrize(
    ("percept", "values", "prediction"),
    [
        (AVAILABILITY, (0, 0, 1), 1),
        (AVAILABILITY, (0.5, 0.5, 0.2), -0.4),
        (AVAILABILITY, (0, 0, 0.015), None),
        (AVAILABILITY, (0, 1), None),
        (AVAILABILITY, (0.1, 0.3, 0.44), None),
        (AVAILABILITY, (0.1, 0.3, 0.46), 0.46),
        (LIGHT, (0, 0, 0.8), 0.4),
        (LIGHT, (0, 0, 0.39), None),
    ],
)
def test_a_significant_change_predicts_energy(percept, values, prediction):
    goals = goal_system()
    goals.signals[ENERGY] = 0.8
    state = after(goals, percept, *values)
    assert state.trigger == (prediction is not None)
    assert state.well_being == pytest.approx(0.6 + 0.2 * (prediction or 0))


def test_a_full_battery_predicts_nothing():
    assert not after(goal_system(), AVAILABILITY, 0, 0, 1).trigger


def trigger_steps(goals, steps):
    return [step for step in range(1, steps + 1) if live(goals) or goals.state[0].trigger]


def test_a_still_robot_gets_a_bad_outlook_every_100_steps():
    goals = goal_system()
    first, *others = trigger_steps(goals, 350)
    assert first in (100, 101)
    assert others == [first + 100, first + 200]
    assert goals.signals[ACTIVITY] == pytest.approx(0.3)


def test_the_random_controller_is_triggered_every_35_steps():
    assert trigger_steps(goal_system(controller="random"), 150) == [35, 70, 105, 140]


def test_alec3_has_no_transition_term():
    state = after(goal_system(controller="alec3"), ENERGY, 0.6, 0.5999)
    assert state.trigger
    assert state.well_being == pytest.approx(-0.2001, abs=1e-4)


@pytest.mark.parametrize(("use", "autonomy"), [(0.0, 24_000), (1.0, 16_000)])
def test_energy_falls_faster_with_motor_use(use, autonomy):
    goals = goal_system()
    live(goals, 100, use=use)
    assert goals.signals[ENERGY] == pytest.approx(1 - 100 / autonomy)


def test_a_bump_hurts_for_five_steps():
    goals = goal_system()
    live(goals, bumped=True)
    live(goals, 4)
    assert (goals.signals[WELFARE], goals.signals[AVAILABILITY]) == (0.3, 0)
    live(goals)
    assert goals.signals[WELFARE] == 1


def test_feeding_needs_a_bump_and_then_light_behind():
    goals = goal_system(energy_task__autonomy=1e30)
    goals.signals[ENERGY] = 0.1
    live(goals, 10, LIT_BEHIND, AT_SOURCE)
    live(goals, 1, LIT_AHEAD, AT_SOURCE, bumped=True)
    live(goals, 49, LIT_AHEAD, AT_SOURCE)
    live(goals, 50, LIT_BEHIND, AWAY)
    assert goals.signals[ENERGY] == 0.1
    live(goals, 350, LIT_BEHIND, AT_SOURCE)
    assert goals.signals[ENERGY] == pytest.approx(0.1 + 300 * 0.002)


def test_after_five_releases_a_source_is_dark_until_it_recovers():
    goals = goal_system(energy_task__recovery=1000)
    live(goals, 5 * 401 - 1, at=AT_SOURCE, bumped=True)
    assert goals.task.lit[0]
    live(goals, 1000, at=AT_SOURCE, bumped=True)
    assert not goals.task.lit[0]
    assert goals.signals[AVAILABILITY] == 0
    live(goals, 2, at=AT_SOURCE, bumped=True)
    assert goals.task.lit[0]
    assert goals.signals[AVAILABILITY] == 1


def test_jitter_is_no_activity_but_travel_is():
    goals = goal_system()
    for step in range(50):
        live(goals, at=(0.3 + 0.005 * (step % 2), 0.5))
    assert goals.signals[ACTIVITY] == pytest.approx(0.9)
    for step in range(20):
        live(goals, at=(0.3 + 0.005 * step, 0.5))
    assert goals.signals[ACTIVITY] == 1
