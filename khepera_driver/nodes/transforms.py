"""Publishing tf, wherever `tf2_msgs` exists. The ROS wheels lack it, and no node needs it."""

from importlib import import_module
from importlib.util import find_spec

from geometry_msgs.msg import TransformStamped
from rclpy.qos import QoSProfile

from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.topics import LATCHED, Topic

HAS_TF = find_spec("tf2_msgs") is not None


class Broadcaster:
    """Sends on `/tf` or `/tf_static`, or nowhere."""

    def __init__(self, node: SettingsNode, *, static: bool = False) -> None:
        self._publisher = None
        if HAS_TF:
            name, qos = ("/tf_static", LATCHED) if static else ("/tf", QoSProfile(depth=100))
            self._publisher = node.advertise(
                Topic(name, import_module("tf2_msgs.msg").TFMessage, qos)
            )

    @property
    def wanted(self) -> bool:
        """Whether anybody listens."""
        return self._publisher is not None and self._publisher.get_subscription_count() > 0

    def send(self, transforms: list[TransformStamped]) -> None:
        """Publish in one message: of static ones, only the last is latched."""
        if self._publisher is not None:
            self._publisher.publish(self._publisher.msg_type(transforms=transforms))
