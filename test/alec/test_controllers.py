"""The paper's other controllers, its ablations, and the hand-written yardstick."""

import numpy as np
import pytest
from support.builders import finished, settings

from alec_ros.agent_settings import GoalSettings
from alec_ros.controllers import CONTROLLERS
from alec_ros.goals.emotion import Sensations, feel, new_emotions
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.support.compiled import settings_record

AT_EASE = Sensations(1.0, False, True, 0.0, False, 0.0, 0.0, 0.0)


def feeling(*bodies):
    """The feelings after some steps, and each step's reinforcement and trigger."""
    emotions, feelings = new_emotions(), np.zeros(8)
    limits = settings_record(GoalSettings(significant_deviations=2))
    return feelings, [feel(emotions, body, feelings, limits[0]) for body in bodies]


@pytest.mark.parametrize(
    ("change", "reinforcement"),
    [({}, 0), ({"feeding": True}, 0.8), ({"energy": 0.0}, -0.6), ({"in_pain": True}, -0.7)],
    ids=["none", "happiness", "sadness", "fear"],
)
def test_the_dominant_emotion_is_the_reinforcement_and_its_onset_a_trigger(change, reinforcement):
    _, [(value, trigger)] = feeling(AT_EASE._replace(**change))
    assert (value, trigger) == (pytest.approx(reinforcement), bool(change))


def test_hormones_let_a_feeling_outlast_its_cause():
    feelings, _ = feeling(AT_EASE._replace(in_pain=True), AT_EASE)
    assert feelings[1] == pytest.approx(0.9 * 0.02 * 0.7 * 0.7)
    _, steps = feeling(*[AT_EASE._replace(in_pain=True)] * 200, *[AT_EASE] * 50)
    assert steps[-1][0] < -0.2


def test_even_a_calm_robot_is_triggered_in_the_end():
    _, steps = feeling(*[AT_EASE] * 10_001)
    assert [index for index, (_, trigger) in enumerate(steps, start=1) if trigger] == [10_000]


def result(controller, steps=200_000, **values):
    trials = finished(
        range(601, 605), controller=controller, steps=steps, period=steps // 2, **values
    )
    last = np.mean([measures(trial.score.periods)[-1] for trial in trials.trials], axis=0)
    return dict(zip(MEASURES, last, strict=True)), trials


def test_no_two_controllers_are_the_same_configuration():
    resolved = [
        settings(controller=name).model_dump(exclude={"controller"}) for name in CONTROLLERS
    ]
    assert all(resolved.count(each) == 1 for each in resolved)


@pytest.mark.parametrize(
    ("controller", "values", "rules"),
    [
        ("no-learning", False, False),
        ("rules-only", False, True),
        ("eb", True, False),
        ("lec", True, True),
    ],
)
def test_each_controller_learns_only_with_its_own_parts(controller, values, rules):
    agents = result(controller, steps=40_000)[1].agents
    assert agents.latest.values.any() == values
    assert (agents.rules.slots["behavior"] >= 0).any() == rules
    assert agents.latest.inputs.shape[1] == (8 if controller == "eb" else 6)


def test_handcrafted_keeps_its_energy_just_as_if_it_chose_at_every_step():
    assert result("handcrafted")[0]["energy"] > 0.7
    on_changes = result("handcrafted", steps=20_000)[0]
    assert on_changes == result("handcrafted", steps=20_000, goals__trigger_interval=1)[0]


def test_without_its_predictions_the_agent_starves_or_stands_still():
    assert result("eb2-no-energy-triggers")[0]["energy"] < 0.05
    assert result("eb2-no-activity-triggers")[0]["distance"] < 0.7
