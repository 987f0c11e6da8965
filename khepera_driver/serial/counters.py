"""The firmware's wheel counters as continuous counts, in spite of wrap, resets and damage."""

from collections.abc import Callable, Sequence

from khepera_driver.robot_model import Wheels

MODULUS = 2**32
OVERSHOOT = 1.5
SLACK = 0.001  # Metres.
PUSHING_SPEED = 0.25  # The fastest that a hand is believed to push the robot, m/s.


class Counters:
    """Replies have no checksum, so a baseline, or a change beyond the command, is read twice."""

    def __init__(self, wheels: Wheels) -> None:
        self._wheels = wheels
        self._raw: Sequence[int] | None = None
        self._expected = 0.0
        """How far a wheel may have gone since the last reading that was believed."""
        self.counts = (0, 0)
        self.discarded = 0
        """How many changes were impossible."""

    def forget(self) -> None:
        """Take the next reading only as a baseline."""
        self._raw = None

    def update(self, read: Callable[[], Sequence[int]], speed: int, seconds: float) -> None:
        """Read the counters. `speed` is the fastest that a wheel was told to go in `seconds`."""
        before, raw = self._raw, read()
        self._expected += OVERSHOOT * speed * self._wheels.speed_unit * seconds + SLACK
        if before is None or self._distance(before, raw) > self._expected:
            first, raw = raw, read()
            if before is None or self._distance(before, raw) > self._expected:
                if self._distance(first, raw) > self._expected:
                    return  # Neither can be trusted; the next reading makes up for this one.
                pushed = self._expected + PUSHING_SPEED * seconds
                if before is not None and self._distance(before, raw) > pushed:
                    before, self.discarded = None, self.discarded + 1
        if before is not None:
            left, right = _change(before, raw)
            self.counts = (self.counts[0] + left, self.counts[1] + right)
        self._raw, self._expected = raw, 0.0

    def _distance(self, before: Sequence[int], after: Sequence[int]) -> float:
        return max(map(abs, _change(before, after))) * self._wheels.count_length


def _change(before: Sequence[int], after: Sequence[int]) -> list[int]:
    return [wrapped(new - old) for old, new in zip(before, after, strict=True)]


def wrapped(count: int) -> int:
    """A count as a signed 32-bit counter holds it."""
    return (count + MODULUS // 2) % MODULUS - MODULUS // 2
