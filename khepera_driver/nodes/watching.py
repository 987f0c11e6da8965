"""Watchers, such as the trial node, confirm frames so that the agent never outruns them."""

from collections import deque

from sensor_msgs.msg import JointState

from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import NamedVector, stamp_of

CONFIRM_EVERY = topics.WATCH_WINDOW // 5


class Watcher:
    """A watching node's side. Its name must be in the robot node's `watchers`."""

    def __init__(self, node: SettingsNode) -> None:
        self._publisher = node.advertise(topics.PROGRESS)
        self._vector = NamedVector([node.get_name()])
        self._frames = 0

    def saw(self, stamp: int) -> None:
        """Note that every frame up to this one is dealt with."""
        self._vector.encode(stamp, [self._frames + 1])
        if self._frames % CONFIRM_EVERY == 0:
            self._publisher.publish(self._vector.message)
        self._frames += 1

    def confirm_again(self) -> None:
        """Answer a frame that was sent again."""
        if self._frames:
            self._publisher.publish(self._vector.message)


class Watchers:
    """The robot node's side."""

    def __init__(self, names: str) -> None:
        self._confirmed = {name.strip(): -1 for name in names.split(",") if name.strip()}
        self.stamps: deque[int] = deque(maxlen=topics.WATCH_WINDOW)
        """Of the latest frames."""

    def hear(self, message: JointState) -> None:
        """Take a confirmation."""
        for name in self._confirmed.keys() & message.name:
            self._confirmed[name] = stamp_of(message.header)

    @property
    def keep_up(self) -> bool:
        """Whether every watcher has confirmed one of the latest frames."""
        return all(stamp >= self.stamps[0] for stamp in self._confirmed.values())
