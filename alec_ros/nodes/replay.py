"""The `monitor` node of a replay, which also remakes what a bag leaves out."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState

from alec_ros.nodes.monitor import MonitorNode
from alec_ros.trials.description import RunDescription
from khepera_driver.frames import frame_from
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.messages import pose_of, quaternion, transform
from khepera_driver.nodes.standard_topics import StandardTopics
from khepera_driver.nodes.topics import CLOCK, FRAME, POSE
from khepera_driver.nodes.transforms import Broadcaster
from khepera_driver.odometry import Pose


class ReplayNode(MonitorNode):
    """The clock, tf and the standard topics come from the frames, as in the live trial."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__(overrides)
        self._standard: StandardTopics | None = None
        self._clock_publisher, self._tf = self.advertise(CLOCK), Broadcaster(self)
        Join(self, (FRAME, POSE), self._on_frame, lambda: None)
        self.follow()  # The bag may have ended, or be paused, by the time that somebody looks.

    def begin(self, description: RunDescription) -> None:
        """Also publish the robot's description."""
        super().begin(description)
        self._standard = StandardTopics(self, description.robot)

    def _on_frame(self, stamp: int, message: JointState, pose: PoseStamped) -> None:
        if self._standard is None:
            return
        frame = frame_from(np.array(message.position))
        self._clock_publisher.publish(Clock(clock=pose.header.stamp))
        self._standard.publish(stamp, frame)
        odometry = Pose(frame.odom_x, frame.odom_y, frame.odom_heading)
        x, y, heading = pose_of(pose.pose).then(odometry.inverse())
        self._tf.send([transform(pose.header, "odom", (x, y, 0), quaternion(heading))])
