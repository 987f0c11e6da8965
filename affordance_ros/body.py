"""All that the model and the planner need to know of a body.

Every array is float32 and has a column for each case, so that thin layers still fill the
processor's vectors. An action's values run from -1 to 1.
"""

from typing import NamedTuple, Protocol

import numpy as np

from affordance_ros.floor import Floor
from khepera_driver.sim.world import World


class Shape(NamedTuple):
    """The sizes of a body's model."""

    view: int
    memory: int
    """Numbers that tell of the step before."""
    action: int
    units: tuple[float, ...]
    """For each axis of a step's outcome, how much of the world is 1 to the model."""
    least_sigma: tuple[float, ...]
    """For each axis, in those units. It sets the best loss, and the scale of JSD."""
    most_sigma: float

    @property
    def inputs(self) -> int:
        """The view, the memory and the action, in this order."""
        return self.view + self.memory + self.action

    @property
    def axes(self) -> int:
        """Numbers in an outcome."""
        return len(self.units)


class Body(Protocol):
    """A body on a map. A pose begins with x and y."""

    shape: Shape
    world: World
    """At the body's size."""
    floor: Floor
    """Where its center can be said to be: not in a solid, nor beyond the border."""

    def look(self, poses: np.ndarray, views: np.ndarray) -> None:
        """The look-up map: fill in what the sensors show at each pose, possible or not."""

    def restrain(self, poses: np.ndarray, views: np.ndarray, actions: np.ndarray) -> None:
        """Change actions into those that the body would carry out there."""

    def advance(
        self, poses: np.ndarray, memory: np.ndarray, actions: np.ndarray, outcomes: np.ndarray
    ) -> None:
        """Change poses and memory as a step with these actions and outcomes does."""
