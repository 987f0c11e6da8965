"""The settings of each node and each command."""

from typing import Literal

from pydantic import Field, field_validator, model_validator

from affordance_ros.khepera.settings import ExplorerSettings
from alec_ros.agent_settings import EnergyTaskSettings, PartSettings
from alec_ros.controllers import ALL_CONTROLLERS
from alec_ros.learner_settings import LearningSettings, RuleSettings
from khepera_driver.settings import (
    BackendSettings,
    CommandSettings,
    LocalizerSettings,
    PaceSettings,
    SceneSettings,
    SerialSettings,
    Task,
    VariationSettings,
)
from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.saving import LearnerSettings, OutputSettings, SavingSettings
from khepera_driver.support.settings import Settings

MAX_METRIC_ROWS = 5_000_000


class GoalSystemSettings(PartSettings, LocalizerSettings, BackendSettings, SavingSettings):
    """The goal_system node."""

    steps: int = Field(3_000_000, ge=1, le=10**12)
    """Length of the trial, in steps that the agent drives (16 a second)."""
    energy_task: EnergyTaskSettings = Field(default_factory=EnergyTaskSettings)


class SelectorSettings(PartSettings, LocalizerSettings, BackendSettings, LearnerSettings):
    """The behavior_selector node."""

    controller: str = "alec2"
    """alec1 to alec4, eb2, random, handcrafted, ... With a checkpoint, its own."""
    checkpoint: str | None = None
    """A learned agent to put into the fresh trial: a file, a run's folder or a shipped name."""
    learning: LearningSettings = Field(default_factory=LearningSettings)
    rules: RuleSettings = Field(default_factory=RuleSettings)

    @field_validator("controller")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in ALL_CONTROLLERS:
            raise ValueError(f"there is no '{name}'; {suggest(name, ALL_CONTROLLERS)}")
        return name


# pydantic's mypy plugin may leave drafts of its generated methods in both bases.
class TrialSettings(VariationSettings, GoalSystemSettings, SelectorSettings):  # type: ignore[misc, unused-ignore]
    """All that decides a trial's results, with ROS or without."""

    task: Task = "truth"
    """Contact and position come from the simulator (truth) or from sensors (sensed)."""
    period: int = Field(50_000, ge=100, le=10**12)
    """Steps that one row of metrics.csv covers."""

    @model_validator(mode="after")
    def _has_a_bounded_table(self) -> "TrialSettings":
        if getattr(self, "trials", 1) * self.steps // self.period > MAX_METRIC_ROWS:
            raise ValueError(f"metrics.csv would pass {MAX_METRIC_ROWS:,} rows; raise period")
        return self


class TrainSettings(TrialSettings):
    """`alec train`."""

    trials: int = Field(1, ge=1, le=100_000)
    """Number of trials. Trial n has the seed `seed + n - 1`."""
    workers: int | None = Field(None, ge=1, le=1024)
    """Number of processes. Otherwise one for each core."""
    backend: Literal["sim"] = "sim"
    """Always the simulated robot."""


class TrialNodeSettings(OutputSettings):
    """The trial node, which reads the rest from the output folder."""

    patience: int = Field(60, ge=1)
    """The trial fails when a node has not answered for this long, s."""


class MonitorSettings(Settings):
    """The monitor node."""

    monitor_rate: float = Field(10.0, ge=0.1, le=60)
    """Most drawings of the markers in a real second."""


class RecorderSettings(OutputSettings):
    """The recorder node, which reads the rest from the output folder."""

    disk_reserve: int = Field(50, ge=0)
    """A recorded trial ends when less than this is free, so that it can still be saved, MB."""


class WatchSettings(MonitorSettings, RecorderSettings):
    """Who looks on."""

    monitor: bool = True
    """Run the monitor node, which draws the trial for rviz2."""
    rviz: bool = False
    """Open rviz2 on the trial."""
    record: bool = False
    """Record the trial as a rosbag2 folder, bag/ in the output folder."""

    @model_validator(mode="after")
    def _has_something_to_show(self) -> "WatchSettings":
        if self.rviz and not self.monitor:
            raise ValueError("rviz shows what the monitor draws; leave monitor on")
        return self


class DiscoverySettings(Settings):
    """How far a graph reaches."""

    discovery: Literal["localhost", "subnet"] = "localhost"
    """Who can see the graph. With subnet, anybody on the network can drive the robot."""


class NetworkSettings(DiscoverySettings):
    """Where a graph lives."""

    namespace: str = Field("", pattern=r"^/?([A-Za-z][A-Za-z0-9_]*(/[A-Za-z][A-Za-z0-9_]*)*)?$")
    """Namespace of every node and topic, with /clock, /tf and /diagnostics."""


class BagSettings(Settings):
    """Which trial of a bag."""

    recorded_namespace: str | None = None
    """The trial's namespace, if the bag holds several; / for none."""


class ReportSettings(BagSettings):
    """`alec report`."""

    out: str | None = None
    """Folder for report.html and report_files/. Otherwise the run's or the bag's own."""


class ReplaySettings(MonitorSettings, DiscoverySettings, BagSettings):
    """replay.launch.py."""

    bag: str
    """A bag, or the folder of a recorded run."""
    rate: float = Field(1.0, gt=0, le=1000)
    """Seconds of the bag per real second."""
    rviz: bool = True
    """Open rviz2 on the replay."""


class RobotGraphSettings(
    NetworkSettings,
    SerialSettings,
    CommandSettings,
    PaceSettings,
    VariationSettings,
    SceneSettings,
    BackendSettings,
):
    """khepera.launch.py."""

    def check_backend(self) -> None:
        """Refuse settings that do not fit the back end, so that none is ignored."""
        if self.backend == "sim":
            if self.port is not None:
                raise UserError(
                    "a port is given, but the robot is simulated; set backend to serial"
                )
        elif self.port is None:
            raise UserError("the serial back end needs a port, such as /dev/ttyUSB0")
        elif self.robot == "paper":
            raise UserError(
                "the serial back end needs the model; set robot to khepera1 .. khepera4"
            )
        elif any(self.variation.model_dump().values()):
            raise UserError(
                "only a simulated robot can be varied; leave out randomize and variation"
            )
        elif self.speed != 1:
            raise UserError("a physical robot runs in real time; leave out speed")


class RunSettings(
    WatchSettings, RobotGraphSettings, TrialNodeSettings, TrialSettings, ExplorerSettings
):
    """`alec run` and alec.launch.py."""

    controller: str = "alec4"
    """alec4, the paper's alec1 to alec3, explorer, none, ... With a checkpoint, its own."""
    task: Task = "sensed"
    """Contact and position come from sensors (sensed) or, in simulation, are known (truth)."""

    def check_backend(self) -> None:
        """A physical robot has no truth to tell."""
        super().check_backend()
        if self.backend == "serial" and self.task == "truth":
            raise UserError("only the simulator knows the truth; on serial, set task to sensed")
