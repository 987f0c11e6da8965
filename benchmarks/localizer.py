"""The localizer beside randomized robots that roam the maze and ram its walls. No ROS."""

import math
import time

import numpy as np

from benchmarks.rig import Roamer, precision_and_recall
from khepera_driver.frames import IN_CONTACT
from khepera_driver.sim.motion import place
from khepera_driver.sim.scene import Scene, load_scene

STEPS = 30 * 60 * 16
SEEDS = range(1001, 1009)
FOUND, FOUND_STEPS, PATIENCE = 0.04, 150, 5 * 60 * 16


def _seconds_to_recover(roamer: Roamer, scene: Scene, seed: int) -> float:
    """Carry the robot to a random place. It is found once the error stays small."""
    place(roamer.simulator.body, scene.start_pose(None, seed + 1000))
    good = 0
    for step in range(1, PATIENCE):
        good = good + 1 if roamer.roam(1)[0].error < FOUND else 0
        if good == FOUND_STEPS:
            return (step - FOUND_STEPS) / 16
    return math.inf


def main() -> None:
    """Print a row for each robot."""
    print("robot seed wheels | error median, 95% | odometry median, mm | contact, P, R | found, s")
    for robot, seeds in (("khepera2", SEEDS), ("paper", SEEDS[:3])):
        scene = load_scene(robot, "maze")
        for seed in seeds:
            roamer, began = Roamer(scene, seed), time.process_time()
            moments = roamer.roam(STEPS)
            micros = 1e6 * (time.process_time() - began) / STEPS
            median, worst = np.percentile([1000 * moment.error for moment in moments], (50, 95))
            odometry = np.median([1000 * math.dist(m.truth[:2], m.odometry[:2]) for m in moments])
            bumped = np.array([moment.bumped for moment in moments])
            felt = np.array([moment.estimate.motion.contact >= IN_CONTACT for moment in moments])
            print(
                f"{robot} {seed} {'spin' if roamer.simulator.quirks['spin'][0] else 'stall'} |"
                f" {median:.1f}, {worst:.1f} | {odometry:.0f} | {bumped.mean():.1%},"
                f" {precision_and_recall(felt, bumped)} |"
                f" {_seconds_to_recover(roamer, scene, seed):.0f} | {micros:.0f} us a step",
                flush=True,
            )
