"""The `goal_system` node: frames in, homeostasis and lamps out."""

from collections.abc import Callable, Mapping
from typing import Any

from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import JointState

from affordance_ros.nodes.topics import CURIOSITY
from alec_ros.extensions import load_level_update
from alec_ros.goals.curiosity import next_level
from alec_ros.goals.feelings import feeling_values
from alec_ros.goals.system import evaluate, live_step, new_goal_system, observe
from alec_ros.motors import motor_use
from alec_ros.nodes.topics import HOMEOSTASIS
from alec_ros.settings import GoalSystemSettings
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.resuming import load_goals, save_goals
from khepera_driver.arbiter import Source
from khepera_driver.frames import IN_CONTACT, frame_from, frame_names, lamp_names
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.late_join import LateJoin
from khepera_driver.nodes.messages import NamedVector, by_name
from khepera_driver.nodes.topics import FRAME, LAMPS, MOTION, POSE, TRUTH
from khepera_driver.sim.scene import load_scene


class GoalSystemNode(SettingsNode):
    """A step counts only if the agent drove it; otherwise the task stands still."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("goal_system", overrides)
        settings = self.declare_settings(GoalSystemSettings)
        scene = load_scene(settings.robot, settings.world, settings.calibration)
        self._goals = new_goal_system(settings, scene)
        self._folder = RunFolder(settings.out) if settings.out else None
        if self._folder:
            load_goals(self._folder, self._goals)
        self.every(settings.checkpoint_interval, self.close)
        self._update_levels = load_level_update(settings)
        self._scale, self._last_step = scene.robot.scale, settings.steps
        self._frame = NamedVector(frame_names(len(scene.robot.sensors)))
        self._feelings = NamedVector(settings.layout.feeling_names)
        self._lamps = NamedVector(lamp_names(len(self._goals.task.lit)))
        self._feelings_publisher = self.advertise(HOMEOSTASIS)
        self._lamps_publisher = self.advertise(LAMPS)
        touch, self._bump = (TRUTH, "bumped") if settings.task == "truth" else (MOTION, "contact")
        on_frame: Callable[..., None] = self._on_frame
        if settings.curiosity:
            self._curiosity_place = len(settings.layout.levels) - 1
            on_frame = LateJoin(self, CURIOSITY, on_frame, lockstep=settings.backend == "sim")
        Join(self, (FRAME, POSE, touch), on_frame, self._send)

    def _on_frame(
        self,
        stamp: int,
        message: JointState,
        pose: PoseStamped,
        touch: JointState,
        earlier: JointState | None = None,
    ) -> None:
        goals, frame = self._goals, frame_from(self._frame.decode(message))
        position = (pose.pose.position.x, pose.pose.position.y)
        if frame.source == Source.AGENT and goals.state["step"][0] < self._last_step:
            bumped = by_name(touch)[self._bump] >= IN_CONTACT
            use = motor_use(frame.forward, frame.turn, self._scale, frame.period)
            live_step(goals, frame.proximity, frame.light, position, bumped, use)
            self._update_levels(goals.signals, goals.perception.senses, use)
            if earlier is not None:
                told, place = by_name(earlier), self._curiosity_place
                level = next_level(goals.signals[place], told["uncertainty"], told["information"])
                goals.signals[place] = level
            evaluate(goals)
        else:
            observe(goals, frame.proximity, frame.light, position)
        self._feelings.encode(stamp, feeling_values(goals, self._last_step))
        self._lamps.encode(stamp, goals.task.lit.tolist())
        self._send()

    def _send(self) -> None:
        self._feelings_publisher.publish(self._feelings.message)
        self._lamps_publisher.publish(self._lamps.message)

    def close(self, failure: str = "") -> None:
        """Save what a resumed trial continues from."""
        if self._folder:
            save_goals(self._folder, self._goals)
