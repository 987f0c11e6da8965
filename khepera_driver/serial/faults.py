"""Seeded faults for the emulator's line."""

import random

from khepera_driver.serial.settings import FaultSettings

SPLIT_PAUSE = 0.003


class Faults:
    """Draws each fault at the share that the settings give."""

    def __init__(self, settings: FaultSettings, seed: int) -> None:
        self._settings, self._rng = settings, random.Random(seed)

    def _strikes(self, fault: str) -> bool:
        return bool(self._rng.random() < getattr(self._settings, fault))

    def event(self) -> str | None:
        """What befalls the robot at this request, if anything."""
        return next((name for name in ("reboot", "unplug", "silence") if self._strikes(name)), None)

    def deliver(self, reply: bytes) -> tuple[list[tuple[float, bytes]], list[str]]:
        """A reply as pieces, each after a pause; and the faults that struck it."""
        struck = [name for name in ("noise", "drop", "late", "split") if self._strikes(name)]
        if "drop" in struck or not reply:
            return [], struck
        if "noise" in struck:
            place, junk = self._rng.randrange(len(reply)), self._rng.randbytes(1)
            put, cut = self._rng.choice([(junk, 1), (junk, 0), (b"", 1)])
            reply = reply[:place] + put + reply[place + cut :]
        pause = self._settings.latency + ("late" in struck) * self._settings.lateness
        if "split" in struck:
            place = self._rng.randrange(len(reply))
            return [(pause, reply[:place]), (SPLIT_PAUSE, reply[place:])], struck
        return [(pause, reply)], struck
