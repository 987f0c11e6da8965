"""The tests' emulated robot and ROS probe, for the benchmarks of the driver and the localizer."""

import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.measuring import HERE

sys.path.append(str(HERE.parent / "test"))

from support.builders import table
from support.driving import Spinning, start_agent
from support.emulation import Emulated
from support.processes import ALEC, Program, wait_until
from support.roaming import Roamer
from support.ros import Probe

__all__ = [
    "ALEC",
    "Emulated",
    "Probe",
    "Roamer",
    "Spinning",
    "bench",
    "precision_and_recall",
    "start_agent",
    "table",
    "wait_until",
]


def precision_and_recall(found: np.ndarray, true: np.ndarray) -> str:
    """Of two masks."""
    both = (found & true).sum()
    return f"{both / found.sum():.2f}, {both / true.sum():.2f}"


@contextlib.contextmanager
def bench() -> Iterator[Callable[..., Program]]:
    """A scratch folder, and a way to start programs that end with it."""
    started = []

    def start(*command: object, **options: object) -> Program:
        started.append(Program(command, **options))
        return started[-1]

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield start
        finally:
            for program in reversed(started):
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(program.pid, signal.SIGKILL)
                program.wait()
            os.chdir(HERE.parent)
