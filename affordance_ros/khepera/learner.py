"""Training off the control path: a second ensemble learns in a thread of its own."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from affordance_ros.body import Shape
from affordance_ros.ensemble import Ensemble
from affordance_ros.randomness import generator
from affordance_ros.settings import ModelSettings
from affordance_ros.training import Trainer

CAPACITY = 32_768
BATCHES_PER_ROUND = 24
TRAINING = ModelSettings(batch=128, rate=0.002, averaging=0.98)


class Learner:
    """`ensemble` changes only in `swap`, so the same frames give the same plans under any load."""

    def __init__(self, shape: Shape, seed: int) -> None:
        self.ensemble = Ensemble(shape, TRAINING.members, generator(seed, "weights"))
        self._rows = np.zeros((CAPACITY, shape.inputs + shape.axes), np.float32)
        self.count = 0
        """Transitions ever added."""
        self._seed, self._random = seed, generator(seed, "replay")
        self._trainer: Trainer | None = None
        self._round: Future[None] | None = None
        self.thread = ThreadPoolExecutor(1, "learner")

    @property
    def transitions(self) -> np.ndarray:
        """Those that it still remembers."""
        return self._rows[: self.count]

    def add(self, transition: np.ndarray) -> None:
        """Once the memory is full, a random one gives way, so that rare ones last."""
        slot = self.count if self.count < CAPACITY else self._random.integers(CAPACITY)
        self._rows[slot] = transition
        self.count += 1

    def swap(self, *, wait: bool) -> None:
        """Take over the last round's weights and start a round, unless one is still running."""
        if self._round is not None:
            if not (wait or self._round.done()):
                return
            self._round.result()
        if self._trainer is None:
            self._trainer = Trainer(
                self.ensemble.copy(), TRAINING, generator(self._seed, "batches")
            )
        self.ensemble.weights.copy_(self._trainer.ensemble.weights)
        if self.count:
            size = (TRAINING.members, BATCHES_PER_ROUND * TRAINING.batch)
            drawn = self._rows.take(self._random.integers(len(self.transitions), size=size), axis=0)
            self._round = self.thread.submit(self._trainer.learn, drawn)
