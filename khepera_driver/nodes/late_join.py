"""Joining a frame's messages with a slower node's answer to the frame before."""

from collections import deque
from collections.abc import Callable
from typing import Any

from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import stamp_of
from khepera_driver.nodes.topics import EVERY_STEP, Topic


class LateJoin:
    """It is a `Join`'s `on_new`, and calls its own with `earlier`: that answer, or None.

    In lockstep it waits, so that load changes nothing. In real time an answer that is late is
    never used, and holds nothing up.
    """

    def __init__(
        self, node: SettingsNode, topic: Topic, on_new: Callable[..., None], *, lockstep: bool
    ) -> None:
        self._on_new, self._lockstep = on_new, lockstep
        self._frames: deque[tuple[int, tuple[Any, ...]]] = deque(maxlen=EVERY_STEP.depth)
        self._answers: deque[tuple[int, Any]] = deque(maxlen=EVERY_STEP.depth)
        self._previous: int | None = None
        node.listen(topic, self._on_answer)

    def __call__(self, stamp: int, *messages: Any) -> None:
        """Take a frame's messages."""
        self._frames.append((stamp, messages))
        self._serve()

    def _on_answer(self, message: Any) -> None:
        self._answers.append((stamp_of(message.header), message))
        self._serve()

    def _serve(self) -> None:
        while self._frames:
            earlier = None
            if self._previous is not None:
                while self._answers and self._answers[0][0] < self._previous:
                    self._answers.popleft()
                if self._lockstep and not self._answers:
                    return
                if self._answers and self._answers[0][0] == self._previous:
                    earlier = self._answers[0][1]
            self._previous, messages = self._frames.popleft()
            self._on_new(self._previous, *messages, earlier=earlier)
