"""What each command costs on a usual input, and on a much larger one."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from benchmarks.measuring import ALEC, cost, enki_rate
from khepera_driver.sim.world import World
from khepera_driver.support.yaml_files import write_yaml

SIDE, RESOLUTION, HOUR = 10, 0.005, 57_600
API = "from alec_ros.api import train; train(trials={}, steps=100_000)"


def write_large_worlds(folder: Path) -> tuple[str, str]:
    """10 m square with 500 boxes, or 2,000 segments: as a world with sources, and as a nav2 map."""
    places = np.random.default_rng(7).uniform(0.5, SIDE - 0.6, (500, 2)).round(3).tolist()
    content = {
        "name": "large",
        "arena": {"x": [0, SIDE], "y": [0, SIDE]},
        "boxes": [{"x": [x, x + 0.1], "y": [y, y + 0.1]} for x, y in places],
        "sources": [
            {"x": [at, at + 0.05], "y": [0, 0.05], "lamp": {"position": [at + 0.02, 0.02]}}
            for at in range(SIDE)
        ],
    }
    write_yaml(world := folder / "large.yaml", content)
    centers = np.arange(RESOLUTION / 2, SIDE, RESOLUTION)
    free = shapely.contains_xy(World(**content).floor(), *np.meshgrid(centers, centers[::-1]))
    Image.fromarray(np.uint8(254) * free).save(folder / "map.pgm")
    grid = {"image": "map.pgm", "resolution": RESOLUTION, "origin": [0, 0, 0], "free_thresh": 0.196}
    write_yaml(nav2 := folder / "map.yaml", grid)
    return str(world), str(nav2)


def jobs(folder: Path) -> Iterator[tuple[str, int]]:
    """Each command line of `alec`, and the steps that it simulates."""
    worlds = ("maze", *write_large_worlds(folder))
    for world in worlds:
        yield f"world check {world}", 0
    for world in worlds:
        yield f"train --trials 50 --steps 1000000 --workers 1 --world {world}", 50_000_000
    for trials in (100, 1000):
        out = folder / f"trials{trials}"
        yield f"train --trials {trials} --steps 100000 --workers 1 --out {out}", trials * 100_000
        yield f"report {out}", 0
        yield (
            f"study {folder}/pair.yaml --trials {trials} --workers 1 --out study",
            trials * 200_000,
        )
    for number, world in enumerate(worlds):
        yield f"run --speed max --steps 10000 --world {world}", 0
        out = folder / f"explored{number}"
        yield f"run --speed max --steps 2000 --controller explorer --world {world} --out {out}", 0
        yield f"affordance map {out} --world {world}", 0
    yield f"run --speed max --steps {HOUR} --record --out {folder}/hour", 0
    yield f"report {folder}/hour/bag", 0
    yield "rules paper-maze", 0


def main() -> None:
    """Print each job's time and its largest process's memory, start included."""
    enki = enki_rate()

    def show(name: str, command: list[str], steps: int = 0) -> None:
        used = cost(*command)
        ratio = f", {steps / used.cpu_seconds / enki:.1f}x Enki" if steps else ""
        print(f"{name}: {used.seconds:.1f} s, {used.megabytes:.0f} MB{ratio}", flush=True)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pair.yaml").write_text("{steps: 100000, conditions: {eb2: {}, alec2: {}}}")
        for line in ("train --steps 1000", "run --steps 10", "run --steps 10 --curiosity"):
            os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
            for cache in ("empty", "full"):
                show(f"{line}, {cache} cache", [*ALEC, *line.split()])
        del os.environ["NUMBA_CACHE_DIR"]
        for line in ("train --steps 1000", "run --steps 10 --curiosity"):
            cost(*ALEC, *line.split())  # Compile, if need be.
        for trials in (100, 1000):
            show(API.format(trials), [sys.executable, "-c", API.format(trials)], trials * 100_000)
        for line, steps in jobs(folder):
            show(line.replace(f"{name}/", ""), [*ALEC, *line.split()], steps)
