"""Gathering the messages that derive from one frame."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import stamp_of
from khepera_driver.nodes.topics import EVERY_STEP, Topic


class Join:
    """Calls `on_new(stamp, *messages)` once for each stamp that arrives on all the topics.

    The simulator resends an unanswered frame, since a subscriber may have been too late for it.
    That calls `on_repeat`, which must send the same answer again.
    """

    def __init__(
        self,
        node: SettingsNode,
        topics: Sequence[Topic],
        on_new: Callable[..., None],
        on_repeat: Callable[[], None],
    ) -> None:
        self._count, self._on_new, self._on_repeat = len(topics), on_new, on_repeat
        self._waiting: dict[int, dict[int, Any]] = {}
        self._latest = -1
        for place, topic in enumerate(topics):
            node.listen(topic, partial(self._receive, place))

    def _receive(self, place: int, message: Any) -> None:
        stamp = stamp_of(message.header)
        if stamp < self._latest:
            return
        parts = self._waiting.setdefault(stamp, {})
        parts[place] = message
        if len(parts) < self._count:
            if len(self._waiting) > EVERY_STEP.depth:
                del self._waiting[min(self._waiting)]
            return
        self._waiting = {later: held for later, held in self._waiting.items() if later > stamp}
        if stamp == self._latest:
            self._on_repeat()
        else:
            self._latest = stamp
            self._on_new(stamp, *(parts[index] for index in range(self._count)))
