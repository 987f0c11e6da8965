"""`alec robot check`: a person pushes the robot to each source, and the sensed task looks on."""

from collections.abc import Callable
from itertools import islice

import numpy as np
import shapely

from alec_ros.goals.system import live_step, new_goal_system, observe
from alec_ros.settings import GoalSystemSettings
from khepera_driver.bringup.maneuvers import Session
from khepera_driver.frames import IN_CONTACT
from khepera_driver.localization.localizer import Localizer
from khepera_driver.odometry import Odometry, Pose
from khepera_driver.serial.khepera import Readings
from khepera_driver.sim.scene import Scene

PRESS_STEPS = 16
PRESS_SPEED = 0.5  # Diameters a second.
SETTLING_STEPS = 10
FRAME_SECONDS = 0.05


class ArenaCheck:
    """It runs the goal system and the localizer of a trial, on the robot's own frames."""

    def __init__(
        self, session: Session, scene: Scene, start: Pose, entered: Callable[[float], bool]
    ) -> None:
        """`entered` waits that many seconds at most, and tells whether Enter was pressed."""
        self._session, self._scene, self._start, self._entered = session, scene, start, entered
        self._goals = new_goal_system(GoalSystemSettings(task="sensed"), scene)
        self._localizer, self._pose = Localizer(scene, start, seed=1), start
        self._odometry = Odometry(session.robot.wheels)
        self._pause = 0.0 if session.khepera.identity.lockstep_period else FRAME_SECONDS
        self._passed = True

    def run(self) -> bool:
        """Lead the person through it. Give whether every check passed."""
        # Loading compiled code takes longer than the guardian allows, so it is done first.
        robot = self._scene.robot
        resting = np.array([sensor.baseline for sensor in robot.sensors], float)
        self._take(Readings(resting, np.full_like(resting, robot.light.dark), (1, 1), 1.0), 1e-9)
        x, y, degrees = 1000 * self._start.x, 1000 * self._start.y, np.degrees(self._start.heading)
        self._session.ask(
            f"Light the lamps. Put the robot at {x:.0f}, {y:.0f} mm, facing {degrees:.0f} degrees"
            " (the plan's disc). Press Enter. "
        )
        self._localizer.place(self._start)
        for index in range(len(self._scene.world.sources)):
            self._follow_hand(
                f"Roll it slowly on its wheels to source {index + 1}, close along the walls, until"
                " its front touches. Let go, and press Enter: it will push for a second. "
            )
            self._check_place(index)
            self._check_contact(index)
            self._follow_hand("Turn it on its wheels until its back faces the lamp. Press Enter. ")
            self._check_feeding()
        return self._passed

    def _follow_hand(self, request: str) -> None:
        khepera = self._session.khepera
        khepera.coast()
        print(request, flush=True)
        for readings in self._session.polls():
            self._take(readings)
            if self._entered(self._pause):
                return

    def _take(self, readings: Readings, speed: float = 0.0) -> bool:
        """Follow one frame. Give whether a robot that drove at `speed` felt contact."""
        self._odometry.update(readings.counts, 1.0)
        travel, turn = self._odometry.velocity
        commanded = speed * readings.seconds if speed else travel
        self._pose, motion = self._localizer.update(readings.proximity, travel, turn, commanded)
        seen = (self._goals, readings.proximity, readings.light, self._pose[:2])
        if not speed:
            observe(*seen)
            return False
        live_step(*seen, motion.contact >= IN_CONTACT, 0.0)
        return bool(self._goals.task.state["bumped"][0])

    def _drive(self, way: int) -> tuple[float, float]:
        """Drive gently. Give the share of steps with contact, and the share of travel counted."""
        session, wheels = self._session, self._session.robot.wheels
        units = way * max(round(PRESS_SPEED * session.robot.diameter / wheels.speed_unit), 1)
        speed, felt, counted = units * wheels.speed_unit, [], []
        session.khepera.drive(units, units)
        for readings in islice(session.polls(), PRESS_STEPS):
            felt.append(self._take(readings, speed))
            counted.append(self._odometry.velocity[0] / (speed * readings.seconds))
            self._entered(self._pause)
        session.khepera.drive(0, 0)
        half = PRESS_STEPS // 2
        return float(np.mean(felt[half:])), float(np.mean(counted[half:]))

    def _check_place(self, index: int) -> None:
        source, radius = self._scene.world.sources[index], self._scene.robot.contact_radius
        gap = source.shape().distance(shapely.Point(self._pose[:2])) - radius
        allowed = self._goals.task.settings["bump_distance"][0] - radius
        self._tell(
            "position",
            gap <= allowed,
            f"by the localizer, {1000 * max(gap, 0):.0f} mm from the source;"
            f" {1000 * allowed:.0f} at most",
            "compare the arena with its file, calibrate, and keep the wheels from skidding",
        )

    def _check_contact(self, index: int) -> None:
        felt, counted = self._drive(1)
        light, task = self._goals.perception.senses.summary["light"][0], self._goals.task
        needed, released = task.settings["source_light"][0], task.supplies["window_left"][index] > 0
        in_the_open, _ = self._drive(-1)
        self._tell(
            "contact",
            felt >= 0.75 and not in_the_open,
            f"felt in {felt:.0%} of the push, with wheels that"
            f" {'spin' if counted > 0.5 else 'stall'}, and in {in_the_open:.0%} of backing off",
            "calibrate, and cover the source's sides with the walls' material",
        )
        self._tell(
            "release",
            released,
            f"light {light:.2f} at the source; {needed:.2f} at least",
            "use a stronger filament lamp" if light < needed else "mend position and contact first",
        )

    def _check_feeding(self) -> None:
        for readings in islice(self._session.polls(), SETTLING_STEPS):
            self._take(readings)
        light = self._goals.perception.senses.summary["rear_light"][0]
        needed = self._goals.task.settings["feeding_light"][0]
        self._tell(
            "feeding",
            light > needed,
            f"light {light:.2f} at the back; more than {needed:.2f}",
            "use a stronger filament lamp, lower it, or dim the room",
        )

    def _tell(self, check: str, passed: bool, found: str, remedy: str) -> None:
        verdict = f"ok: {found}" if passed else f"WRONG: {found}; {remedy}"
        print(f"{check:<10}{verdict}", flush=True)
        self._passed &= bool(passed)
