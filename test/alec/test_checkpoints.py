import os
from pathlib import Path

import numpy as np
import pytest
from support.builders import REPOSITORY, block, finished, settings

from alec_ros.learning.agents import Agents
from alec_ros.learning.checkpoint import CHECKPOINT, Checkpoint
from alec_ros.learning.rules import list_rules, rules_of
from khepera_driver.support.errors import UserError

PATH = Path("agent.safetensors")


@pytest.fixture
def agents():
    trained = finished(steps=100_000, controller="alec1", learning__temperature=0.5).agents
    trained.save(0, PATH, step=100_000)
    return trained


def rewrite(arrays=None, **header):
    stored = CHECKPOINT.read(PATH)
    CHECKPOINT.write(PATH, stored.header | header, stored.arrays | (arrays or {}))


def test_a_checkpoint_holds_all_that_the_agent_is(agents):
    loaded = block(seeds=[8, 9], checkpoint=str(PATH)).agents
    assert Checkpoint(PATH).rules()
    for name, array in agents.knowledge(0).items():
        assert np.array_equal(array, loaded.knowledge(1)[name]), name
    resolved = settings(checkpoint=str(PATH))
    assert (resolved.controller, resolved.rules.success) == ("alec1", "value")
    assert resolved.learning.temperature == 0.5


def test_a_checkpoint_from_elsewhere_loads_and_says_so(agents):
    here = settings(checkpoint=str(PATH), world="arena", learning__temperature=0.1)
    said = Checkpoint(PATH).describe_for(here)
    assert "100,000 steps lived" in said
    assert "world was maze and is now arena" in said
    assert "learning.temperature was 0.5 and is now 0.1" in said
    assert "robot" not in said


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"behaviors": ["seek_light", "avoid_obstacles", "follow_wall"]}, "behaviors are seek_li"),
        ({"inputs": list("abcdef")}, "inputs are a, b, c, d, e, f, but this agent's are energy"),
        ({"settings": {}}, "settings: damaged"),
        ({"settings": {"controller": "alec1", "selector": "own.py:run"}}, "settings: damaged"),
        ({"arrays": {"rules.bounds": np.zeros((100, 6, 2))}}, "'rules.bounds' is float64"),
        ({"format_version": 2}, "version 2 is too new"),
        ({"kind": "trial state"}, "this is a trial state"),
        ({"arrays": {"networks.output_bias": np.full(3, np.nan)}}, "damaged"),
        ({"arrays": {"rules.slots.behavior": np.full(100, 7)}}, "damaged"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_by_name(agents, change, message):
    rewrite(**change)
    with pytest.raises(UserError, match=message):
        block(checkpoint=str(PATH))


def test_another_network_size_is_refused(agents):
    with pytest.raises(UserError, match=r"networks\.hidden"):
        block(checkpoint=str(PATH), learning__hidden_units=5)


def test_a_missing_or_cut_checkpoint_never_gives_a_fresh_agent(agents):
    with pytest.raises(UserError, match="no such checkpoint"):
        block(checkpoint="elsewhere.safetensors")
    whole = PATH.read_bytes()
    for length in (0, 7, 100, len(whole) - 1):
        PATH.write_bytes(whole[:length])
        with pytest.raises(UserError, match="damaged"):
            block(checkpoint=str(PATH))


def test_a_failed_write_leaves_the_old_checkpoint_whole(agents, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UserError, match="No space left"):
        agents.save(0, PATH, step=200_000)
    assert Checkpoint(PATH).header.steps == 100_000
    assert list(Path().iterdir()) == [PATH]


@pytest.mark.parametrize(
    "arrays",
    [
        {"memory.triggers.behavior": np.full(4096, 3)},
        {"memory.counters.swept": np.array([-70])},
        {"memory.inputs": np.full((4096, 6), -1.0)},
    ],
)
def test_a_damaged_memory_is_refused(arrays):
    block(controller="alec4").agents.save(0, PATH, step=0)
    rewrite(arrays)
    with pytest.raises(UserError, match="damaged"):
        block(checkpoint=str(PATH))


MORE_PARTS = {
    "behaviors": f"avoid_obstacles,{REPOSITORY}/examples/behavior.py:bask,seek_light,follow_wall",
    "variables": f"{REPOSITORY}/examples/variable.py:coolness",
}
OLD_BEHAVIORS, OLD_INPUTS = [0, 2, 3], [0, 1, 2, 4, 5, 6]


def values_at(agents, inputs):
    agents.decide(np.array([True]), np.array([0]), inputs[None], np.zeros(1), np.array([False]))
    return agents.latest.values[0]


@pytest.mark.parametrize("controller", ["alec2", "alec4"])
def test_an_agent_takes_on_further_parts_and_keeps_what_it_knew(controller):
    finished(controller=controller, steps=30_000).agents.save(0, PATH, step=30_000)
    wider = settings(checkpoint=str(PATH), learn=False, **MORE_PARTS)
    old, new = Agents(settings(checkpoint=str(PATH), learn=False), [1]), Agents(wider, [1])
    inputs = np.linspace(0.1, 0.9, 7)
    known, values = values_at(old, inputs[OLD_INPUTS]), values_at(new, inputs)
    assert values[OLD_BEHAVIORS] == pytest.approx(known, abs=1e-4)
    assert values[1] in values[OLD_BEHAVIORS]
    rules = [
        rule._replace(
            behavior=OLD_BEHAVIORS[rule.behavior],
            intervals=[*rule.intervals[:3], (0, 1), *rule.intervals[3:]],
        )
        for rule in Checkpoint(PATH).rules()
    ]
    assert list_rules(rules_of(new.rules, 0)) == rules != []
    assert "new inputs: coolness; new behaviors: bask" in Checkpoint(PATH).describe_for(wider)


def test_a_widened_agent_keeps_its_memory_and_tries_its_new_behavior():
    trained = finished(controller="alec4", steps=30_000).agents
    trained.save(0, PATH, step=30_000)
    agents = Agents(settings(checkpoint=str(PATH), **MORE_PARTS), [1])
    old, new = trained.knowledge(0), agents.knowledge(0)
    assert np.array_equal(new["memory.inputs"], np.insert(old["memory.inputs"], 3, 1, axis=1))
    chosen = old["memory.triggers"]["behavior"]
    assert np.array_equal(new["memory.triggers"]["behavior"], chosen + (chosen > 0))
    for inputs in new["memory.inputs"][:50].astype(float):
        values_at(agents, inputs)
    assert (new["memory.triggers"]["behavior"] == 1).any()


def test_an_agent_cannot_lose_a_part(agents):
    with pytest.raises(UserError, match="but this agent's are seek_light, follow_wall;"):
        Agents(settings(checkpoint=str(PATH), behaviors="seek_light,follow_wall"), [1])
