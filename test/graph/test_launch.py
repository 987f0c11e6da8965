"""The launch file under the real `ros2 launch`, from a colcon workspace."""

import signal
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest
from support.bags import bag_metadata, recorded_steps, write_square_trial
from support.processes import wait_until
from support.ros import needs, without_rviz

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.trials.folder import RunFolder

pytestmark = [needs("launch_ros"), needs("colcon_core")]


def running(launch, arguments=""):
    """A launched trial that has made some steps, and its nodes by executable."""
    program = launch(f"alec.launch.py out:=007 checkpoint_interval:=0.2 {arguments}")
    wait_until(Path("007/agent.safetensors").exists)
    wait_until(lambda: RunFolder("007").record().steps_done)
    nodes = psutil.Process(program.pid).children()
    return program, {Path(node.cmdline()[1]).name: node for node in nodes}


def test_a_launched_graph_makes_the_engines_decisions(launch, alec):
    arguments = "task:=truth steps:=20000 speed:=max seed:=5 namespace:=lab record:=true out:=graph"
    program = launch(f"alec.launch.py {arguments}")
    alec("train --controller alec4 --steps 20000 --seed 5 --out engine").ends_with(0)
    assert "Finished after 20,000" in program.ends_with(0)
    assert Path("graph/decisions.csv").read_bytes() == Path("engine/decisions.csv").read_bytes()
    assert recorded_steps("graph/bag", "/lab")[:20_001] == list(range(20_001))
    assert bag_metadata("graph/bag")["custom_data"] == {"trial": "complete"}


def test_by_default_it_simulates_and_ctrl_c_ends_it_cleanly(launch):
    program, nodes = running(launch)
    assert "simulator_node" in nodes
    assert nodes["simulator_node"].environ()["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "LOCALHOST"
    program.press_ctrl_c()
    assert "Interrupted" in program.ends_with(0)
    assert Checkpoint("007").header.steps > 0


@pytest.mark.parametrize("victim", ["behavior_selector_node", "trial_node", "recorder_node"])
def test_a_node_that_dies_ends_the_trial_as_failed(launch, victim):
    program, nodes = running(launch, "record:=true")
    nodes[victim].kill()
    assert program.wait(60) != 0
    record = RunFolder("007").record()
    assert record.status == "failed"
    assert victim.removesuffix("_node") in record.reason


def test_no_node_outlives_a_launch_that_is_terminated(launch):
    program, nodes = running(launch)
    program.send_signal(signal.SIGTERM)
    _, alive = psutil.wait_procs(nodes.values(), timeout=30)
    assert all(node.status() == psutil.STATUS_ZOMBIE for node in alive)
    assert RunFolder("007").record().status == "interrupted"


def test_arguments_are_described_and_a_misspelled_one_is_refused(launch):
    assert "Temperature of the Boltzmann" in launch("alec.launch.py --show-args").ends_with(0)
    assert "did you mean 'seed'" in launch("alec.launch.py sed:=3").ends_with(1)


@without_rviz
def test_a_missing_rviz2_is_named_before_anything_starts(launch):
    write_square_trial("bag")
    for line in ("alec.launch.py rviz:=true", "replay.launch.py bag:=bag"):
        assert "rviz2 is not on the PATH" in launch(line).ends_with(1)
    assert not Path("runs").exists()


def test_a_replay_needs_a_bag_and_ends_with_its_player(launch):
    assert "bag is missing" in launch("replay.launch.py").ends_with(1)
    write_square_trial("bag")
    replay = launch("replay.launch.py bag:=bag rviz:=false rate:=100")
    said = replay.ends_with(0 if find_spec("ros2bag") else 1)
    assert "Replaying bag under /replay_" in said
    assert ("failed; see its message" in said) == (find_spec("ros2bag") is None)


def test_with_curiosity_separate_nodes_do_what_composed_ones_do(launch, alec):
    given = {"robot": "khepera2", "checkpoint": "khepera2-maze", "steps": 1500, "speed": "max"}
    arguments = " ".join(f"{key}:={value}" for key, value in given.items())
    program = launch(f"alec.launch.py {arguments} curiosity:=true namespace:=lab out:=launched")
    alec("run --curiosity --out composed", *(f"--{k}={v}" for k, v in given.items())).ends_with(0)
    program.ends_with(0)
    for name in ("decisions.csv", "trace.csv"):
        assert Path("launched", name).read_bytes() == Path("composed", name).read_bytes()


def test_the_explorer_has_a_launch_file_of_its_own(launch):
    output = launch("affordance.launch.py steps:=200 speed:=max out:=run").ends_with(0)
    assert "Finished after 200 of 200 steps: explorer" in output
    assert Path("run/explorer.safetensors").exists()
