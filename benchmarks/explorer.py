"""What the explorer has learned after ten minutes, beside random driving."""

import numpy as np

from benchmarks.rig import Rig, errors_near_walls, longest_push
from khepera_driver.settings import PAPER_PERIOD

SEEDS = range(1001, 1006)
STEPS, TEST_STEPS = 9600, 5000
UNSEEN = "maze:1001"


def main() -> None:
    """Print each robot's figures. A seed draws the robot, which both arenas then share."""
    ratios: dict[str, list[tuple]] = {"jsd": [], "nothing": []}
    for seed in SEEDS:
        test = Rig(UNSEEN, seed, learn=False, seeks="nothing")
        tested = test.drive(TEST_STEPS)
        for seeks, found in ratios.items():
            rig = Rig("maze", seed, seeks=seeks)
            moments = rig.drive(STEPS)
            errors = errors_near_walls(rig.explorer.learner.ensemble, test, tested)
            (learned, ideal), rms = errors.mean(axis=1), np.sqrt((errors**2).mean(axis=1))
            found.append((learned / ideal, rms[0] / rms[1]))
            speeds = [abs(moment.speed) for moment in moments if moment.bumped]
            print(
                f"seed {seed}, seeking {seeks}: {1e3 * learned:.2f} mm, ideal kinematics"
                f" {1e3 * ideal:.2f} mm; in contact {len(speeds) / STEPS:.0%}, at most"
                f" {1e3 * max(speeds):.0f} mm/s and {longest_push(moments) * PAPER_PERIOD:.2f} s",
                flush=True,
            )
    for seeks, found in ratios.items():
        mean, rms = np.mean(found, axis=0)
        print(f"seeking {seeks}: {mean:.2f} of ideal kinematics' mean error, {rms:.2f} of its RMS")
