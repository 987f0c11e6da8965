"""The `pause_key` node of `alec run`: the space bar works the robot's `stop` service."""

from collections.abc import Callable

from rclpy.task import Future
from std_srvs.srv import SetBool

from khepera_driver.nodes.base import SettingsNode

POLL_SECONDS = 0.05


class PauseKeyNode(SettingsNode):
    """It reports a pause only once the robot has confirmed it."""

    def __init__(self, typed: Callable[[], bytes]) -> None:
        super().__init__("pause_key", None)
        self._typed, self._wanted, self._asked = typed, False, False
        self._stop = self.create_client(SetBool, "stop")
        self.every(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._wanted ^= self._typed().count(b" ") % 2 == 1
        if self._wanted != self._asked and self._stop.service_is_ready():
            self._asked = self._wanted
            self._stop.call_async(SetBool.Request(data=self._wanted)).add_done_callback(self._tell)

    def _tell(self, answer: Future) -> None:
        paused = answer.result().message == "stopped"
        self.get_logger().info("Paused; space continues." if paused else "Going on.")
