"""A pseudo-terminal behind a symbolic link, which can vanish and return like a USB adapter."""

import os
import termios
import tty
from contextlib import suppress
from pathlib import Path

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import writing


class Terminal:
    """The robot's end of the line."""

    def __init__(self, link: Path) -> None:
        self._link = link
        self.descriptor: int | None = None
        self._client_end = -1

    def plug(self) -> None:
        """Make the port appear."""
        if self._link.exists():
            raise UserError(f"{self._link} exists already; remove it, or give another link")
        # Holding the client's end too keeps the line up while no client has it open.
        ours, self._client_end = os.openpty()
        tty.setraw(self._client_end)
        os.set_blocking(ours, False)
        with writing(self._link):
            self._link.unlink(missing_ok=True)
            self._link.symlink_to(os.ttyname(self._client_end))
        self.descriptor = ours

    def unplug(self) -> None:
        """Make it vanish."""
        if self.descriptor is not None:
            self._link.unlink(missing_ok=True)
            os.close(self.descriptor)
            os.close(self._client_end)
            self.descriptor = None

    def is_set_to(self, baud: int) -> bool:
        """Whether the client has chosen this rate."""
        return bool(termios.tcgetattr(self._client_end)[5] == getattr(termios, f"B{baud}"))

    def read(self) -> bytes:
        """Whatever has arrived."""
        with suppress(BlockingIOError):
            return b"" if self.descriptor is None else os.read(self.descriptor, 4096)
        return b""

    def write(self, data: bytes) -> None:
        """Send bytes. As on a wire, they are lost if nobody takes them."""
        if self.descriptor is not None:
            with suppress(BlockingIOError):
                os.write(self.descriptor, data)
