import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.builders import block

from alec_ros.environments import BehaviorEnv, BehaviorVectorEnv, WheelEnv

IDS = ("alec_ros.environments:AlecBehaviors-v0", "alec_ros.environments:AlecWheels-v0")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize("values", [{}, {"robot": "khepera3", "controller": "eb"}])
def test_gymnasiums_checker_passes(name, values):
    environment = gymnasium.make(name, **values)
    check_env(environment.unwrapped)
    assert environment.reset()[0] in environment.observation_space


def test_given_alecs_choices_it_replays_alecs_trial():
    trials, environment = block(seeds=[3], steps=20_000), BehaviorEnv(steps=20_000)
    latest, (seen, _), over = trials.agents.latest, environment.reset(seed=3), False
    trials.advance()
    while not over:
        assert np.array_equal(seen, latest.inputs[0].astype(np.float32))
        seen, reward, _, over, info = environment.step(latest.behavior[0])
        trials.advance()
        assert (reward, info["step"]) == (trials.triggers.reward[0], trials.steps[0])
    assert info["step"] == 20_000


@pytest.mark.parametrize("name", IDS)
def test_a_vector_is_its_single_environments_and_resets_itself(name):
    vector, single = gymnasium.make_vec(name, 3, steps=300), gymnasium.make(name, steps=300)
    vector.action_space.seed(1)
    assert np.array_equal(vector.reset(seed=7)[0][2], single.reset(seed=9)[0])
    over = False
    while not over:
        actions = vector.action_space.sample()
        seen, rewards, _, overs, _ = vector.step(actions)
        alone, reward, _, over, _ = single.step(actions[2])
        assert (seen[2].tolist(), rewards[2], overs[2]) == (alone.tolist(), reward, over)
    seen, rewards, _, overs, _ = vector.step(actions)
    assert (rewards[2], overs[2]) == (0, False)
    assert np.sum(seen[2] == 1) >= 3


def test_full_speed_at_a_wall_is_seen_and_then_hurts():
    environment = WheelEnv(world="arena", start=(0.8, 0.5, 0))
    environment.reset(seed=1)
    steps = [environment.step([1, 1]) for _ in range(50)]
    first_bump = next(index for index, (seen, *_) in enumerate(steps) if seen[17] < 1)
    assert first_bump in (33, 34)
    assert steps[first_bump][0][2] == 1
    assert steps[first_bump][1] < 0 < steps[0][1]


def test_a_wrong_action_is_refused():
    vector = BehaviorVectorEnv(2)
    vector.reset(seed=1)
    for actions in ([0, 3], [-1, 0], [0]):
        with pytest.raises(ValueError, match="action"):
            vector.step(actions)
