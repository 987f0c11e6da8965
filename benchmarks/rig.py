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
from support.exploring import Rig, errors_near_walls, longest_push
from support.processes import ALEC, Program, wait_until
from support.roaming import Roamer
from support.ros import Probe

__all__ = [
    "ALEC",
    "Emulated",
    "Probe",
    "Rig",
    "Roamer",
    "Spinning",
    "bench",
    "errors_near_walls",
    "longest_push",
    "precision_and_recall",
    "start_agent",
    "table",
    "wait_until",
]

STEPS_APART = 5  # Bumps that are closer are one contact, as they are one pain to the agent.
STEPS_OFF = 2


def precision_and_recall(found: np.ndarray, true: np.ndarray) -> str:
    """Of contact: step by step, and then for whole contacts, which may be found a little off."""
    both = (found & true).sum()
    events = f"{_share_met(found, true):.2f}, {_share_met(true, found):.2f}"
    return f"{both / found.sum():.2f}, {both / true.sum():.2f} (events {events})"


def _share_met(these: np.ndarray, those: np.ndarray) -> float:
    steps, near = np.flatnonzero(these), np.convolve(those, np.ones(2 * STEPS_OFF + 1), "same") > 0
    events = np.split(steps, np.flatnonzero(np.diff(steps) > STEPS_APART) + 1)
    return float(np.mean([near[event].any() for event in events]))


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
