"""ALEC drives the lockstep emulator through the real driver, over a bad line."""

import os
import time
from collections import Counter

import numpy as np

from benchmarks.rig import ALEC, Emulated, Probe, bench
from khepera_driver.frames import frame_from
from khepera_driver.nodes import topics
from khepera_driver.robot_model import load_robot

CYCLES, EVENTS = 100_000, 40
SCENE = "--robot khepera2 --world maze --start 0.15,0.6,90"
FAULTS = "--faults.noise 0.0034 --faults.drop 0.0033 --faults.late 0.0033 --faults.split 0.01"


def _return_seconds(rows: list[dict[str, str]]) -> list[float]:
    """From the port's return, or a reboot, until the agent's commands flow again."""
    seconds, since, stopped = [], None, False
    for row in rows:
        if row["event"] in ("back", "reboot"):
            since, stopped = float(row["time"]), False
        elif since and row["event"].startswith("request D,0,0") and not stopped:
            stopped = True
        elif since and stopped and row["event"].startswith("request H"):
            seconds.append(float(row["time"]) - since)
            since = None
    return seconds


def main() -> None:
    """Print what went wrong on the line, and what of it reached the frames."""
    probe, began = Probe(int(os.environ["ROS_DOMAIN_ID"])), time.monotonic()
    messages, values = probe.collect(topics.FRAME), []
    with bench() as start:
        wrap = f"--faults.first-count {2**31 - 20_000}"
        robot = Emulated(start, "khepera2", f"--lockstep {SCENE} {FAULTS} {wrap}")
        run = start(
            *ALEC, *f"run --backend serial --port {robot.port} {SCENE} --steps {CYCLES}".split()
        )

        def take() -> int:
            values.extend(np.array(message.position) for message in messages)
            messages.clear()
            return len(values)

        for event in range(1, EVENTS + 1):
            probe.until(lambda n=event: take() >= CYCLES * n / (EVENTS + 1), seconds=120)
            robot.process.stdin.write(b"unplug\n" if event % 2 else b"reboot\n")
            robot.process.stdin.flush()
        probe.until(lambda: take() and run.poll() is not None, seconds=300)
        run.ends_with(0)
        rows = robot.rows

    frames = [frame_from(each) for each in values]
    struck = Counter(word for row in rows for word in row["event"].split())
    faults = {name: struck[name] for name in ("noise", "drop", "late", "unplug", "reboot")}
    print(f"soak: {len(frames):,} frames, {struck['request']:,} requests, {faults}")
    # In this maze at least half the light sensors read near 500, and never so many proximities.
    mistaken = sum(np.sum(abs(frame.proximity - 500) < 30) >= 4 for frame in frames)
    counts = np.array([(frame.left_count, frame.right_count) for frame in frames])
    per_frame = abs(np.diff(counts, axis=0)).max(axis=1) / np.diff([frame.step for frame in frames])
    wheels = load_robot("khepera2").wheels
    commanded = max(max(abs(f.left_speed), abs(f.right_speed)) for f in frames) * wheels.speed_unit
    returns = _return_seconds(rows)
    print(
        f"light taken for proximity: {mistaken}; largest wheel travel in a frame:"
        f" {1000 * per_frame.max() * wheels.count_length:.1f} mm, of"
        f" {1000 * commanded * frames[0].period:.1f} commanded; slowest of {len(returns)} returns:"
        f" {max(returns):.2f} s; {time.monotonic() - began:.0f} s in all"
    )
