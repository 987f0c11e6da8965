"""`alec run`: the whole graph on real ROS."""

import os
import signal
import time
from pathlib import Path

import pytest
from rcl_interfaces.msg import Parameter
from rcl_interfaces.srv import GetParameters, SetParameters
from std_srvs.srv import SetBool
from support.builders import table
from support.emulation import node
from support.processes import wait_until

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.nodes.topics import DECISION, HOMEOSTASIS, RULES
from alec_ros.trials.folder import RunFolder
from khepera_driver.arbiter import Source
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import by_name, stamp_of, twist

RESULTS = ("decisions.csv", "metrics.csv", "trace.csv", "agent.safetensors")


def assert_same_results():
    for name in RESULTS:
        assert Path("graph", name).read_bytes() == Path("engine", name).read_bytes(), name


def test_the_graph_and_the_engine_make_the_same_decisions(alec):
    # Sources that run dry within the trial, so that the lamps take part.
    options = "--steps 20000 --seed 5 --energy-task.releases 1 --energy-task.recovery 3000"
    graph = alec(f"run {options} --task truth --speed max --out graph")
    alec(f"train {options} --controller alec4 --out engine").ends_with(0)
    assert "step 20,000" in graph.ends_with(0)
    assert_same_results()
    decisions = table("graph/decisions.csv")
    assert len({row["behavior"] for row in decisions}) == 3
    assert any(row["availability"] == "1" for row in decisions)


def test_two_robots_in_two_namespaces_run_side_by_side_as_each_does_alone(alec, probe):
    line = "run --steps 1500 --speed 25"
    frames = {name: probe.collect(topics.FRAME, f"/{name}") for name in "ab"}
    runs = [alec(f"{line} --namespace {name} --seed {ord(name)} --out {name}") for name in "ab"]
    probe.until(lambda: frames["a"])
    probe.call(SetBool, "/a/stop", data=True)
    assert "more than one" not in runs[1].ends_with(0)
    probe.call(SetBool, "/a/stop", data=False)
    runs[0].ends_with(0)
    alec(f"{line} --speed max --seed {ord('b')} --out alone").ends_with(0)
    for name in RESULTS:
        assert Path("b", name).read_bytes() == Path("alone", name).read_bytes(), name
    assert Path("a/trace.csv").read_bytes() != Path("b/trace.csv").read_bytes()


def test_a_second_graph_on_the_same_topics_is_named_in_a_warning(start, probe):
    simulator = start(*node("simulator"))
    probe.node.create_publisher(topics.FRAME.type, topics.FRAME.name, 1)
    probe.until(lambda: "more than one node publishes frame" in simulator.output)


def test_a_whole_number_does_for_a_real_one_and_a_wrong_one_is_named(start, probe):
    poses = probe.collect(topics.TRUTH)
    start(
        *node(
            "simulator",
            robot="khepera3",
            world="arena",
            start="[1,1,0]",
            command_timeout=1,
            speed=2,
        )
    )
    assert by_name(probe.more(poses, 1)[0])["x"] == 1
    said = start(*node("simulator", command_timeout=-1)).ends_with(2)
    assert "command_timeout is -1, but should be greater than" in said


def test_a_behavior_may_give_numbers_of_any_type(alec):
    Path("odd.py").write_text(
        "import numpy\ndef creep(senses, memory):\n    return 0, numpy.float32(4)\n"
    )
    alec("run --behaviors odd.py:creep --plain-python --steps 20 --speed max --out run").ends_with(
        0
    )
    assert len({row["heading"] for row in table("run/trace.csv")}) > 10


def test_a_stop_freezes_the_task_and_teleop_takes_the_wheels(alec, probe):
    frames, felt = probe.collect(topics.FRAME), probe.collect(HOMEOSTASIS)
    run = alec("run --out graph --speed 2")
    probe.until(lambda: felt and by_name(felt[-1])["step"] > 5)

    def while_held_by(source, doing=lambda: None):
        probe.until(lambda: by_name(frames[-1])["source"] == source, doing=doing)
        first, *_, last = map(by_name, probe.more(felt, 8, doing)[3:])
        return last["step"] - first["step"], last["energy"] - first["energy"]

    probe.call(SetBool, "stop", data=True)
    assert while_held_by(Source.STOP) == (0, 0)
    teleop = probe.publisher(topics.CMD_VEL)
    probe.call(SetBool, "stop", data=False)
    assert while_held_by(Source.CMD_VEL, lambda: teleop.publish(twist(0, 1))) == (0, 0)
    assert while_held_by(Source.AGENT)[0] == 4
    run.press_ctrl_c()
    run.ends_with(130)
    steps = [int(row["step"]) for row in table("graph/trace.csv")]
    assert steps == list(range(1, RunFolder("graph").record().steps_done + 1))


def test_under_a_namespace_a_file_reaches_the_nodes_and_nothing_leaks(alec, probe):
    Path("p.yaml").write_text("/**/behavior_selector: {ros__parameters: {learning.rate: 1e-3}}")
    alec("run --namespace lab/a --params-file p.yaml --speed 20")
    clock = probe.collect(topics.CLOCK, "/lab/a")
    first, second = (message.clock for message in probe.more(clock, 2))
    assert (second.sec - first.sec) * 10**9 + second.nanosec - first.nanosec == 62_500_000
    late = [
        probe.collect(t, "/lab/a") for t in (topics.MAP, DECISION, RULES, topics.ROBOT_DESCRIPTION)
    ]
    probe.until(lambda: all(late))
    grid, decision = late[0][0], late[1][0]
    assert set(grid.data) == {0, 100}
    assert (by_name(decision)["step"], stamp_of(decision.header)) == (0, 62_500_000)
    names = {name for name, _ in probe.node.get_topic_names_and_types()}
    assert {n for n in names if not n.startswith("/lab/a/")} <= {"/rosout", "/parameter_events"}

    node = "/lab/a/behavior_selector"
    (rate,) = probe.call(GetParameters, f"{node}/get_parameters", names=["learning.rate"]).values
    assert rate.double_value == 0.001
    change = [Parameter(name="learning.rate", value=rate)]
    (result,) = probe.call(SetParameters, f"{node}/set_parameters", parameters=change).results
    assert not result.successful


@pytest.mark.parametrize("delay", [0, 0.3, 1.5])
def test_ctrl_c_leaves_no_traceback_and_a_valid_checkpoint(alec, delay):
    run = alec("run --speed max --checkpoint-interval 0.1 --out graph")
    wait_until(Path("graph/run.yaml").exists)
    time.sleep(delay)
    for _ in range(3):
        run.press_ctrl_c()
        time.sleep(0.01)
    run.ends_with(130)
    record = RunFolder("graph").record()
    assert record.status == "interrupted"
    assert Checkpoint("graph").header.steps == pytest.approx(record.steps_done, abs=2)


def test_ctrl_c_while_the_libraries_load_is_silent(alec):
    run = alec("run")
    wait_until(lambda: "numpy" in Path(f"/proc/{run.pid}/maps").read_text())
    run.press_ctrl_c()
    assert run.ends_with(130) == ""


def test_a_killed_graph_leaves_a_recent_checkpoint(alec):
    run = alec("run --speed max --checkpoint-interval 0.1 --out graph")
    wait_until(Path("graph/agent.safetensors").exists)
    steps = wait_until(lambda: Checkpoint("graph").header.steps)
    os.kill(run.pid, signal.SIGKILL)
    run.wait()
    assert Checkpoint("graph").header.steps >= steps
