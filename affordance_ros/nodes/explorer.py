"""The `affordance_explorer` node: frames and poses in; a command, curiosity and drawings out."""

from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from geometry_msgs.msg import PoseStamped, TwistStamped
from sensor_msgs.msg import JointState

from affordance_ros.khepera.explorer import Curiosity
from affordance_ros.khepera.settings import MODEL_FILE, ExplorerSettings
from affordance_ros.khepera.storage import packed_explorer, ready_explorer
from affordance_ros.maps import AffordanceMap, affordance_map
from affordance_ros.nodes import topics
from affordance_ros.nodes.drawings import cloud_message, path_message
from khepera_driver.frames import Motion, frame_from, frame_names
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.messages import NamedVector, header, pose_of, set_time
from khepera_driver.nodes.topics import FRAME, MOTION, POSE
from khepera_driver.nodes.watching import Watcher
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

PLAN_SECONDS, MAP_SECONDS = 0.25, 2.0
MAP_CELLS = 120


class ExplorerNode(SettingsNode):
    """It never drives by itself: the selector relays its command while exploring is chosen."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("affordance_explorer", overrides)
        settings = self.declare_settings(ExplorerSettings)
        if settings.out is None:
            raise UserError("affordance_explorer has nowhere to save; set the parameter out")
        self._file = Path(settings.out).expanduser() / MODEL_FILE
        self._scene = scene = load_scene(settings.robot, settings.world, settings.calibration)
        self._explorer = ready_explorer(settings, scene)
        self._frame = NamedVector(frame_names(len(scene.robot.sensors)))
        self._motion, self._curiosity = NamedVector(Motion._fields), NamedVector(Curiosity._fields)
        self._command, self._stamp = TwistStamped(header=header(0, "base_link")), 0
        self._command_publisher = self.advertise(topics.EXPLORER_CMD_VEL)
        self._curiosity_publisher = self.advertise(topics.CURIOSITY)
        self._plan, self._map = self.advertise(topics.PLAN), self.advertise(topics.AFFORDANCE_MAP)
        self._drawing: Future[AffordanceMap] | None = None
        self._saving: Future[None] | None = None
        self._watcher = Watcher(self)
        Join(self, (FRAME, POSE, MOTION), self._on_frame, self._watcher.confirm_again)
        self.listen(topics.GOAL_POSE, self._on_goal)
        self.every(PLAN_SECONDS, self._draw_plan)
        self.every(MAP_SECONDS, self._draw_map)
        self.every(settings.checkpoint_interval, self._save)

    def _on_frame(
        self, stamp: int, message: JointState, pose: PoseStamped, motion: JointState
    ) -> None:
        frame, twist = frame_from(self._frame.decode(message)), self._command.twist
        moved = Motion(*self._motion.decode(motion).tolist())
        twist.linear.x, twist.angular.z = self._explorer.step(frame, pose_of(pose.pose), moved)
        set_time(self._command.header.stamp, stamp)
        self._command_publisher.publish(self._command)
        self._curiosity_publisher.publish(self._curiosity.encode(stamp, self._explorer.curiosity))
        self._stamp = stamp
        self._watcher.saw(stamp)

    def _on_goal(self, message: PoseStamped) -> None:
        try:
            if message.header.frame_id not in ("", "map"):
                raise UserError(f"the goal is in the frame {message.header.frame_id}, not in map")
            self._explorer.pilot.go_to(pose_of(message.pose))
        except UserError as error:
            self.get_logger().warning(f"{error}; it is ignored")

    def _draw_plan(self) -> None:
        if self._stamp and self._plan.get_subscription_count():
            self._plan.publish(path_message(self._stamp, self._explorer.pilot.path))

    def _draw_map(self) -> None:
        """In the learner's thread, so that no command waits for it."""
        if self._drawing is not None:
            if not self._drawing.done():
                return
            self._map.publish(cloud_message(self._stamp, self._drawing.result()))
        learner, self._drawing = self._explorer.learner, None
        if self._map.get_subscription_count():
            model, body = learner.ensemble.copy(), self._explorer.body
            self._drawing = learner.thread.submit(affordance_map, model, body, 0, MAP_CELLS)

    def _save(self) -> None:
        """The disk is slow, so it is also left to that thread. Its error shows the next time."""
        if self._saving is not None and self._saving.done():
            self._saving.result()
        content = packed_explorer(self._explorer, self._scene.robot)
        self._saving = self._explorer.learner.thread.submit(write_atomically, self._file, content)

    def close(self, failure: str = "") -> None:
        """Save the model and its experience."""
        self._explorer.learner.thread.shutdown()
        write_atomically(self._file, packed_explorer(self._explorer, self._scene.robot))
