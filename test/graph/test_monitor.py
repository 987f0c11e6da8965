"""What rviz2 is given, live and in a replay."""

import math
import time
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from geometry_msgs.msg import PoseWithCovarianceStamped
from rclpy.qos import (
    QoSProfile,
)
from std_srvs.srv import SetBool
from support.processes import entry_point
from support.ros import needs, without_rviz
from support.viewing import shown_by, topics_of
from visualization_msgs.msg import Marker

from alec_ros.bags.reader import Bag
from alec_ros.bags.replay import PLAYED
from alec_ros.goals.feelings import feelings_from
from alec_ros.graph import ros_arguments
from alec_ros.layout import Layout
from alec_ros.learning.rules import Rule
from alec_ros.nodes import topics as alec_topics
from alec_ros.nodes.markers import Moment, Painter
from alec_ros.nodes.topics import MARKERS
from alec_ros.viewing import VIEWPORT
from khepera_driver.frames import frame_from, frame_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import pose_message, pose_of, stamp_of
from khepera_driver.nodes.topics import Topic
from khepera_driver.nodes.transforms import HAS_TF
from khepera_driver.odometry import Pose
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.yaml_files import read_yaml


def group(markers, name):
    return [marker for marker in markers.markers if marker.ns == name]


def robot_in(markers):
    position = group(markers, "robot")[0].pose.position
    return position.x, position.y


def test_a_late_viewer_under_a_namespace_gets_all_that_the_rviz_file_shows(alec, probe):
    frames = probe.collect(topics.FRAME, "/lab/a")
    alec("run --namespace lab/a --speed 20 --monitor-rate 20 --out run")
    probe.until(lambda: frames and stamp_of(frames[-1].header) > 200 * 62_500_000)
    began = time.monotonic()
    shown = shown_by(Path("run/view.rviz"), probe, "/lab/a")
    assert shown.keys() == {"map", "robot_description", "markers", "trail", "scan"}
    assert len(shown["trail"][0].poses) >= 40
    first = shown["markers"][0]
    assert {marker.ns for marker in first.markers} == {
        *("sources", "lamps", "light", "robot", "contact", "rays", "step"),
        *("energy", "welfare", "activity", "well_being", "behavior", "q_values", "rule"),
    }
    assert len({(marker.ns, marker.id) for marker in first.markers}) == len(first.markers)

    manager = read_yaml(Path("run/view.rviz"))["Visualization Manager"]
    view, fixed = manager["Views"]["Current"], manager["Global Options"]["Fixed Frame"]
    assert {marker.header.frame_id for marker in first.markers} == {fixed}
    for marker in (each for each in first.markers if not each.points):
        assert abs(marker.pose.position.x - view["X"]) * view["Scale"] < VIEWPORT[0] / 2
        assert abs(marker.pose.position.y - view["Y"]) * view["Scale"] < VIEWPORT[1] / 2

    probe.call(SetBool, "/lab/a/stop", data=True)
    tool, _ = topics_of(manager["Tools"])
    estimate = PoseWithCovarianceStamped()
    estimate.pose.pose = pose_message(Pose(0.87, 0.3, 1.0))
    publisher = probe.publisher(tool._replace(name=f"/lab/a/{tool.name}"))
    probe.until(
        lambda: robot_in(shown["markers"][-1]) == pytest.approx((0.87, 0.3), abs=1e-4),
        doing=lambda: publisher.publish(estimate),
    )
    assert "stop" in group(probe.more(shown["markers"], 3)[-1], "step")[0].text
    assert len(shown["markers"]) <= 20 * (time.monotonic() - began) + 2


def test_nothing_is_drawn_while_nobody_looks(alec, probe):
    frames = probe.collect(topics.FRAME)
    alec("run --speed 20")
    probe.until(lambda: frames and stamp_of(frames[-1].header) > 200 * 62_500_000)
    # The topic is latched, so a drawing from before would be the first to arrive.
    unwatched = stamp_of(frames[-1].header)
    (first,) = probe.more(probe.collect(MARKERS), 1)
    assert stamp_of(first.markers[0].header) > unwatched


def test_the_markers_show_states_lamps_contact_rays_and_the_rule():
    def vector(names, **values):
        return np.array([values.get(name, 0) for name in names], float)

    scene = load_scene("paper", "maze")
    felt = vector(
        Layout().feeling_names, energy=0.5, energy_state=1, welfare_state=2, well_being=-0.5
    )
    decision = dict.fromkeys(Layout().decision_columns, 0.0) | {
        "behavior": 1,
        "rule": 7,
        "q_seek_light": 2,
    }
    moment = Moment(
        pose=Pose(0.5, 0.5, math.pi / 2),
        frame=frame_from(vector(frame_names(8), source=3, proximity2=600)),
        felt=feelings_from(felt, Layout()),
        contact=True,
        lit=[1, 0],
        decision=decision,
        rules=[Rule(7, 1, [(0, 0.6), *[(0, 1)] * 5], 0.5, 1, 1)],
    )
    painter = Painter(scene.world, scene.robot, Layout())
    drawn = painter.draw(1, moment)
    label, track, bar = group(drawn, "energy")
    assert (label.text, bar.scale.x / track.scale.x) == ("energy 0.50, recovery", 0.5)
    assert (
        len({str(group(drawn, name)[2].color) for name in ("energy", "welfare", "activity")}) == 3
    )
    assert [marker.action for marker in group(drawn, "light")] == [Marker.ADD, Marker.DELETE]
    assert group(drawn, "contact")[0].action == Marker.ADD
    free = painter.draw(2, moment._replace(contact=False))
    assert group(free, "contact")[0].action == Marker.DELETE
    (rays,) = group(drawn, "rays")
    start, end = rays.points[4:6]
    assert (start.x, start.y, end.x) == pytest.approx((0.4945, 0.5245, 0.4945))
    assert 0.02 < end.y - start.y < 0.04
    assert rays.colors[4] != rays.colors[6]
    assert group(drawn, "behavior")[0].text == "seek light"
    assert group(drawn, "q_values")[3].text == "seek light: Q +2.00"
    assert group(drawn, "rule")[0].text == "rule 7 fired: energy < 0.6"


def collect_tf(probe, namespace):
    kind = import_module("tf2_msgs.msg").TFMessage
    wanted = Topic("tf", kind, QoSProfile(depth=100)), Topic("tf_static", kind, topics.LATCHED)
    return [probe.collect(topic, namespace) for topic in wanted]


def assert_one_tree(probe, moving, static, description, poses):
    """Every link of the description hangs from `map`, and `base_link` is at the robot's pose."""

    def at_one_stamp():
        sent = [each for message in moving for each in message.transforms]
        for pose in poses:
            found = {t.child_frame_id: t for t in sent if t.header.stamp == pose.header.stamp}
            if static and {"odom", "base_link"} <= found.keys():
                return pose, found | {each.child_frame_id: each for each in static[-1].transforms}
        return None

    pose, tree = probe.until(at_one_stamp)
    links = {link.get("name") for link in ElementTree.fromstring(description.data).iter("link")}
    parents = dict.fromkeys(links, "base_link") | {"base_link": "odom", "odom": "map"}
    assert {child: each.header.frame_id for child, each in tree.items()} == parents
    odom, base = (
        Pose(t.translation.x, t.translation.y, 2 * math.atan2(t.rotation.z, t.rotation.w))
        for t in (tree["odom"].transform, tree["base_link"].transform)
    )
    assert odom.then(base)[:2] == pytest.approx(pose_of(pose.pose)[:2])


@needs("tf2_msgs")
def test_a_late_joiner_gets_each_namespaces_whole_tf_tree(alec, probe):
    for name in "ab":
        alec(f"run --namespace {name} --seed {ord(name)} --out {name}")
    for namespace in ("/a", "/b"):
        poses = probe.collect(topics.POSE, namespace)
        probe.more(poses, 20)
        (description,) = probe.more(probe.collect(topics.ROBOT_DESCRIPTION, namespace), 1)
        assert_one_tree(probe, *collect_tf(probe, namespace), description, poses)
    assert probe.node.count_publishers("/tf") == probe.node.count_publishers("/tf_static") == 0


def test_the_played_topics_are_enough_for_all_that_the_rviz_file_shows(alec, start, probe):
    start(*entry_point("alec_ros.nodes.programs:replay_main"), *ros_arguments("again"))
    alec("run --record --steps 300 --speed max --out run").ends_with(0)
    known = [t for m in (topics, alec_topics) for t in vars(m).values() if isinstance(t, Topic)]
    publishers = {
        f"/{topic.name}": probe.node.create_publisher(topic.type, f"/again/{topic.name}", topic.qos)
        for topic in known
        if topic.name in PLAYED
    }
    clock, poses = (probe.collect(topic, "/again") for topic in (topics.CLOCK, topics.POSE))
    transforms = collect_tf(probe, "/again") if HAS_TF else None
    waiting = [(topic, data) for topic, data in Bag("run").messages() if topic in publishers]

    def publish_some():
        for topic, data in waiting[:10]:
            publishers[topic].publish(data)
        del waiting[:10]

    probe.until(publishers["/frame"].get_subscription_count)
    displays = shown_by(Path("run/view.rviz"), probe, "/again", doing=publish_some)
    probe.until(lambda: not waiting, doing=publish_some)
    probe.until(lambda: group(displays["markers"][-1], "step")[0].text == "step 300")
    end = pose_of(probe.until(lambda: poses)[-1].pose)
    assert robot_in(displays["markers"][-1]) == pytest.approx(end[:2], abs=0.01)
    assert clock[-1].clock.sec >= 300 // 16
    if transforms:
        assert_one_tree(probe, *transforms, displays["robot_description"][0], poses)


@without_rviz
def test_a_missing_rviz2_gets_one_line_and_leaves_nothing(alec):
    (said,) = alec("run --rviz").ends_with(2).splitlines()
    assert "rviz2 is not on the PATH" in said
    assert not Path("runs").exists()
