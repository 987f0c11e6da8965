"""The `recorder` node: it writes the trial's bag, and the agent never outruns it."""

import os
import shutil
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message

from affordance_ros.nodes.topics import CURIOSITY, EXPLORER_CMD_VEL, PLAN
from alec_ros.bags.writer import BagTopic, BagWriter
from alec_ros.nodes.bag_topics import bag_topic
from alec_ros.nodes.serialized import listen_serialized, serialized_stamp
from alec_ros.nodes.topics import DECISION, HOMEOSTASIS, RULES, RUN_DESCRIPTION
from alec_ros.settings import RecorderSettings, RunSettings
from alec_ros.trials.folder import prepared_folder
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import by_name
from khepera_driver.nodes.topics import Topic
from khepera_driver.nodes.transforms import HAS_TF
from khepera_driver.nodes.watching import Watcher
from khepera_driver.support.errors import UserError

FLUSH_SECONDS = 0.5
ALL_FROM_ANYONE = QoSProfile(
    depth=topics.EVERY_STEP.depth, reliability=ReliabilityPolicy.BEST_EFFORT
)


class RecorderNode(SettingsNode):
    """A message is stored at its frame's time, so a bag plays at the robot's own pace."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("recorder", overrides)
        settings = self.declare_settings(RecorderSettings)
        folder = prepared_folder(settings.out, "recorder")
        run = folder.settings()
        assert isinstance(run, RunSettings)
        self._path, self._reserve = folder.unused_bag(), settings.disk_reserve
        self._bag = BagWriter(self._path, os.environ.get("ROS_DISTRO", ""))
        self._watcher, self._confirmed = Watcher(self), 0
        self._early: list[tuple[BagTopic, bytes]] = []
        """What came before the first frame, and so has no time yet."""
        self._feelings: bytes | None = None

        each_frame = [topics.FRAME, topics.POSE, HOMEOSTASIS, topics.LAMPS, topics.CMD_VEL_AGENT]
        each_frame += [topics.MOTION, *[topics.TRUTH] * (run.backend == "sim")]
        each_frame += [CURIOSITY, EXPLORER_CMD_VEL] * run.curiosity
        self._stamps = {topic.name: 0 for topic in each_frame}
        for topic in each_frame:
            listen_serialized(self, topic, partial(self._on_step, topic.name, self._stored(topic)))

        awaited = [RUN_DESCRIPTION, topics.MAP, topics.ROBOT_DESCRIPTION, DECISION]
        if HAS_TF:
            transforms = import_module("tf2_msgs.msg").TFMessage
            awaited.append(Topic("/tf_static", transforms, topics.LATCHED))
        self._awaited = {self._stored(topic) for topic in awaited}
        others = [RULES, topics.DIAGNOSTICS, topics.BATTERY, topics.LEDS]
        for topic in (*awaited, *others, *[PLAN] * run.curiosity):
            listen_serialized(self, topic, partial(self._on_other, self._stored(topic)))

        # Under its own name, a plain `ros2 bag play` would drive whichever robot listens.
        teleop = topics.CMD_VEL_STAMPED if run.enable_stamped_cmd_vel else topics.CMD_VEL
        stored = self._stored(teleop._replace(name="recorded_cmd_vel", qos=topics.RECENT))
        listen_serialized(
            self, teleop._replace(qos=ALL_FROM_ANYONE), partial(self._on_other, stored)
        )
        self.every(FLUSH_SECONDS, self._flush)

    def _stored(self, topic: Topic) -> BagTopic:
        return bag_topic(topic, self.resolve_topic_name(topic.name))

    def _on_step(self, name: str, topic: BagTopic, data: bytes) -> None:
        stamp = serialized_stamp(data)
        if stamp > self._stamps[name]:
            self._stamps[name] = stamp
            while self._early:
                early_topic, early_data = self._early.pop(0)
                self._bag.add(early_topic, stamp, early_data)
            self._bag.add(topic, stamp, data)
            if name == HOMEOSTASIS.name:
                self._feelings = data
        elif name == topics.FRAME.name:
            self._watcher.confirm_again()
        if (whole := min(self._stamps.values())) > self._confirmed and not self._awaited:
            self._confirmed = whole
            self._watcher.saw(whole)

    def _on_other(self, topic: BagTopic, data: bytes) -> None:
        self._awaited.discard(topic)
        if now := max(self._stamps.values()):
            self._bag.add(topic, now, data)
        else:
            self._early.append((topic, data))

    def _flush(self) -> None:
        self._bag.flush()
        if (free := shutil.disk_usage(self._path).free // 10**6) < self._reserve:
            raise UserError(
                f"the disk of {self._path} is full: {free} MB are left, less than disk_reserve;"
                " make room, or give another out"
            )

    def close(self, failure: str = "") -> None:
        """Finish the bag. It is complete if it has the trial's last step."""
        felt = self._feelings and by_name(deserialize_message(self._feelings, HOMEOSTASIS.type))
        self._bag.close(complete=bool(felt and felt["last"]))
