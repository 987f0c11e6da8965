"""The tests' emulated robot and ROS probe, for the benchmarks of the serial driver."""

import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator

from benchmarks.measuring import HERE

sys.path.append(str(HERE.parent / "test"))

from support.driving import Spinning, start_agent
from support.emulation import Emulated
from support.processes import ALEC, Program, wait_until
from support.ros import Probe

__all__ = ["ALEC", "Emulated", "Probe", "Spinning", "bench", "start_agent", "wait_until"]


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
