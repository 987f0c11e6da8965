"""Runs any trial function for each condition and seed, and survives what goes wrong."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from alec_ros.studies.folder import FailedTrial, StudyFolder, StudyRecord
from alec_ros.studies.tasks import Failure, Task, Workers
from khepera_driver.support.process import StopRequest

BLOCK_SIZE = 50
LISTEN_SECONDS = 0.1
MOST_LISTED_FAILURES = 1000

Show = Callable[[float], object]
"""Takes the number of trials done, with a share for each that is under way."""


def run_study(
    folder: StudyFolder,
    files: Mapping[str, bytes],
    workers: Workers,
    stop: StopRequest | bool = False,
    show: Show = lambda done: None,
    block_size: int = BLOCK_SIZE,
) -> None:
    """Run the trials that a claimed folder lacks, until all have ended or `stop` is set."""
    record = folder.record()
    if record.status == "finished":
        return
    lacking = [
        Task(record.function, index, condition.settings, files, seeds)
        for index, condition in enumerate(record.conditions)
        if (seeds := [seed for seed in record.seeds if not folder.has(index, seed)])
    ]
    run = _Run(folder, record, workers)
    for task in blocks(lacking, workers.count, block_size):
        run.submit(task)
    try:
        while run.shares and not stop:
            show(record.trials * len(record.conditions) - run.trials_left())
            run.listen()
    finally:
        status = "interrupted" if run.shares else "failed" if run.failures else "finished"
        failures = sorted(run.failures, key=lambda failure: (failure.condition, failure.seed))
        listed = failures[:MOST_LISTED_FAILURES]
        folder.conclude(record.model_copy(update={"status": status, "failures": listed}))
    show(record.trials * len(record.conditions) - run.trials_left())


def blocks(conditions: Sequence[Task], workers: int, most: int = BLOCK_SIZE) -> list[Task]:
    """Large blocks, which are faster per trial, cut so that all workers end together."""
    size = min(most, -(-sum(len(task.seeds) for task in conditions) // workers))
    parts = [_split(task, -(-len(task.seeds) // size)) for task in conditions]
    tasks = [task for part in parts for task in part]
    if all(len(part) % workers == 0 for part in parts):
        return tasks  # The workers go through the conditions side by side.
    # Conditions differ in cost, and smaller blocks at the end even that out.
    return tasks[:-workers] + [half for task in tasks[-workers:] for half in _split(task, 2)]


def _split(task: Task, parts: int) -> list[Task]:
    edges = sorted({len(task.seeds) * part // parts for part in range(parts + 1)})
    return [replace(task, seeds=task.seeds[start:end]) for start, end in pairwise(edges)]


class _Run:
    """The tasks that are out, and what becomes of them."""

    def __init__(self, folder: StudyFolder, record: StudyRecord, workers: Workers) -> None:
        self._folder, self._record, self._workers = folder, record, workers
        self._second_tries: set[Task] = set()
        self.shares: dict[Task, float] = {}
        self.failures: list[FailedTrial] = []

    def submit(self, task: Task) -> None:
        self.shares[task] = 0.0
        self._workers.submit(task)

    def trials_left(self) -> float:
        return sum(len(task.seeds) * (1 - share) for task, share in self.shares.items())

    def listen(self) -> None:
        for task, news in self._workers.news(LISTEN_SECONDS):
            if isinstance(news, float):
                self.shares[task] = news
                continue
            if isinstance(news, Failure):
                self._narrow_down(task, news)
            else:
                for seed, tables in zip(task.seeds, news, strict=True):
                    self._folder.store(task.condition, seed, tables)
            del self.shares[task]

    def _narrow_down(self, task: Task, failure: Failure) -> None:
        """Halve a block until the trials at fault stand alone. A death may be no trial's fault."""
        if len(task.seeds) > 1:
            for half in _split(task, 2):
                self.submit(half)
        elif failure.worker_died and task not in self._second_tries:
            self._second_tries.add(again := replace(task))
            self.submit(again)
        else:
            name = self._record.conditions[task.condition].name
            self.failures.append(
                FailedTrial(condition=name, seed=task.seeds[0], reason=failure.reason)
            )
