"""The paper's task as Gymnasium environments. Keywords are the settings of `alec train`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from alec_ros.learning.decisions import NO_BEHAVIOR
from alec_ros.motors import FULL
from alec_ros.resolution import resolve
from alec_ros.settings import TrialSettings
from alec_ros.trials.robots import Robots
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.settings import flatten

EPISODE_STEPS = 100_000


class _RobotsEnv(VectorEnv):
    """An episode never ends by itself, since an empty robot lives on; it is cut off at `steps`."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        self.settings = chosen = resolve(
            TrialSettings, {"steps": EPISODE_STEPS} | flatten(settings)
        )
        self._scene = load_scene(chosen.robot, chosen.world, chosen.calibration)
        self.num_envs = num_envs
        width, self.single_action_space = self._shapes()
        self.single_observation_space = spaces.Box(0.0, 1.0, (width,), np.float32)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._robots: Robots | None = None
        self._over = np.zeros(num_envs, bool)

    def _shapes(self) -> tuple[int, spaces.Space]:
        raise NotImplementedError

    def _act(self, robots: Robots, actions: Any, acting: np.ndarray) -> tuple[np.ndarray, dict]:
        raise NotImplementedError

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        """With a seed, the robots are the trials of `alec train` with that seed."""
        super().reset(seed=seed)
        first = self._draw_seed() if seed is None else seed
        self._robots = Robots(self.settings, self._scene, range(first, first + self.num_envs))
        self._over = np.zeros(self.num_envs, bool)
        return self._act(self._robots, np.zeros(self.action_space.shape or (), int), self._over)

    def step(self, actions: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict]:
        """A robot whose episode has just ended starts its next one, and ignores its action."""
        if (robots := self._robots) is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if np.shape(actions) != self.action_space.shape:
            raise ValueError(
                f"the actions' shape is {np.shape(actions)}, not {self.action_space.shape}"
            )
        for index in self._over.nonzero()[0].tolist():
            robots.restart(index, self._draw_seed())
        acting = ~self._over
        observations, info = self._act(robots, actions, acting)
        self._over = robots.steps >= self.settings.steps
        never = np.zeros(self.num_envs, bool)
        return observations, robots.triggers.reward * acting, never, self._over.copy(), info

    def _draw_seed(self) -> int:
        return int(self.np_random.integers(2**61))


class BehaviorVectorEnv(_RobotsEnv):
    """An action is a behavior, and a step runs it to the next trigger, as in ALEC."""

    def _shapes(self) -> tuple[int, spaces.Space]:
        return len(self.settings.layout.inputs), spaces.Discrete(
            len(self.settings.layout.behaviors)
        )

    def _act(self, robots: Robots, actions: Any, acting: np.ndarray) -> tuple[np.ndarray, dict]:
        chosen = np.asarray(actions).astype(np.int64, casting="same_kind")
        if not 0 <= chosen.min() <= chosen.max() < len(self.settings.layout.behaviors):
            raise ValueError(f"an action is not in {self.single_action_space}")
        robots.run_behaviors(np.where(acting, chosen, NO_BEHAVIOR))
        told = ("step", "elapsed", "summed_well_being", "improved")
        info = {name: getattr(robots.triggers, name).copy() for name in told}
        info |= {f"_{name}": np.ones(self.num_envs, bool) for name in told}
        return robots.triggers.inputs.astype(np.float32), info


class WheelVectorEnv(_RobotsEnv):
    """An action is the left and the right wheel's speed, from -1 to 1, for one step."""

    def _shapes(self) -> tuple[int, spaces.Space]:
        width = 2 * len(self._scene.robot.sensors) + len(self.settings.layout.levels) + 1
        return width, spaces.Box(-1.0, 1.0, (2,), np.float32)

    def _act(self, robots: Robots, actions: Any, acting: np.ndarray) -> tuple[np.ndarray, dict]:
        views = np.empty(self.observation_space.shape or (), np.float32)
        robots.run_motors(FULL * np.ascontiguousarray(actions, float), acting, views)
        return views, {}


class _RobotEnv(gymnasium.Env):
    """A vector of one."""

    vector_class: type[_RobotsEnv]

    def __init__(self, **settings: Any) -> None:
        self._vector = self.vector_class(1, **settings)
        self.action_space = self._vector.single_action_space
        self.observation_space = self._vector.single_observation_space

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        """With a seed, the robot is that of `alec train` with that seed."""
        super().reset(seed=seed)
        self._vector.np_random = self.np_random
        observations, info = self._vector.reset(seed=seed)
        return observations[0], _first(info)

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict]:
        """The reward is the well-being at the step's end."""
        observations, rewards, _, over, info = self._vector.step(np.asarray(action)[None])
        return observations[0], float(rewards[0]), False, bool(over[0]), _first(info)


class BehaviorEnv(_RobotEnv):
    """One robot of `BehaviorVectorEnv`."""

    vector_class = BehaviorVectorEnv


class WheelEnv(_RobotEnv):
    """One robot of `WheelVectorEnv`."""

    vector_class = WheelVectorEnv


def _first(info: dict[str, np.ndarray]) -> dict[str, Any]:
    return {name: values[0].item() for name, values in info.items() if not name.startswith("_")}


gymnasium.register("AlecBehaviors-v0", BehaviorEnv, vector_entry_point=BehaviorVectorEnv)
gymnasium.register("AlecWheels-v0", WheelEnv, vector_entry_point=WheelVectorEnv)
