"""The paper's learning loop: gather, replace the oldest data, train, score."""

from typing import NamedTuple

import numpy as np
import shapely

from affordance_ros.ensemble import Ensemble
from affordance_ros.planner import Objective, Planner
from affordance_ros.randomness import generator
from affordance_ros.rocket.body import RocketBody
from affordance_ros.rocket.flights import Flights, fly, goals_reached, joined, random_pilot
from affordance_ros.rocket.settings import ExperimentSettings
from affordance_ros.training import Scores, Trainer, scores
from khepera_driver.sim.scene import load_world
from khepera_driver.support.errors import UserError

SLOW_THRUST = 0.5
FOG_MARGIN = 0.3


class Epoch(NamedTuple):
    """What an epoch has brought."""

    gathered: Flights
    """The newest sequences in the data."""
    validation: Scores
    restricted: Scores


class Experiment:
    """One trial. Conditions with the same seed share their first data, weights and validation."""

    def __init__(self, settings: ExperimentSettings, seed: int) -> None:
        self._settings, self._seed = settings, seed
        self.body = RocketBody(load_world(settings.world), settings.sensors)
        self._validation_body = RocketBody(load_world(settings.validation_world), settings.sensors)
        self.validation, self.restricted = self._validation_sets()
        self._random = generator(seed, "flights")
        self._gathered = self._fly_at_random(self.body, settings.sequences, self._random)
        self.data = self._gathered.transitions
        """By sequence and step, the oldest first."""
        self.ensemble = Ensemble(
            self.body.shape, settings.model.members, generator(seed, "weights")
        )
        self._trainer = Trainer(self.ensemble, settings.model, generator(seed, "batches"))
        self._trained = False

    def epoch(self) -> Epoch:
        """The first epoch trains on the random data alone."""
        if self._trained and self._settings.explore != "never":
            self._gathered = self._explore()
            new = self._gathered.transitions
            self.data = np.concatenate([self.data[len(new) * self._settings.forget :], new])
        self._trainer.epoch(_rows(self.data))
        self._trained = True
        sets = (self.validation, self.restricted)
        return Epoch(self._gathered, *(scores(self.ensemble, _rows(s.transitions)) for s in sets))

    def goal_share(self) -> float:
        """The share of random goals in the validation world that planning reaches."""
        settings, random = self._settings, generator(self._seed, "goals")
        body = self._validation_body
        return goals_reached(self.ensemble, body, settings.planner, settings.goals, random).mean()

    def _explore(self) -> Flights:
        settings, random = self._settings, self._random
        share = 1 if settings.explore == "random" else settings.random_share
        unplanned = int(share * settings.new_sequences)
        parts = [self._fly_at_random(self.body, unplanned, random)] if unplanned else []
        if planned := settings.new_sequences - unplanned:
            parts.append(self._fly_by_plan(planned))
        return joined(parts)

    def _fly_by_plan(self, count: int) -> Flights:
        settings, random = self._settings, self._random
        objective = Objective(settings.explore)
        planner = Planner(self.ensemble, self.body, settings.planner, random, count)
        return fly(
            self.body,
            lambda state: planner.plan(state, objective).action,
            count,
            settings.sequence_steps,
            random,
        )

    def _fly_at_random(
        self, body: RocketBody, count: int, random: np.random.Generator, most_thrust: float = 1.0
    ) -> Flights:
        pilot = random_pilot(count, random, most_thrust)
        return fly(body, pilot, count, self._settings.sequence_steps, random)

    def _validation_sets(self) -> tuple[Flights, Flights]:
        """The full set, and the paper's restricted one: slower, and clear of the fog."""
        body, random = self._validation_body, generator(self._seed, "validation")
        count = self._settings.validation_sequences
        full, slow = (self._fly_at_random(body, count, random, most) for most in (1, SLOW_THRUST))
        fog = shapely.union_all([patch.shape() for patch in body.world.fog]).buffer(FOG_MARGIN)
        clear = ~shapely.contains_xy(fog, slow.positions[..., 0], slow.positions[..., 1])
        if not clear.any():
            raise UserError(f"world '{body.world.name}' has no place clear of fog; shrink the fog")
        return full, Flights(*(series[clear] for series in slow))


def _rows(transitions: np.ndarray) -> np.ndarray:
    return transitions.reshape(-1, transitions.shape[-1])
