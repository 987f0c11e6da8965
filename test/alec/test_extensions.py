"""Parts of the user's own, and the Python API."""

import json
from pathlib import Path

import numpy as np
import pytest
from support.builders import REPOSITORY, table

from alec_ros.api import UserError, train

EXAMPLES = REPOSITORY / "examples"
BUILT_IN = ["avoid_obstacles", "seek_light", "follow_wall"]
ALL_THREE = {
    "behaviors": [*BUILT_IN, f"{EXAMPLES}/behavior.py:bask"],
    "variables": f"{EXAMPLES}/variable.py:coolness",
}


def own(code):
    Path("own.py").write_text(code)
    return "own.py:own"


def test_a_behavior_and_a_variable_take_part_in_learning_and_in_rules():
    rules = train(**ALL_THREE, steps=300_000).rules()
    assert any(rule.startswith("bask when") for rule in rules)
    assert any("coolness" in rule for rule in rules)


def test_the_example_selector_learns_and_its_memory_is_its_checkpoint():
    chooser = f"{EXAMPLES}/selector.py:table"
    learned = train(selector=chooser, trials=6, steps=900_000)
    assert (
        learned.final["energy"].mean()
        > train(controller="no-learning", trials=6, steps=900_000).final["energy"].mean() + 0.1
    )
    learned.save("agent.safetensors", trial=int(learned.final["energy"].argmax()))
    frozen = {"selector": chooser, "steps": 200_000, "learn": False, "trials": 3}
    trained = train(**frozen, checkpoint="agent.safetensors").final["energy"].mean()
    assert trained > train(**frozen).final["energy"].mean()
    with pytest.raises(UserError, match="its selector is table"):
        train(checkpoint="agent.safetensors")


@pytest.mark.parametrize("parts", [ALL_THREE, {"selector": f"{EXAMPLES}/selector.py:table"}])
def test_plain_python_gives_the_same_trial(parts):
    compiled, plain = (train(**parts, steps=6000, plain_python=mode) for mode in (False, True))
    assert compiled.final == plain.final


def test_plain_python_runs_what_cannot_be_compiled(capsys):
    part = own("import json\ndef own(senses, memory):\n    print(json.dumps([1]))\n    return 1, 1")
    with pytest.raises(UserError, match=r"own\.py:own does not compile .* plain_python"):
        train(behaviors=part, steps=3)
    train(behaviors=part, steps=3, plain_python=True)
    assert capsys.readouterr().out == "[1]\n" * 3


def test_a_behavior_that_gives_nonsense_is_clipped_or_stands_still():
    def distance(motors):
        part = own(f"import numpy as np\ndef own(senses, memory):\n    return {motors}")
        return train(behaviors=part, world="arena", start=(0.1, 0.5, 0), steps=100).final[
            "distance"
        ]

    assert distance("np.float32(900), 900") == distance("10, 10")
    assert distance("np.nan, 10") == 0


def test_an_error_in_a_users_function_is_raised():
    with pytest.raises(IndexError):
        train(behaviors=own("def own(senses, memory):\n    return memory[99], 0"), steps=10)


VARIABLE = (
    "from alec_ros.api import *\n@homeostatic(weight=1, optimal={}, acceptable=0.5, deficient=0)\n"
)


@pytest.mark.parametrize(
    ("key", "code", "message"),
    [
        ("behaviors", "def onw(senses, memory): pass", "no function 'own'; did you mean 'onw'"),
        ("behaviors", "def own(senses): pass", r"let it take \(senses, memory\)"),
        ("behaviors", "x = 1\ny = z", "own.py, line 2: NameError"),
        ("selector", "def own(i, r, m, c): return 3", "chose behavior 3; choose from 0 to 2"),
        ("variables", "def own(level, senses, use): return 1", "@homeostatic"),
        ("variables", VARIABLE.format(0.1) + "def own(a, b, c): return 1", "line 2.*<= optimal"),
    ],
)
def test_a_part_that_does_not_fit_gets_one_line(key, code, message):
    with pytest.raises(UserError, match=message):
        train(**{key: own(code)}, steps=10)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"behaviors": "folow_wall"}, "did you mean 'follow_wall'"),
        ({"behaviors": "gone.py:own"}, "gone.py: no such file"),
        ({"variables": "x.py:energy"}, "two parts give the name 'energy'"),
        ({"goals": {"trigger_levels": "ligth=0.5"}}, "did you mean 'light'"),
    ],
)
def test_a_wrong_name_is_refused(values, message):
    with pytest.raises(UserError, match=message):
        train(**values, steps=10)


def test_the_api_gives_curves_by_trial_and_period():
    both = train(trials=2, seed=4, steps=2500, period=1000, learning={"temperature": 1})
    second = train(seed=5, steps=2500, period=1000, learning={"temperature": 1})
    assert both.steps.tolist() == [1000, 2000, 2500]
    assert np.array_equal(both.curves["energy"][1], second.curves["energy"][0])


def test_own_parts_run_in_a_study_as_they_do_here(alec):
    conditions = {"parts": ALL_THREE, "table": {"selector": f"{EXAMPLES}/selector.py:table"}}
    Path("own.yaml").write_text(
        json.dumps({"trials": 2, "steps": 20_000, "conditions": conditions})
    )
    alec("study own.yaml --workers 1 --out study").ends_with(0)
    for name, parts in conditions.items():
        rows = [row for row in table("study/metrics.csv") if row["condition"] == name]
        expected = train(**parts, trials=2, steps=20_000, seed=1001).final["energy"]
        assert [float(row["energy"]) for row in rows] == pytest.approx(expected, rel=1e-5)
