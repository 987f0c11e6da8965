"""The `khepera` node's interface, which the simulator and the serial driver share."""

import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Twist, TwistStamped
from sensor_msgs.msg import BatteryState, JointState
from std_msgs.msg import UInt8
from std_srvs.srv import SetBool

from khepera_driver.arbiter import Arbiter, Command, Source
from khepera_driver.drive import body_velocity, set_velocity
from khepera_driver.frames import Frame, frame_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import NamedVector, header, stamp_of
from khepera_driver.nodes.standard_topics import StandardTopics
from khepera_driver.nodes.watching import Watchers
from khepera_driver.odometry import Odometry
from khepera_driver.robot_model import RobotModel
from khepera_driver.serial.protocol import DIALECTS
from khepera_driver.settings import RobotNodeSettings

RECENT_FRAMES = 3


class RobotNode(SettingsNode):
    """Arbitrates commands and publishes frames. A back end moves the wheels and reads sensors."""

    def __init__(self, overrides: Mapping[str, Any] | None) -> None:
        super().__init__("khepera", overrides)

    def open_interface(
        self, settings: RobotNodeSettings, robot: RobotModel, drive: np.ndarray, period: float
    ) -> None:
        """Create the topics and the service. `drive` holds the wheel speeds in force."""
        self.robot, self.drive, self.period = robot, drive, period
        limit = max(int(settings.max_wheel_speed / robot.wheels.speed_unit), 1)
        drive["max_speed"] = min(robot.wheels.max_speed, limit)
        self.leds = 0
        """A bit for each LED that should be lit."""
        self.arbiter = Arbiter(settings.command_timeout)
        self.watchers = Watchers(settings.watchers)
        self.source = Source.NONE
        self.frames = self._frames_reported = 0
        self._reported_at = time.monotonic()
        self._warned: set[str] = set()
        self._odometry = Odometry(robot.wheels)
        # Loading compiled code takes longer than a cycle may, so it is done now.
        self._odometry.update((0, 0), period)
        set_velocity(drive, *body_velocity(drive))
        self._vector = NamedVector(frame_names(len(robot.sensors)))
        self._frame_publisher = self.advertise(topics.FRAME)
        self._standard = StandardTopics(self, robot)
        self.has_battery = robot.firmware is not None and bool(DIALECTS[robot.firmware].battery())
        if self.has_battery:
            self._battery = self.advertise(topics.BATTERY)
        self._diagnostics = self.advertise(topics.DIAGNOSTICS)
        self._cmd_vel = (
            topics.CMD_VEL_STAMPED if settings.enable_stamped_cmd_vel else topics.CMD_VEL
        )
        self.listen(self._cmd_vel, self._on_cmd_vel)
        self.listen(topics.CMD_VEL_AGENT, self._on_cmd_vel_agent)
        self.listen(topics.LEDS, self._on_leds)
        self.listen(topics.PROGRESS, self._on_progress)
        self.create_service(SetBool, "stop", self._on_stop)
        self.every(1.0, self.report)

    def on_input(self) -> None:
        """React to a new command, confirmation or stop."""
        raise NotImplementedError

    def on_answer(self, command: Command, stamp: int) -> None:
        """Take the agent's answer to a recent frame."""
        if self.watchers.keep_up:
            self.arbiter.offer(command, time.monotonic())

    def health(self) -> tuple[bytes, str, dict[str, object]]:
        """The back end's diagnostic level, summary and details."""
        raise NotImplementedError

    def now(self) -> int:
        """The back end's time."""
        raise NotImplementedError

    def note_source(self, source: Source) -> None:
        """Record who has the wheels."""
        if source == Source.NONE and self.source >= Source.CMD_VEL:
            self.get_logger().info(f"No fresh command from {self.source.name.lower()}: stopping.")
        self.source = source

    def publish_frame(
        self,
        stamp: int,
        proximity: np.ndarray,
        light: np.ndarray,
        counts: tuple[int, int],
        seconds: float,
    ) -> None:
        """Publish one cycle's readings, with the command that was in force."""
        stamps, odometry, drive = self.watchers.stamps, self._odometry, self.drive[0]
        odometry.update(counts, seconds)
        command = (self.source, *body_velocity(self.drive), drive["left"], drive["right"])
        frame = Frame._make(
            (
                self.frames,
                self.period,
                *command,
                *counts,
                *odometry.velocity,
                *odometry.pose,
                proximity,
                light,
            )
        )
        stamps.append(stamp)
        self.frames += 1
        self._frame_publisher.publish(self._vector.encode(stamp, frame.values()))
        self._standard.publish(stamp, frame)

    def resend_frame(self) -> None:
        """Publish the latest frame again, with its own stamp."""
        self._frame_publisher.publish(self._vector.message)

    def publish_battery(self, volts: float, charge: float) -> None:
        """Publish what a Khepera III or IV tells of its battery. The rest is unknown: NaN."""
        unknown = ("temperature", "current", "charge", "capacity", "design_capacity")
        self._battery.publish(
            BatteryState(
                header=header(self.now(), "base_link"),
                voltage=volts,
                percentage=charge,
                present=not math.isnan(volts),
                **dict.fromkeys(unknown, math.nan),
            )
        )

    def _on_leds(self, message: UInt8) -> None:
        self.leds = message.data

    def _on_cmd_vel(self, message: Twist | TwistStamped) -> None:
        velocity = getattr(message, "twist", message)
        command = Command(Source.CMD_VEL, velocity.linear.x, velocity.angular.z)
        self.arbiter.offer(command, time.monotonic())
        self.on_input()

    def _on_cmd_vel_agent(self, message: TwistStamped) -> None:
        stamp, stamps = stamp_of(message.header), self.watchers.stamps
        if any(stamps[-back] == stamp for back in range(1, min(RECENT_FRAMES, len(stamps)) + 1)):
            velocity = message.twist
            self.on_answer(Command(Source.AGENT, velocity.linear.x, velocity.angular.z), stamp)
            self.on_input()

    def _on_progress(self, message: JointState) -> None:
        self.watchers.hear(message)
        self.on_input()

    def _on_stop(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self.arbiter.set_stopped(request.data)
        self.on_input()
        response.success, response.message = True, "stopped" if request.data else "released"
        return response

    def report(self) -> None:
        """Publish the diagnostics."""
        level, summary, details = self.health()
        for problem in self._graph_problems():
            level, summary = max(level, DiagnosticStatus.WARN), f"{summary}; {problem}"
            if problem not in self._warned:
                self._warned.add(problem)
                self.get_logger().warning(problem)
        now = time.monotonic()
        rate = (self.frames - self._frames_reported) / (now - self._reported_at)
        self._frames_reported, self._reported_at = self.frames, now
        details |= {
            "rate (Hz)": f"{rate:.1f}",
            "source": self.source.name.lower(),
            "leds": self.leds,
        }
        status = DiagnosticStatus(
            level=level,
            name=topics.ROBOT_STATUS,
            message=summary,
            hardware_id=self.robot.name,
            values=[KeyValue(key=key, value=str(value)) for key, value in details.items()],
        )
        self._diagnostics.publish(DiagnosticArray(header=header(self.now()), status=[status]))

    def _graph_problems(self) -> list[str]:
        stamped = self._cmd_vel is topics.CMD_VEL_STAMPED
        problems = [
            f"{publisher.node_name} sends {publisher.topic_type} on cmd_vel, which is ignored;"
            f" set enable_stamped_cmd_vel:={str(not stamped).lower()}"
            for publisher in self.get_publishers_info_by_topic(self.resolve_topic_name("cmd_vel"))
            if publisher.topic_type.rpartition("/")[2] != self._cmd_vel.type.__name__
        ]
        return problems + [
            f"more than one node publishes {topic.name}; give each robot its own namespace"
            for topic in (topics.FRAME, topics.CMD_VEL_AGENT, topics.CLOCK)
            if self.count_publishers(self.resolve_topic_name(topic.name)) > 1
        ]
