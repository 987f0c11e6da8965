"""Requests and checked replies over a port, and finding out who is at its other end."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from khepera_driver.serial.port import LinkError, Port
from khepera_driver.serial.protocol import (
    IDENTIFY,
    Dialect,
    Identity,
    Request,
    is_banner,
    is_prompt,
    parse_identity,
)

ATTEMPTS = 3
BYTES_PER_VALUE = 12
IDENTITY_BYTES = 24
EVERY_BAUD = Dialect().bauds


class Link:
    """One request at a time: a Khepera III or IV discards whatever arrives while it works."""

    def __init__(
        self, port: Port, dialect: Dialect, timeout: float | None, pulse: Callable[[], None]
    ) -> None:
        """`pulse` is called all the time while a reply is awaited."""
        self.port, self.dialect, self.baud = port, dialect, dialect.bauds[0]
        self._timeout, self._pulse = timeout, pulse
        self.errors = Counter({"damaged replies": 0, "missing replies": 0})

    def identify(self, bauds: Sequence[int]) -> Identity:
        """Send nothing but `B`, at each rate, until a Khepera answers."""
        heard: list[bytes] = []
        for self.baud in bauds:
            self.port.open(self.baud, self.dialect.stop_bits)
            # The first may only end half a request that another program left in the robot.
            for _ in range(2):
                for line in self._exchange(IDENTIFY, IDENTITY_BYTES):
                    if identity := parse_identity(line):
                        return identity
                    heard.append(line)
            heard.append(self.port.partial)
        rates = f"at {', '.join(map(str, bauds))} baud"
        if not any(heard):
            raise LinkError(
                f"port {self.port.url} is silent {rates}; switch the robot on, set it to a serial"
                " protocol mode, and use a straight cable"
            )
        clearest = max(heard, key=lambda line: (line.isascii(), len(line)) if line else (False, 0))
        raise LinkError(
            f"port {self.port.url} gave the unknown reply {clearest[:40]!r} {rates}; check that"
            " it is the Khepera's port, and the robot's mode and baud rate"
        )

    def ask(self, request: Request) -> list[int]:
        """The values of the request's reply. Faults are counted and survived, up to a point."""
        for _ in range(ATTEMPTS):
            reply_bytes = 3 + BYTES_PER_VALUE * len(request.limits) // 2
            line = next(self._exchange(request, reply_bytes), None)
            if line is not None and (values := request.parse(line)) is not None:
                return values
            self.errors["missing replies" if line is None else "damaged replies"] += 1
            self._watch_for_reboot(line)
            self._resynchronize()
        raise LinkError(f"the robot gives no usable reply to {request.text}")

    def _resynchronize(self) -> None:
        """Replies keep their order, so once `B` is answered no older reply is still to come."""
        for _ in range(ATTEMPTS):
            for line in self._exchange(IDENTIFY, IDENTITY_BYTES):
                if parse_identity(line):
                    return
                self._watch_for_reboot(line)
        raise LinkError("the robot has gone silent; check its cable and its battery")

    def _watch_for_reboot(self, line: bytes | None) -> None:
        if line is not None and is_banner(line):
            self.errors["reboots"] += 1
            raise LinkError("the robot has rebooted; check its battery")

    def _exchange(self, request: Request, reply_bytes: int) -> Iterator[bytes]:
        """Send a request, and give every line that comes in the time allowed for its reply."""
        self._pulse()
        self.port.write(data := request.encode())
        on_wire = (len(data) + reply_bytes) * self.dialect.seconds_per_byte(self.baud)
        deadline = time.monotonic() + on_wire + (self._timeout or self.dialect.reply_timeout)
        overdue = False
        while not overdue:
            # Read once more after the deadline: it may be this process that was late.
            overdue = time.monotonic() > deadline
            line = self.port.read_line()
            self._pulse()
            if is_prompt(line or self.port.partial):
                raise LinkError(
                    f"port {self.port.url} shows a login prompt; log in with a terminal program,"
                    " start kh3server or kh4server on the robot, and try again"
                )
            if line is not None:
                yield line
