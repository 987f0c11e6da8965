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


class SceneSettings(Settings):
    """Which robot, where."""

    robot: str = "paper"
    """Robot model: a shipped name or a YAML file."""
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


class PaceSettings(Settings):
    """How fast simulated time passes."""

    speed: Speed = 1.0
    """Simulated seconds per real second, or max."""


class RobotNodeSettings(SceneSettings, CommandSettings):
    """The khepera node, on either back end."""

    watchers: str = ""
    """Names of the nodes that must see every frame, with commas between them."""


class SimulatorSettings(RobotNodeSettings, PaceSettings):
    """The khepera node as a simulator."""

    lockstep: bool = False
    """Wait for the agent's command and lamps before each step."""


class LocalizerSettings(Settings):
    """The localizer node."""

    task: Literal["truth"] = "truth"
    """Where the task gets contact and position. truth: from the simulator, as in the paper."""
