from pathlib import Path

import pytest

from alec_ros.graph import describe_graph
from alec_ros.resolution import resolve
from alec_ros.settings import RunSettings, TrainSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import config_folder


def with_file(content, model=RunSettings, **given):
    Path("params.yaml").write_text(content)
    return resolve(model, given, "params.yaml")


def section(name, values):
    return f"{name}:\n  ros__parameters: {values}\n"


@pytest.mark.parametrize(
    "name",
    ["/**", "/**/behavior_selector", "behavior_selector", "/lab/a/behavior_selector", "/lab/**"],
)
def test_a_parameter_file_works_under_a_namespace(name):
    values = "{learning: {rate: 1e-3}, learning.temperature: 10}"
    settings = with_file(section(name, values), namespace="lab/a")
    parameters = {kind.name: values for kind, values in describe_graph(settings)}
    assert parameters["behavior_selector"]["learning.rate"] == 0.001
    assert repr(parameters["behavior_selector"]["learning.temperature"]) == "10.0"


def test_arguments_beat_the_file_which_beats_the_controller():
    content = section("/**", "{seed: 5, controller: alec3, goals: {prediction_weight: 0.1}}")
    settings = with_file(content + section("/**/khepera", "{speed: max}"), TrainSettings, seed="3")
    assert (settings.seed, settings.goals.prediction_weight) == (3, 0.1)
    assert settings.goals.transition_weight == 0


def test_a_shared_key_reaches_every_node():
    graph = describe_graph(with_file(section("/**/khepera", "{world: arena}")))
    assert {values["world"] for _, values in graph if "world" in values} == {"arena"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (section("/**", "{learning: {rat: 1}}"), "'learning.rat'; did you mean 'learning.rate'"),
        (
            section("/**", "{learning: {rate: 2}}"),
            "rate is 2, but should be less than or equal to 1",
        ),
        (section("/**", "{speed: fast}"), "number from 0.01 up, or max"),
        (section("/**/goal_sytem", "{}"), "names no node; did you mean 'goal_system'"),
        (section("/other/khepera", "{}"), "not in namespace '/lab'"),
        (section("khepera", "{rules.bonus: 2}"), r"move it to /\*\*/behavior_selector"),
        (section("khepera", "{seed: 1}") + section("trial", "{seed: 2}"), "two values"),
        ("seed: 3", "'seed' is not under 'ros__parameters'"),
    ],
)
def test_a_parameter_file_is_never_ignored_in_part(content, message):
    with pytest.raises(UserError, match=f"params.yaml.*{message}"):
        with_file(content, namespace="lab")


def test_the_shipped_example_resolves_and_changes_something():
    example = resolve(RunSettings, {}, str(config_folder() / "example_parameters.yaml"))
    assert example.learning.temperature != RunSettings().learning.temperature


def test_by_default_the_robot_is_simulated_and_the_graph_is_local():
    settings = resolve(RunSettings, {})
    assert settings.discovery == "localhost"
    assert describe_graph(settings)[-1][0].executable == "simulator_node"


def test_the_robot_waits_for_the_recorder_and_never_for_the_monitor():
    graph = {kind.name: values for kind, values in describe_graph(RunSettings(record=True))}
    assert "monitor" in graph
    assert graph["khepera"]["watchers"] == "trial,recorder"
    bare = {kind.name for kind, _ in describe_graph(RunSettings(monitor=False))}
    assert bare == graph.keys() - {"monitor", "recorder"}
    with pytest.raises(UserError, match="leave monitor on"):
        resolve(RunSettings, {"rviz": "true", "monitor": "false"})
