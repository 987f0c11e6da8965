"""Flying the vehicle, at random or by plan, and keeping what it experiences."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from affordance_ros.ensemble import Ensemble
from affordance_ros.imagination import State
from affordance_ros.planner import Objective, Planner, straight_to
from affordance_ros.rocket.body import RADIUS, RocketBody
from affordance_ros.rocket.vehicles import Vehicles, random_places
from affordance_ros.settings import PlannerSettings

HOLD = 0.9
GOAL_STEPS = 100

Pilot = Callable[[State], np.ndarray]


class Flights(NamedTuple):
    """Each array is by sequence and step."""

    transitions: np.ndarray
    positions: np.ndarray
    """The true ones, before each step."""
    speeds: np.ndarray
    in_fog: np.ndarray


def joined(parts: Sequence[Flights]) -> Flights:
    """The sequences of all, in order."""
    return Flights(*map(np.concatenate, zip(*parts, strict=True)))


def random_pilot(count: int, random: np.random.Generator, most_thrust: float = 1.0) -> Pilot:
    """It mostly holds its jets, and now and then draws all four anew."""

    def draw() -> np.ndarray:
        return random.uniform(-1, 2 * most_thrust - 1, (4, count)).astype(np.float32)

    actions = draw()

    def pilot(state: State) -> np.ndarray:
        np.copyto(actions, draw(), where=random.random(count) >= HOLD)
        return actions

    return pilot


def fly(
    body: RocketBody, pilot: Pilot, count: int, steps: int, random: np.random.Generator
) -> Flights:
    """Sequences that each begin at rest at a random place."""
    vehicles, views = Vehicles(body, count, random), np.empty((body.shape.view, count), np.float32)
    moments = []
    for _ in range(steps):
        state, position, in_fog = vehicles.state, vehicles.positions.copy(), vehicles.in_fog.copy()
        body.look(state.poses, views)
        actions = pilot(state)
        transition = np.concatenate([views, state.memory, actions, vehicles.step(actions)])
        moments.append((transition.T, position.T, np.hypot(*vehicles.velocities), in_fog))
    return Flights(*(np.stack(series, axis=1) for series in zip(*moments, strict=True)))


def goals_reached(
    ensemble: Ensemble,
    body: RocketBody,
    settings: PlannerSettings,
    count: int,
    random: np.random.Generator,
) -> np.ndarray:
    """For random starts and goals, whether the vehicle covers its goal within `GOAL_STEPS`."""
    vehicles, goals = Vehicles(body, count, random), random_places(body, count, random)
    planner = Planner(ensemble, body, settings, random, count)
    objective, reached = Objective(goal=straight_to(goals)), np.zeros(count, bool)
    for _ in range(GOAL_STEPS):
        vehicles.step(planner.plan(vehicles.state, objective).action)
        reached |= np.hypot(*(vehicles.positions - goals)) <= RADIUS
        if reached.all():
            break
    return reached
