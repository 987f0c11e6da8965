"""A trained agent on robots that it has not met, through the driver and the lockstep emulator.

`python -m benchmarks.sensing CHECKPOINT SEED...` measures another agent, or other robots.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from rosbags.typesys import Stores, get_typestore

from alec_ros.api import train
from alec_ros.bags.reader import Bag
from alec_ros.layout import FEELING_FLAGS
from alec_ros.resolution import find_agent
from alec_ros.trials.folder import RunFolder
from benchmarks.rig import ALEC, Emulated, bench, precision_and_recall, table
from khepera_driver.arbiter import Source
from khepera_driver.frames import frame_from
from khepera_driver.odometry import Pose
from khepera_driver.serial.khepera import TIMED_CYCLES

STEPS = 100_000
START = (0.65, 0.92, 180)
SCENE = f"--robot khepera2 --world maze --start {','.join(map(str, START))}"
PLAIN = 1002  # This seed's robot is the model itself, as in the emulator by default.
STORE = get_typestore(Stores.ROS2_JAZZY)


def _recorded(folder: str) -> dict[str, np.ndarray]:
    """A row for each frame that every node answered, by topic."""
    rows: dict[str, dict[tuple[int, int], Sequence[float]]] = defaultdict(dict)
    for topic, data in Bag(folder).messages():
        if topic == "/pose":
            message = STORE.deserialize_cdr(data, "geometry_msgs/msg/PoseStamped")
            values = (message.pose.position.x, message.pose.position.y)
        elif topic in ("/frame", "/homeostasis"):
            message = STORE.deserialize_cdr(data, "sensor_msgs/msg/JointState")
            values = message.position
        else:
            continue
        rows[topic][message.header.stamp.sec, message.header.stamp.nanosec] = values
    stamps = sorted(set.intersection(*map(set, rows.values())))
    return {topic: np.array([held[stamp] for stamp in stamps]) for topic, held in rows.items()}


def _truth(log: Path) -> np.ndarray:
    """x, y and contact by frame. The emulator steps at each poll, which begins with an O."""
    with log.open(newline="") as file:
        polls = [row for row in csv.DictReader(file) if row["event"] == "request O"]
    return np.array([[float(row[key]) for key in ("x", "y", "bumped")] for row in polls])[
        TIMED_CYCLES:
    ]


def _drive(start: Callable, checkpoint: str, seed: int, baud: int) -> str:
    varied = "--no-randomize" if seed == PLAIN else "--randomize"
    robot = Emulated(start, "khepera2", f"--lockstep {SCENE} {varied} --seed {seed} --baud {baud}")
    options = (
        f"{SCENE} --seed {seed} --steps {STEPS} --period {STEPS} --record --no-monitor --out run"
    )
    line = f"run --backend serial --port {robot.port} --baud {baud} {options} --checkpoint"
    start(*ALEC, *line.split(), checkpoint).ends_with(0, seconds=3600)
    (metrics,), bag = table(RunFolder("run").metrics), _recorded("run")
    frames = [frame_from(row) for row in bag["/frame"]]
    truth = _truth(Path("khepera2.csv"))[[int(frame.step) for frame in frames]]
    own = np.array([frame.source == Source.AGENT for frame in frames])
    bumped, felt = truth[:, 2] > 0, bag["/homeostasis"][:, FEELING_FLAGS.index("bumped")] > 0
    origin = Pose(*START[:2], np.radians(START[2]))
    odometry = [origin.then(frame.odometry)[:2] for frame in frames]
    error, drift = (1000 * np.hypot(*(truth[:, :2] - xy).T) for xy in (bag["/pose"], odometry))
    return (
        f"{baud} baud, {1000 * frames[0].period:g} ms: energy {float(metrics['energy']):.2f};"
        f" {bumped[own].sum()} contacts, P, R {precision_and_recall(felt[own], bumped[own])};"
        f" error {np.median(error):.1f} mm,"
        f" 95% {np.percentile(error, 95):.1f}, odometry's {np.median(drift):.0f}"
    )


def main(checkpoint: str = "khepera2-maze", seeds: Sequence[int] = range(1001, 1005)) -> None:
    """Print each robot's results in the trial engine, and at both periods."""
    checkpoint = str(Path(find_agent(checkpoint)).resolve())
    trial = {"robot": "khepera2", "task": "sensed", "steps": STEPS, "period": STEPS}
    many = train(checkpoint=checkpoint, seed=1001, trials=20, **trial).curves["energy"]
    print(f"20 robots in the simulator: energy {many.mean():.2f}, the least {many.min():.2f}")
    for seed in seeds:
        simulated = train(
            checkpoint=checkpoint, start=START, seed=seed, randomize=seed != PLAIN, **trial
        )
        print(f"seed {seed}, in the simulator: energy {simulated.curves['energy'].item():.2f}")
        for baud in (9600, 115200):
            with bench() as start:
                print(f"  {_drive(start, checkpoint, seed, baud)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], [int(seed) for seed in sys.argv[2:]])
