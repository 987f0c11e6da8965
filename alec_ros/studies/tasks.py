"""A block of trials as it travels to a worker, and what comes back."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol

import platformdirs

from khepera_driver.support.errors import describe
from khepera_driver.support.files import write_atomically

PROGRESS_INTERVAL = 0.25
UNPACKING = threading.Lock()  # A Dask worker may run tasks in several threads.

Tables = dict[str, list[dict[str, Any]] | bytes]
"""One trial's results: by name, rows of numbers and texts by column, or a safetensors file."""
Tell = Callable[[float], None]
"""Takes the share of a block that is done."""
TrialFunction = Callable[[Mapping[str, Any], Sequence[int], Path, Tell], list[Tables]]
"""From settings, seeds and the folder that holds the study's files, to each seed's tables."""


@dataclass(frozen=True, eq=False)
class Task:
    """Some trials of one condition, with all that a computer needs to run them."""

    function: str
    """A `TrialFunction`, as module:name."""
    condition: int
    settings: Mapping[str, Any]
    files: Mapping[str, bytes]
    """By relative path. A path always stands for the same content."""
    seeds: Sequence[int]


class Failure(NamedTuple):
    """Why a task has no results."""

    reason: str
    worker_died: bool = False


News = float | list[Tables] | Failure
"""Of a task: the share that is done, its results, or its failure."""


class Workers(Protocol):
    """Processes that run tasks, here or elsewhere."""

    count: int

    def submit(self, task: Task) -> None:
        """Queue a task."""

    def news(self, seconds: float) -> Iterator[tuple[Task, News]]:
        """What has happened, after waiting this long at most."""

    def close(self) -> None:
        """Give up all tasks."""


def perform(task: Task, tell: Tell) -> list[Tables] | Failure:
    """Run a task in this process."""
    due = 0.0

    def tell_now_and_then(share: float) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            due = now + PROGRESS_INTERVAL
            tell(float(share))

    # A lasting place, so that what was compiled from a user's file is found again.
    folder = platformdirs.user_cache_path("alec_ros")
    try:
        for name, content in task.files.items():
            with UNPACKING:
                if not (folder / name).exists():
                    write_atomically(folder / name, content)
        function: TrialFunction = resolve_name(task.function)
        results = function(task.settings, task.seeds, folder, tell_now_and_then)
    except (Exception, SystemExit) as error:
        return Failure(" ".join(describe(error).replace(f"{folder}/", "").split())[:500])
    if len(results) != len(task.seeds):
        return Failure(f"{task.function} gave {len(results)} results for {len(task.seeds)} seeds")
    return results
