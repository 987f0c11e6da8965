"""The particle filter beside a simulated robot that it does not know exactly."""

import itertools
import math

import numpy as np
import pytest
from support.roaming import Roamer

from khepera_driver.localization.bumps import Bumps
from khepera_driver.localization.localizer import EXTERNAL_STEPS, Localizer
from khepera_driver.odometry import Pose
from khepera_driver.sim.motion import place
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError

MAZE = load_scene("khepera2", "maze")
RESTING = np.array([sensor.baseline for sensor in MAZE.robot.sensors], float)
OPEN_FLOOR = Pose(1.1, 0.4, 0.0)


@pytest.mark.parametrize("slip", [0, 1], ids=["stalling", "spinning"])
def test_it_tracks_the_robot_and_its_contacts_where_odometry_fails(slip):
    moments = Roamer(MAZE, seed=10, slip=slip).roam(3000)
    error = np.median([moment.error for moment in moments])
    assert error < 0.008
    assert np.median([math.dist(m.truth[:2], m.odometry[:2]) for m in moments]) > 4 * error
    bumped = np.array([moment.bumped for moment in moments])
    felt = np.array([moment.estimate.motion.contact >= 0.5 for moment in moments])
    assert (bumped & felt).sum() > 0.85 * max(bumped.sum(), felt.sum())
    blocked = [
        math.dist(before.truth.inverse().then(after.truth)[:2], after.estimate.motion[:2])
        for before, after in itertools.pairwise(moments)
        if after.bumped
    ]
    assert np.mean(blocked) < 0.001


def test_the_same_seed_gives_the_same_estimates():
    assert Roamer(MAZE, seed=3).roam(300) == Roamer(MAZE, seed=3).roam(300)


def test_it_finds_a_robot_that_was_carried_off_and_says_meanwhile_that_it_is_unsure():
    roamer = Roamer(MAZE, seed=2)
    roamer.roam(100)
    place(roamer.simulator.body, MAZE.start_pose(None, seed=79))
    moments = roamer.roam(800)
    assert moments[0].error > 0.2
    assert max(moment.estimate.motion.spread for moment in moments) > 0.2
    assert moments[-1].error < 0.02
    assert not roamer.localizer.lost


def test_a_hand_before_the_sensors_does_not_move_the_pose():
    localizer = Localizer(MAZE, OPEN_FLOOR, seed=1)
    for step in range(120):
        hand = np.array([0, 0, 300, 300, 0, 0, 0, 0]) * (step < 16)
        pose = localizer.update(RESTING + hand, 0.0, 0.05, 0.0).pose
    assert math.dist(pose[:2], OPEN_FLOOR[:2]) < 0.02


def test_a_lasting_push_is_a_contact_even_where_the_map_has_no_wall():
    localizer = Localizer(MAZE, OPEN_FLOOR, seed=1)
    blocked = RESTING + np.array([0, 0, 900, 900, 0, 0, 0, 0])
    felt = [localizer.update(blocked, 0.0, 0.0, 0.002).motion.contact for _ in range(5)]
    assert (felt[0], felt[-1]) == (0, 1)


@pytest.mark.parametrize(("counted", "bump"), [(0.0, 0), (0.003, 1)], ids=["stalling", "spinning"])
def test_a_full_step_past_a_wall_is_a_bump_only_for_wheels_that_spin(counted, bump):
    bumps = Bumps()
    for _ in range(3):
        bumps.judge(0.003, counted, False, blocked=0.9)
    assert bumps.judge(0.003, 0.003, False, blocked=0.2) == bump


def test_an_external_pose_rules_while_it_is_fresh_and_is_brought_up_to_date():
    localizer = Localizer(MAZE, MAZE.start_pose(None, seed=1), seed=1)
    for _ in range(3):
        localizer.update(RESTING, 0.0, 0.1, 0.0)
    localizer.give_way(OPEN_FLOOR, steps_ago=2)
    for _ in range(EXTERNAL_STEPS):
        pose = localizer.update(RESTING + 200, 0.0, 0.01, 0.0).pose
    assert pose == pytest.approx((1.1, 0.4, 0.2 + 0.01 * EXTERNAL_STEPS))
    assert localizer.update(RESTING, 0.0, 0.01, 0.0).pose == pytest.approx(pose, abs=0.02)


@pytest.mark.parametrize("pose", [Pose(5, 5, 0), Pose(math.nan, 0.4, 0), Pose(1.1, 0.4, math.inf)])
def test_an_impossible_pose_is_refused_and_changes_nothing(pose):
    localizer = Localizer(MAZE, OPEN_FLOOR, seed=1)
    with pytest.raises(UserError, match="off the map"):
        localizer.give_way(pose)
    assert localizer.update(RESTING, 0.0, 0.0, 0.0).pose == OPEN_FLOOR
