"""Perception, behaviors and the sensed task on every robot model."""

import numpy as np
import pytest
from support.builders import block, settings, square
from support.emulation import MODELS

from alec_ros.behaviors import OBSTACLE_SENSED
from alec_ros.goals.perception import new_perception
from alec_ros.goals.system import live_step, new_goal_system
from alec_ros.resolution import resolve
from alec_ros.settings import RunSettings
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.robot_model import load_robot
from khepera_driver.touch import feel_contact

SOURCES = [
    {"x": [0.9, 1], "y": [0.9, 1], "lamp": {"position": [0.95, 0.95]}},
    {"x": [0, 0.1], "y": [0, 0.1], "lamp": {"position": [0.05, 0.05]}},
]
CLEAR, DARK = np.zeros(8), np.full(8, 500.0)
BLOCKED, BRIGHT = (
    np.array([0, 0, 1023.0, 1023, 0, 0, 0, 0]),
    np.array([500, 500, 100.0] + [500] * 5),
)


def test_the_papers_robot_perceives_its_reading_as_a_share_of_the_ceiling():
    closeness = new_perception(load_robot("paper")).closeness
    assert np.array_equal(closeness[3], (np.arange(1024) / 1023).astype(np.float32))


@pytest.mark.parametrize("model", MODELS)
def test_every_sensor_perceives_nothing_at_rest_and_much_at_contact(model):
    robot = load_robot(model)
    for sensor, closeness in zip(robot.sensors, new_perception(robot).closeness, strict=True):
        resting = max(sensor.baseline * (1 + robot.proximity.noise), robot.proximity.idle_noise)
        assert closeness[int(resting)] <= 0.02
        assert closeness[int(robot.wall_reading(sensor, np.array(robot.inset(sensor))))] > 0.95


@pytest.mark.parametrize("model", MODELS)
def test_each_model_follows_the_walls_of_the_maze_past_both_sources(model):
    trials = block(robot=model, steps=6000, period=6000, goals__trigger_interval=10)
    trial, seen = trials.trials[0], set()
    while not trials.finished:
        trials.run_behaviors(np.array([2]))
        seen |= set(np.flatnonzero(trial.goals.task.places["in_reach"]))
    result = dict(zip(MEASURES, measures(trial.score.periods)[0], strict=True))
    assert seen == {0, 1}
    assert result["distance"] > 2.3
    assert result["collisions"] < 0.5


AT_SOURCE, FAR_AWAY = (0.135, 0.05), (0.5, 0.5)
STALL = (0.0025, 0.0)


def sensed(*steps, robot="paper", **values):
    goals = new_goal_system(settings(task="sensed", **values), square(robot, sources=SOURCES))
    for proximity, light, position, travel in steps:
        bumped = feel_contact(goals.touch, proximity, *travel)
        live_step(goals, proximity, light, position, bumped, 0.5)
    return goals


@pytest.mark.parametrize(
    ("proximity", "travel", "steps", "bumped"),
    [
        (BLOCKED, STALL, 2, True),
        (BLOCKED, STALL, 1, False),
        (BLOCKED, (0.0025, 0.0025), 8, False),
        (BLOCKED, (0.0025, 0.0025), 16, True),
        (BLOCKED, (-0.0025, 0.0), 2, False),
        (BLOCKED, (0.0, 0.0), 30, False),
        (CLEAR, STALL, 2, False),
    ],
    ids=["stall", "late command", "approach", "spinning wheels", "backing", "standing", "slow"],
)
def test_contact_comes_from_infrared_and_counters_not_from_the_truth(
    proximity, travel, steps, bumped
):
    goals = sensed(*[(proximity, DARK, FAR_AWAY, travel)] * steps)
    assert goals.task.state[0].bumped == bumped


def test_a_corner_that_holds_spinning_wheels_between_two_sensors_is_felt():
    seen = np.array([38, 48, 57, 220, 160, 69, 88, 150.0])
    spinning = (seen, DARK, FAR_AWAY, (0.003, 0.003))
    felt = [sensed(*[spinning] * n, robot="khepera2").task.state[0].bumped for n in (1, 3)]
    assert felt == [False, True]


@pytest.mark.parametrize(
    ("light", "position", "releases"),
    [(BRIGHT, AT_SOURCE, [5, 4]), (DARK, AT_SOURCE, [5, 5]), (BRIGHT, (0.2, 0.03), [5, 5])],
    ids=["on the source", "in the dark", "on the wall beside it"],
)
def test_a_bump_opens_a_source_where_both_the_pose_and_the_light_say_so(light, position, releases):
    goals = sensed(*[(BLOCKED, light, position, STALL)] * 2)
    assert goals.task.supplies["releases"].tolist() == releases


def test_an_exhausted_lamp_that_still_shines_is_hidden_until_it_recovers():
    def light_after(steps, position):
        bump, rest = (BLOCKED, BRIGHT, AT_SOURCE, STALL), (CLEAR, BRIGHT, position, (0.0, 0.0))
        task = {"energy_task__releases": 1, "energy_task__window": 3, "energy_task__recovery": 10}
        goals = sensed(bump, bump, *[rest] * steps, **task)
        return goals.task.lit.tolist(), bool(goals.perception.senses.light.any())

    assert light_after(5, AT_SOURCE) == ([True, False], False)
    assert light_after(5, (0.8, 0.8)) == ([True, False], True)
    assert light_after(15, AT_SOURCE) == ([True, True], True)


def test_drifted_sensors_in_a_lit_room_come_to_see_neither_walls_nor_lamps():
    resting = 1.2 * np.array([sensor.baseline for sensor in load_robot("khepera2").sensors])
    goals = sensed(*[(resting, 0.8 * DARK, FAR_AWAY, (0.0, 0.0))] * 200, robot="khepera2")
    summary = goals.perception.senses.summary[0]
    assert summary.proximity <= OBSTACLE_SENSED
    assert summary.light == 0
    live_step(goals, resting + 100, 0.4 * DARK, FAR_AWAY, False, 0.0)
    assert min(summary.proximity, summary.light) > 0.4


def test_the_sensed_task_draws_a_robot_for_each_seed_and_is_the_graphs_default():
    assert resolve(RunSettings, {}).task == "sensed"
    assert resolve(RunSettings, {}).variation == settings(task="sensed").variation
    assert settings(task="sensed", variation__slip=0).variation.gain > 0
    for plain in (settings(), settings(task="sensed", randomize=False)):
        assert not any(plain.variation.model_dump().values())
    first, second = block(seeds=(1, 2), task="sensed").trials
    assert first.simulator.quirks["delay"] != second.simulator.quirks["delay"]
