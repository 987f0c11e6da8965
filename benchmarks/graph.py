"""The ROS graph in lockstep. The rate comes from two lengths, so start-up cancels out."""

import shutil

from benchmarks.measuring import ALEC, cost

SHORT, LONG = 1_000, 31_000
GIVEN = {"speed": "max", "controller": "alec2", "task": "truth"}
RUN = [*ALEC, "run", *(f"--{key}={value}" for key, value in GIVEN.items())]
LAUNCH = ["ros2", "launch", "alec_ros", "alec.launch.py", *(f"{k}:={v}" for k, v in GIVEN.items())]


def report(name: str, *command: str) -> float:
    """Print and give the steps a second of a command whose last word takes the steps."""
    *words, last = command
    cost(*words, f"{last}1")  # Compile, if need be.
    short, long = (cost(*words, f"{last}{steps}").seconds for steps in (SHORT, LONG))
    rate = (LONG - SHORT) / (long - short)
    print(f"{name}: {rate:.0f} steps a second, and {short - SHORT / rate:.1f} s to start and end")
    return rate


def main() -> None:
    """Time `alec run`, and `ros2 launch` if a workspace with alec_ros is sourced."""
    report("alec run", *RUN, "--steps=")
    if shutil.which("ros2"):
        report("ros2 launch", *LAUNCH, "steps:=")
