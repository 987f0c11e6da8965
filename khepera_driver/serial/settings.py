"""The options of `alec robot emulate`."""

from pydantic import Field

from khepera_driver.settings import SceneSettings, VariationSettings
from khepera_driver.support.settings import Settings


class FaultSettings(Settings):
    """What goes wrong on the emulated line."""

    noise: float = Field(0, ge=0, le=1)
    """Share of replies in which a byte is changed, added or lost."""
    split: float = Field(0, ge=0, le=1)
    """Share of replies that arrive in two pieces."""
    late: float = Field(0, ge=0, le=1)
    """Share of replies that come `lateness` too late."""
    drop: float = Field(0, ge=0, le=1)
    """Share of replies that never come."""
    silence: float = Field(0, ge=0, le=1)
    """Share of requests at which the robot goes deaf and mute for `outage`."""
    unplug: float = Field(0, ge=0, le=1)
    """Share of requests at which the port vanishes for `outage`."""
    reboot: float = Field(0, ge=0, le=1)
    """Share of requests at which the robot reboots."""
    lateness: float = Field(0.1, ge=0, le=60)
    """Delay of a late reply, s."""
    outage: float = Field(1.0, ge=0)
    """Length of a silence or of an unplugged spell, s."""
    latency: float = Field(0, ge=0, le=60)
    """Delay of every reply, s. Many USB adapters add 0.016."""
    first_count: int = Field(0, ge=-(2**31), lt=2**31)
    """Where the wheel counters start. Near 2147483647 they soon wrap."""


class Push(Settings):
    """How a hand rolls the emulated robot."""

    mm: float = Field(ge=-10_000, le=10_000)
    degrees: float = Field(0, ge=-3600, le=3600)


class EmulatorSettings(VariationSettings, SceneSettings):
    """`alec robot emulate`."""

    robot: str = "khepera2"
    """Robot model: khepera1 to khepera4, or a YAML file."""
    link: str
    """Where the port appears, as a symbolic link."""
    baud: int | None = None
    """The only rate that it understands. Otherwise 38400; Khepera III and IV 115200."""
    version: str | None = None
    """The firmware version that it reports, such as 3,1 on a Khepera III."""
    lockstep: bool = False
    """Advance one control period at each poll, with no pacing. The driver follows by itself."""
    log: str | None = None
    """CSV file for each request and the robot's true state."""
    interactive: bool = False
    """Obey standard input: reboot, unplug, silence, login, place X,Y,DEG, push MM,DEG."""
    faults: FaultSettings = Field(default_factory=FaultSettings)
