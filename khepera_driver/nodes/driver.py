"""The `khepera` node with a physical robot."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

from khepera_driver.arbiter import Command, Source
from khepera_driver.calibration import load_calibrated
from khepera_driver.drive import new_drive, set_velocity
from khepera_driver.nodes.robot import RobotNode
from khepera_driver.protection import Protection
from khepera_driver.serial.khepera import Khepera, least_period
from khepera_driver.serial.port import LinkError
from khepera_driver.settings import DriverSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import stop_on_hangup

PULSE_INTERVAL = 0.05
RECONNECT_INTERVAL = 0.4
BATTERY_INTERVAL = 2.0
ANSWER_WAIT = 0.02
LOCKSTEP_ANSWER_WAIT = 0.25
LOW_VOLTS = 6.5  # A Khepera III or IV cuts its power at 6 V.


class DriverNode(RobotNode):
    """Each cycle polls the robot, publishes the frame, and sends one command as soon as it can."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__(overrides)
        settings = self.declare_settings(DriverSettings)
        if self.get_parameter("use_sim_time").value:
            raise UserError("a physical robot runs in real time; set use_sim_time to false")
        stop_on_hangup()
        self._khepera = Khepera(settings, load_calibrated(settings.robot, settings.calibration))
        robot, identity, link = self._khepera.robot, self._khepera.identity, self._khepera.link
        self._lockstep = identity.lockstep_period is not None
        carried = least_period(self._khepera.cycle_seconds(), settings.control_period)
        period = identity.lockstep_period or carried
        self.open_interface(settings, robot, new_drive(robot.wheels), period)
        self._protection = Protection(robot.wheels, settings.max_turns, settings.max_stall)
        self._fault = self._protecting = ""
        self._offered: Command | None = None
        self._commanded = self._overdue = False
        self._counts, self._leds_sent, self._volts = (0, 0), 0, math.inf
        self._polled_at = self._reconnect_at = self._battery_at = 0.0
        # Stamps follow the steady clock, since nodes take a stamp that goes back for an old one.
        self._epoch = time.time_ns() - time.monotonic_ns()
        self.get_logger().info(
            f"Khepera {identity.family}, firmware {identity.version}, at {link.baud} baud;"
            f" a frame every {period * 1000:g} ms."
        )
        if identity.family == "IV":
            self.get_logger().info("Over Bluetooth, stop kh4server before the connection closes.")
        self.every(period, self._tick)
        self.every(PULSE_INTERVAL, self._pulse)
        self._khepera.reconnect()

    def now(self) -> int:
        """Wall time."""
        return self._epoch + time.monotonic_ns()

    def on_input(self) -> None:
        """Apply a new command at once if it is the cycle's first, a takeover or a stop."""
        command = self.arbiter.command(time.monotonic())
        if self._fault or command is self._offered:
            return
        halts = not (command.forward or command.turn) and any(self._speeds())
        takes_over = self._offered is None or command.source != self._offered.source
        if halts or takes_over or (not self._commanded and command.source >= Source.CMD_VEL):
            with self._using_link():
                self._apply()
                if command.source == Source.AGENT and (self._overdue or self._lockstep):
                    self._cycle()

    def _tick(self) -> None:
        now = time.monotonic()
        awaited = not self._commanded and self.arbiter.command(now).source == Source.AGENT
        with self._using_link():
            if self._fault:
                self._reconnect(now)
            elif awaited and now < self._polled_at + (
                LOCKSTEP_ANSWER_WAIT if self._lockstep else ANSWER_WAIT
            ):
                self._overdue = True  # On a full line, polling now would hold the answer up.
            else:
                self._cycle()

    def _pulse(self) -> None:
        with self._using_link():
            self._khepera.pulse()
            self._drop_expired()

    def _cycle(self) -> None:
        if not self._commanded:
            self._apply()
        self._attend_to_extras()
        readings = self._khepera.poll()
        self._commanded = self._overdue = False
        self._polled_at = time.monotonic()
        self.publish_frame(self.now(), *readings)
        (left, right), self._counts = self._counts, readings.counts
        counted = (readings.counts[0] - left, readings.counts[1] - right)
        self._protection.observe(self._speeds(), counted, min(readings.seconds, self.period))
        self._announce_protection()
        self._drop_expired()

    def _drop_expired(self) -> None:
        if self._offered and self._offered.source != self.arbiter.command(time.monotonic()).source:
            self._apply()

    def _apply(self) -> None:
        self._offered = self.arbiter.command(time.monotonic())
        command = self._protection.override(self._offered)
        set_velocity(self.drive, command.forward, command.turn)
        self._khepera.drive(*self._speeds())
        self.note_source(command.source)
        self._commanded = True

    def _speeds(self) -> tuple[int, int]:
        return int(self.drive["left"][0]), int(self.drive["right"][0])

    def _attend_to_extras(self) -> None:
        link = self._khepera.link
        if self.leds != self._leds_sent:
            for request in link.dialect.leds(self.leds):
                link.ask(request)
            self._leds_sent = self.leds
        if self.has_battery and time.monotonic() > self._battery_at:
            self._battery_at = time.monotonic() + BATTERY_INTERVAL
            self._volts, charge = self._khepera.battery()
            self.publish_battery(self._volts, charge)

    def _announce_protection(self) -> None:
        reason, link = self._protection.reason, self._khepera.link
        if reason and reason != self._protecting:
            self.get_logger().warning(reason)
            if self._protection.back_offs:
                for request in link.dialect.unblock():
                    link.ask(request)
            if self._protection.trapped:
                self.arbiter.set_stopped(True)
        elif self._protection.trapped and not self.arbiter.stopped:
            self._protection.release()
        self._protecting = self._protection.reason

    @contextmanager
    def _using_link(self) -> Iterator[None]:
        """A fault ends the command in force, and frames until the robot is back."""
        try:
            yield
        except LinkError as error:
            self._khepera.give_up(error)
            set_velocity(self.drive, 0.0, 0.0)
            self.source, self._offered, self._leds_sent = Source.NONE, None, 0
            # The pause also lets commands that queued up meanwhile arrive, to be dropped.
            self._reconnect_at = time.monotonic() + RECONNECT_INTERVAL
            if not self._fault:
                self._khepera.link.errors["interruptions"] += 1
            if str(error) != self._fault:
                self._fault = str(error)
                self.get_logger().error(f"{error}. Trying again.")
                self.report()

    def _reconnect(self, now: float) -> None:
        if now > self._reconnect_at:
            self._khepera.reconnect()
            self.arbiter.forget()
            self._fault, self._commanded = "", True
            self.get_logger().info("The robot is back, and stopped.")

    def health(self) -> tuple[bytes, str, dict[str, object]]:
        """The link's state and its errors."""
        khepera, link = self._khepera, self._khepera.link
        details: dict[str, object] = {
            "link": "down" if self._fault else "up",
            "port": link.port.url,
            "baud": link.baud,
            "firmware": khepera.identity.version,
            "period (s)": self.period,
            "net turns": f"{self._protection.turns:.1f}",
            "impossible counts": khepera.counters.discarded,
            **link.errors,
        }
        if self._fault:
            return DiagnosticStatus.ERROR, self._fault, details
        warning = self._protecting or ("the battery is low" if self._volts < LOW_VOLTS else "")
        return (
            DiagnosticStatus.WARN if warning else DiagnosticStatus.OK,
            warning or "running",
            details,
        )

    def close(self, failure: str = "") -> None:
        """Stop the wheels."""
        self._khepera.close()
