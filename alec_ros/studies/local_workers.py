"""Workers on this computer. They hold nothing of value, so they can be ended at any moment."""

import multiprocessing
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from alec_ros.studies.tasks import Failure, News, Task, perform
from alec_ros.trials.processes import cores, start_workers
from khepera_driver.support.process import run_program


class LocalWorkers:
    """Spawned processes, each at the end of a pipe. One that dies is replaced."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        self._waiting: deque[Task] = deque()
        self._processes: dict[Connection, BaseProcess] = {}
        self._running: dict[Any, Task] = {}

    def submit(self, task: Task) -> None:
        """Queue a task."""
        self._waiting.append(task)

    def news(self, seconds: float) -> Iterator[tuple[Task, News]]:
        """Hand out tasks, and listen for this long at most."""
        self._hand_out()
        pipe: Any
        for pipe in wait(list(self._running), seconds):
            task = self._running[pipe]
            try:
                news = pipe.recv()
            except (EOFError, OSError):
                news = Failure(f"its worker died with code {self._end(pipe)}", worker_died=True)
            if not isinstance(news, float):
                del self._running[pipe]
            yield task, news

    def close(self) -> None:
        """End every worker."""
        for pipe in list(self._processes):
            self._end(pipe)

    def _hand_out(self) -> None:
        wanted = min(self.count, len(self._running) + len(self._waiting))
        while len(self._processes) < wanted:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            self._processes[ours] = context.Process(target=_serve, args=(theirs,))
            start_workers([self._processes[ours]])
            theirs.close()
        for pipe in self._processes:
            if self._waiting and pipe not in self._running:
                self._running[pipe] = self._waiting.popleft()
                with suppress(OSError):  # A death shows when the pipe is read.
                    pipe.send(self._running[pipe])

    def _end(self, pipe: Connection) -> int | None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode


def _serve(pipe: Connection) -> None:
    def main() -> int:
        with suppress(EOFError, OSError):  # The study was killed.
            while True:
                pipe.send(perform(pipe.recv(), pipe.send))
        return 0

    sys.exit(run_program(main))
