"""The `monitor` node: it draws the trial for rviz2, from topics alone."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from alec_ros.goals.feelings import feelings_from
from alec_ros.layout import Layout
from alec_ros.learning.rules import Rule
from alec_ros.nodes.markers import Moment, Painter
from alec_ros.nodes.serialized import keep_latest
from alec_ros.nodes.topics import DECISION, HOMEOSTASIS, MARKERS, RULES, RUN_DESCRIPTION, TRAIL
from alec_ros.report.rule_text import rules_from_values
from alec_ros.settings import MonitorSettings
from alec_ros.trials.description import RunDescription, description_from
from khepera_driver.frames import frame_from
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import NamedVector, by_name, pose_of, stamp_of
from khepera_driver.nodes.topics import FRAME, LAMPS, POSE

TRAIL_FRAMES, TRAIL_STRIDE = 1200, 4
DRAWINGS_PER_TRAIL = 4
CONTACT_FRAMES = 4  # A bump shows for this long, or it could fall between two drawings.


class MonitorNode(SettingsNode):
    """It keeps the latest messages as bytes, and reads only those that it draws."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("monitor", overrides)
        period = 1 / self.declare_settings(MonitorSettings).monitor_rate
        self._painter: Painter | None = None
        self._layout = Layout()
        self._poses = keep_latest(self, POSE, TRAIL_FRAMES)
        self._latest: dict[str, deque[bytes]] = {}
        self._markers, self._trail = self.advertise(MARKERS), self.advertise(TRAIL)
        self.listen(RUN_DESCRIPTION, self._on_description)
        self.every(period, self._draw_markers)
        self.every(DRAWINGS_PER_TRAIL * period, self._draw_trail)

    def begin(self, description: RunDescription) -> None:
        """Learn the world and the robot."""
        self._layout = description.record.resolved(self.get_name()).layout
        self._painter = Painter(description.world, description.robot, self._layout)

    def follow(self) -> None:
        """Subscribe to all that the markers show. A trial that nobody watches is spared that."""
        for topic in (FRAME, HOMEOSTASIS, LAMPS, DECISION, RULES):
            self._latest[topic.name] = keep_latest(self, topic, CONTACT_FRAMES)

    def _on_description(self, message: String) -> None:
        if self._painter is None:
            self.begin(description_from(message.data, self.get_name()))

    def _draw_markers(self) -> None:
        if self._painter is None or not self._markers.get_subscription_count():
            return
        if not self._latest:
            self.follow()
        needed = [self._latest[topic.name] for topic in (FRAME, HOMEOSTASIS, LAMPS, DECISION)]
        if not (self._poses and all(needed)):
            return
        frame, _, lamps, decision = (deserialize_message(kept[-1], JointState) for kept in needed)
        pose, rules = deserialize_message(self._poses[-1], PoseStamped), self._latest[RULES.name]
        feelings = NamedVector(self._layout.feeling_names)
        felt = [
            feelings_from(feelings.decode(deserialize_message(data, JointState)), self._layout)
            for data in self._latest[HOMEOSTASIS.name]
        ]
        moment = Moment(
            pose=pose_of(pose.pose),
            frame=frame_from(np.array(frame.position)),
            felt=felt[-1],
            contact=any(each.bumped for each in felt),
            lit=lamps.position,
            decision=by_name(decision),
            rules=_rules_in(rules[-1], self._layout) if rules else [],
        )
        self._markers.publish(self._painter.draw(stamp_of(pose.header), moment))

    def _draw_trail(self) -> None:
        if self._poses and self._trail.get_subscription_count():
            newest_first = list(self._poses)[::-TRAIL_STRIDE]
            poses = [deserialize_message(data, PoseStamped) for data in reversed(newest_first)]
            self._trail.publish(Path(header=poses[-1].header, poses=poses))


@lru_cache(maxsize=1)
def _rules_in(data: bytes, layout: Layout) -> list[Rule]:
    return rules_from_values(by_name(deserialize_message(data, JointState)), layout.inputs)
