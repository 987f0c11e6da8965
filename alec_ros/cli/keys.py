"""Single key presses from the terminal."""

import os
import select
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

STDIN = 0


@contextmanager
def key_presses() -> Iterator[Callable[[], bytes] | None]:
    """A way to fetch what was typed, without waiting; or None if this job has no keyboard."""
    if not _in_foreground():
        yield None
        return
    before = termios.tcgetattr(STDIN)
    tty.setcbreak(STDIN)
    print("Space pauses and continues; Ctrl-C ends.", file=sys.stderr)
    try:
        yield _typed
    finally:
        if _in_foreground():
            termios.tcsetattr(STDIN, termios.TCSAFLUSH, before)


def _typed() -> bytes:
    waiting = select.select([STDIN], [], [], 0)[0]
    return os.read(STDIN, 64) if waiting and _in_foreground() else b""


def _in_foreground() -> bool:
    """A background job that touched its terminal would be suspended."""
    with suppress(OSError):
        return os.tcgetpgrp(STDIN) == os.getpgrp()
    return False
