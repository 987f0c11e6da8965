"""Stable-Baselines3's learners on `AlecBehaviors-v0`, as a study's trial function."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import stable_baselines3
import torch

from alec_ros.environments import BehaviorEnv
from alec_ros.goals.homeostasis import VARIABLES
from alec_ros.studies import alec_trials
from alec_ros.studies.tasks import Tables, Tell

PREFIX = "peer."
ENDLESS = 10**9
WEIGHTS = np.array([variable.weight for variable in VARIABLES])


class _OneLife(gymnasium.Wrapper):
    """Inputs from -1 to 1 and a drive reward, as `alec4` has them. It keeps the measures."""

    def __init__(self, settings: Mapping[str, Any], drive_reward: float, scale: float) -> None:
        super().__init__(BehaviorEnv(**settings))
        self.observation_space = gymnasium.spaces.Box(-1.0, 1.0, self.observation_space.shape)
        self._drive_reward, self._scale, self._drive = drive_reward, scale, 0.0
        self.periods: np.ndarray | None = None

    def reset(self, **options: Any) -> tuple[np.ndarray, dict]:
        inputs, info = super().reset(**options)
        return 2 * inputs - 1, info

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict]:
        inputs, reward, ended, over, info = super().step(action)
        before, self._drive = self._drive, WEIGHTS @ (1 - inputs[: len(WEIGHTS)]) ** 2
        if over:
            self.periods = self.env._vector._robots.trials[0].score.periods
        reward = self._scale * (reward + self._drive_reward * (before - self._drive))
        return 2 * inputs - 1, reward, ended, over, info


def run(flat: Mapping[str, Any], seeds: Sequence[int], files: Path, tell: Tell) -> list[Tables]:
    """Each seed's `metrics`. Settings without a `peer.algorithm` are ALEC's."""
    peer = {k.removeprefix(PREFIX): value for k, value in flat.items() if k.startswith(PREFIX)}
    if not peer:
        return alec_trials.run(flat, seeds, files, tell)
    torch.set_num_threads(1)
    settings = {key: value for key, value in flat.items() if not key.startswith(PREFIX)}
    tables: list[Tables] = []
    for seed in seeds:
        tables.append({"metrics": alec_trials.metric_rows(_live(settings, seed, **peer))})
        tell(len(tables) / len(seeds))
    return tables


def _live(
    settings: Mapping[str, Any],
    seed: int,
    *,
    algorithm: str,
    drive_reward: float,
    reward_scale: float,
    layers: int,
    activation: str,
    exploring_triggers: int | None = None,
    **options: Any,
) -> np.ndarray:
    """One unbroken trial, on the robot that `alec train` has for this seed."""
    robot = _OneLife(settings, drive_reward, reward_scale)
    if exploring_triggers:
        options["exploration_fraction"] = exploring_triggers / ENDLESS
    network = {"net_arch": [64] * layers, "activation_fn": getattr(torch.nn, activation)}
    learner = getattr(stable_baselines3, algorithm)(
        "MlpPolicy", robot, policy_kwargs=network, seed=seed, device="cpu", **options
    )
    learner.learn(ENDLESS, callback=lambda *_: robot.periods is None)
    return robot.periods
