"""What keeps a robot that is left alone for hours from twisting its cable or burning a motor."""

import math

from khepera_driver.arbiter import Command, Source
from khepera_driver.drive import body_motion
from khepera_driver.robot_model import Wheels

STALL_SHARE = 0.3
UNWIND_RATE = 1.5  # rad/s
BACK_OFF_SECONDS = 1.0
BACK_OFF_SPEED = 0.5  # Wheel bases a second.
FORGIVEN_AFTER = 10.0  # Seconds of free driving.
MAX_BACK_OFFS = 10


class Protection:
    """It only ever replaces a command to move: whoever asks the robot to stand still is obeyed."""

    def __init__(self, wheels: Wheels, max_turns: int, max_stall: float) -> None:
        self._wheels, self._max_turns, self._max_stall = wheels, max_turns, max_stall
        self.turns = 0.0
        """Net turns to the left."""
        self._unwinding = 0.0
        self._back_off = Command(Source.PROTECTION)
        self.release()

    def release(self) -> None:
        """Forget every stall, once a person has seen to the robot."""
        self._stalled = self._free = self._back_off_left = 0.0
        self.back_offs = 0

    @property
    def trapped(self) -> bool:
        """Whether backing off does not help, so that the robot must stop."""
        return self.back_offs > MAX_BACK_OFFS

    @property
    def reason(self) -> str:
        """Why it has taken over, if it has."""
        if self.trapped:
            return "the wheels stay blocked: stopped; free the robot, then release the stop service"
        if self._back_off_left > 0:
            return f"a wheel was blocked for {self._max_stall:g} s: backing off"
        return f"the cable is twisted {self._max_turns} turns: unwinding" if self._unwinding else ""

    def observe(self, speeds: tuple[int, int], counted: tuple[int, int], seconds: float) -> None:
        """Take one cycle's wheel speeds, and the change of the counters."""
        wheels = self._wheels
        left, right = (count * wheels.count_length for count in counted)
        self.turns += body_motion(left, right, wheels.base)[1] / math.tau
        if self._max_turns and abs(self.turns) >= self._max_turns:
            self._unwinding = -math.copysign(UNWIND_RATE, self.turns)
        elif self.turns * self._unwinding >= 0:
            self._unwinding = 0.0

        if not any(speeds):
            return
        if self._back_off_left > 0:
            self._back_off_left -= seconds
        elif any(
            speed and travel / (speed * wheels.speed_unit * seconds) < STALL_SHARE
            for speed, travel in zip(speeds, (left, right), strict=True)
        ):
            self._stalled, self._free = self._stalled + seconds, 0.0
        else:
            self._stalled, self._free = max(self._stalled - seconds, 0.0), self._free + seconds
            self.back_offs *= self._free < FORGIVEN_AFTER
        if self._stalled >= self._max_stall:
            reverse = -BACK_OFF_SPEED * wheels.base / max(map(abs, speeds))
            motion = body_motion(speeds[0] * reverse, speeds[1] * reverse, wheels.base)
            self._back_off = Command(Source.PROTECTION, *motion)
            self._stalled, self._back_off_left = 0.0, BACK_OFF_SECONDS
            self.back_offs += 1

    def override(self, wanted: Command) -> Command:
        """The command to apply in place of `wanted`."""
        if not (wanted.forward or wanted.turn):
            return wanted
        if self._back_off_left > 0:
            return self._back_off
        return Command(Source.PROTECTION, 0.0, self._unwinding) if self._unwinding else wanted
