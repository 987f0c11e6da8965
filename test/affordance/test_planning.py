"""Imagination, planning and the learning loop, with a model that has learned."""

import numpy as np
import pytest

from affordance_ros.imagination import State, imagine
from affordance_ros.maps import affordance_map
from affordance_ros.planner import Objective, Planner, straight_to
from affordance_ros.rocket.body import UNIT, RocketBody
from affordance_ros.rocket.experiment import Experiment
from affordance_ros.rocket.flights import fly
from affordance_ros.rocket.settings import ExperimentSettings
from affordance_ros.settings import PlannerSettings
from affordance_ros.uncertainty import MEASURES
from khepera_driver.sim.scene import load_world


@pytest.fixture(scope="module")
def trained():
    experiment = Experiment(ExperimentSettings(explore="never", validation_sequences=20), 1)
    losses = [experiment.epoch().restricted.nll for _ in range(15)]
    assert losses[-1] < -9 < losses[0]
    return experiment


def test_imagination_feeds_the_mean_back_and_reads_the_map_where_it_leads(trained):
    random, body = np.random.default_rng(1), trained.body
    poses = random.uniform((-1.5, 0), (1.5, 2), (25, 2)).repeat(2, axis=0).T.astype(np.float32, "C")
    memory = np.zeros_like(poses)
    actions = random.uniform(-1, 1, (6, 4, 50)).astype(np.float32)
    imagined = imagine(trained.ensemble, body, State(poses, memory), actions)
    for step, action in enumerate(actions):
        body.look(poses, views := np.empty((32, 50), np.float32))
        means = trained.ensemble.predict(np.concatenate([views, memory, action]))[0]
        assert imagined.heads[:, :2, step] == pytest.approx(means, abs=1e-3)
        memory = means.mean(axis=0)
        poses = poses + UNIT * memory
        assert imagined.poses[step] == pytest.approx(poses, abs=1e-4)


def test_fog_is_noisy_but_the_members_agree_on_it(trained):
    rows = np.concatenate(trained.data)
    gaussians = trained.ensemble.predict(rows[:, :38].T)
    foggy = (rows[:, 24:32] == 1).all(axis=1)
    au, jsd = (MEASURES[name](*gaussians) for name in ("au", "jsd"))
    assert au[foggy].mean() > 3 * au[~foggy].mean()
    assert jsd[foggy].mean() < jsd[~foggy].mean() / 3


def test_planning_reaches_goals_in_the_validation_world(trained):
    assert trained.goal_share() >= 0.9


def test_a_goal_and_a_measure_mix_by_their_weights(trained):
    def share_in_fog(objective):
        random = np.random.default_rng(2)
        planner = Planner(trained.ensemble, trained.body, PlannerSettings(), random, 4)
        flights = fly(trained.body, lambda s: planner.plan(s, objective).action, 4, 45, random)
        return flights.in_fog[:, -10:].mean()

    into_the_fog = straight_to(np.tile([[1.3], [1.0]], 4))
    assert share_in_fog(Objective("jsd", into_the_fog, goal_weight=50)) > 0.7
    assert share_in_fog(Objective("jsd", into_the_fog, goal_weight=0.01)) < 0.3


def test_local_sensors_give_like_places_like_colors(trained):
    body = RocketBody(load_world("jets-obstacles"))
    colors = affordance_map(trained.ensemble, body, cells=60).colors
    under_one, under_another, in_the_open = colors[7, 15], colors[24, 45], colors[20, 30]
    assert under_one == pytest.approx(under_another, abs=1e-3)
    assert np.abs(under_one - in_the_open).max() > 0.1
    assert np.isnan(colors[11, 15]).all()


@pytest.mark.parametrize(
    ("explore", "forget", "dropped", "added"),
    [("never", True, 0, 0), ("random", True, 2, 2), ("jsd", True, 2, 2), ("sd", False, 0, 2)],
)
def test_an_epoch_replaces_the_oldest_sequences(explore, forget, dropped, added):
    sizes = {"sequences": 40, "new_sequences": 2, "sequence_steps": 5, "validation_sequences": 10}
    experiment = Experiment(ExperimentSettings(explore=explore, forget=forget, **sizes), 1)
    experiment.epoch()
    before = experiment.data.copy()
    experiment.epoch()
    assert len(experiment.data) == 40 - dropped + added
    assert np.array_equal(experiment.data[: 40 - dropped], before[dropped:])
