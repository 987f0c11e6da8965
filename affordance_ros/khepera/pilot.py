"""Where the explorer drives: to a user's goal, or else to where the members disagree."""

import math

import numpy as np
import shapely

from affordance_ros.ensemble import Ensemble
from affordance_ros.imagination import State
from affordance_ros.khepera.body import FULL_TURN, KheperaBody
from affordance_ros.khepera.routes import Routes
from affordance_ros.khepera.settings import Exploring
from affordance_ros.planner import Distance, Objective, Planner
from affordance_ros.randomness import generator
from affordance_ros.settings import PlannerSettings
from khepera_driver.odometry import Pose
from khepera_driver.sim.scene import Scene
from khepera_driver.support.errors import UserError

PLANNING = PlannerSettings(horizon=12, candidates=48, elites=6, iterations=3, tolerance=0.05)
STEPS_PER_PLAN = 4
WAYPOINT_STEPS = 160
WAYPOINT_PULL = 0.01  # Nats for each full step of distance.
WAYPOINT_REACH, WAYPOINT_RADIUS = 40.0, 5.0  # Full steps.
ARRIVED, ALIGNED = 2.0, 0.05  # Full steps, and radians.
HOLD = 0.9
BABBLING = 0.5  # Plans favor extreme actions, so at a wall this share of spells is random.


class Pilot:
    """It gives an action for each step, and plans at every few."""

    def __init__(
        self, ensemble: Ensemble, body: KheperaBody, scene: Scene, settings: Exploring, seed: int
    ) -> None:
        self._body, self._scene, self._settings = body, scene, settings
        self._random = generator(seed, "pilot")
        self._planner = Planner(ensemble, body, PLANNING, self._random)
        self._routes = Routes(scene)
        self._waypoint: Distance | None = None
        self.goal: Pose | None = None
        self._to_goal: Distance | None = None
        """None once the goal's position is reached."""
        self._rest = 0.0
        self._steps_to_plan = 0
        self._held, self._babbling = np.zeros(2, np.float32), False
        self.path = np.zeros((0, 3), np.float32)
        """The poses of the latest plan."""

    def go_to(self, goal: Pose) -> None:
        """Leave off exploring for a goal."""
        reachable = self._scene.roaming_area.buffer(self._body.step)
        if not (np.isfinite(goal).all() and shapely.contains_xy(reachable, goal.x, goal.y)):
            raise UserError(f"the robot cannot stand at the goal {goal.x:.3f},{goal.y:.3f}")
        self.goal, self._to_goal = goal, self._routes.to(goal.x, goal.y)
        self._rest, self._steps_to_plan = self._settings.goal_rest, 0

    def choose_waypoint(self, pose: Pose, places: np.ndarray, uncertainties: np.ndarray) -> None:
        """Draw one of the places, likelier if it is uncertain and near."""
        steps = self._routes.to(pose.x, pose.y)(*places) / self._body.step
        odds = np.log(uncertainties + 1e-6) - steps / WAYPOINT_REACH
        chosen = np.argmax(odds + self._random.gumbel(size=len(odds)))
        self._waypoint = self._routes.to(*places[:, chosen])

    def replan(self) -> None:
        """Drop the present plan."""
        self._steps_to_plan, self._planner.intention[:] = 0, 0

    def action(self, state: State, period: float) -> np.ndarray:
        """What to do in `state`."""
        pose, step = Pose(*state.poses[:, 0].tolist()), self._body.step
        if self.goal is not None:
            if math.dist(pose[:2], self.goal[:2]) < ARRIVED * step:
                self._to_goal, self.path = None, self.path[:0]
            if self._to_goal is not None:
                return self._follow(state, Objective(None, self._to_goal))
            return self._stand_at(self.goal.heading - pose.heading, period)
        if self._waypoint and self._waypoint(*state.poses[:2]) < WAYPOINT_RADIUS * step:
            self._waypoint = None
        if self._random.random() >= HOLD:
            self._held = self._random.uniform(-1, 1, 2).astype(np.float32)
            self._babbling = self._waypoint is None and self._random.random() < BABBLING
        if self._babbling or self._settings.seeks == "nothing":
            self.replan()
            return self._held
        pull = WAYPOINT_PULL / step
        return self._follow(state, Objective(self._settings.seeks, self._waypoint, pull))

    def _follow(self, state: State, objective: Objective) -> np.ndarray:
        self._steps_to_plan -= 1
        if self._steps_to_plan > 0:
            return self._planner.go_on()[:, 0]
        plan, self._steps_to_plan = self._planner.plan(state, objective), STEPS_PER_PLAN
        self.path = plan.path[:, :, 0]
        return plan.action[:, 0]

    def _stand_at(self, turn: float, period: float) -> np.ndarray:
        turn = math.remainder(turn, math.tau)
        if abs(turn) > ALIGNED:
            return np.array([0, np.clip(turn / FULL_TURN / 3, -1, 1)], np.float32)
        self._rest -= period
        if self._rest <= 0:
            self.goal = None
            self.replan()
        return np.zeros(2, np.float32)
