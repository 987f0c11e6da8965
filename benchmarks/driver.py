"""The serial driver against the emulator: use of the wire, latency, and time to stop."""

import os
import signal
import time
from contextlib import closing
from itertools import pairwise

import numpy as np

from benchmarks.rig import ALEC, Emulated, Probe, Spinning, bench, start_agent, wait_until
from khepera_driver.robot_model import load_robot
from khepera_driver.serial.khepera import Khepera
from khepera_driver.settings import PortSettings

FLOOR = "--world arena --start 0.6,0.6,0"
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, signal.SIGSTOP)
REPEATS = 3
LATENCY_SECONDS = 63


def _polling(baud: int) -> None:
    with bench() as start:
        robot = Emulated(start, "khepera2", f"{FLOOR} --baud {baud}")
        with closing(Khepera(PortSettings(port=robot.port), load_robot("khepera2"))) as khepera:
            link, cycles = khepera.link, 0
            before, began = link.port.bytes_moved, time.monotonic()
            while (seconds := time.monotonic() - began) < 5:
                khepera.poll()
                khepera.drive(-5, 5)
                cycles += 1
            wire = (link.port.bytes_moved - before) * link.dialect.seconds_per_byte(baud)
    print(f"polling at {baud} baud: {cycles / seconds:.1f} Hz, {wire / seconds:.1%} of the wire")


def _latency(name: str, robot: Emulated) -> None:
    """From the end of a frame's last reply to the start of the command that answers it."""
    wait_until(robot.is_moving)
    first = len(robot.rows)
    time.sleep(LATENCY_SECONDS)
    delays = [
        1000 * (float(command["time"]) - float(poll["replied"]))
        for poll, command in pairwise(robot.rows[first:])
        if poll["event"] == "request H" and command["event"].startswith("request D")
    ]
    median, high = np.percentile(delays, [50, 99])
    print(f"frame to command, {name}: median {median:.1f} ms, 99% {high:.1f} ms of {len(delays)}")


def _stop_seconds(robot: Emulated, since: float) -> float:
    stop = next(
        r for r in robot.rows if float(r["time"]) > since and r["left"] == r["right"] == "0"
    )
    return float(stop["replied"]) - since


def _stop_after_signal(number: int, baud: int, probe: Probe) -> float:
    with bench() as start:
        spinning = Spinning(start, probe, Emulated(start, "khepera2", f"{FLOOR} --baud {baud}"))
        moment = time.time() + 0.3 + np.random.default_rng().random() / 8
        spinning.until(lambda: time.time() > moment)
        spinning.signal_group(number)
        spinning.until(spinning.robot.is_still)
        return _stop_seconds(spinning.robot, moment)


def _stop_after_selector(baud: int) -> float:
    with bench() as start:
        robot = Emulated(start, "khepera2", f"{FLOOR} --baud {baud}")
        nodes = start_agent(start, robot)
        wait_until(robot.is_moving)
        time.sleep(0.3 + np.random.default_rng().random() / 8)
        moment = time.time()
        nodes["selector"].kill()
        wait_until(robot.is_still)
        return _stop_seconds(robot, moment)


def main() -> None:
    """Print each figure."""
    for baud in (9600, 38400, 115200):
        _polling(baud)
    with bench() as start:
        robot = Emulated(start, "khepera2", FLOOR)
        start(*ALEC, *f"run --backend serial --robot khepera2 --port {robot.port} {FLOOR}".split())
        _latency("alec run", robot)
    with bench() as start:
        start_agent(start, robot := Emulated(start, "khepera2", FLOOR))
        _latency("a process for each node", robot)
    probe = Probe(int(os.environ["ROS_DOMAIN_ID"]))
    for baud in (9600, 115200):
        slowest = {
            number.name: max(_stop_after_signal(number, baud, probe) for _ in range(REPEATS))
            for number in SIGNALS
        }
        slowest["selector killed"] = max(_stop_after_selector(baud) for _ in range(REPEATS))
        print(f"stop at {baud} baud:", ", ".join(f"{k} {v:.2f} s" for k, v in slowest.items()))
