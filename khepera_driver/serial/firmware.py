"""The firmware of each model, as requests to a simulated robot. It has no port and no clock.

It is written from K-Team's manuals and from client programs, apart from `protocol`, so that the
two do not share a mistake. The commands that the driver must never send do here what they do there.
"""

from collections.abc import Callable, Sequence

import numpy as np

from khepera_driver.robot_model import RobotModel
from khepera_driver.serial.counters import wrapped
from khepera_driver.sim.motion import wheel_counts
from khepera_driver.sim.simulator import Simulator, advance

Values = Sequence[object] | None
Handlers = dict[str, tuple[int, Callable[..., Values]]]
"""For each letter, how many arguments it takes and what it does."""

VOLTS, PERCENT = 7.9, 80


def _acknowledge(*_: int) -> None:
    """For settings that make no difference to the simulated robot."""


class Firmware:
    """Khepera I and II."""

    version = "5.02,5.01"
    banner = b"ROM of minirobot KHEPERA, Rev. 5.01\r\nSerial Communication Protocol\r\n"
    unknown, wrong_arguments = b"z,Command not found\r\n", b"z,Protocol error\r\n"
    counter_letter = "H"
    discards_pending_input = False

    def __init__(self, robot: RobotModel, simulator: Simulator) -> None:
        self.robot, self.simulator = robot, simulator
        self.speeds = (0, 0)
        self.leds = 0
        self.answers = True
        self._offsets = np.zeros(2, int)
        self._target: np.ndarray | None = None
        self._seconds = 0.0
        self._handlers = self._shared_handlers() | self.handlers()

    def _shared_handlers(self) -> Handlers:
        return {
            "B": (0, lambda: [self.version]),
            "D": (2, self.set_speeds),
            "E": (0, lambda: self.speeds),
            "N": (0, lambda: self.report(self.simulator.proximity.readings, floor=1.0)),
            "O": (0, lambda: self.report(self._light(), floor=0.5)),
            self.counter_letter: (0, lambda: [wrapped(int(count)) for count in self._counts()]),
        }

    def handlers(self) -> Handlers:
        """The commands that differ between families."""
        return {
            "A": (3, _acknowledge),
            "C": (2, self.go_to),
            "F": (3, _acknowledge),
            "G": (2, self.set_counts),
            "I": (1, lambda _channel: [0]),
            "J": (4, _acknowledge),
            "K": (0, lambda: [int(self._target is None), int(self._target is not None), 0] * 2),
            "L": (2, self.set_led),
            "P": (2, lambda left, right: self.set_power(left / 255, right / 255)),
        }

    def reply(self, line: bytes) -> bytes:
        """Carry out one request."""
        letter, *fields = line.decode("ascii", "replace").strip().split(",")
        if not self.answers:
            return b""
        if letter == "restart":
            return self.reboot()
        if letter not in self._handlers:
            return self.unknown
        count, handler = self._handlers[letter]
        try:
            arguments = [wrapped(self.argument(letter, field)) for field in fields]
        except ValueError:
            return self.wrong_arguments
        if len(arguments) != count:
            return self.wrong_arguments
        return ",".join([letter.lower(), *map(str, handler(*arguments) or ())]).encode() + b"\r\n"

    def argument(self, letter: str, field: str) -> int:
        """One argument of a request."""
        return int(field)

    def report(self, readings: np.ndarray, floor: float) -> list[int]:
        """A sensor reply. Sensors under the robot see a plain floor, at that share of full."""
        quantum = 4 if self.robot.firmware == "khepera2" else 1
        return [int(reading) // quantum * quantum for reading in readings]

    def _light(self) -> np.ndarray:
        readings, ceiling = (
            self.simulator.light.readings,
            4095 if self.robot.firmware == "khepera3" else 1023,
        )
        return (ceiling - readings if self.robot.light.inverted else readings).clip(0, ceiling)

    def run(self, seconds: float) -> None:
        """Let time pass."""
        speeds, wheels = np.array(self.speeds), self.robot.wheels
        if self._target is not None:
            needed = (self._target - self._counts()) * wheels.count_length / wheels.speed_unit
            limit = wheels.max_speed // 6
            speeds = np.rint(needed / max(seconds, 0.05)).clip(-limit, limit).astype(int)
            self.speeds = (int(speeds[0]), int(speeds[1]))
            self._target = self._target if speeds.any() else None
        self.simulator.drive["left"], self.simulator.drive["right"] = speeds
        advance(self.simulator, seconds)
        self._seconds += seconds

    def reboot(self) -> bytes:
        """Stop, zero the counters, and give the banner."""
        self.set_speeds(0, 0)
        self.set_counts(0, 0)
        self.leds, self.answers = 0, True
        return self.banner

    def set_speeds(self, left: int, right: int) -> None:
        """They hold until the next command, however long that takes."""
        limit = self.robot.wheels.max_speed
        self.speeds = (min(max(left, -limit), limit), min(max(right, -limit), limit))
        self._target = None

    def set_power(self, left: float, right: float) -> None:
        """Open loop, from -1 to 1."""
        self.set_speeds(*(round(share * self.robot.wheels.max_speed) for share in (left, right)))

    def go_to(self, left: int, right: int) -> None:
        """Drive until the counters show these values."""
        self._target = np.array([left, right])

    def push(self, travel: float, turn: float) -> None:
        """Roll as if by hand, in m and radians, until the next command."""
        wheels = self.robot.wheels
        rolled = travel + np.array([-turn, turn]) * wheels.base / 2
        self.go_to(*(self._counts() + np.rint(rolled / wheels.count_length).astype(int)))

    def set_counts(self, left: int, right: int) -> None:
        """Make the counters show these values."""
        self._offsets += np.array([left, right]) - self._counts()

    def set_led(self, led: int, action: int) -> None:
        """0 is off, 1 is on and 2 toggles."""
        bit = 1 << led % 8
        self.leds = self.leds ^ bit if action == 2 else self.leds & ~bit | bit * (action == 1)

    def _counts(self) -> np.ndarray:
        return self._offsets + wheel_counts(self.simulator.body, self.robot.wheels.count_length)


class Khepera4Firmware(Firmware):
    """kh4server."""

    version = "B,5"
    banner = b""  # Linux boots, and the server says nothing when it starts.
    unknown = wrong_arguments = b"$\r\n"
    counter_letter = "R"
    discards_pending_input = True

    def handlers(self) -> Handlers:
        """The commands that differ between families."""
        return {
            "A": (1, lambda mode: self.set_power(*[0.0 if mode == 2 else 0.2] * 2)),
            "F": (2, self.go_to),
            "H": (3, _acknowledge),
            "I": (0, lambda: self.set_counts(0, 0)),
            "K": (9, self._set_colors),
            "L": (2, lambda left, right: self.set_power(left / 2940, right / 2940)),
            "M": (0, _acknowledge),
            "V": (1, lambda what: [{0: round(VOLTS * 1000), 5: PERCENT}.get(what, 0)]),
            "Z": (0, lambda: _acknowledge(len(self.reboot()))),
        }

    def report(self, readings: np.ndarray, floor: float) -> list[int]:
        """Four sensors under the robot follow the ring."""
        return super().report(readings, floor) + [int(1000 * floor)] * 4

    def _set_colors(self, *levels: int) -> None:
        self.leds = sum(any(levels[3 * led : 3 * led + 3]) << led for led in range(3))


class Khepera3Firmware(Khepera4Firmware):
    """Khepera III."""

    version = "1,3"
    banner = b"Khepera3 OS\r\nSerial Communication Protocol\r\n"

    def handlers(self) -> Handlers:
        """The commands that differ between families."""
        voltage = divmod(round(VOLTS * 10_000), 10_000)
        return super().handlers() | {
            "H": (4, _acknowledge),
            "I": (2, self.set_counts),
            "K": (2, self.set_led),
            "L": (2, lambda left, right: self.set_power(left / 1023, right / 1023)),
            "P": (2, self.go_to),
            "U": (0, self._enter_boot_loader),
            "V": (1, lambda what: {0: voltage, 5: [PERCENT]}.get(what, [0])),
            "Z": (0, _acknowledge),
        }

    def argument(self, letter: str, field: str) -> int:
        """The first character of a speed is taken for its prefix, even a minus sign."""
        return int(field[1:] or 0) if letter == "D" else int(field.lstrip("dl"))

    def report(self, readings: np.ndarray, floor: float) -> list[int]:
        """Two sensors under the robot and a time in ms follow the ring."""
        return [*map(int, readings), *[int(4000 * floor)] * 2, int(1000 * self._seconds) % 2**32]

    def _enter_boot_loader(self) -> None:
        self.answers = False


FIRMWARES = {
    "khepera1": Firmware,
    "khepera2": Firmware,
    "khepera3": Khepera3Firmware,
    "khepera4": Khepera4Firmware,
}
