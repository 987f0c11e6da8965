"""Measured moves, for probing and calibrating."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from khepera_driver.protection import STALL_SHARE
from khepera_driver.serial.khepera import Khepera, Readings
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import StopRequest

MAX_STALL = 1.0
SETTLING_POLLS = 3


class Session:
    """A robot, and the person beside it."""

    def __init__(self, khepera: Khepera, ask: Callable[[str], str]) -> None:
        self.khepera, self.robot, self._ask = khepera, khepera.robot, ask
        self._stop = StopRequest(with_parent=True)

    def ask(self, question: str) -> str:
        """Wait for the person, who may meanwhile lift, push or reset the standing robot."""
        with self._stop.at_once():
            answer = self._ask(question)
        self.khepera.counters.forget()
        self.khepera.reconnect()
        return answer.strip()

    def ask_number(self, question: str, low: float, high: float) -> float:
        """Ask until the answer is a number within bounds."""
        while True:
            try:
                number = float(self.ask(question).replace(",", "."))
            except ValueError:
                number = np.nan
            if low <= number <= high:
                return number
            question = f"Please type a number from {low:g} to {high:g}: "

    def polls(self) -> Iterator[Readings]:
        """Readings as fast as the line gives them."""
        while not self._stop:
            yield self.khepera.poll()
        raise UserError("interrupted; the robot is stopped")

    def look(self, count: int = 20) -> tuple[np.ndarray, np.ndarray]:
        """Each sensor's mean proximity and light, standing still."""
        readings = list(islice(self.polls(), count))
        return np.mean([r.proximity for r in readings], 0), np.mean([r.light for r in readings], 0)

    def move(self, left: float, right: float, speed: float) -> tuple[np.ndarray, list[Readings]]:
        """Drive the wheels that far, in m, then stop. Give the counted travel, and the readings."""
        wheels, way = self.robot.wheels, np.sign([left, right])
        units = max(round(speed / wheels.speed_unit), 1)
        polls = self.polls()
        start, readings = np.array(next(polls).counts), []
        done = stalled = 0.0
        try:
            while done < abs(left):
                self.khepera.drive(*(int(each) for each in way * units))
                readings.append(latest := next(polls))
                before, done = done, min(way * (latest.counts - start)) * wheels.count_length
                slow = done - before < STALL_SHARE * units * wheels.speed_unit * latest.seconds
                stalled = stalled + latest.seconds if slow else 0.0
                if stalled > MAX_STALL:
                    raise UserError(
                        "a wheel is blocked, or its counter runs backward; clear the robot's way,"
                        " and check the model with alec robot probe"
                    )
        finally:
            with suppress(UserError):  # Then closing the robot tries again, with the guardian.
                self.khepera.drive(0, 0)
        *_, settled = islice(polls, SETTLING_POLLS)
        return (settled.counts - start) * wheels.count_length, readings
