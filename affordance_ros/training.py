"""Training the ensemble end to end, on the Gaussian negative log-likelihood, and scoring it.

Transitions are rows: the model's inputs, then the outcome.
"""

import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from affordance_ros.ensemble import CODE_SIZE, Ensemble
from affordance_ros.settings import ModelSettings
from khepera_driver.support.compiled import kernel

SCORED_AT_ONCE = 500  # So that the layers stay in the processor's cache.
EPSILON = np.float32(1e-8)
NOT_SUBNORMAL = np.float32(1e-16)  # Else an idle weight's moments decay into slow numbers.


class Trainer:
    """Adam for all members at once. Each has its own order of the data."""

    def __init__(
        self, ensemble: Ensemble, settings: ModelSettings, random: np.random.Generator
    ) -> None:
        self.ensemble, self._settings, self._random = ensemble, settings, random
        self._student = ensemble.copy() if settings.averaging else ensemble
        self._moments = np.zeros((2, *ensemble.weights.shape), np.float32)
        self._steps = 0

    def epoch(self, transitions: np.ndarray) -> None:
        """Learn from every transition once."""
        transitions = np.ascontiguousarray(transitions)  # Else each `take` would copy them all.
        orders = np.tile(np.arange(len(transitions)), (self.ensemble.members, 1))
        self._random.permuted(orders, axis=1, out=orders)
        for start in range(0, len(transitions), self._settings.batch):
            self.learn(transitions.take(orders[:, start : start + self._settings.batch], axis=0))

    @torch.inference_mode()
    def learn(self, drawn: np.ndarray) -> None:
        """Learn from each member's own transitions, a batch at a time."""
        student, settings, limit = self._student, self._settings, self._settings.gradient_limit
        for start in range(0, drawn.shape[1], settings.batch):
            slopes = gradient(
                student, torch.from_numpy(drawn[:, start : start + settings.batch]).mT
            )
            scales = limit / np.maximum(np.sqrt(np.einsum("mw,mw->m", slopes, slopes)), limit)
            self._steps += 1
            _adam(
                student.weights.numpy(), slopes, scales, self._moments, settings.rate, self._steps
            )
            if settings.averaging:
                # Early on, a long average would hold on to the random first weights.
                share = max(1 - settings.averaging, 10 / (9 + self._steps))
                self.ensemble.weights.lerp_(student.weights, share)


@kernel
def _adam(
    weights: np.ndarray,
    gradients: np.ndarray,
    scales: np.ndarray,
    moments: np.ndarray,
    rate: float,
    steps: int,
) -> None:
    """torch.optim.Adam with its defaults, whose call takes a sixth of a step at this size."""
    size, trust = np.float32(rate / (1 - 0.9**steps)), np.float32(1 / (1 - 0.999**steps))
    for member in range(len(weights)):
        weight, mean, square = weights[member], moments[0, member], moments[1, member]
        for index in range(len(weight)):
            slope = gradients[member, index] * scales[member] + NOT_SUBNORMAL
            mean[index] += np.float32(0.1) * (slope - mean[index])
            square[index] += np.float32(0.001) * (slope * slope - square[index])
            weight[index] -= size * mean[index] / (np.sqrt(square[index] * trust) + EPSILON)


def gradient(ensemble: Ensemble, batch: Tensor) -> np.ndarray:
    """Of each member's mean loss on its own batch. Written out, it is faster than autograd."""
    view, inputs, axes = ensemble.shape.view, ensemble.shape.inputs, ensemble.shape.axes
    activity = ensemble.run(batch[:, :view], batch[:, view:inputs])
    means, raw = activity.heads.numpy()[:, :axes], activity.heads.numpy()[:, axes:]
    log_sigmas, slopes = ensemble.log_sigmas(raw)
    precision = np.exp(-log_sigmas)
    error = (means - batch.numpy()[:, inputs:]) * precision
    by_head = np.concatenate((error * precision, (1 - error * error) * slopes), axis=1)
    blame = torch.from_numpy(by_head / batch.shape[2])

    parts: list[Tensor] = []
    for depth in reversed(range(len(ensemble.layers))):
        below, weight = activity[depth], ensemble.layers[depth].weight
        parts = [blame.bmm(below.mT).flatten(1), blame.sum(dim=2), *parts]
        if below is activity.code_and_context:
            code = below[:, :CODE_SIZE]
            blame = torch.ops.aten.tanh_backward(weight[:, :, :CODE_SIZE].mT.bmm(blame), code)
        elif depth:
            blame = torch.ops.aten.threshold_backward(weight.mT.bmm(blame), below, 0)
    return torch.cat(parts, dim=1).numpy()


class Scores(NamedTuple):
    """Averaged over members, in the world's units."""

    nll: float
    """The mean over transitions, summed over axes, with its constant."""
    median_nll: float
    rmse: float
    coverage: float
    """The share of outcomes within two sigmas of the mean, on each axis; ideally 0.954."""


def scores(ensemble: Ensemble, transitions: np.ndarray) -> Scores:
    """How well the members predict."""
    inputs, outcomes = np.split(transitions.T, [ensemble.shape.inputs])
    starts = range(0, len(transitions), SCORED_AT_ONCE)
    parts = [ensemble.predict(inputs[:, start : start + SCORED_AT_ONCE]) for start in starts]
    means, sigmas = (np.concatenate(part, axis=2) for part in zip(*parts, strict=True))
    units = np.array(ensemble.shape.units, np.float32)[:, None]
    errors = (means - outcomes) / sigmas
    losses = (errors**2 / 2 + np.log(sigmas * units) + math.log(2 * math.pi) / 2).sum(axis=1)
    return Scores(
        float(losses.mean()),
        float(np.median(losses.mean(axis=0))),
        float(np.sqrt(np.mean(((means - outcomes) * units) ** 2))),
        float(np.mean(np.abs(errors) < 2)),
    )
