"""A particle filter that tracks the robot, and a second one that searches when it is lost."""

import math
from collections import deque
from functools import reduce
from typing import NamedTuple

import numpy as np

from khepera_driver.drift import new_rests, remove_drift
from khepera_driver.frames import Motion
from khepera_driver.localization.bumps import Bumps
from khepera_driver.localization.cloud import MOST_DOUBT, Arena, Cloud
from khepera_driver.localization.particles import Step
from khepera_driver.odometry import Pose, arc
from khepera_driver.sim.scene import Scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.noise import stream
from khepera_driver.touch import feel_contact, new_touch

PARTICLES = 400
SEARCHERS = 12_000
# Standard deviations, in contact radii and radians.
BY_HAND, BY_CAMERA, NEARBY = (0.25, 0.1), (0.02, 0.01), (2.0, 0.6)
SEARCH_TRUST = 0.25  # Sparse particles all fit badly, and those near the truth must survive.
LOST_DOUBT = 25.0
FOUND_SPREAD = 0.6  # In contact radii.
FOUND_LEAD = 60.0  # The log of the odds by which a search must beat the tracker.
CALM_STEPS = 300
HELD_BY_WALLS = 0.125  # With this share of them blocked, the particles tell the step's motion.
EXTERNAL_STEPS = 16  # An external pose holds for this long, and may be this old.


class Estimate(NamedTuple):
    """The pose after a step, and the step itself."""

    pose: Pose
    motion: Motion


class Localizer:
    """The same seed and the same frames give the same estimates."""

    def __init__(self, scene: Scene, start: Pose, seed: int) -> None:
        self._arena = Arena(scene, np.random.default_rng(stream(seed, "localizer") % 2**63))
        self._touch, self._rests = new_touch(scene.robot), new_rests(scene.robot)
        self._bumps = Bumps()
        self._recent: deque[Pose] = deque(maxlen=EXTERNAL_STEPS)
        self.place(start)
        # Loading compiled code takes longer than a cycle may, so a first step is rehearsed.
        self.update(self._rests["level"], 0.0, 1e-9, 0.0)
        self.place(start)

    @property
    def lost(self) -> bool:
        """Whether the readings contradict the pose, and no better one is found yet."""
        return self._search is not None and self._calm < CALM_STEPS / 10

    def place(self, pose: Pose, error: tuple[float, float] = BY_HAND) -> None:
        """Start again from where a person says that the robot is."""
        if not self._arena.has_room(np.array([pose]))[0]:
            raise UserError(f"a pose at {pose.x:g},{pose.y:g} is inside a wall or off the map")
        poses = self._arena.around(pose, error[0] * self._arena.radius, error[1], PARTICLES)
        self._tracker, self._pose = Cloud(self._arena, poses), pose
        self._search: Cloud | None = None
        self._external_left = self._calm = 0
        self._lead = 0.0

    def give_way(self, pose: Pose, steps_ago: int = 0) -> None:
        """Take an external pose, such as a camera's, for the truth as it was that long ago."""
        since = list(self._recent)[-steps_ago:] if steps_ago else []
        self.place(pose, BY_CAMERA)
        for motion in since:
            self._tracker.move(Step(motion.x, motion.heading, motion.x, touching=False))
        self._pose = reduce(Pose.then, since, pose)
        self._external_left = EXTERNAL_STEPS

    def update(
        self, proximity: np.ndarray, travel: float, turn: float, commanded: float
    ) -> Estimate:
        """Take one frame: its raw readings, the counted m and radians, and the commanded m."""
        proximity = np.array(proximity, float)
        touching = feel_contact(self._touch, proximity, commanded, travel)
        remove_drift(self._rests, proximity)
        tracker, motion, blocked = self._tracker, arc(travel, turn), 0.0
        external, self._external_left = self._external_left > 0, max(self._external_left - 1, 0)
        # A robot at rest reads the same again and again, which is no further evidence.
        if travel or turn or touching:
            step = Step(float(travel), float(turn), float(commanded), touching)
            tracker.move(step)
            misfit = 0.0 if external else tracker.weigh(proximity, touching)
            tracker.settle(PARTICLES)
            blocked = tracker.blocked
            motion = tracker.motion if blocked >= HELD_BY_WALLS else motion
            self._look_elsewhere(step, proximity, misfit)
            self._pose = self._pose.then(motion) if external else self._tracker.pose
        self._recent.append(motion)
        contact = self._bumps.judge(commanded, travel, touching, None if self.lost else blocked)
        spread = self._tracker.spread
        if self._search is not None and self.lost:
            apart = math.dist(self._search.pose[:2], self._pose[:2])
            spread = max(spread, math.hypot(self._search.spread, apart))
        return Estimate(self._pose, Motion(*motion, contact, spread))

    def _look_elsewhere(self, step: Step, proximity: np.ndarray, tracker_misfit: float) -> None:
        """The tracker goes on meanwhile, since a hand before the sensors also raises doubt."""
        arena, search = self._arena, self._search
        doubtful = self._tracker.doubt > LOST_DOUBT
        self._calm = 0 if doubtful else self._calm + 1
        if search is not None and search.doubt < MOST_DOUBT:
            search.move(step)
        elif doubtful:
            near = arena.around(self._pose, NEARBY[0] * arena.radius, NEARBY[1], SEARCHERS // 2)
            search = Cloud(arena, np.concatenate([near, arena.anywhere(2 * SEARCHERS)]))
            self._lead = 0.0
        else:
            self._search = None
            return
        found = search.spread < FOUND_SPREAD * arena.radius
        misfit = search.weigh(proximity, step.touching, 1.0 if found else SEARCH_TRUST)
        search.settle(PARTICLES if found else SEARCHERS)
        self._lead += tracker_misfit - misfit
        if found and self._lead > FOUND_LEAD and not search.doubt:
            self._tracker, self._search = search, None
        else:
            self._search = search if self._calm < CALM_STEPS else None
