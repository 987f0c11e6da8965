import math

import pytest

from khepera_driver.arbiter import Command, Source
from khepera_driver.drive import new_drive, set_velocity
from khepera_driver.protection import Protection
from khepera_driver.robot_model import load_robot

WHEELS = load_robot("khepera2").wheels
SPIN, AHEAD = Command(Source.AGENT, 0, 3.0), Command(Source.AGENT, 0.05)


def drive(protection, wanted, seconds, blocked=lambda command: False):
    """The commands applied in each tenth of a second."""
    applied, wheels = [], new_drive(WHEELS)
    for _ in range(round(10 * seconds)):
        applied.append(command := protection.override(wanted))
        set_velocity(wheels, command.forward, command.turn)
        speeds = int(wheels[0].left), int(wheels[0].right)
        protection.observe(speeds, [10 * speed * (not blocked(command)) for speed in speeds], 0.1)
    return applied


@pytest.mark.parametrize("way", [1, -1])
def test_past_the_limit_it_unwinds_all_the_way_and_gives_the_wheels_back(way):
    protection, spin = Protection(WHEELS, max_turns=2, max_stall=3), SPIN._replace(turn=way * 3.0)
    drive(protection, spin, 2 * math.tau / 3 + 0.2)
    assert "unwinding" in protection.reason
    assert protection.override(Command(Source.STOP)) == (Source.STOP, 0, 0)
    assert protection.override(Command(Source.CMD_VEL)) == (Source.CMD_VEL, 0, 0)
    applied = drive(protection, AHEAD, 10)
    assert (applied[0].source, applied[-1]) == (Source.PROTECTION, AHEAD)
    assert protection.turns == pytest.approx(0, abs=0.03)


def test_a_robot_without_a_cable_spins_freely():
    assert set(drive(Protection(WHEELS, max_turns=0, max_stall=3), SPIN, 60)) == {SPIN}


def test_blocked_wheels_back_off_and_in_the_end_stop():
    protection = Protection(WHEELS, max_turns=5, max_stall=3)
    applied = drive(protection, AHEAD, 5, blocked=lambda command: command.forward > 0)
    assert [command.forward > 0 for command in applied[::6]] == [True] * 5 + [False] * 2 + [
        True
    ] * 2
    assert not protection.trapped
    drive(protection, AHEAD, 45, blocked=lambda command: command.forward > 0)
    assert protection.trapped
    assert "release the stop" in protection.reason


def test_stalls_with_free_driving_between_them_never_stop_the_robot():
    protection = Protection(WHEELS, max_turns=5, max_stall=1)
    for _ in range(30):
        drive(protection, AHEAD, 1.5, blocked=lambda command: True)
        drive(protection, AHEAD, 12)
    assert (protection.trapped, protection.reason) == (False, "")
