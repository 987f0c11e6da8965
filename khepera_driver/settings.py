"""The parameters of the robot's nodes."""

from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from khepera_driver.support.settings import Settings, StartPose

PAPER_PERIOD = 0.0625

Task = Literal["truth", "sensed"]


def _speed_or_max(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValueError:
        raise ValueError(f"{value!r} is no speed; give a number from 0.01 up, or max") from None


Speed = Annotated[Annotated[float, Field(ge=0.01)] | Literal["max"], WrapValidator(_speed_or_max)]


class RobotSettings(Settings):
    """Which robot."""

    robot: str = "paper"
    """Robot model: paper, khepera1 to khepera4, or a YAML file."""
    calibration: str | None = None
    """File from `alec robot calibrate`, which refines the model for one robot."""


class SceneSettings(RobotSettings):
    """Which robot, where."""

    world: str = "maze"
    """World: a shipped name, maze:SEED for a generated maze, a YAML file or a nav2 map."""
    start: StartPose | None = None
    """Start as X,Y,DEG, in m and degrees. Otherwise the world's start, or a random one."""
    seed: int = Field(1, ge=0, lt=2**62)
    """Seed of every random draw."""


class Variation(Settings):
    """The ranges from which each seed draws its robot and its room. 0 is the plain model."""

    slip: float = Field(0, ge=0, le=1)
    """Share of robots whose wheels spin at a wall; the others' stall."""
    slide: float = Field(0, ge=0, le=1)
    """Largest share of its travel along a wall that a robot keeps; at 0 it stops dead."""
    wheels: float = Field(0, ge=0, le=0.1)
    """Largest share by which one wheel is larger than the model's, and the other smaller."""
    gain: float = Field(0, ge=0, le=0.9)
    """Largest relative error of each proximity sensor's gain."""
    baseline: float = Field(0, ge=0, le=1)
    """Largest relative error of each proximity sensor's resting level."""
    room_light: float = Field(0, ge=0, le=0.9)
    """Brightest room light, as a share of a lamp's."""
    shadows: float = Field(0, ge=0, le=1)
    """Largest share of a lamp's light that a wall holds back."""
    delay: float = Field(0, ge=0, le=PAPER_PERIOD)
    """Longest time until the wheels follow a command, s."""


TYPICAL_VARIATION = {
    "slip": 0.5,
    "slide": 0.8,
    "wheels": 0.005,
    "gain": 0.2,
    "baseline": 0.2,
    "room_light": 0.2,
    "shadows": 1.0,
    "delay": PAPER_PERIOD,
}


class VariationSettings(Settings):
    """How a simulated robot differs from its model."""

    randomize: bool = False
    """Give every variation that is not set a typical range. On under the sensed task."""
    variation: Variation = Field(default_factory=dict, validate_default=True)

    @field_validator("variation", mode="before")
    @classmethod
    def _typical_if_randomized(cls, given: Any, info: ValidationInfo) -> Any:
        randomized = info.data.get("randomize") and isinstance(given, dict)
        return TYPICAL_VARIATION | given if randomized else given


class CommandSettings(Settings):
    """How the robot takes commands."""

    command_timeout: float = Field(0.3, ge=0.05, le=5)
    """A source loses the wheels this long after its last command arrived, s."""
    enable_stamped_cmd_vel: bool = False
    """Take TwistStamped on cmd_vel, in place of Twist."""
    max_wheel_speed: float = Field(0.3, ge=0.02, le=1)
    """Faster commands are slowed to this speed of the faster wheel, m/s."""


class PortSettings(Settings):
    """The serial line."""

    port: str | None = None
    """Serial device, such as /dev/ttyUSB0, or a pyserial URL."""
    baud: int | None = Field(None, ge=1200, le=10**6)
    """Baud rate. Otherwise it is searched for."""
    reply_timeout: float | None = Field(None, ge=0.005, le=2)
    """Wait for a reply, beyond its time on the wire, s. Otherwise 0.06; Khepera III and IV 0.15."""
    serial_trace: str | None = None
    """File to which every byte on the line is added."""


class SerialSettings(PortSettings):
    """Driving a physical robot."""

    control_period: float = Field(PAPER_PERIOD, ge=0.005, le=0.25)
    """Time between frames on serial, s. A slow line gets the least multiple that it can carry."""
    max_turns: int = Field(5, ge=0)
    """Net turns after which the robot unwinds its cable; 0 for a robot without one."""
    max_stall: float = Field(3.0, ge=0.2, le=60)
    """Time for which a wheel may be blocked until the robot backs off, s."""


class BackendSettings(Settings):
    """Simulated or physical."""

    backend: Literal["sim", "serial"] = "sim"
    """sim: the simulated robot. serial: a physical one on `port`."""


class PaceSettings(Settings):
    """How fast simulated time passes."""

    speed: Speed = 1.0
    """Simulated seconds per real second, or max."""


class RobotNodeSettings(RobotSettings, CommandSettings):
    """The khepera node, on either back end."""

    watchers: str = ""
    """Names of the nodes that must see every frame, with commas between them."""


class DriverSettings(RobotNodeSettings, SerialSettings):
    """The khepera node as a serial driver."""


class SimulatorSettings(RobotNodeSettings, VariationSettings, SceneSettings, PaceSettings):
    """The khepera node as a simulator."""

    lockstep: bool = False
    """Wait for the agent's command and lamps before each step."""


class LocalizerSettings(SceneSettings):
    """Where a robot is, and how that is known."""

    task: Task = "sensed"
    """Contact and position come from sensors (sensed) or from the simulator (truth)."""


class LocalizerNodeSettings(LocalizerSettings):
    """The localizer node."""

    use_map_topic: bool = False
    """Take the walls from the map topic, as from nav2's map_server, in place of world."""
