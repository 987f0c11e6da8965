"""Perception, behaviors and the sensed task on every robot model."""

import numpy as np
import pytest
from support.builders import block, settings, square
from support.emulation import MODELS

from alec_ros.goals.perception import new_perception
from alec_ros.goals.system import AVAILABILITY, live_step, new_goal_system
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.robot_model import load_robot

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


def sensed(*steps):
    goals = new_goal_system(settings(task="sensed"), square(sources=SOURCES))
    for proximity, light, position, travel in steps:
        live_step(goals, proximity, light, position, True, 0.5, travel)
    return goals


@pytest.mark.parametrize(
    ("proximity", "travel", "steps", "bumped"),
    [
        (BLOCKED, (0.0025, 0.0), 1, True),
        (BLOCKED, (0.0025, 0.0025), 8, False),
        (BLOCKED, (0.0025, 0.0025), 16, True),
        (BLOCKED, (-0.0025, 0.0), 1, False),
        (BLOCKED, (0.0, 0.0), 30, False),
        (CLEAR, (0.0025, 0.0), 1, False),
    ],
    ids=["stall", "approach", "spinning wheels", "backing", "standing", "slow start"],
)
def test_contact_comes_from_infrared_and_counters_not_from_the_truth(
    proximity, travel, steps, bumped
):
    goals = sensed(*[(proximity, DARK, (0.5, 0.5), travel)] * steps)
    assert goals.task.state[0].bumped == bumped
    assert goals.signals[AVAILABILITY] == 0


def test_a_bump_in_bright_light_opens_the_nearest_source_even_if_the_pose_has_drifted():
    goals = sensed((BLOCKED, BRIGHT, (0.3, 0.4), (0.0025, 0.0)))
    assert goals.task.supplies["releases"].tolist() == [5, 4]
    assert goals.signals[AVAILABILITY] == 1
