"""Run the named benchmarks, or all of them."""

import argparse
import os
from importlib import import_module

NAMES = (
    "simulator",
    "trials",
    "graph",
    "environments",
    "studies",
    "alec4",
    "affordances",
    "explorer",
    "curiosity",
    "cycles",
    "sensing",
    "localizer",
    "watching",
    "driver",
    "soak",
    "scaling",
    "endurance",
)

os.environ["OMP_NUM_THREADS"] = "1"
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ.setdefault("ROS_DOMAIN_ID", "87")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
for name in parser.parse_args().names or NAMES:
    import_module(f"benchmarks.{name}").main()
