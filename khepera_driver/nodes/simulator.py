"""The `khepera` node with a simulated robot."""

import math
import time
from collections.abc import Mapping
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PoseWithCovarianceStamped
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState

from khepera_driver.arbiter import Command, Source
from khepera_driver.drive import set_velocity
from khepera_driver.frames import TRUTH_NAMES, lamp_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import (
    NANOSECONDS,
    NamedVector,
    by_name,
    pose_of,
    set_time,
    stamp_of,
)
from khepera_driver.nodes.robot import RobotNode
from khepera_driver.settings import PAPER_PERIOD, SimulatorSettings
from khepera_driver.sim.motion import place, true_pose, wheel_counts
from khepera_driver.sim.scene import load_scene
from khepera_driver.sim.simulator import advance, new_simulator
from khepera_driver.support.errors import UserError

SHORTEST_TIMER = 0.002


class SimulatorNode(RobotNode):
    """In lockstep it steps once it holds a frame's answers, so load cannot change a trial.

    Stopped, teleoperated or without lockstep, it steps in real time.
    """

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__(overrides)
        self._settings = settings = self.declare_settings(SimulatorSettings)
        self._scene = load_scene(settings.robot, settings.world, settings.calibration)
        self._simulator = new_simulator(
            self._scene, settings.start, settings.seed, settings.variation
        )
        self.open_interface(settings, self._scene.robot, self._simulator.drive, PAPER_PERIOD)
        self._stamp = 0
        self._answer: Command | None = None
        self._lamps_answered = False
        self._lamps = {name: i for i, name in enumerate(lamp_names(len(self._simulator.lit)))}
        self._frames_at_tick = 0
        self._truth, self._clock_message = NamedVector(TRUTH_NAMES), Clock()
        self._truth_publisher = self.advertise(topics.TRUTH)
        self._clock_publisher = self.advertise(topics.CLOCK)
        self.listen(topics.LAMPS, self._on_lamps)
        self.listen(topics.INITIAL_POSE, self._on_initial_pose)
        self.every(self.period, self._tick)
        if self.has_battery:
            self.every(2.0, lambda: self.publish_battery(math.nan, math.nan))
        self._allowance = math.inf
        """How many steps the wanted speed allows now."""
        if settings.speed != "max":
            self._allowance = 0.0
            steps = max(1.0, SHORTEST_TIMER * settings.speed / self.period)
            self.every(steps * self.period / settings.speed, lambda: self._allow(steps))
        self._publish()

    def on_answer(self, command: Command, stamp: int) -> None:
        """In lockstep only the answer to the latest frame counts, and it never expires."""
        if not self._settings.lockstep:
            super().on_answer(command, stamp)
        elif stamp == self._stamp:
            self._answer = command

    def on_input(self) -> None:
        """Step, if nothing else is awaited."""
        if (
            self._answer is not None
            and self._lamps_answered
            and self._allowance >= 1
            and self.watchers.keep_up
            and self.arbiter.command(time.monotonic()).source == Source.NONE
        ):
            self._allowance -= 1
            self._step(self._answer)

    def health(self) -> tuple[bytes, str, dict[str, object]]:
        """A simulator has no faults of its own."""
        return DiagnosticStatus.OK, "simulated", {"world": self._scene.world.name}

    def now(self) -> int:
        """Simulated time."""
        return self._stamp

    def _allow(self, steps: float) -> None:
        self._allowance = self._allowance % 1 + steps
        self.on_input()

    def _tick(self) -> None:
        command = self.arbiter.command(time.monotonic())
        if command.source != Source.NONE or not self._settings.lockstep:
            self._step(command)
        elif self.frames == self._frames_at_tick:
            self.on_input()
            if self.frames == self._frames_at_tick and self._allowance >= 1:
                self._truth_publisher.publish(self._truth.message)
                self.resend_frame()
        self._frames_at_tick = self.frames

    def _step(self, command: Command) -> None:
        self.note_source(command.source)
        set_velocity(self.drive, command.forward, command.turn)
        advance(self._simulator, self.period)
        self._publish()

    def _publish(self) -> None:
        simulator = self._simulator
        self._stamp += round(self.period * NANOSECONDS)
        self._answer, self._lamps_answered = None, False
        if self._clock_publisher.get_subscription_count():
            set_time(self._clock_message.clock, self._stamp)
            self._clock_publisher.publish(self._clock_message)
        truth = (*true_pose(simulator.body), float(simulator.body["bumped"][0]))
        self._truth_publisher.publish(self._truth.encode(self._stamp, truth))
        counts = wheel_counts(simulator.body, self.robot.wheels.count_length)
        readings = simulator.proximity.readings, simulator.light.readings
        self.publish_frame(self._stamp, *readings, counts, self.period)

    def _on_lamps(self, message: JointState) -> None:
        for name, lit in by_name(message).items():
            if name in self._lamps:
                self._simulator.lit[self._lamps[name]] = lit > 0
        if stamp_of(message.header) == self._stamp:
            self._lamps_answered = True
            self.on_input()

    def _on_initial_pose(self, message: PoseWithCovarianceStamped) -> None:
        x, y, heading = pose_of(message.pose.pose)
        try:
            place(self._simulator.body, self._scene.start_pose((x, y, math.degrees(heading)), 0))
        except UserError as error:
            self.get_logger().warning(str(error))
