"""The explorer: it learns from every frame, and says what it would do after the next."""

from typing import NamedTuple

import numpy as np

from affordance_ros.imagination import State
from affordance_ros.khepera.body import KheperaBody, ideal_motion
from affordance_ros.khepera.learner import Learner
from affordance_ros.khepera.pilot import PLANNING, WAYPOINT_STEPS, Pilot
from affordance_ros.khepera.probes import Probes
from affordance_ros.khepera.settings import ExplorerSettings
from affordance_ros.uncertainty import disagreement
from khepera_driver.drift import new_rests, remove_drift
from khepera_driver.frames import IN_CONTACT, Frame, Motion
from khepera_driver.odometry import Pose
from khepera_driver.sim.scene import Scene

SWAP_STEPS = 64
LOST_STEPS = 3.0  # With a spread of this many full steps, a contact's label is not trusted.
LATENCY = 4  # Frames that it takes to notice a contact, and for the wheels to obey.
BACK_OFF_STEPS = 5


class Curiosity(NamedTuple):
    """The values on the `curiosity` topic. The first two are JSD, in nats."""

    uncertainty: float
    """Its mean over encounters with walls all over the map."""
    information: float
    """That of the step just made."""
    transitions: float
    """How many the model has had."""


class Explorer:
    """Whoever drives, it learns. Its command is for the frame after the one that it answers."""

    def __init__(self, settings: ExplorerSettings, scene: Scene) -> None:
        self._settings = settings
        self.body = body = KheperaBody(scene)
        self.learner = Learner(body.shape, settings.seed)
        self.pilot = Pilot(self.learner.ensemble, body, scene, settings.explorer, settings.seed)
        self._probes, self._rests = Probes(body, scene, settings.seed), new_rests(scene.robot)
        self._units = np.array(body.shape.units, np.float32)
        self._frames, self._last_step = 0, -2.0
        self._before = np.zeros(body.shape.view + body.shape.memory, np.float32)
        self._action = np.zeros(2, np.float32)
        """The latest command, which is about to be applied."""
        self._pushed, self._pushed_way, self._back_off = 0.0, 0.0, list[np.ndarray]()
        self.curiosity = Curiosity(0.0, 0.0, 0)
        self.history: list[list[float]] = []
        """Transitions and uncertainty, at each change of the model."""
        self.transition: np.ndarray | None = None
        """The step just made."""

    def step(self, frame: Frame, pose: Pose, motion: Motion) -> tuple[float, float]:
        """Take a frame. Give m/s forward and rad/s to the left."""
        body, per_second = self.body, self._units[::2] / frame.period
        body.gentle = min(self._settings.explorer.touch_speed / float(per_second[0]), 1.0)
        applied = np.array([frame.forward, frame.turn], np.float32) / per_second
        moved = np.array(motion[:3], np.float32) / self._units
        self._remember(frame, motion, applied, moved)
        remove_drift(self._rests, proximity := frame.proximity.astype(float))
        view = body.view(proximity)
        self._before = np.concatenate([view, moved, applied])

        state = self._foresee(pose)
        self._review(pose)
        pushes = motion.contact >= IN_CONTACT or body.may_push(pose, view, applied[0])
        reflex = self._reflex(pushes, frame.period, applied[0])
        self._action = np.array(
            self.pilot.action(state, frame.period) if reflex is None else reflex
        )
        body.restrain(np.array(pose, np.float32)[:, None], view[:, None], self._action[:, None])
        self._frames += 1
        forward, turn = (self._action * per_second).tolist()
        return forward, turn

    def _remember(
        self, frame: Frame, motion: Motion, action: np.ndarray, moved: np.ndarray
    ) -> None:
        follows, self._last_step = frame.step == self._last_step + 1, frame.step
        unsure = motion.contact >= IN_CONTACT and motion.spread > LOST_STEPS * self.body.step
        # A robot that is carried, stands still or is driven faster teaches nothing of use.
        usable = 0 < np.abs(action).max() <= 1.5 and np.abs(moved).max() <= 2
        self.transition = None
        if follows and usable and not unsure:
            self.transition = np.concatenate([self._before, action, moved - ideal_motion(action)])
            if self._settings.learn:
                self.learner.add(self.transition)

    def _foresee(self, pose: Pose) -> State:
        """Where the command under way will lead. The same call rates the step just made."""
        body, ahead = self.body, np.concatenate([self._before, self._action])
        behind = ahead if self.transition is None else self.transition[: body.shape.inputs]
        means, sigmas = self.learner.ensemble.predict(np.stack([ahead, behind], axis=1))
        information = disagreement("jsd", means, sigmas, PLANNING.tolerance)[1]
        self.curiosity = self.curiosity._replace(
            information=float(information) * (self.transition is not None),
            transitions=self.learner.count,
        )
        state = State(np.array(pose, np.float32)[:, None], np.empty((5, 1), np.float32))
        body.advance(*state, self._action[:, None], means[:, :, :1].mean(axis=0))
        return state

    def _review(self, pose: Pose) -> None:
        """At fixed steps: take over new weights, and choose a place that is worth the way."""
        if self._frames % SWAP_STEPS == 0:
            if self._settings.learn:
                self.learner.swap(wait=self._settings.backend == "sim")
            self._uncertainties = self._probes.uncertainties(self.learner.ensemble)
            self.curiosity = self.curiosity._replace(uncertainty=float(self._uncertainties.mean()))
            if not self.history or self.history[-1][0] < self.learner.count:
                self.history.append([self.learner.count, self.curiosity.uncertainty])
        if self._frames % WAYPOINT_STEPS == 0:
            self.pilot.choose_waypoint(pose, self._probes.poses[:2], self._uncertainties)

    def _reflex(self, pushes: bool, period: float, travel: float) -> np.ndarray | None:
        """Stop, then back off from what it has, or may have, pushed for long enough.

        The clock runs on meanwhile, since there may be a wall that way too.
        """
        self._pushed = max(self._pushed + (period if pushes else -period / 2), 0.0)
        self._pushed_way = (self._pushed_way + pushes * travel) * (self._pushed > 0)
        if self._pushed >= max(self._settings.explorer.touch_time - LATENCY * period, period):
            away = np.array([-np.sign(self._pushed_way) * self.body.gentle, 0], np.float32)
            self._back_off = [away] * BACK_OFF_STEPS + [0 * away]
            self._pushed = self._pushed_way = 0.0
            self.pilot.replan()
        return self._back_off.pop() if self._back_off else None
