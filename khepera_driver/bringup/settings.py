"""The options of `alec robot probe`, `calibrate` and `check`."""

from pydantic import Field

from khepera_driver.settings import PortSettings, SceneSettings


class ProbeSettings(PortSettings):
    """`alec robot probe`."""

    port: str
    """Serial device, such as /dev/ttyUSB0, or a pyserial URL."""
    robot: str | None = None
    """Robot model. Otherwise one of the family that answers."""
    calibration: str | None = None
    """File from `alec robot calibrate`."""
    seconds: float = Field(3.0, ge=0.1, le=3600)
    """For how long the sensors are shown."""
    check_sensors: bool = False
    """Ask you to cover sensors, to check their order."""
    check_wheels: bool = False
    """Drive a little and turn, to check the wheels' direction. Only this moves the robot."""


class CalibrateSettings(PortSettings):
    """`alec robot calibrate`."""

    port: str
    """Serial device, such as /dev/ttyUSB0, or a pyserial URL."""
    robot: str
    """Robot model: khepera1 to khepera4, or a YAML file."""
    out: str = "calibration.yaml"
    """The new calibration file."""


class CheckSettings(SceneSettings, PortSettings):
    """`alec robot check`."""

    port: str
    """Serial device, such as /dev/ttyUSB0, or a pyserial URL."""
    robot: str
    """Robot model: khepera1 to khepera4, or a YAML file."""
    world: str = "table"
    """The arena that you built: a shipped name or a YAML file."""
