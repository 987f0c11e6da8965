"""What runs and studies share in order to work on every core."""

import multiprocessing.resource_tracker
import os
import signal
import sys
from collections.abc import Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from khepera_driver.support.errors import UserError
from khepera_driver.support.process import STOP_SIGNALS

LOCK = ".lock"


def cores() -> int:
    """The cores that this process may use; a batch system may grant fewer than there are."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_workers(workers: Sequence[BaseProcess]) -> None:
    """Workers inherit blocked signals, so Ctrl-C cannot hit them before they can handle it."""
    multiprocessing.resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    for worker in workers:
        worker.start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def exclusive(folder: Path) -> Any:
    """A context in which no other process works on `folder`."""
    try:
        return FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise UserError(
            f"{folder} is in use by a running trial; wait, or stop that process"
        ) from None
