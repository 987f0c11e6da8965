"""A physical robot, without ROS. Stopping it is the first and the last thing that this does."""

import math
import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from khepera_driver.robot_model import RobotModel, load_robot
from khepera_driver.serial.counters import Counters
from khepera_driver.serial.guardian import PATIENCE, Guardian
from khepera_driver.serial.link import EVERY_BAUD, Link
from khepera_driver.serial.port import LinkError, Port
from khepera_driver.serial.protocol import DIALECTS, Dialect, Identity
from khepera_driver.settings import PortSettings
from khepera_driver.support.errors import UserError

USUAL_MODEL = {"I/II": "khepera2", "III": "khepera3", "IV": "khepera4"}
TIMED_CYCLES = 5


class Readings(NamedTuple):
    """One poll."""

    proximity: np.ndarray
    light: np.ndarray
    counts: tuple[int, int]
    seconds: float
    """Since the poll before."""


class SuspendedError(LinkError):
    """This process did not run for a while, so the guardian may have stopped the wheels."""


def dialect_of(robot: RobotModel) -> Dialect:
    """How a model is spoken to."""
    if robot.firmware is None:
        raise UserError(f"robot {robot.name} exists only in simulation; use khepera1 .. khepera4")
    dialect = DIALECTS[robot.firmware]
    if len(robot.sensors) > dialect.sensor_values:
        raise UserError(f"robot {robot.name} lists more sensors than a {robot.firmware} has")
    return dialect


def least_period(cycle_seconds: float, wanted: float) -> float:
    """The least multiple of the wanted period that holds a cycle."""
    return math.ceil(cycle_seconds / wanted) * wanted


class Khepera:
    """After a `LinkError`, nothing but `reconnect` and `close` may be called."""

    def __init__(self, settings: PortSettings, robot: RobotModel | None) -> None:
        """Find the robot and stop it. Without a model, a usual one of its family is assumed."""
        if settings.port is None:
            raise UserError("the serial driver needs a port, such as /dev/ttyUSB0")
        dialect = Dialect() if robot is None else dialect_of(robot)
        self._guardian: Guardian | None = None
        self._moving, self._alive_at = False, math.inf
        self._speed = self._fastest = 0
        port = Port(settings.port, settings.serial_trace)
        self.link = link = Link(port, dialect, settings.reply_timeout, self.pulse)
        try:
            bauds = (
                [settings.baud] if settings.baud else [*dict.fromkeys(dialect.bauds + EVERY_BAUD)]
            )
            self.identity = link.identify(bauds)
            model = robot or load_robot(USUAL_MODEL[self.identity.family])
            link.dialect = dialect_of(model)
            self._check_family(self.identity, model)
            port.open(link.baud, link.dialect.stop_bits)
            self.drive(0, 0)
        except BaseException:
            port.close()
            raise
        self.robot = self.identity.adapt(model)
        self.counters = Counters(self.robot.wheels)
        stop = link.dialect.speeds(0, 0).encode()
        self._guardian = Guardian(stop, port.url, link.baud, link.dialect.stop_bits)
        self._guardian.share(port.device)
        self._polled_at = self._alive_at = time.monotonic()

    def _check_family(self, identity: Identity, robot: RobotModel) -> None:
        if identity.family != self.link.dialect.family:
            raise UserError(
                f"a Khepera {identity.family} answers on {self.link.port.url}, but robot is"
                f" {robot.name}; set robot to the model that is connected"
            )

    def pulse(self) -> None:
        """Tell the guardian that this process lives. Call it at least ten times a second."""
        now = time.monotonic()
        asleep, self._alive_at = now - self._alive_at, now
        if self._guardian is not None:
            try:
                self._guardian.beat(self._moving)
            except OSError:
                self._guardian = None
                raise UserError("the guardian process has died; start the driver again") from None
            if asleep > PATIENCE:
                raise SuspendedError(f"the driver did not run for {asleep:.2f} s")

    def drive(self, left: int, right: int) -> None:
        """Set the wheel speeds, in the firmware's units."""
        speed = max(abs(left), abs(right))
        self._moving |= speed > 0
        self._speed, self._fastest = speed, max(self._fastest, speed)
        self.link.ask(self.link.dialect.speeds(left, right))
        self._moving = speed > 0

    def coast(self) -> None:
        """Stop, and leave the wheels free until the next command."""
        self.drive(0, 0)
        self.link.ask(self.link.dialect.coast())

    def poll(self) -> Readings:
        """Read everything. The counters come last, so that their change is one command's work."""
        link, robot = self.link, self.robot
        light = np.array(link.ask(link.dialect.light())[: len(robot.sensors)], float)
        proximity = np.array(link.ask(link.dialect.proximity())[: len(robot.sensors)], float)
        now = time.monotonic()
        seconds, self._polled_at = self.identity.lockstep_period or now - self._polled_at, now
        self.counters.update(lambda: link.ask(link.dialect.counters()), self._fastest, seconds)
        self._fastest = self._speed
        return Readings(
            proximity.clip(max=robot.proximity.ceiling),
            link.dialect.ceiling - light if robot.light.inverted else light,
            self.counters.counts,
            seconds,
        )

    def battery(self) -> tuple[float, float]:
        """Volts, and the share of charge that is left, on a model that can tell."""
        volts, percent = map(self.link.ask, self.link.dialect.battery())
        return self.link.dialect.volts(volts), percent[0] / 100

    def cycle_seconds(self) -> float:
        """How long a poll and a command take on this line. The robot stands still for it."""
        times = []
        for _ in range(TIMED_CYCLES):
            start = time.monotonic()
            self.poll()
            self.drive(0, 0)
            times.append(time.monotonic() - start)
        return min(times)

    def give_up(self, error: LinkError) -> None:
        """After a fault, send a stop unasked: the robot may hear although it cannot be heard."""
        if not isinstance(error, SuspendedError):
            self.counters.forget()
        with suppress(LinkError):
            self.link.port.write(self.link.dialect.speeds(0, 0).encode())
        if self._guardian is not None and self.link.port.device is None:
            with suppress(OSError):  # The next pulse reports a dead guardian.
                self._guardian.share(None)

    def reconnect(self) -> None:
        """Greet the robot again, and stop it. It must be the one that was there before."""
        self._alive_at = time.monotonic()
        identity = self.link.identify([self.link.baud])
        self._check_family(identity, self.robot)
        self.drive(0, 0)
        if identity != self.identity:
            raise LinkError(
                f"firmware {identity.version} answers in place of {self.identity.version}"
            )
        if self._guardian is not None:
            with suppress(OSError):
                self._guardian.share(self.link.port.device)

    def close(self) -> None:
        """Stop the robot and release the port."""
        self._alive_at = time.monotonic()
        with suppress(UserError):
            self.drive(0, 0)
            self.pulse()
        if self._guardian is not None:
            self._guardian.close()
        self.link.port.close()
