import numpy as np
import pytest
import torch
from support.builders import block, finished, settings

from alec_ros.learner_settings import LearningSettings
from alec_ros.learning.networks import QNetworks
from alec_ros.learning.selector import Selector, boltzmann
from alec_ros.trials.measures import MEASURES, measures, new_score, score_step


@pytest.mark.parametrize("reward", [0.3, -5.0])
def test_the_written_out_gradient_is_autograds(reward):
    learning = LearningSettings(rate=0.1, discount=0.9)
    networks = QNetworks(learning, inputs=6, behaviors=3, seeds=[1])
    weights = [torch.tensor(array[0], requires_grad=True) for array in networks.weights.values()]
    before, after = np.random.default_rng(0).random((2, 1, 6))

    def values(inputs):
        hidden, hidden_bias, output, output_bias = weights
        units = torch.einsum("i,ibh->bh", torch.tensor(inputs[0]).float(), hidden) + hidden_bias
        return (units.tanh() * output).sum(1) + output_bias

    expected = (reward + 0.9 * values(after).max() - values(before)[1]).item()
    values(before)[1].backward()
    error = networks.learn(before, np.array([[0.0, 1, 0]]), np.array([reward]), after)
    assert error[0] == pytest.approx(expected, abs=1e-6)
    for learned, old in zip(networks.weights.values(), weights, strict=True):
        stepped = old.detach() + 0.1 * np.clip(expected, -1, 1) * old.grad
        np.testing.assert_allclose(learned[0], stepped.numpy(), atol=1e-6)


def test_boltzmann_odds_and_no_overflow():
    scores, draws = np.array([0.0, 0.25, 0.5]), np.linspace(0, 1, 10_000, endpoint=False)
    shares = np.bincount([boltzmann(scores, 0.25, draw) for draw in draws]) / len(draws)
    assert shares == pytest.approx(np.exp([0, 1, 2]) / np.exp([0, 1, 2]).sum(), abs=1e-3)
    assert boltzmann(np.array([0.0, 900.0, 1.0]), 1e-3, 0.999) == 1


def decide_twice(reward, improved, **values):
    selector = Selector(settings(learning__initial_weight=0, **values), [1])
    for step in range(2):
        outcome = np.array([reward]), np.array([improved])
        selector.decide(np.array([True]), np.array([step]), np.full((1, 6), 0.5), *outcome)
    return selector.latest


@pytest.mark.parametrize(
    ("controller", "reward", "improved", "bonus"),
    [
        ("alec1", 0.21, False, 1),
        ("alec1", 0.19, True, 0),
        ("alec2", 0.9, False, 0),
        ("alec2", -0.9, True, 1),
        ("eb2", 0.9, True, 0),
    ],
)
def test_each_controller_has_its_own_success(controller, reward, improved, bonus):
    latest = decide_twice(reward, improved, controller=controller, learning__rate=0.1)
    assert latest.bonuses.sum() == bonus
    assert latest.values.sum() == pytest.approx(0.1 * reward)


def test_without_learning_nothing_changes():
    latest = decide_twice(1.0, True, learn=False)
    assert not latest.values.any()
    assert not latest.bonuses.any()


@pytest.mark.parametrize(
    ("controller", "hidden_units"), [("alec2", 10), ("alec2", 33), ("alec4", 33)]
)
def test_a_trial_has_the_same_bits_in_a_block_of_any_size(controller, hidden_units):
    values = {"controller": controller, "steps": 30_000, "learning__hidden_units": hidden_units}
    alone, together = finished([7], **values), finished(range(1, 38), **values)
    for name, array in alone.agents.knowledge(0).items():
        assert np.array_equal(array, together.agents.knowledge(6)[name]), name
    assert alone.trials[0].simulator.body == together.trials[6].simulator.body


def final_energy(controller):
    trials = finished(range(501, 513), controller=controller, steps=1_200_000, period=600_000)
    last = [measures(trial.score.periods)[-1] for trial in trials.trials]
    return np.mean(last, axis=0)[MEASURES.index("energy")]


def test_alec2_learns_to_keep_its_energy_and_random_does_not():
    assert final_energy("alec2") > 0.5
    assert final_energy("random") < 0.15


def test_a_robot_without_triggers_still_hands_control_back():
    trials = block(goals__trigger_interval=10**9)
    trials.advance()
    assert not trials.advance()[0]
    assert 0 < trials.steps[0] <= 10_000


def test_the_four_measures():
    score = new_score(steps=250, period=200, scale=1.0)
    for step in range(250):
        score_step(score, (0.003 * step, 0.004 * step), step < 2, 0.5, step / 1000)
    expected = [[0.5, 0.0995, 1.0, 4.95], [0.5, 0.2245, 0.0, np.nan]]
    np.testing.assert_allclose(measures(score.periods), expected)
