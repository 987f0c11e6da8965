"""Reading a study file."""

import shutil
from pathlib import Path

import pytest

from alec_ros.studies.planning import plan_study
from alec_ros.studies.user_files import packed_into, under, with_paths_moved
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped


def plan(text, path="s.yaml", **overrides):
    Path(path).write_text(text)
    return plan_study(path, overrides)


def test_each_condition_runs_at_each_point_with_its_own_settings_over_the_shared():
    record, *_ = plan(
        """
        steps: 5000
        settings: {learning: {rate: 0.2}, rules.bonus: 2}
        conditions: {eb2: {}, mine: {controller: alec1, learning.rate: 0.3}}
        sweep: {learning: {temperature: [0.1, 0.4]}, world: [maze, "maze:3"]}
        """,
        trials=7,
    )
    assert record.seeds == range(1001, 1008)
    assert len({condition.name for condition in record.conditions}) == 8
    first, last = record.conditions[0], record.conditions[-1]
    assert last.name == "mine (learning.temperature=0.4, world=maze:3)"
    keys = ("rules.success", "learning.rate", "rules.bonus", "learning.temperature", "steps")
    assert [first.settings[key] for key in keys] == ["none", 0.2, 2, 0.1, 5000]
    assert [last.settings[key] for key in keys] == ["value", 0.3, 2, 0.4, 5000]


def test_a_file_is_found_beside_the_study_and_known_by_its_content():
    Path("lab").mkdir()
    world = Path(shutil.copy(shipped("world")["arena"], "lab/room.yaml"))
    text = "conditions: {a: {world: room.yaml}}"
    record, files, *_ = plan(text, "lab/s.yaml")
    assert files == {record.conditions[0].settings["world"]: world.read_bytes()}
    Path("lab").rename("moved")
    assert plan(text, "moved/s.yaml").record.decisive({}) == record.decisive({})
    Path("moved/room.yaml").write_text("arena: {x: [0, 1], y: [0, 2]}")
    assert plan(text, "moved/s.yaml").record.decisive({}) != record.decisive({})


def test_the_python_files_of_extensions_travel_and_built_in_names_stay():
    Path("lab").mkdir()
    Path("lab/own.py").write_text("# Mine")
    given = {
        "behaviors": ["seek_light", "own.py:spin"],
        "selector": "own.py:pick",
        "robot": "paper",
    }
    files = {}
    packed = with_paths_moved(with_paths_moved(given, under(Path("lab"))), packed_into(files))
    ((path, content),) = files.items()
    assert content == b"# Mine"
    assert with_paths_moved(packed, under(Path("/far"))) == {
        "behaviors": f"seek_light,/far/{path}:spin",
        "selector": f"/far/{path}:pick",
        "robot": "paper",
    }
    with pytest.raises(UserError, match=r"variables: gone\.py is no file"):
        with_paths_moved({"variables": "energy, gone.py:heat"}, packed_into({}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trails: 3", "unknown key 'trails'; did you mean 'trials'"),
        ("trials: 0", "trials is 0"),
        ("settings: {steps: 5}", "settings.steps: all conditions share it"),
        ("settings: {backend: serial}", "settings.backend has no meaning"),
        ("settings: {learning.rat: 1}", "condition 'a': unknown key 'learning.rat'"),
        ("settings: {world: gone.yaml}", "condition 'a': world 'gone.yaml' is neither"),
        ("settings: {start: [0.17, 0.5, 0]}", "inside a wall"),
        ("sweep: {learning.rate: 0.1}", "sweep.learning.rate is no list"),
        ("sweep: {learning.rate: [0.1, 0.1]}", "has a value twice"),
        ("sweep: {learning.rate: [0.1, 7]}", "learning.rate is 7"),
        ("sweep: {controller: [eb2]}", "conditions.a.controller is also swept"),
        ("sweep: {steps: [5]}\nsteps: 6", "steps is both given and swept"),
        (f"sweep: {dict(zip('vwxyz', [[*range(100)]] * 5, strict=True))}", "the most is 200"),
        ("trials: 10000\nperiod: 100", "would pass 5,000,000 rows"),
        ("claims: [{says: x, condition: a, above: aa}]", "claims[0]: there is no condition 'aa'"),
        ("claims: [{says: x, condition: a}]", "claims[0]: give either above or below"),
        ("claims: [{says: x, condition: a, below: .nan}]", "neither another condition nor a"),
        ("comparisons: [[a, b]]", "comparisons[0]: there is no condition 'b'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_gets_one_line_with_the_file_and_the_key(text, message):
    with pytest.raises(UserError) as error:
        plan(f"conditions: {{a: {{controller: eb2}}}}\n{text}")
    (line,) = str(error.value).splitlines()
    assert line.startswith("s.yaml: ")
    assert message in line
