"""Q-networks that learn from a memory of triggers, for a batch of independent agents.

Each agent is computed alone, by the same compiled code, so its bits do not depend on the batch.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alec_ros.learner_settings import LearningSettings
from alec_ros.learning.memory import (
    Memory,
    best_value,
    filled,
    memory_of,
    new_memory,
    remember,
    row_at,
    update_outlook,
)
from alec_ros.learning.networks import first_weights
from alec_ros.learning.perceptron import (
    HIDDEN_BIAS,
    OUTPUT,
    OUTPUT_BIAS,
    adam_step,
    descent,
    forward,
)
from khepera_driver.support.compiled import allocating_kernel, settings_record
from khepera_driver.support.noise import stream, uniform

FIRST_OUTPUT_WEIGHT = 0.1
MAX_ERROR = 5.0
BATCH_SIZE = 32
NEWEST = 4  # So many of the latest choices are always replayed.
SWEEP = 64  # So many older triggers are valued again at each new one.


class Weights(NamedTuple):
    """By agent and behavior, matrices as `perceptron` has them."""

    weights: np.ndarray
    means: np.ndarray
    """Adam's running means of the gradient."""
    squares: np.ndarray
    """And of its square."""


class ReplayNetworks:
    """What `QNetworks` offers, and a memory."""

    def __init__(
        self, settings: LearningSettings, inputs: int, behaviors: int, seeds: Sequence[int]
    ) -> None:
        self._settings = settings_record(settings)
        self._keys = np.array([stream(seed, "replay") for seed in seeds])
        shape = (behaviors, inputs + 3, settings.hidden_units)
        scales = np.array([settings.initial_weight] * (inputs + 1) + [FIRST_OUTPUT_WEIGHT, 0])
        weights = first_weights(seeds, "weights", shape, scales[:, None])
        weights[:, :, OUTPUT_BIAS, 0] = settings.initial_value
        self._weights = Weights(weights, np.zeros_like(weights), np.zeros_like(weights))
        self.memory = new_memory(settings.memory, inputs, behaviors, len(seeds))

    def values(self, inputs: np.ndarray) -> np.ndarray:
        """Q of every behavior."""
        return _values(self._weights.weights, inputs.astype(np.float32))

    def learn(
        self, before: np.ndarray, taken: np.ndarray, reward: np.ndarray, after: np.ndarray
    ) -> np.ndarray:
        """Store the step, replay some, and give the step's temporal difference.

        `taken` is one-hot over the behaviors; an agent whose row is all zero stays as it is.
        """
        chosen = np.where(taken.any(axis=1), taken.argmax(axis=1), -1)
        step = before, chosen, reward, np.ascontiguousarray(after)
        return _learn(self._weights, self.memory, self._settings, self._keys, *step)

    def arrays(self) -> dict[str, np.ndarray]:
        """Live views of all that the agents have learned."""
        rows = {
            "hidden": np.s_[..., :HIDDEN_BIAS, :],
            "hidden_bias": np.s_[..., HIDDEN_BIAS, :],
            "output": np.s_[..., OUTPUT, :],
            "output_bias": np.s_[..., OUTPUT_BIAS, 0],
        }
        return {
            f"replay.{kind}.{part}": matrices[index]
            for kind, matrices in self._weights._asdict().items()
            for part, index in rows.items()
        } | {f"memory.{name}": array for name, array in self.memory._asdict().items()}


@allocating_kernel
def _samples(inputs: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Those rows from -1 to 1, each with a 1 for the bias."""
    samples = np.zeros((len(rows), inputs.shape[1] + 1), np.float32)
    for sample in range(len(rows)):
        for index in range(inputs.shape[1]):
            samples[sample, index] = 2 * inputs[rows[sample], index] - 1
        samples[sample, -1] = 1
    return samples


@allocating_kernel
def _values(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    values, row = np.zeros(weights.shape[:2], np.float32), np.zeros(1, np.int64)
    for agent in range(len(values)):
        row[0] = agent
        sample = _samples(inputs, row)
        for behavior in range(weights.shape[1]):
            values[agent, behavior] = forward(weights[agent, behavior], sample)[1][0]
    return values


@allocating_kernel
def _learn(
    batch: Weights,
    memories: Memory,
    settings: np.ndarray,
    keys: np.ndarray,
    before: np.ndarray,
    chosen: np.ndarray,
    reward: np.ndarray,
    after: np.ndarray,
) -> np.ndarray:
    errors, own = np.zeros(len(chosen), np.float32), settings[0]
    for agent in range(len(chosen)):
        if chosen[agent] < 0:
            continue
        memory = memory_of(memories, agent)
        networks = Weights(batch.weights[agent], batch.means[agent], batch.squares[agent])
        remember(memory, before[agent], chosen[agent], reward[agent], after[agent])
        counters = memory.counters[0]
        counters.swept = counters.swept + SWEEP if counters.swept + SWEEP < filled(memory) else 0
        for first_age, count in ((0, 2 * NEWEST), (counters.swept, SWEEP)):
            _revalue(networks.weights, memory, own, first_age, count)
        expected = memory.values[row_at(memory, 1), chosen[agent]]
        errors[agent] = reward[agent] + own.discount * best_value(memory, row_at(memory, 0))
        errors[agent] -= expected
        for replayed in range(own.batches):
            _replay(networks, memory, own, keys[agent], NEWEST if replayed == 0 else 0)
    return errors


@allocating_kernel
def _revalue(
    weights: np.ndarray, memory: Memory, settings: np.record, first_age: int, count: int
) -> None:
    """Bring values and returns up to date, from newer to older."""
    rows = np.zeros(min(count, filled(memory) - first_age), np.int64)
    for sample in range(len(rows)):
        rows[sample] = row_at(memory, first_age + sample)
    samples = _samples(memory.inputs, rows)
    for behavior in range(len(weights)):
        values = forward(weights[behavior], samples)[1]
        for sample in range(len(rows)):
            memory.values[rows[sample], behavior] = values[sample]
    for row in rows:
        update_outlook(memory, int(row), settings.discount, settings.trace_decay)


@allocating_kernel
def _replay(networks: Weights, memory: Memory, settings: np.record, key: int, newest: int) -> None:
    """One step of each network, on the `newest` choices and on others drawn evenly."""
    memory.counters[0].updates += 1
    number, choices = memory.counters[0].updates, filled(memory) - 1
    behaviors = len(networks.weights)
    counts, rows = np.zeros(behaviors, np.int64), np.zeros((behaviors, BATCH_SIZE), np.int64)
    targets = np.zeros(rows.shape, np.float32)
    for draw in range(BATCH_SIZE):
        back = draw if draw < newest else int(uniform(key, number * BATCH_SIZE + draw) * choices)
        row = row_at(memory, 1 + back % choices)
        trigger = memory.triggers[row]
        behavior = trigger.behavior
        if behavior >= 0:
            gap = best_value(memory, row) - memory.values[row, behavior]
            rows[behavior, counts[behavior]] = row
            targets[behavior, counts[behavior]] = trigger.outlook - settings.action_gap * gap
            counts[behavior] += 1
    rate = settings.rate / (1 + settings.rate_decay * choices)
    for own in range(behaviors):
        weights, samples = networks.weights[own], _samples(memory.inputs, rows[own][: counts[own]])
        direction = descent(weights, samples, targets[own], MAX_ERROR)
        means, squares = networks.means[own], networks.squares[own]
        adam_step(weights, means, squares, direction, number, rate, settings.weight_decay)
