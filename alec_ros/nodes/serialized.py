"""Taking messages as bytes, which spares a node the cost of those that it never looks into."""

import struct
from collections import deque
from collections.abc import Callable

from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import NANOSECONDS
from khepera_driver.nodes.topics import Topic


def listen_serialized(node: SettingsNode, topic: Topic, callback: Callable[[bytes], None]) -> None:
    """Subscribe to a topic's CDR bytes."""
    node.create_subscription(topic.type, topic.name, callback, topic.qos, raw=True)


def keep_latest(node: SettingsNode, topic: Topic, count: int) -> deque[bytes]:
    """A queue that holds a topic's latest messages from now on."""
    kept: deque[bytes] = deque(maxlen=count)
    # rclpy inspects a callback's signature, and a built-in method has none.
    listen_serialized(node, topic, lambda data: kept.append(data))
    return kept


def serialized_stamp(data: bytes) -> int:
    """The stamp of a message that starts with a header. CDR's second byte tells the byte order."""
    seconds, nanoseconds = struct.unpack_from("<iI" if data[1] else ">iI", data, 4)
    return int(seconds * NANOSECONDS + nanoseconds)
