"""The port: opened exclusively, read by lines, traced on request."""

import errno
import termios
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import serial

from khepera_driver.serial.protocol import Lines
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import writing

Result = TypeVar("Result")

READ_SLICE = 0.01
MAX_READ = 1024

BUSY = "is busy; stop the other driver, terminal program or ModemManager"
OPEN_REMEDIES = {
    errno.ENOENT: "does not exist; check the cable, and look in /dev/serial/by-id for its name",
    errno.EACCES: "may not be used by you; run `sudo usermod -aG dialout $USER` and log in again",
    errno.EAGAIN: BUSY,
    errno.EBUSY: BUSY,
}


class LinkError(UserError):
    """The robot cannot be reached, or must be greeted anew."""


class Port:
    """Closes itself on a fault of the device, so that `open` is the way back."""

    def __init__(self, url: str, trace: str | None) -> None:
        self.url = url
        self.device: serial.Serial | None = None
        self.bytes_moved = 0
        self._lines, self._ready = Lines(), deque[bytes]()
        self._trace = None
        if trace is not None:
            with writing(path := Path(trace).expanduser()):
                self._trace = path.open("a", buffering=1, encoding="ascii")

    @property
    def partial(self) -> bytes:
        """The start of a line that has not ended."""
        return self._lines.partial

    def open(self, baud: int, stop_bits: int) -> None:
        """Open the port, or only change its settings: a Khepera IV can crash when it closes."""
        try:
            if self.device is None:
                self.device = serial.serial_for_url(
                    self.url, baud, timeout=READ_SLICE, write_timeout=0.1, exclusive=True
                )
            self.device.apply_settings({"baudrate": baud, "stopbits": stop_bits})
        except (OSError, ValueError, termios.error) as error:
            self.close()
            other = f"cannot be opened ({error}); give a serial device or a pyserial URL"
            remedy = OPEN_REMEDIES.get(getattr(error, "errno", 0), other)
            raise LinkError(f"port {self.url} {remedy}") from None
        self._lines, self._ready = Lines(), deque()
        self._note("#", f"open at {baud} baud")

    def write(self, data: bytes) -> None:
        """Send bytes."""
        self._note(">", data)
        self._use(lambda device: device.write(data))
        self.bytes_moved += len(data)

    def read_line(self) -> bytes | None:
        """The next line, or None if a short wait brings none."""
        if not self._ready:
            data = self._use(lambda device: device.read(min(device.in_waiting, MAX_READ) or 1))
            if data:
                self._note("<", data)
                self.bytes_moved += len(data)
                self._ready.extend(self._lines.feed(data))
        return self._ready.popleft() if self._ready else None

    def close(self) -> None:
        """Release the port."""
        device, self.device = self.device, None
        if device is not None:
            device.close()
            self._note("#", "closed")

    def _use(self, action: Callable[[serial.Serial], Result]) -> Result:
        if self.device is None:
            raise LinkError(f"port {self.url} is closed")
        try:
            return action(self.device)
        except (OSError, termios.error):
            self.close()
            raise LinkError(f"port {self.url} has gone; plug it back in") from None

    def _note(self, direction: str, what: bytes | str) -> None:
        # A full disk must never keep a stop from being sent.
        if self._trace is not None:
            with suppress(OSError):
                self._trace.write(f"{time.time():.6f} {direction} {what!r}\n")
