"""Running the project's programs as users do, each test in a ROS domain of its own."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from support.builders import REPOSITORY

ALEC = [sys.executable, "-m", "alec_ros"]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.005)
    return result


def entry_point(target):
    """The command that runs `module:function` as its installed script does."""
    module, function = target.split(":", 1)
    return [sys.executable, "-c", f"import sys, {module} as m; sys.exit(m.{function}())"]


class Program(subprocess.Popen):
    """A process in its own group, as a terminal's job is, with its output in a file."""

    def __init__(self, command, **options):
        self._log = Path(tempfile.mkstemp(suffix=".log", dir=".")[1])
        with self._log.open("wb") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | options
            super().__init__(list(map(str, command)), start_new_session=True, **options)

    @property
    def output(self):
        return self._log.read_text()

    def press_ctrl_c(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGINT)

    def ends_with(self, code, seconds=600):
        assert self.wait(seconds) == code, self.output
        assert "Traceback" not in self.output
        return self.output


@pytest.fixture
def domain(monkeypatch, tmp_path):
    """A ROS domain that no other test holds, even one of another test run."""
    for number in range(20, 70):
        lock = FileLock(Path(tempfile.gettempdir()) / f"alec_ros_{os.getuid()}_{number}.lock")
        with contextlib.suppress(Timeout):
            lock.acquire(blocking=False)
            break
    assert lock.is_locked
    monkeypatch.setenv("ROS_DOMAIN_ID", str(number))
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path / "ros_log"))
    yield number
    lock.release()


@pytest.fixture
def start(domain, monkeypatch):
    """Start programs, and end whatever is left of them after the test."""
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY), prepend=os.pathsep)
    started = []

    def start_program(*command, **options):
        started.append(Program(command, **options))
        return started[-1]

    yield start_program
    for program in reversed(started):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(program.pid, signal.SIGKILL)
        program.wait()


@pytest.fixture
def alec(start):
    """Start `alec` with the words of a command line, and any more."""
    return lambda line, *more, **options: start(*ALEC, *line.split(), *more, **options)
