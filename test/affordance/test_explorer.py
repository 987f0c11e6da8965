"""The explorer on a simulated Khepera, scored by the simulator's truth."""

import math
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from support.builders import settings as train_settings
from support.exploring import Rig, errors_near_walls, longest_push

from affordance_ros.khepera.routes import Routes
from affordance_ros.khepera.settings import ExplorerSettings
from affordance_ros.khepera.storage import packed_explorer, ready_explorer
from alec_ros.goals.curiosity import BOREDOM, next_level
from khepera_driver.frames import Motion, frame_from, frame_names
from khepera_driver.odometry import Pose
from khepera_driver.settings import PAPER_PERIOD
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError


@pytest.fixture(scope="module")
def explored():
    rig = Rig("maze", seed=3)
    return rig, rig.drive(2000)


def test_it_learns_what_walls_do_and_grows_sure(explored):
    rig, moments = explored
    elsewhere = Rig("maze:3", seed=3, learn=False, seeks="nothing")
    learned, ideal = errors_near_walls(
        rig.explorer.learner.ensemble, elsewhere, elsewhere.drive(1500)
    )
    assert learned.mean() < 0.6 * ideal.mean()
    assert moments[-1].uncertainty < moments[0].uncertainty / 4


def test_it_touches_walls_slowly_and_briefly(explored):
    rig, moments = explored
    speeds = [abs(moment.speed) for moment in moments if moment.bumped]
    assert len(speeds) > 50
    assert max(speeds) <= 0.03 + rig.scene.robot.wheels.speed_unit
    assert longest_push(moments) * PAPER_PERIOD <= 0.5


def test_it_drives_around_walls_to_a_goal_and_stands_there(explored):
    rig, goal = explored[0], Pose(0.12, 1.12, -1.0)
    rig.explorer.pilot.go_to(goal)
    while rig.explorer.pilot.goal is not None:
        last = rig.drive(1)[0]
        assert rig.explorer.learner.count < 5000
    assert math.dist(last.pose[:2], goal[:2]) < 0.05
    assert last.pose.heading == pytest.approx(goal.heading, abs=0.25)
    assert last.speed == 0


@pytest.mark.parametrize("goal", [Pose(0.22, 0.6), Pose(-1, 0.5), Pose(math.nan)])
def test_a_goal_where_the_robot_cannot_stand_is_refused(explored, goal):
    with pytest.raises(UserError, match="cannot stand at the goal"):
        explored[0].explorer.pilot.go_to(goal)


def test_a_route_leads_around_a_wall():
    distance = Routes(load_scene("paper", "maze")).to(0.1, 0.45)
    beside, behind = distance(np.array([0.1, 0.25]), np.array([0.3, 0.45]))
    assert beside == pytest.approx(0.15)
    assert 0.5 < behind < 0.65


def test_a_stored_explorer_comes_back_with_its_experience(explored):
    rig = explored[0]
    Path("mine.safetensors").write_bytes(packed_explorer(rig.explorer, rig.scene.robot))
    settings = ExplorerSettings(explorer={"model": "mine.safetensors"})
    again, first = ready_explorer(settings, rig.scene), rig.explorer
    assert np.array_equal(again.learner.transitions, first.learner.transitions)
    assert np.array_equal(again.learner.ensemble.weights, first.learner.ensemble.weights)
    assert np.allclose(again.history, first.history)
    with pytest.raises(UserError, match="a model of khepera2, not of paper"):
        ready_explorer(settings, load_scene("paper", "maze"))


def test_curiosity_sinks_only_while_there_is_something_to_learn():
    assert next_level(0.5, uncertainty=0.2, information=0) < 0.5
    assert next_level(0.5, uncertainty=0.2, information=0.2) > 0.5
    assert next_level(0.5, uncertainty=BOREDOM, information=0) == 0.5


@pytest.mark.parametrize("given", [{"curiosity": True}, {"controller": "explorer"}])
def test_the_trial_engine_refuses_what_needs_the_explorer(given):
    with pytest.raises(UserError, match="use alec run"):
        train_settings(**given)


def test_wedged_between_walls_it_pushes_neither_way_for_long():
    rig, speeds = Rig("arena", seed=1), [0.02, 0.02]
    blank = frame_from(np.zeros(len(frame_names(8))))._replace(period=PAPER_PERIOD)
    for step in range(100):
        frame = blank._replace(step=step, forward=speeds[-2])
        speeds.append(rig.explorer.step(frame, rig.pose, Motion(0, 0, 0, 1, 0))[0])
    assert max(len(list(run)) for way, run in groupby(np.sign(speeds)) if way) * PAPER_PERIOD <= 0.5
    assert np.abs(speeds[6:]).max() == pytest.approx(0.03)
