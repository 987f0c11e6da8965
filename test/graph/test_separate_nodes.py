"""A process for each node, without `ros2 launch`."""

import json
import signal
from itertools import cycle
from pathlib import Path

import pytest
from support.bags import recorded_steps
from support.processes import entry_point, wait_until

from alec_ros.graph import NODE_KINDS
from alec_ros.trials.folder import RunFolder


@pytest.fixture
def start_graph(start):
    def start_nodes(**given):
        helper = entry_point("alec_ros.cli.launch_helper:main")
        graph = json.loads(
            start(*helper, "start", json.dumps({"trial": True, "given": given})).ends_with(0)
        )
        classes = {kind.executable: kind.node_class for kind in NODE_KINDS}
        nodes = {}
        # The robot first, so that every other node misses frame 0.
        for node in reversed(graph["nodes"]):
            file = Path(f"{node['name']}.yaml")
            file.write_text(json.dumps({"/**": {"ros__parameters": node["parameters"]}}))
            main = f"node_program({classes[node['executable']]!r})"
            command = entry_point(f"khepera_driver.nodes.spin:{main}")
            nodes[node["name"]] = start(*command, "--ros-args", "--params-file", file)
        return nodes

    return start_nodes


def test_separate_processes_make_the_engines_decisions(start_graph, alec):
    options = {"steps": 3000, "speed": "max", "seed": 2, "controller": "lec", "record": True}
    nodes = start_graph(**options, task="truth", out="graph")
    alec("train --steps 3000 --seed 2 --controller lec --out engine").ends_with(0)
    nodes["trial"].ends_with(0)
    assert Path("graph/decisions.csv").read_bytes() == Path("engine/decisions.csv").read_bytes()
    stops = cycle((signal.SIGINT, signal.SIGTERM, signal.SIGQUIT))
    for node, number in zip(nodes.values(), stops, strict=False):
        node.send_signal(number)
        node.ends_with(0)
    assert (
        Path("graph/agent.safetensors").read_bytes()
        == Path("engine/agent.safetensors").read_bytes()
    )
    assert recorded_steps("graph/bag")[:3001] == list(range(3001))


def test_a_node_that_hangs_fails_the_trial(start_graph):
    nodes = start_graph(
        speed="max", monitor=False, patience=30, checkpoint_interval=0.1, out="graph"
    )
    wait_until(lambda: RunFolder("graph").record().steps_done)
    nodes["goal_system"].send_signal(signal.SIGSTOP)
    assert "dead or hangs" in nodes["trial"].ends_with(2)
    assert RunFolder("graph").record().status == "failed"


def test_a_node_refuses_a_misspelled_parameter(start):
    simulator = entry_point("khepera_driver.nodes.spin:simulator_main")
    assert "did you mean 'seed'" in start(*simulator, "--ros-args", "-p", "sed:=3").ends_with(2)
