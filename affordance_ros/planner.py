"""Cross-entropy planning toward uncertainty, toward goals, or both."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from affordance_ros.body import Body
from affordance_ros.ensemble import Ensemble
from affordance_ros.imagination import State, imagine
from affordance_ros.settings import PlannerSettings
from affordance_ros.uncertainty import disagreement
from khepera_driver.support.compiled import kernel

Distance = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From x and y, each by step, body and candidate, to the distances from each body's goal."""


class Objective(NamedTuple):
    """A step is worth its uncertainty, less `goal_weight` times its distance from the goal."""

    measure: str | None = None
    """au, sd or jsd."""
    goal: Distance | None = None
    goal_weight: float = 1.0


class Plan(NamedTuple):
    """The last axis of each array is the body."""

    action: np.ndarray
    """What to do now: the elites' mean."""
    path: np.ndarray
    """The best candidate's poses, by step and row."""
    worth: np.ndarray
    """Its mean worth over the steps."""


def straight_to(goals: np.ndarray) -> Distance:
    """Distances as the crow flies. `goals` is x and y, with a column for each body."""
    return lambda x, y: np.hypot(x - goals[0, :, None], y - goals[1, :, None])


class Planner:
    """Plans for several bodies at once. Each plan starts from the rest of the one before."""

    def __init__(
        self,
        ensemble: Ensemble,
        body: Body,
        settings: PlannerSettings,
        random: np.random.Generator,
        bodies: int = 1,
    ) -> None:
        self._ensemble, self._body, self._settings, self._random = ensemble, body, settings, random
        self.intention = np.zeros((settings.horizon, body.shape.action, bodies, 1), np.float32)
        steps = np.arange(settings.horizon)
        correlations = settings.correlation ** np.abs(steps[:, None] - steps)
        self._smoothing = np.linalg.cholesky(correlations).astype(np.float32)

    def plan(self, state: State, objective: Objective) -> Plan:
        """Plan the next step."""
        settings, mean = self._settings, self.intention.copy()
        start = State(*(np.repeat(rows, settings.candidates, axis=1) for rows in state))
        size = (*mean.shape[:3], settings.candidates)
        spread = np.full_like(mean, settings.spread)
        noises = self._random.standard_normal((settings.iterations, *size), np.float32)
        for noise in self._smoothing @ noises.reshape(settings.iterations, settings.horizon, -1):
            actions = (mean + spread * noise.reshape(size)).clip(-1, 1)
            poses, worth = self._try(start, actions, objective)
            elites = np.argsort(-worth, axis=1)[:, : settings.elites]
            _refit(actions, elites, settings.least_spread, mean, spread)
        self.intention = mean
        each, best = np.arange(len(elites)), elites[:, 0]
        return Plan(self.go_on(), poses[:, :, each, best], worth[each, best])

    def go_on(self) -> np.ndarray:
        """The next action of the latest plan."""
        now, *rest = self.intention
        self.intention = np.array([*rest, self.intention[-1]])
        return now[:, :, 0]

    def _try(
        self, start: State, actions: np.ndarray, objective: Objective
    ) -> tuple[np.ndarray, np.ndarray]:
        """The candidates' paths and their worth."""
        steps, _, *cases = actions.shape
        flat = actions.reshape(steps, -1, start.poses.shape[1])
        imagined = imagine(self._ensemble, self._body, start, flat)
        poses = imagined.poses.reshape(steps, -1, *cases)
        x, y = poses[:, 0], poses[:, 1]
        # Beyond a wall the members disagree most, but nothing can be learned or reached there.
        arrives = np.logical_and.accumulate(self._body.floor.contains(x, y))
        worth = np.zeros(x.shape, np.float32)
        if objective.measure is not None:
            means, sigmas = self._ensemble.gaussians(
                imagined.heads.reshape(*imagined.heads.shape[:2], -1)
            )
            rated = disagreement(objective.measure, means, sigmas, self._settings.tolerance)
            worth += rated.reshape(x.shape)
            worth[1:] *= arrives[:-1]
        if objective.goal is not None:
            distances = objective.goal(x, y)
            farthest = distances.max(axis=(0, 2), keepdims=True)
            worth -= objective.goal_weight * np.where(arrives, distances, farthest)
        return poses, np.add.reduce(worth) / steps


@kernel
def _refit(
    actions: np.ndarray, elites: np.ndarray, least: float, mean: np.ndarray, spread: np.ndarray
) -> None:
    """Set the mean and the standard deviation to those of each body's elites."""
    count = elites.shape[1]
    for step, row, body in np.ndindex(actions.shape[:3]):
        total = squares = 0.0
        for elite in elites[body]:
            total += actions[step, row, body, elite]
            squares += actions[step, row, body, elite] ** 2
        mean[step, row, body, 0] = total / count
        spread[step, row, body, 0] = max(squares / count - (total / count) ** 2, least**2) ** 0.5
