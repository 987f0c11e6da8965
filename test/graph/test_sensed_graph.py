"""The localizer's node, the pause key and resuming, on real ROS."""

import os
import pty
import termios
from pathlib import Path

import pytest
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs.msg import OccupancyGrid
from support.builders import table
from support.emulation import node
from support.processes import ALEC

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.nodes.topics import HOMEOSTASIS
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.resuming import resumed_settings
from khepera_driver.arbiter import Source
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import by_name, pose_message, pose_of, twist
from khepera_driver.odometry import Pose
from khepera_driver.support.errors import UserError


def test_a_trial_is_paused_moved_interrupted_and_resumed_as_one_result(start, alec, probe):
    frames, felt = probe.collect(topics.FRAME), probe.collect(HOMEOSTASIS)
    poses, motions = probe.collect(topics.POSE), probe.collect(topics.MOTION)
    keyboard, terminal = pty.openpty()
    line = "run --world arena --steps 600 --period 100 --speed 10 --record --out run"
    own_terminal = ["sh", "-c", f'exec "$@" <{os.ttyname(terminal)}', "sh"]
    run = start(*own_terminal, *ALEC, *line.split())

    def press_space_until(source):
        os.write(keyboard, b" ")
        probe.until(lambda: by_name(frames[-1])["source"] == source)

    def tell(topic, message, pose):
        publisher = probe.publisher(topic)
        probe.until(
            lambda: pose_of(poses[-1].pose) == pytest.approx(pose),
            doing=lambda: publisher.publish(message),
        )

    probe.until(lambda: felt and by_name(felt[-1])["step"] > 120)
    press_space_until(Source.STOP)
    with pytest.raises(UserError, match="in use by a running trial"):
        resumed_settings(RunFolder("run"), {})
    seen, placed = Pose(0.7, 0.3, -1.0), PoseWithCovarianceStamped()
    tell(topics.EXTERNAL_POSE, PoseStamped(pose=pose_message(seen)), seen)
    placed.pose.pose = pose_message(Pose(0.4, 0.6, 2.0))
    tell(topics.INITIAL_POSE, placed, (0.4, 0.6, 2.0))
    assert list(by_name(motions[-1])) == ["forward", "sideways", "turn", "contact", "spread"]
    press_space_until(Source.AGENT)
    run.press_ctrl_c()
    assert "Paused" in run.ends_with(130)
    assert termios.tcgetattr(terminal)[3] & termios.ICANON

    cut, before = RunFolder("run").record().steps_done, table("run/trace.csv")
    with pytest.raises(UserError, match="leave out seed"):
        resumed_settings(RunFolder("run"), {"seed": 2})
    Path("run").rename("moved")
    assert f"after step {cut}" in alec("run --resume moved --speed max").ends_with(0)
    trace = table("moved/trace.csv")
    assert trace[:cut] == before
    assert [int(row["step"]) for row in trace] == list(range(1, 601))
    for column, tolerance in (("energy", 0.001), ("x", 0.015), ("y", 0.015)):
        assert float(trace[cut][column]) == pytest.approx(float(before[-1][column]), abs=tolerance)
    for row in table("moved/metrics.csv"):
        steps = trace[100 * int(row["period"]) - 100 :][:100]
        assert float(row["energy"]) == pytest.approx(
            sum(float(s["energy"]) for s in steps) / 100, 1e-4
        )
    assert Checkpoint("moved").header.steps == pytest.approx(600, abs=2)
    assert Path("moved/bag_2/metadata.yaml").exists()
    with pytest.raises(UserError, match="is finished"):
        resumed_settings(RunFolder("moved"), {})


def test_the_localizer_can_take_its_walls_from_the_map_topic(start, probe):
    poses, truths = probe.collect(topics.POSE), probe.collect(topics.TRUTH)
    start(*node("simulator", world="arena", start="[0.1,0.5,180.0]", **{"variation.slip": 1}))
    localizer = start(*node("localizer", use_map_topic="true", start="[0.1,0.5,180.0]"))
    probe.until(lambda: "Waiting for the first map" in localizer.output)
    grid = OccupancyGrid(data=[0] * 200 * 200)
    grid.info.width, grid.info.height, grid.info.resolution = 200, 200, 0.005
    maps = probe.node.create_publisher(OccupancyGrid, "map", topics.MAP.qos)
    maps.publish(grid)
    probe.until(lambda: poses)
    person = probe.publisher(topics.CMD_VEL)
    probe.until(
        lambda: sum(by_name(truth)["bumped"] for truth in truths) > 20,
        doing=lambda: person.publish(twist(0.08, 0)),
    )
    assert pose_of(poses[-1].pose).x == pytest.approx(by_name(truths[-1])["x"], abs=0.01)
