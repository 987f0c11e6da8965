"""The workers of a Dask scheduler, which need share no disk with this computer."""

import logging
import time
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

import distributed

import alec_ros
from alec_ros.studies.tasks import Failure, News, Task, perform
from khepera_driver.support.errors import UserError

CONNECT_SECONDS = 10


class DaskWorkers:
    """Dask itself hands the tasks of a dead worker to another."""

    def __init__(self, address: str, count: int | None = None) -> None:
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)  # Faults get one line here.
        self._address, self._study = address, f"alec-{uuid.uuid4().hex}"
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS)
        except (OSError, ValueError):
            raise UserError(f"no Dask scheduler answers at {address}; check the address") from None
        self.present = len(self._client.nthreads())
        self.count = count or max(self.present, 1)
        self._running: dict[str, tuple[Task, Any]] = {}
        self._progress: deque[tuple[str, float]] = deque()
        self._client.subscribe_topic(self._study, lambda event: self._progress.append(event[1]))

    def submit(self, task: Task) -> None:
        """Queue a task."""
        key = f"alec-{uuid.uuid4().hex}"
        # As a callable object, the task is sent whole; Dask would look into an argument.
        self._running[key] = task, self._client.submit(_Remote(task, self._study, key), key=key)

    def news(self, seconds: float) -> Iterator[tuple[Task, News]]:
        """What has happened after this long."""
        time.sleep(seconds)
        if self._client.status != "running":
            raise self._lost()
        while self._progress:
            key, share = self._progress.popleft()
            if key in self._running:
                yield self._running[key][0], share
        for key, (task, future) in list(self._running.items()):
            if future.done():
                del self._running[key]
                yield task, self._outcome(future)

    def close(self) -> None:
        """Leave the cluster free for others."""
        if self._running and self._client.status == "running":
            distributed.Event(self._study, self._client).set()
        self._client.close()

    def _outcome(self, future: Any) -> News:
        try:
            return future.result()
        except distributed.KilledWorker:
            return Failure("its workers died", worker_died=True)
        except (CancelledError, OSError):
            raise self._lost() from None
        except Exception as error:
            raise UserError(
                f"the cluster at {self._address} cannot run a task: {error!r:.200};"
                " install this version of alec_ros for its scheduler and its workers"
            ) from None

    def _lost(self) -> UserError:
        return UserError(f"lost the Dask scheduler at {self._address}; run this again to go on")


class _Remote:
    def __init__(self, task: Task, study: str, key: str) -> None:
        self._task, self._study, self._key = task, study, key
        self._version = alec_ros.__version__

    def __call__(self) -> News:
        if alec_ros.__version__ != self._version:
            raise ImportError(f"a worker has alec_ros {alec_ros.__version__}")
        return perform(self._task, self._tell)

    def _tell(self, share: float) -> None:
        # Dask cannot interrupt a task, so the task asks whether it is still wanted.
        if distributed.Event(self._study).is_set():
            raise CancelledError
        distributed.get_worker().log_event(self._study, (self._key, share))
