"""The agents in config/agents, by name."""

import pytest
from support.builders import settings

from alec_ros.api import train
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped


@pytest.mark.parametrize("name", shipped("agent", ".safetensors"))
def test_a_shipped_agent_feeds_itself_on_robots_that_it_has_not_met(name):
    robot, world = name.split("-")
    trials = {"robot": robot, "world": world, "task": "sensed", "trials": 3, "seed": 101}
    # A battery that is never charged is empty within 24,000 steps.
    result = train(checkpoint=name, learn=False, steps=60_000, period=30_000, **trials)
    assert result.curves["energy"][:, -1].mean() > 0.65


def test_a_misspelled_agent_gets_a_suggestion():
    with pytest.raises(UserError, match="did you mean 'paper-maze'"):
        settings(checkpoint="papermaze")
