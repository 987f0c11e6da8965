"""The `localizer` node: where the robot is on the map, and how it has just moved."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs.msg import OccupancyGrid
from sensor_msgs.msg import JointState

from khepera_driver.calibration import load_calibrated
from khepera_driver.frames import TRUTH_NAMES, Frame, Motion, frame_from, frame_names
from khepera_driver.localization.localizer import EXTERNAL_STEPS, Estimate, Localizer
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.messages import (
    NamedVector,
    header,
    pose_of,
    quaternion,
    set_time,
    stamp_of,
    transform,
)
from khepera_driver.nodes.transforms import Broadcaster
from khepera_driver.odometry import Pose
from khepera_driver.settings import LocalizerNodeSettings
from khepera_driver.sim.maps import world_from_grid
from khepera_driver.sim.scene import Scene, load_world
from khepera_driver.support.errors import UserError

WARNING_SECONDS = 5.0


class LocalizerNode(SettingsNode):
    """Runs the particle filter or, under the truth task, relays the simulator's pose."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("localizer", overrides)
        self._settings = settings = self.declare_settings(LocalizerNodeSettings)
        self._robot = load_calibrated(settings.robot, settings.calibration)
        self._frame = NamedVector(frame_names(len(self._robot.sensors)))
        self._truth, self._motion = NamedVector(TRUTH_NAMES), NamedVector(Motion._fields)
        self._message = PoseStamped(header=header(0, "map"))
        self._pose_publisher = self.advertise(topics.POSE)
        self._motion_publisher = self.advertise(topics.MOTION)
        self._tf = Broadcaster(self)
        self._earlier: Pose | None = None
        """The true pose, or else the odometry's, in the frame before."""
        if settings.task == "truth":
            Join(self, (topics.FRAME, topics.TRUTH), self._on_truth, self._send)
        elif not settings.use_map_topic:
            self._localize_in(Scene(self._robot, load_world(settings.world), settings.world))
        elif settings.start is None:
            raise UserError("a map has no start; with use_map_topic, set the parameter start")
        else:
            self._has_map = False
            self.listen(topics.MAP, self._on_map)
            self.get_logger().info("Waiting for the first map.")

    def _on_map(self, grid: OccupancyGrid) -> None:
        if not self._has_map:
            info, self._has_map = grid.info, True
            cells = np.reshape(grid.data, (info.height, info.width))
            world = world_from_grid(cells, info.resolution, pose_of(info.origin))
            self._localize_in(Scene(self._robot, world))

    def _localize_in(self, scene: Scene) -> None:
        start = Pose(*scene.start_pose(self._settings.start, self._settings.seed))
        self._localizer = Localizer(scene, start, self._settings.seed)
        self._stamps: deque[int] = deque(maxlen=EXTERNAL_STEPS + 1)
        Join(self, (topics.FRAME,), self._on_frame, self._send)
        self.listen(topics.INITIAL_POSE, self._on_initial_pose)
        self.listen(topics.EXTERNAL_POSE, self._on_external_pose)

    def _on_frame(self, stamp: int, message: JointState) -> None:
        frame, was_lost = frame_from(self._frame.decode(message)), self._localizer.lost
        moved = self._moved_to(frame.odometry)
        travel, turn = math.copysign(math.hypot(moved.x, moved.y), moved.x), moved.heading
        self._stamps.append(stamp)
        commanded = frame.forward * frame.period
        self._publish(
            stamp, self._localizer.update(frame.proximity, travel, turn, commanded), frame
        )
        if self._localizer.lost and not was_lost:
            self._warn("The readings do not fit the map here: searching for the robot.")

    def _on_truth(self, stamp: int, message: JointState, truth: JointState) -> None:
        *place, bumped = self._truth.decode(truth).tolist()
        estimate = Estimate(Pose(*place), Motion(*self._moved_to(Pose(*place)), bumped, 0.0))
        self._publish(stamp, estimate, frame_from(self._frame.decode(message)))

    def _moved_to(self, pose: Pose) -> Pose:
        earlier, self._earlier = self._earlier, pose
        return Pose() if earlier is None or earlier == pose else earlier.inverse().then(pose)

    def _on_initial_pose(self, message: PoseWithCovarianceStamped) -> None:
        self._take(
            message.header.frame_id, lambda: self._localizer.place(pose_of(message.pose.pose))
        )

    def _on_external_pose(self, message: PoseStamped) -> None:
        stamp = stamp_of(message.header)
        steps_ago = sum(each > stamp for each in self._stamps) if stamp else 0
        if steps_ago > EXTERNAL_STEPS:
            self._warn("external_pose is too old, and ignored; use the frames' clock, or stamp 0")
            return
        pose = pose_of(message.pose)
        self._take(message.header.frame_id, lambda: self._localizer.give_way(pose, steps_ago))

    def _take(self, frame_id: str, take_pose: Callable[[], None]) -> None:
        try:
            if frame_id not in ("", "map"):
                raise UserError(f"a pose is in the frame {frame_id}, not in map")
            take_pose()
        except UserError as error:
            self._warn(f"{error}, and is ignored")

    def _warn(self, text: str) -> None:
        self.get_logger().warning(text, throttle_duration_sec=WARNING_SECONDS)

    def _publish(self, stamp: int, estimate: Estimate, frame: Frame) -> None:
        set_time(self._message.header.stamp, stamp)
        pose, on_map = estimate.pose, self._message.pose
        on_map.position.x, on_map.position.y = pose.x, pose.y
        on_map.orientation = quaternion(pose.heading)
        self._motion.encode(stamp, estimate.motion)
        self._send()
        if self._tf.wanted:
            x, y, heading = pose.then(frame.odometry.inverse())
            self._tf.send([transform(self._message.header, "odom", (x, y, 0), quaternion(heading))])

    def _send(self) -> None:
        self._pose_publisher.publish(self._message)
        self._motion_publisher.publish(self._motion.message)
