"""The node that every node of the project extends."""

from collections.abc import Callable, Mapping
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.publisher import Publisher

from khepera_driver.nodes.topics import Topic
from khepera_driver.support.settings import SettingsT, declarations, from_flat, to_flat

ROS_OWN_PARAMETERS = ("use_sim_time", "start_type_description_service", "qos_overrides.")


class SettingsNode(Node):
    """A node whose parameters are one `Settings` class, and whose timers use a steady clock."""

    def __init__(self, name: str, overrides: Mapping[str, Any] | None) -> None:
        super().__init__(
            name,
            parameter_overrides=[Parameter(k, value=v) for k, v in (overrides or {}).items()],
            automatically_declare_parameters_from_overrides=True,
        )
        self.done = False
        """Set to end the process."""
        self._steady = Clock(clock_type=ClockType.STEADY_TIME)

    def declare_settings(self, model: type[SettingsT]) -> SettingsT:
        """Check the given parameters, and declare all of `model`'s as read-only."""
        given = {
            name: parameter.value
            for name, parameter in self.get_parameters_by_prefix("").items()
            if not name.startswith(ROS_OWN_PARAMETERS)
        }
        settings = from_flat(model, given, f"parameters of {self.get_name()}")
        for name in given:
            self.undeclare_parameter(name)
        values = to_flat(settings)
        for name, field in declarations(model):
            descriptor = ParameterDescriptor(
                description=field.description or "", read_only=True, dynamic_typing=True
            )
            self.declare_parameter(name, values.get(name), descriptor, ignore_override=True)
        return settings

    def advertise(self, topic: Topic) -> Publisher:
        """A publisher on a topic."""
        return self.create_publisher(topic.type, topic.name, topic.qos)

    def listen(self, topic: Topic, callback: Callable[[Any], None]) -> None:
        """Subscribe to a topic."""
        self.create_subscription(topic.type, topic.name, callback, topic.qos)

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """Call back in real time, whatever `/clock` does."""
        self.create_timer(seconds, callback, clock=self._steady)

    def close(self, failure: str = "") -> None:
        """Stop and save, with no ROS call. Runs however the process ends, short of SIGKILL.

        `failure` is the error that ends it, if one does.
        """
