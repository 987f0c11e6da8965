"""Whether the whole graph, the explorer's training included, keeps up with the emulated robot."""

import time

import numpy as np

from benchmarks.rig import ALEC, Emulated, bench, wait_until
from khepera_driver.settings import PAPER_PERIOD

CYCLES = 10_000
SCENE = "--world maze --start 0.65,0.92,180"


def main() -> None:
    """A cycle is met if its command is on the wire within a period of when it was due."""
    with bench() as start:
        robot = Emulated(start, "khepera2", f"{SCENE} --baud 115200")
        line = f"run --backend serial --robot khepera2 --port {robot.port} {SCENE} --out run"
        run = start(*ALEC, *line.split(), "--checkpoint=khepera2-maze", "--curiosity", "--record")
        wait_until(robot.is_moving, 600)
        first = len(robot.rows)
        time.sleep((CYCLES + 20) * PAPER_PERIOD)
        rows = [row for row in robot.rows[first:] if row["event"].startswith("request")]
        run.press_ctrl_c()
        run.ends_with(130)
    polls = [place for place, row in enumerate(rows) if row["event"] == "request O"]
    spans = []
    for before, poll, after in zip(polls, polls[1:], polls[2:], strict=False):
        due = min(float(rows[poll]["time"]), float(rows[before]["time"]) + PAPER_PERIOD)
        sent = (float(row["replied"]) for row in rows[poll:after] if "request D" in row["event"])
        spans.append(min(sent, default=np.inf) - due)
    met = np.sum(np.array(spans[:CYCLES]) <= PAPER_PERIOD)
    median, high = 1e3 * np.percentile(spans, [50, 99], method="nearest")
    print(f"{met:,} of {CYCLES:,} cycles met; median {median:.1f} ms, 99% {high:.1f} ms")
