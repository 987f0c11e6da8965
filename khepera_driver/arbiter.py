"""Who has the wheels: the stop switch, then a person or nav2, then the agent."""

import math
from enum import IntEnum
from typing import NamedTuple


class Source(IntEnum):
    """The origin of the command in force, as frames report it."""

    NONE = 0
    STOP = 1
    CMD_VEL = 2
    AGENT = 3
    PROTECTION = 4
    """The driver, while it unwinds the cable or backs off."""


class Command(NamedTuple):
    """A body velocity in m/s and rad/s."""

    source: Source
    forward: float = 0.0
    turn: float = 0.0


class Arbiter:
    """Commands expire by their time of arrival, so no stamp can keep one alive."""

    def __init__(self, timeout: float) -> None:
        self.stopped = False
        self._timeout = timeout
        self._latest: dict[Source, tuple[Command, float]] = {}

    def offer(self, command: Command, now: float) -> None:
        """Take a source's newest command. One that is not finite counts as standing still."""
        if not (math.isfinite(command.forward) and math.isfinite(command.turn)):
            command = Command(command.source)
        if not self.stopped:
            self._latest[command.source] = (command, now)

    def set_stopped(self, stopped: bool) -> None:
        """Latch or release the stop. No command from before it comes back."""
        self.stopped = stopped
        self.forget()

    def forget(self) -> None:
        """Drop every command."""
        self._latest.clear()

    def command(self, now: float) -> Command:
        """The command to apply now."""
        if self.stopped:
            return Command(Source.STOP)
        for source in (Source.CMD_VEL, Source.AGENT):
            command, arrival = self._latest.get(source, (Command(source), -math.inf))
            if now - arrival <= self._timeout:
                return command
        return Command(Source.NONE)
