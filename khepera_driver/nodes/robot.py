"""The `khepera` node's interface, which the simulator and the serial driver share."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Twist, TwistStamped
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool

from khepera_driver.arbiter import Arbiter, Command, Source
from khepera_driver.drive import body_velocity
from khepera_driver.frames import Frame, frame_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import NamedVector, header, stamp_of
from khepera_driver.nodes.standard_topics import StandardTopics
from khepera_driver.nodes.watching import Watchers
from khepera_driver.odometry import Odometry
from khepera_driver.robot_model import RobotModel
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
        self.arbiter = Arbiter(settings.command_timeout)
        self.watchers = Watchers(settings.watchers)
        self.source = Source.NONE
        self.frames = self._frames_reported = 0
        self._reported_at = time.monotonic()
        self._warned: set[str] = set()
        self._odometry = Odometry(robot.wheels)
        self._vector = NamedVector(frame_names(len(robot.sensors)))
        self._frame_publisher = self.advertise(topics.FRAME)
        self._standard = StandardTopics(self, robot)
        self._diagnostics = self.advertise(topics.DIAGNOSTICS)
        self._cmd_vel = (
            topics.CMD_VEL_STAMPED if settings.enable_stamped_cmd_vel else topics.CMD_VEL
        )
        self.listen(self._cmd_vel, self._on_cmd_vel)
        self.listen(topics.CMD_VEL_AGENT, self._on_cmd_vel_agent)
        self.listen(topics.PROGRESS, self._on_progress)
        self.create_service(SetBool, "stop", self._on_stop)
        self.every(1.0, self._report)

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
        if source == Source.NONE and self.source in (Source.CMD_VEL, Source.AGENT):
            self.get_logger().info(f"No fresh command from {self.source.name.lower()}: stopping.")
        self.source = source

    def publish_frame(
        self, stamp: int, counts: tuple[int, int], proximity: np.ndarray, light: np.ndarray
    ) -> None:
        """Publish one cycle's readings, with the command that was in force."""
        stamps, odometry, drive = self.watchers.stamps, self._odometry, self.drive[0]
        odometry.update(counts, (stamp - stamps[-1]) * 1e-9 if stamps else self.period)
        command = (self.source, *body_velocity(self.drive), drive["left"], drive["right"])
        frame = Frame._make(
            (self.frames, self.period, *command, *counts, *odometry.pose, proximity, light)
        )
        stamps.append(stamp)
        self.frames += 1
        self._frame_publisher.publish(self._vector.encode(stamp, frame.values()))
        self._standard.publish(stamp, frame, odometry.velocity)

    def resend_frame(self) -> None:
        """Publish the latest frame again, with its own stamp."""
        self._frame_publisher.publish(self._vector.message)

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

    def _report(self) -> None:
        level, summary, details = self.health()
        for problem in self._graph_problems():
            level, summary = max(level, DiagnosticStatus.WARN), f"{summary}; {problem}"
            if problem not in self._warned:
                self._warned.add(problem)
                self.get_logger().warning(problem)
        now = time.monotonic()
        rate = (self.frames - self._frames_reported) / (now - self._reported_at)
        self._frames_reported, self._reported_at = self.frames, now
        details |= {"rate (Hz)": f"{rate:.1f}", "source": self.source.name.lower()}
        status = DiagnosticStatus(
            level=level,
            name=f"{self.get_name()}: robot",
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
