"""The explorer in the graph."""

import math
from pathlib import Path

import numpy as np
from geometry_msgs.msg import PoseStamped, TwistStamped
from support.builders import table
from support.emulation import node
from support.viewing import shown_by, topics_of

from affordance_ros.checkpoint import StoredModel
from affordance_ros.nodes import topics as explorer_topics
from affordance_ros.nodes.drawings import POINT
from alec_ros.bags.reader import Bag
from alec_ros.layout import Layout
from alec_ros.nodes.topics import HOMEOSTASIS
from alec_ros.report.bag_results import recorded_results
from alec_ros.report.page import write_report
from alec_ros.trials.folder import RunFolder
from khepera_driver.frames import frame_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import (
    NamedVector,
    by_name,
    header,
    pose_message,
    pose_of,
    stamp_of,
    twist,
)
from khepera_driver.odometry import Pose
from khepera_driver.support.yaml_files import read_yaml


def test_alone_it_learns_draws_reaches_a_goal_and_is_reported(alec, probe):
    poses, curiosity = probe.collect(topics.POSE), probe.collect(explorer_topics.CURIOSITY)
    line = "run --controller explorer --robot khepera2 --world arena --start 0.3,0.3,0 --speed max"
    run = alec(f"{line} --explorer.goal-rest 1e6 --record --out run")
    probe.until(lambda: curiosity and by_name(curiosity[-1])["transitions"] > 300, 600)
    shown = shown_by(view := Path("run/view.rviz"), probe, "", without=())
    plans, maps = shown["plan"], shown["affordance_map"]
    _, tool = topics_of(read_yaml(view)["Visualization Manager"]["Tools"])
    goals, goal = probe.publisher(tool), Pose(0.6, 0.5, 1.0)
    assert probe.until(lambda: plans and plans[-1].poses)[0].header.frame_id == "map"
    probe.until(
        lambda: math.dist(pose_of(poses[-1].pose)[:2], goal[:2]) < 0.02 and maps,
        doing=lambda: goals.publish(PoseStamped(pose=pose_message(goal))),
    )
    run.press_ctrl_c()
    run.ends_with(130)

    points = np.frombuffer(maps[-1].data, POINT)
    assert 0 < points["x"].min() < 0.05 < 1.2 < points["y"].max() < 1.28
    assert len(set(points["rgb"])) > 10
    assert StoredModel("run").header.interactions > 300
    assert {row["behavior"] for row in table("run/trace.csv")} == {"explore"}
    assert b"/explorer/cmd_vel" in (Bag(Path("run/bag")).path / "metadata.yaml").read_bytes()
    page = write_report(recorded_results(RunFolder("run")), Path("run"))
    assert "<h2>The explorer</h2>" in page.read_text()


def test_on_a_robot_a_late_plan_means_standing_still(start, probe):
    commands = probe.collect(topics.CMD_VEL_AGENT)
    plans = probe.node.create_publisher(TwistStamped, "explorer/cmd_vel", explorer_topics.KEPT)
    start(*node("selector", backend="serial", behaviors="explore", curiosity="true", out="run"))
    frames, feelings = probe.publisher(topics.FRAME), probe.publisher(HOMEOSTASIS)
    layout = Layout(("energy", "welfare", "activity", "curiosity"), ("explore",))

    def answer_to(stamp):
        def send():
            for publisher, names in ((frames, frame_names(8)), (feelings, layout.feeling_names)):
                values = [name in ("period", "trigger") for name in names]
                publisher.publish(NamedVector(names).encode(stamp, values))

        probe.until(lambda: commands and stamp_of(commands[-1].header) == stamp, doing=send)
        return commands[-1].twist.linear.x

    def plan(stamp):
        plans.publish(TwistStamped(header=header(stamp), twist=twist(stamp / 1000, 0)))

    probe.until(plans.get_subscription_count)
    stamp = 1
    while not answer_to(stamp):  # Until a plan is ahead of the next frame.
        plan(stamp)
        stamp += 1
        assert stamp < 500
    assert answer_to(stamp) == (stamp - 1) / 1000
    assert answer_to(stamp + 1) == 0
    plan(stamp)
    assert answer_to(stamp + 2) == 0
