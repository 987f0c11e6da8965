"""The `trial` node: it counts the steps, fills the output folder and ends the graph."""

from collections.abc import Mapping
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from alec_ros.goals.feelings import feelings_from
from alec_ros.graph import RECORDER
from alec_ros.nodes.topics import DECISION, HOMEOSTASIS, RUN_DESCRIPTION
from alec_ros.settings import TrialNodeSettings
from alec_ros.trials.description import describe_run
from alec_ros.trials.folder import prepared_folder
from alec_ros.trials.processes import exclusive
from alec_ros.trials.tally import Tally
from khepera_driver.frames import TRUTH_NAMES
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.messages import NamedVector, header, pose_message, pose_of
from khepera_driver.nodes.topics import DIAGNOSTICS, MAP, POSE, PROGRESS, ROBOT_STATUS, TRUTH
from khepera_driver.nodes.watching import Watcher, Watchers
from khepera_driver.odometry import Pose
from khepera_driver.sim.occupancy import occupancy
from khepera_driver.sim.scene import Scene
from khepera_driver.support.errors import UserError

LOG_SECONDS = 10


class TrialNode(SettingsNode):
    """It works in a folder that `alec run` or the launch file has prepared."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("trial", overrides)
        settings = self.declare_settings(TrialNodeSettings)
        self._folder = folder = prepared_folder(settings.out, "trial")
        self._lock = exclusive(folder.path)
        scene = folder.scene()
        self.tally = Tally(folder, scene.robot.scale)
        self.logs_status = True
        self._patience, self._silent_seconds = settings.patience, 0
        layout = self.tally.layout
        self._truth, self._feelings = NamedVector(TRUTH_NAMES), NamedVector(layout.feeling_names)
        self._decision = NamedVector(layout.decision_columns)
        self._watcher = Watcher(self)
        self.advertise(MAP).publish(_map_message(scene))
        self.advertise(RUN_DESCRIPTION).publish(String(data=describe_run(folder.record(), scene)))
        self._recorder = Watchers(RECORDER.name if folder.record().settings.get("record") else "")
        """The graph ends only when the recorder has the last step too."""
        self.listen(PROGRESS, self._on_progress)
        simulated = self.tally.settings.backend == "sim"
        where = TRUTH if simulated else POSE
        Join(self, (where, HOMEOSTASIS), self._on_moment, self._watcher.confirm_again)
        self.listen(DIAGNOSTICS, self._on_diagnostics)
        self.listen(DECISION, self._on_decision)
        self.every(1.0, self._check_progress)
        self.every(LOG_SECONDS, self._log_status)
        self.every(self.tally.settings.checkpoint_interval, lambda: self.tally.write("running"))

    def _on_moment(self, stamp: int, where: JointState | PoseStamped, message: JointState) -> None:
        felt = feelings_from(self._feelings.decode(message), self.tally.layout)
        if isinstance(where, PoseStamped):
            (x, y, heading), bumped = pose_of(where.pose), felt.bumped
        else:
            x, y, heading, bumped = self._truth.decode(where).tolist()
        self.tally.moments.append((stamp, (x, y, heading), bumped > 0, felt))
        self._count()

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        """Waiting for a person or for the robot's cable is no failure."""
        for status in message.status:
            if status.name == ROBOT_STATUS:
                source = next(pair.value for pair in status.values if pair.key == "source")
                if status.level == DiagnosticStatus.ERROR or source not in ("none", "agent"):
                    self._silent_seconds = 0

    def _on_decision(self, message: JointState) -> None:
        self.tally.decisions.append(self._decision.decode(message).tolist())
        self._count()

    def _on_progress(self, message: JointState) -> None:
        self._recorder.hear(message)
        self._count()

    def _count(self) -> None:
        before = self.tally.step
        for stamp in self.tally.count():
            self._watcher.saw(stamp)
            if self.tally.finished and not self._recorder.stamps:
                self._recorder.stamps.append(stamp)
        if self.tally.step > before:
            self._silent_seconds = 0
        self.done = self.tally.finished and self._recorder.keep_up

    def _check_progress(self) -> None:
        # Counting ticks, not reading a clock, forgives a computer that was suspended.
        self._silent_seconds += 1
        if self._silent_seconds > self._patience:
            raise UserError(
                f"no step for {self._patience} s, so a node is dead or hangs; see its messages,"
                " or raise patience on a slow computer"
            )

    def _log_status(self) -> None:
        if self.logs_status:
            self.get_logger().info(f"step {max(self.tally.step, 0):,}: {self.tally.status()}")

    def close(self, failure: str = "") -> None:
        """Write the results."""
        self.tally.write("finished" if self.tally.finished else "interrupted")
        if failure:
            self._folder.update(status="failed", reason=failure)


def _map_message(scene: Scene) -> OccupancyGrid:
    grid = occupancy(scene)
    message = OccupancyGrid(header=header(0, "map"), data=grid.cells.tobytes())
    message.info.resolution = grid.resolution
    message.info.height, message.info.width = grid.cells.shape
    message.info.origin = pose_message(Pose(*grid.origin))
    return message
