"""The parameters of the robot's nodes."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from khepera_driver.support.settings import Settings, StartPose

PAPER_PERIOD = 0.0625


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
    """World: a shipped name, maze:SEED for a generated maze, or a YAML file."""
    start: StartPose | None = None
    """Start as X,Y,DEG, in m and degrees. Otherwise the world's start, or a random one."""
    seed: int = Field(1, ge=0, lt=2**62)
    """Seed of every random draw."""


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


class SimulatorSettings(RobotNodeSettings, SceneSettings, PaceSettings):
    """The khepera node as a simulator."""

    lockstep: bool = False
    """Wait for the agent's command and lamps before each step."""


class LocalizerSettings(SceneSettings):
    """The localizer node."""

    task: Literal["truth", "sensed"] = "truth"
    """Contact and position come from the simulator (truth) or from sensors (sensed; on serial)."""
