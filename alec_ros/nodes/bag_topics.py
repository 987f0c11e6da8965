"""A topic as rosbag2 describes it: its QoS, and its type as this ROS defines it."""

import json
from importlib import import_module
from pathlib import Path

from rclpy.qos import QoSProfile

from alec_ros.bags.writer import BagTopic
from khepera_driver.nodes.topics import Topic

FOREVER = {"sec": 9223372036, "nsec": 854775807}


def bag_topic(topic: Topic, name: str) -> BagTopic:
    """The description of a topic that is stored as `name`."""
    kind = f"{topic.type.__module__.partition('.')[0]}/msg/{topic.type.__name__}"
    hashes = json.loads(_shared_file(kind, "json"))["type_hashes"]
    used = {entry["type_name"]: entry["hash_string"] for entry in hashes}
    definition = _shared_file(kind, "msg") + "".join(
        f"\n{'=' * 80}\nMSG: {other.replace('/msg/', '/')}\n{_shared_file(other, 'msg')}"
        for other in used
        if other != kind
    )
    return BagTopic(name, kind, _qos_text(topic.qos), used[kind], definition)


def _shared_file(kind: str, suffix: str) -> str:
    """Found from the type's Python package, since the ROS wheels set up no ament index."""
    prefixes = Path(str(import_module(kind.partition("/")[0]).__file__)).parents
    files = (prefix / "share" / f"{kind}.{suffix}" for prefix in prefixes)
    return next(file for file in files if file.is_file()).read_text("utf-8")


def _qos_text(qos: QoSProfile) -> str:
    policies = ("history", "depth", "reliability", "durability", "liveliness")
    profile = {name: int(getattr(qos, name)) for name in policies}
    limits = dict.fromkeys(("deadline", "lifespan", "liveliness_lease_duration"), FOREVER)
    return json.dumps([profile | limits | {"avoid_ros_namespace_conventions": False}])
