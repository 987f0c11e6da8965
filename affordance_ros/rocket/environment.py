"""The four-jet vehicle as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from affordance_ros.rocket.body import RADIUS, RocketBody, Sensors
from affordance_ros.rocket.vehicles import Vehicles, random_places
from khepera_driver.sim.scene import load_world

EPISODE_STEPS = 200


class JetsEnv(gymnasium.Env):
    """Fly to a random goal. An action is the four jets, from 0 to 1.

    An observation is the view, the reported change of position, and the way to the goal. The
    reward is the distance from the goal, negated; the episode ends when the vehicle covers it.
    """

    def __init__(self, world: str = "jets-training", sensors: Sensors = "local") -> None:
        if sensors not in ("local", "global"):
            raise ValueError(f"sensors is {sensors!r}; give 'local' or 'global'")
        self._body = body = RocketBody(load_world(world), sensors)
        self.action_space = spaces.Box(0.0, 1.0, (4,), np.float32)
        farthest = max(np.ptp(body.world.arena.x), np.ptp(body.world.arena.y)) + 1
        low, high = np.repeat([[0, -farthest], [1, farthest]], [body.shape.view, 4], axis=1)
        self.observation_space = spaces.Box(low.astype(np.float32), high.astype(np.float32))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        """At rest at a random place."""
        super().reset(seed=seed)
        self._vehicle = Vehicles(self._body, 1, self.np_random)
        self._goal = random_places(self._body, 1, self.np_random)
        return self._observed()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict]:
        """A thirtieth of a second."""
        if np.shape(action) != (4,) or not np.isfinite(action).all():
            raise ValueError(f"the action is not in {self.action_space}")
        self._vehicle.step(2 * np.reshape(action, (4, 1)) - 1)
        distance = float(np.linalg.norm(self._vehicle.positions - self._goal))
        observation, info = self._observed()
        return observation, -distance, distance <= RADIUS, False, info

    def _observed(self) -> tuple[np.ndarray, dict]:
        vehicle, shape = self._vehicle, self._body.shape
        poses, memory = vehicle.state
        self._body.look(poses, view := np.empty((shape.view, 1), np.float32))
        parts = (view, memory * shape.units[0], self._goal - poses)
        info = {"position": vehicle.positions[:, 0].copy(), "in_fog": bool(vehicle.in_fog[0])}
        return np.concatenate(parts, dtype=np.float32)[:, 0], info


gymnasium.register("AffordanceJets-v0", f"{__name__}:JetsEnv", max_episode_steps=EPISODE_STEPS)
