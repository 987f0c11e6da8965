"""`alec robot probe`: who is on the port, and is it wired as its model says?"""

import math
import time
from collections.abc import Iterable

import numpy as np

from khepera_driver.bringup.maneuvers import Session
from khepera_driver.bringup.settings import ProbeSettings
from khepera_driver.ranging import Ranger
from khepera_driver.serial.khepera import least_period
from khepera_driver.settings import PAPER_PERIOD

SHOW_EVERY = 0.5
DIRECTIONS = {"left of": 90, "right of": -90, "behind": 180}
TOLERANCE = 50  # Degrees.


def probe(session: Session, settings: ProbeSettings) -> bool:
    """Print what is found. Give whether every check that was asked for passed."""
    khepera, link = session.khepera, session.khepera.link
    cycle = khepera.cycle_seconds()
    period = least_period(cycle, PAPER_PERIOD)
    print(f"port      {link.port.url} at {link.baud} baud")
    print(f"robot     Khepera {khepera.identity.family}, firmware {khepera.identity.version}")
    print(
        f"model     {session.robot.name}{'' if settings.robot else ' (assumed; --robot sets it)'}"
    )
    print(f"rate      {1 / cycle:.1f} cycles a second, so a frame every {period * 1000:g} ms")
    if link.dialect.battery():
        print("battery   {:.2f} V, {:.0%}".format(*khepera.battery()))
    _show_sensors(session, settings.seconds)
    passed = not settings.check_sensors or _check_sensors(session)
    passed &= not settings.check_wheels or _check_wheels(session)
    print(f"errors    {', '.join(f'{count} {kind}' for kind, count in link.errors.items())}")
    return passed


def _row(label: str, values: Iterable[float]) -> str:
    return f"{label:<10}" + "".join(f"{value:6.0f}" for value in values)


def _show_sensors(session: Session, seconds: float) -> None:
    robot = session.robot
    rangers = [Ranger(robot, sensor) for sensor in robot.sensors]
    print(f"\n{_row('sensor', range(len(rangers)))}")
    print(_row("degrees", (sensor.bearing for sensor in robot.sensors)))
    show_at = time.monotonic()
    end = show_at + seconds
    for readings in session.polls():
        if (now := time.monotonic()) >= show_at:
            show_at = now + SHOW_EVERY
            pairs = zip(rangers, readings.proximity, strict=True)
            print(f"\n{_row('proximity', readings.proximity)}")
            print(_row("mm", (1000 * ranger.metres[int(raw)] for ranger, raw in pairs)))
            print(_row("light", readings.light), flush=True)
        if now > end:
            break
    print()


def _check_sensors(session: Session) -> bool:
    session.ask("Leave the robot with nothing near it, then press Enter. ")
    resting, _ = session.look()
    passed = True
    for where, degrees in DIRECTIONS.items():
        session.ask(f"Hold a white card 1 cm {where} the robot, then press Enter. ")
        rise = session.look()[0] - resting
        sensor = int(np.argmax(rise))
        bearing = session.robot.sensors[sensor].bearing
        seen = rise[sensor] > session.robot.proximity.ceiling / 20
        right = bool(seen and abs(math.remainder(bearing - degrees, 360)) <= TOLERANCE)
        found = f"sensor {sensor} at {bearing:g} degrees sees it" if seen else "no sensor sees it"
        print(f"sensors   {'ok' if right else 'WRONG'}: {found}")
        passed &= right
    return passed


def _check_wheels(session: Session) -> bool:
    size, quarter = session.robot.diameter, session.robot.wheels.base * math.pi / 4
    session.ask(
        f"The robot will drive {1000 * size:.0f} mm and turn. Make room, then press Enter. "
    )
    session.move(size, size, speed=size)
    session.move(-quarter, quarter, speed=size / 2)
    answer = session.ask("Did it drive forward, and then turn a quarter to its left? [y/n] ")
    passed = answer.lower().startswith("y")
    print(f"wheels    {'ok' if passed else 'WRONG: report it, with the file from --serial-trace'}")
    return passed
