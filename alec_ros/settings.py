"""Every setting of a trial. docs/methods.md says which values are the paper's."""

from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from khepera_driver.settings import (
    BackendSettings,
    CommandSettings,
    LocalizerSettings,
    PaceSettings,
    SceneSettings,
    SerialSettings,
)
from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.settings import Settings

MAX_METRIC_ROWS = 5_000_000

# A controller is a set of defaults for the shared parts.
CONTROLLERS: dict[str, dict[str, Any]] = {
    "random": {"goals.trigger_interval": 35, "learning.networks": False, "rules.success": "none"},
    "eb2": {"rules.success": "none"},
    "alec1": {"rules.success": "value"},
    "alec2": {},
    "alec3": {"goals.transition_weight": 0.0, "goals.prediction_weight": 0.0},
}


class EnergyTaskSettings(Settings):
    """How energy, welfare and activity change. Lengths scale with the robot's diameter."""

    autonomy: float = Field(24_000, ge=1)
    """Steps that a full battery lasts at rest."""
    motor_cost: float = Field(0.5, ge=0)
    """Further use of energy at full speed, as a share of the use at rest."""
    feeding_gain: float = Field(0.004, ge=0, le=1)
    """Energy gained in a step of feeding."""
    feeding_light: float = Field(0.4, ge=0, le=1)
    """Light at the rear, from 0 to 1, above which the robot feeds."""
    bump_distance: float = Field(0.006, ge=0, le=1)
    """A bump this near to a source, from the robot's rim, releases energy, m."""
    source_light: float = Field(0.55, ge=0, le=1)
    """Under the sensed task, a bump in this much light, from 0 to 1, is a bump on a source."""
    window: int = Field(200, ge=1, le=10**9)
    """Steps for which a release lasts."""
    releases: int = Field(5, ge=1, le=10**9)
    """Releases until a source is empty."""
    recovery: int = Field(25_000, ge=1, le=10**9)
    """Steps for which an empty source stays dark."""
    pain_steps: int = Field(5, ge=1, le=10**9)
    """Steps for which a bump lowers welfare."""
    pain_level: float = Field(0.3, ge=0, le=1)
    """Welfare during those steps."""
    moving_steps: int = Field(20, ge=1, le=10_000)
    """Steps over which the robot's displacement is judged."""
    moving_distance: float = Field(0.015, ge=0, le=1)
    """Displacement over those steps that counts as moving, m."""
    activity_gain: float = Field(0.01, ge=0, le=1)
    """Rise of activity in a step of moving."""
    activity_loss: float = Field(0.002, ge=0, le=1)
    """Fall of activity in any other step."""


class GoalSettings(Settings):
    """Well-being and triggers."""

    energy_weight: float = Field(1.0, ge=0, le=100)
    """Weight of energy in well-being."""
    welfare_weight: float = Field(0.6, ge=0, le=100)
    """Weight of welfare in well-being."""
    activity_weight: float = Field(0.4, ge=0, le=100)
    """Weight of activity in well-being."""
    state_weight: float = Field(0.6, ge=0, le=100)
    """Weight of the state term of well-being (cs)."""
    transition_weight: float = Field(1.0, ge=0, le=100)
    """Factor on the transition term of well-being (ct)."""
    prediction_weight: float = Field(0.2, ge=0, le=100)
    """Weight of the prediction term of well-being (cp)."""
    significant_change: float = Field(0.02, ge=0, le=1)
    """Least distance of a percept from its recent mean that yields a prediction."""
    significant_deviations: float = Field(2.5, ge=0)
    """The same, in standard deviations."""
    restless_steps: int = Field(100, ge=1, le=10**9)
    """Steps between predictions while activity is low and the robot is still."""
    trigger_interval: int = Field(0, ge=0, le=10**9)
    """Steps between triggers; 0 triggers on the goal system's events."""


class LearningSettings(Settings):
    """The Q-networks and the choice."""

    networks: bool = True
    """Use Q-networks. Without them every Q-value is 0."""
    hidden_units: int = Field(10, ge=1, le=1024)
    """Hidden units in each behavior's network."""
    initial_weight: float = Field(0.5, ge=0, le=100)
    """First weights are drawn evenly within this distance of 0."""
    rate: float = Field(0.1, ge=0, le=1)
    """Size of the gradient step."""
    discount: float = Field(0.9, ge=0, le=1)
    """Discount per trigger."""
    temperature: float = Field(0.25, gt=0)
    """Temperature of the Boltzmann choice."""


class RuleSettings(Settings):
    """The rule system."""

    success: Literal["none", "value", "state"] = "state"
    """What makes a rule. value: a high temporal difference; state: a variable's state improves."""
    value_threshold: float = 0.2
    """Temporal difference above which a decision is a success, under `value`."""
    bonus: float = Field(1.0, ge=0, le=100)
    """Added to the Q-value of a behavior that a rule suggests."""
    limit: int = Field(100, ge=1, le=10_000)
    """Most rules; a new one then displaces the one unused for longest."""
    decay: float = Field(0.001, ge=0, le=1)
    """Share that each count loses at a trigger."""
    expand_above: float = 2.0
    """Gain over the match-all rule above which a rule may expand, bits."""
    shrink_below: float = 1.0
    """Gain over the match-all rule below which a rule shrinks or goes, bits."""
    unused_triggers: int = Field(5000, ge=1, le=10**12)
    """A rule whose condition is unmet for this many triggers goes."""


class GoalSystemSettings(LocalizerSettings):
    """The goal_system node."""

    steps: int = Field(3_000_000, ge=1, le=10**12)
    """Length of the trial, in steps that the agent drives (16 a second)."""
    energy_task: EnergyTaskSettings = Field(default_factory=EnergyTaskSettings)
    goals: GoalSettings = Field(default_factory=GoalSettings)


class OutputSettings(Settings):
    """Where a trial's results go."""

    out: str | None = None
    """Output folder, new or empty. Otherwise a new one in runs/."""


class SelectorSettings(LocalizerSettings, BackendSettings, OutputSettings):
    """The behavior_selector node."""

    controller: str = "alec2"
    """random, eb2, alec1, alec2 or alec3. With a checkpoint, the checkpoint's by default."""
    checkpoint: str | None = None
    """A learned agent (agent.safetensors) to put into the fresh trial."""
    learn: bool = True
    """Let the networks and rules change."""
    checkpoint_interval: float = Field(30.0, ge=0.1)
    """Real time between checkpoints, s."""
    goals: GoalSettings = Field(default_factory=GoalSettings)
    learning: LearningSettings = Field(default_factory=LearningSettings)
    rules: RuleSettings = Field(default_factory=RuleSettings)

    @field_validator("controller")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in CONTROLLERS:
            raise ValueError(f"there is no '{name}'; {suggest(name, CONTROLLERS)}")
        return name


class TrialSettings(GoalSystemSettings, SelectorSettings):
    """All that decides a trial's results, with ROS or without."""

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
    NetworkSettings, SerialSettings, CommandSettings, PaceSettings, SceneSettings, BackendSettings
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
        elif self.speed != 1:
            raise UserError("a physical robot runs in real time; leave out speed")


class RunSettings(WatchSettings, RobotGraphSettings, TrialNodeSettings, TrialSettings):
    """`alec run` and alec.launch.py."""

    def check_backend(self) -> None:
        """A physical robot has no truth to tell."""
        super().check_backend()
        if self.backend == "serial" and self.task == "truth":
            raise UserError("only the simulator knows the truth; on serial, set task to sensed")
