"""The `localizer` node: where the robot is on the map."""

from collections.abc import Mapping
from typing import Any

from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import JointState

from khepera_driver.frames import TRUTH_NAMES
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.messages import (
    NamedVector,
    by_name,
    header,
    quaternion,
    set_time,
    transform,
)
from khepera_driver.nodes.transforms import Broadcaster
from khepera_driver.odometry import Pose
from khepera_driver.settings import LocalizerSettings
from khepera_driver.sim.scene import load_scene


class LocalizerNode(SettingsNode):
    """Relays the simulator's true pose or, under the sensed task, dead-reckons from the start."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("localizer", overrides)
        settings = self.declare_settings(LocalizerSettings)
        self._truth = NamedVector(TRUTH_NAMES)
        self._message = PoseStamped(header=header(0, "map"))
        self._publisher = self.advertise(topics.POSE)
        self._tf = Broadcaster(self)
        if settings.task == "truth":
            Join(self, (topics.FRAME, topics.TRUTH), self._on_truth, self._send)
        else:
            scene = load_scene(settings.robot, settings.world, settings.calibration)
            self._start = Pose(*scene.start_pose(settings.start, settings.seed))
            Join(self, (topics.FRAME,), self._dead_reckon, self._send)

    def _dead_reckon(self, stamp: int, frame: JointState) -> None:
        self._publish(stamp, self._start.then(_odometry_in(frame)), frame)

    def _on_truth(self, stamp: int, frame: JointState, truth: JointState) -> None:
        self._publish(stamp, Pose(*self._truth.decode(truth)[:3].tolist()), frame)

    def _publish(self, stamp: int, pose: Pose, frame: JointState) -> None:
        set_time(self._message.header.stamp, stamp)
        on_map = self._message.pose
        on_map.position.x, on_map.position.y = pose.x, pose.y
        on_map.orientation = quaternion(pose.heading)
        self._send()
        if self._tf.wanted:
            x, y, heading = pose.then(_odometry_in(frame).inverse())
            self._tf.send([transform(self._message.header, "odom", (x, y, 0), quaternion(heading))])

    def _send(self) -> None:
        self._publisher.publish(self._message)


def _odometry_in(frame: JointState) -> Pose:
    values = by_name(frame)
    return Pose(values["odom_x"], values["odom_y"], values["odom_heading"])
