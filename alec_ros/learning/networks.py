"""Q-networks for a batch of independent agents: one for each behavior, with one hidden layer."""

from collections.abc import Sequence

import numpy as np
import torch

from alec_ros.learner_settings import LearningSettings
from khepera_driver.support.noise import stream, uniform

MAX_ERROR = 1.0


class QNetworks:
    """The first dimension of every array is the agent.

    The gradient is written out, which takes a third of autograd's time at this size. Only
    operations are used that give an agent the same bits in a batch of any size.
    """

    def __init__(
        self, settings: LearningSettings, inputs: int, behaviors: int, seeds: Sequence[int]
    ) -> None:
        self._settings = settings
        units = settings.hidden_units
        shapes = {
            "hidden": (inputs, behaviors, units),
            "hidden_bias": (behaviors, units),
            "output": (behaviors, units),
            "output_bias": (behaviors,),
        }
        self.weights = {
            name: first_weights(seeds, name, shape, settings.initial_weight)
            for name, shape in shapes.items()
        }
        """Arrays that share their memory with the tensors."""
        self._hidden, self._hidden_bias, self._output, self._output_bias = (
            torch.from_numpy(array) for array in self.weights.values()
        )

    def arrays(self) -> dict[str, np.ndarray]:
        """Live views of all that the agents have learned."""
        return {f"networks.{name}": array for name, array in self.weights.items()}

    @torch.inference_mode()
    def values(self, inputs: np.ndarray) -> np.ndarray:
        """Q of every behavior."""
        return self._forward(_spread(inputs))[1].numpy()

    @torch.inference_mode()
    def learn(
        self, before: np.ndarray, taken: np.ndarray, reward: np.ndarray, after: np.ndarray
    ) -> np.ndarray:
        """One Q-learning step, which gives the temporal difference.

        `taken` is one-hot over the behaviors; an agent whose row is all zero stays as it is.
        """
        inputs = _spread(before)
        units, values = self._forward(inputs)
        target = reward + self._settings.discount * self.values(after).max(axis=1)
        error = target - (values.numpy() * taken).sum(axis=1)
        size = self._settings.rate * error.clip(-MAX_ERROR, MAX_ERROR)
        step = torch.from_numpy((size[:, None] * taken).astype(np.float32))
        unit_step = step.unsqueeze(2)
        hidden_step = unit_step * self._output * (1 - units * units)
        self._hidden += inputs * hidden_step.unsqueeze(1)
        self._hidden_bias += hidden_step
        self._output += unit_step * units
        self._output_bias += step
        return np.asarray(error)

    def _forward(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        units = torch.tanh((inputs * self._hidden).sum(1) + self._hidden_bias)
        return units, (units * self._output).sum(2) + self._output_bias


def _spread(inputs: np.ndarray) -> torch.Tensor:
    """Inputs shaped to multiply the hidden weights."""
    return torch.from_numpy(inputs.astype(np.float32)[:, :, None, None])


def first_weights(
    seeds: Sequence[int], name: str, shape: tuple[int, ...], limit: float | np.ndarray
) -> np.ndarray:
    """For each seed, weights drawn evenly within `limit` of 0."""
    keys = [stream(seed, name) for seed in seeds]
    draws = [[uniform(key, index) for index in range(np.prod(shape))] for key in keys]
    return (limit * (2 * np.reshape(draws, (-1, *shape)) - 1)).astype(np.float32)
