"""`alec world`."""

import argparse
from pathlib import Path

from alec_ros.floor_plan import write_plan
from alec_ros.report.maps import picture_world
from khepera_driver.sim.scene import load_scene


def check(options: argparse.Namespace) -> int:
    """Load a world as a trial would, describe it and draw it."""
    scene = load_scene(options.robot, options.world)
    world = scene.world
    picture = Path(options.out or f"{_default_stem(options)}.png")
    picture_world(scene, picture)
    (left, right), (bottom, top) = world.arena.x, world.arena.y
    sources = (
        f"all {len(world.sources)} sources" if world.sources else "no source, so it will starve"
    )
    print(
        f"{world.name} is valid: {right - left:.3g} x {top - bottom:.3g} m,"
        f" {len(scene.geometry.edges)} edges, {len(world.all_lamps)} lamps."
        f"\nRobot {scene.robot.name} can roam {scene.roaming_area.area:.3g} m² and reach {sources}."
        f"\nPicture: {picture}"
    )
    return 0


def plan(options: argparse.Namespace) -> int:
    """Write the pages from which a world is built."""
    path = Path(options.out or f"{_default_stem(options)}-plan.pdf").expanduser()
    pages = write_plan(load_scene(options.robot, options.world), path)
    print(f"Plan: {path}, {pages} pages. Print them at 100%.")
    return 0


def _default_stem(options: argparse.Namespace) -> str:
    return f"runs/{Path(options.world).stem.replace(':', '-')}"
