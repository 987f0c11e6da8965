"""A small process that stops the wheels when the driver is killed or hangs.

The firmware has no watchdog. This file runs as a script, and imports nothing of the project.
"""

import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import serial

PATIENCE = 0.25
BEAT_INTERVAL = 0.04
REPEATS = 3
PAUSE = 0.03  # A Khepera III or IV discards what arrives before it has replied.

MOVING, STILL, PORT, NO_PORT, READY = (bytes([code]) for code in b"MSPNR")


class Guardian:
    """The driver's side."""

    def __init__(self, stop: bytes, url: str, baud: int, stop_bits: int) -> None:
        self._channel, theirs = socket.socketpair()
        with theirs:
            # Its own session keeps it from every signal that is meant for the driver's group.
            self._process = subprocess.Popen(
                [sys.executable, __file__, stop.hex(), url, str(baud), str(stop_bits)],
                stdin=theirs.fileno(),
                start_new_session=True,
            )
        if self._channel.recv(1) != READY:
            raise ConnectionError("the guardian did not start")
        self._channel.setblocking(False)
        self._said, self._said_at = STILL, 0.0

    def share(self, device: serial.Serial | None) -> None:
        """Give it the open port, or take a dead one away. The lock is shared with it."""
        descriptors = []
        with suppress(OSError):  # Some URLs have no descriptor; it then opens the URL itself.
            descriptors = [device.fileno()] if device else []
        socket.send_fds(self._channel, [PORT if device else NO_PORT], descriptors)

    def beat(self, moving: bool) -> None:
        """Show that the driver lives. Raises `OSError` if the guardian does not."""
        state, now = MOVING if moving else STILL, time.monotonic()
        if state != self._said or now > self._said_at + BEAT_INTERVAL:
            self._channel.send(state)
            self._said, self._said_at = state, now

    def close(self) -> None:
        """Let it go. If the wheels may still turn, it stops them first."""
        self._channel.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)


def _guard(stop: bytes, url: str, baud: int, stop_bits: int) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    channel = socket.socket(fileno=sys.stdin.fileno())
    channel.send(READY)
    port: list[int] = []
    moving, message = False, READY
    while message:
        silent = not select.select([channel], [], [], PATIENCE if moving else None)[0]
        if not silent:
            message, descriptors, _, _ = socket.recv_fds(channel, 1, 1)
            if message in (PORT, NO_PORT):
                for old in port:
                    os.close(old)
                port = descriptors
            elif message:
                moving = message == MOVING
        if moving and (silent or not message):
            moving = False
            with suppress(OSError):
                if port:
                    _stop_wheels(partial(os.write, port[0]), stop)
                else:
                    with serial.serial_for_url(url, baud, stopbits=stop_bits) as device:
                        _stop_wheels(device.write, stop)


def _stop_wheels(write: Callable[[bytes], object], stop: bytes) -> None:
    # B spoils and ends a request that the driver left half written, and is harmless alone.
    for data in (b"B\n", *[stop] * REPEATS):
        write(data)
        time.sleep(PAUSE)


if __name__ == "__main__":
    _guard(bytes.fromhex(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
