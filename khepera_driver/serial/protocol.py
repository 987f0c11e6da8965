"""The serial protocols of Khepera I to IV, with no port and no clock.

One letter means different things on different models, and some start the motors or the boot
loader. So every request is built here, by the dialect of a model that `B` has confirmed.
"""

import re
from typing import NamedTuple

from khepera_driver.robot_model import RobotModel

MAX_LINE = 200
COUNTER_RANGE = (-(2**31), 2**31 - 1)
ANY_VALUE = (-(2**31), 2**32 - 1)
BANNERS = (b"ROM of minirobot", b"Khepera3 OS", b"Serial Communication Protocol")
PROMPTS = (b"login:", b"Password:")
KHEPERA3_FINER_ENCODERS = 2764 / 4198  # The length of a count from firmware 3.0 on, relatively.

_INTEGER = re.compile(rb"-?\d{1,10}")
_VERSION = re.compile(
    rb"b,(?:(\d+\.\d+,\d+\.\d+)|(\d{1,3},\d{1,3})|([A-Z],\d{1,3}))(?:,L(\d{4,6}))?"
)


class Request(NamedTuple):
    """A line to send, and what its reply must look like."""

    text: str
    limits: tuple[tuple[int, int], ...] = ()
    """The lowest and highest of each value."""
    other_letter: str = ""
    """A second reply letter, where K-Team's manual and K-Team's program disagree."""

    def encode(self) -> bytes:
        """With one terminator: what the firmware makes of an empty line is unknown."""
        return f"{self.text}\n".encode()

    def parse(self, line: bytes) -> list[int] | None:
        """The values of a reply with the right letter, count and ranges; otherwise None."""
        letter, *fields = line.split(b",")
        letters = (self.text[0].lower() + self.other_letter).encode()
        if len(letter) != 1 or letter not in letters or len(fields) != len(self.limits):
            return None
        if not all(_INTEGER.fullmatch(field) for field in fields):
            return None
        values = [int(field) for field in fields]
        within = all(low <= v <= high for v, (low, high) in zip(values, self.limits, strict=True))
        return values if within else None


IDENTIFY = Request("B")


class Identity(NamedTuple):
    """What the reply to `B` tells."""

    family: str
    version: str
    lockstep_period: float | None
    """Only our emulator, in lockstep, adds the time that one poll stands for."""

    def adapt(self, robot: RobotModel) -> RobotModel:
        """The model with the wheel units of this firmware."""
        if self.family == "III" and int(self.version.partition(",")[0]) >= 3:
            return robot.model_copy(update={"wheels": robot.wheels.scaled(KHEPERA3_FINER_ENCODERS)})
        return robot


def parse_identity(line: bytes) -> Identity | None:
    """The identity in a reply to `B`, or None for any other line."""
    if (match := _VERSION.fullmatch(line)) is None:
        return None
    *versions, microseconds = match.groups()
    family, version = next(
        (f, v) for f, v in zip(("I/II", "III", "IV"), versions, strict=True) if v
    )
    return Identity(family, version.decode(), int(microseconds) / 1e6 if microseconds else None)


class Dialect(NamedTuple):
    """How one family is spoken to. The defaults are those of Khepera I and II."""

    family: str = "I/II"
    bauds: tuple[int, ...] = (38400, 9600, 19200, 57600, 115200)
    stop_bits: int = 2
    reply_timeout: float = 0.06
    speed_format: str = "D,{},{}"
    no_power: str = "P,0,0"
    counter_letter: str = "H"
    sensor_values: int = 8
    """In a reply to `N` or `O`. The ring's sensors come first, then those under the robot."""
    ceiling: int = 1023

    def seconds_per_byte(self, baud: int) -> float:
        """With the start and stop bits."""
        return (9 + self.stop_bits) / baud

    def speeds(self, left: int, right: int) -> Request:
        """Set the wheels."""
        return Request(self.speed_format.format(left, right))

    def coast(self) -> Request:
        """Switch the motors off, so that a hand can turn the wheels."""
        return Request(self.no_power)

    def counters(self) -> Request:
        """Read the left and the right counter."""
        return Request(self.counter_letter, (COUNTER_RANGE,) * 2)

    def proximity(self) -> Request:
        """Read the proximity sensors."""
        return Request("N", self._sensor_limits())

    def light(self) -> Request:
        """Read the ambient light."""
        return Request("O", self._sensor_limits(), "n" if self.family == "III" else "")

    def _sensor_limits(self) -> tuple[tuple[int, int], ...]:
        timestamp = (ANY_VALUE,) if self.family == "III" else ()
        return ((0, self.ceiling),) * self.sensor_values + timestamp

    def leds(self, mask: int) -> list[Request]:
        """Light the LEDs whose bits are set, and no others."""
        if self.family == "IV":
            levels = [str(63 * (mask >> led & 1)) for led in range(3) for _color in range(3)]
            return [Request(",".join(["K", *levels]))]
        letter = "K" if self.family == "III" else "L"
        return [Request(f"{letter},{led},{mask >> led & 1}") for led in range(2)]

    def battery(self) -> list[Request]:
        """Read the voltage, then the percentage. Khepera I and II cannot tell either."""
        if self.family == "III":
            return [Request("V,0", ((0, 20), (0, 9999))), Request("V,5", ((0, 100),))]
        if self.family == "IV":
            return [Request("V,0", ((0, 20_000),), "u"), Request("V,5", ((0, 100),), "u")]
        return []

    def volts(self, values: list[int]) -> float:
        """The voltage in a reply to the first battery request."""
        return values[0] + values[1] / 1e4 if self.family == "III" else values[0] / 1e3

    def unblock(self) -> list[Request]:
        """A Khepera III's motor controllers latch after a blocked wheel, until they are reset."""
        return [Request("M")] if self.family == "III" else []


_LATER = Dialect(bauds=(115200,), stop_bits=1, reply_timeout=0.15, counter_letter="R")
DIALECTS = {
    "khepera1": Dialect(),
    "khepera2": Dialect(),
    # Without the l, a Khepera III's server drops the minus sign.
    "khepera3": _LATER._replace(
        family="III", speed_format="D,l{},l{}", no_power="L,l0,l0", sensor_values=11, ceiling=4095
    ),
    "khepera4": _LATER._replace(family="IV", no_power="L,0,0", sensor_values=12),
}


class Lines:
    """Cuts a byte stream into lines, in bounded memory. CR and LF end a line in any order."""

    def __init__(self) -> None:
        self.partial = b""
        """The line so far; a login prompt has no end."""

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes. One too long is cut, and so matches no request."""
        *complete, rest = re.split(rb"[\r\n]", self.partial + data)
        self.partial = rest[:MAX_LINE]
        return [line[:MAX_LINE] for line in complete if line]


def is_banner(line: bytes) -> bool:
    """Whether a robot prints this when it boots."""
    return any(banner in line for banner in BANNERS)


def is_prompt(line: bytes) -> bool:
    """Whether this is Linux on the robot, answering in place of the protocol's server."""
    return any(prompt in line for prompt in PROMPTS)
