"""`alec world`."""

import argparse
from pathlib import Path

from alec_ros.report.maps import picture_world
from khepera_driver.sim.scene import load_scene


def check(options: argparse.Namespace) -> int:
    """Load a world as a trial would, describe it and draw it."""
    scene = load_scene(options.robot, options.world)
    world = scene.world
    picture = Path(options.out or f"runs/{Path(options.world).stem.replace(':', '-')}.png")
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
