"""The model: for each member, an affordance network that feeds a transition network."""

import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from affordance_ros.body import Shape

AFFORDANCE_UNITS, CODE_SIZE, TRANSITION_UNITS = (64, 32), 5, 64
LAYER_NAMES = ("affordance1", "affordance2", "code", "transition", "heads")


class Layer(NamedTuple):
    """By member, output and input."""

    weight: Tensor
    bias: Tensor

    def __call__(self, inputs: Tensor) -> Tensor:
        """Every member's sums."""
        return torch.baddbmm(self.bias, self.weight, inputs)


class Activity(NamedTuple):
    """Each layer's input, and the last one's output, by member, unit and case."""

    views: Tensor
    affordance1: Tensor
    affordance2: Tensor
    code_and_context: Tensor
    transition: Tensor
    heads: Tensor
    """The means, then what `Ensemble.log_sigmas` takes."""


class Ensemble:
    """All members are rows of one tensor, and run in the same calls."""

    def __init__(self, shape: Shape, members: int, random: np.random.Generator) -> None:
        self.shape, self.members = shape, members
        first, second = AFFORDANCE_UNITS
        sizes = (
            (first, shape.view),
            (second, first),
            (CODE_SIZE, second),
            (TRANSITION_UNITS, CODE_SIZE + shape.memory + shape.action),
            (2 * shape.axes, TRANSITION_UNITS),
        )
        drawn = [
            random.uniform(-1, 1, (members, outputs * width)) / math.sqrt(inputs)
            for outputs, inputs in sizes
            for width in (inputs, 1)
        ]
        self.weights = torch.from_numpy(np.concatenate(drawn, axis=1, dtype=np.float32))
        parts = self.weights.split([part.shape[1] for part in drawn], dim=1)  # type: ignore[no-untyped-call]
        self.layers = [
            Layer(weight.unflatten(1, size), bias.unsqueeze(2))
            for size, weight, bias in zip(sizes, parts[::2], parts[1::2], strict=True)
        ]
        least = np.log(shape.least_sigma, dtype=np.float32)[:, None]
        self._half_span = (math.log(shape.most_sigma) - least) / 2
        self._middle = least + self._half_span

    def run(self, views: Tensor, context: Tensor) -> Activity:
        """Both are by member, row and case. The context is the memory and the action."""
        first, second, code = self.afford(views)
        joined = torch.cat((code, context), dim=1)
        return Activity(views, first, second, joined, *self.transit(joined))

    def afford(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The affordance network's layers. The last is the code."""
        first = self.layers[0](views).relu_()
        second = self.layers[1](first).relu_()
        return first, second, _tanh_in_place(self.layers[2](second))

    def transit(self, code_and_context: Tensor) -> tuple[Tensor, Tensor]:
        """The transition network's layers. The last is the heads."""
        hidden = self.layers[3](code_and_context).relu_()
        return hidden, self.layers[4](hidden)

    def for_all(self, inputs: np.ndarray) -> Tensor:
        """The same inputs for every member, with no copy."""
        return torch.from_numpy(inputs).expand(self.members, -1, -1)

    def codes(self, views: np.ndarray) -> np.ndarray:
        """Each member's affordance codes. Those of different members are not aligned."""
        return self.afford(self.for_all(views))[2].numpy()

    def predict(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Means and sigmas by member, axis and case."""
        shared, view = self.for_all(inputs), self.shape.view
        return self.gaussians(self.run(shared[:, :view], shared[:, view:]).heads.numpy())

    def gaussians(self, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means and sigmas that the heads stand for."""
        axes = self.shape.axes
        return heads[:, :axes], np.exp(self.log_sigmas(heads[:, axes:])[0])

    def log_sigmas(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Softly bounded, or a world without noise would have no best sigma. Also the slopes."""
        squashed = np.tanh(raw / self._half_span)
        return self._middle + self._half_span * squashed, 1 - squashed * squashed

    def copy(self) -> "Ensemble":
        """One with the same weights, that changes apart."""
        twin = Ensemble(self.shape, self.members, np.random.default_rng(0))
        twin.weights.copy_(self.weights)
        return twin

    def arrays(self) -> dict[str, np.ndarray]:
        """Live views of the weights, by name."""
        return {
            f"{name}.{part}": tensor.numpy()
            for name, layer in zip(LAYER_NAMES, self.layers, strict=True)
            for part, tensor in layer._asdict().items()
        }


def _tanh_in_place(sums: Tensor) -> Tensor:
    np.tanh(array := sums.numpy(), out=array)  # Several times as fast as torch's.
    return sums
