"""Generated mazes in the manner of the paper's."""

import random
from collections.abc import Sequence
from typing import TypeVar

from khepera_driver.robot_model import PAPER_DIAMETER
from khepera_driver.sim.world import Box, Lamp, Source, Wall, World

CELLS = 6
PITCH = 0.16
WALL_PIECES = 22  # About the length of wall that the paper's maze has.
KEEP_GROWING = 0.8
SOURCE_SIZE = (0.03, 0.045)
LAMP_INSET = 0.008

Item = TypeVar("Item")


def generate_maze(seed: int) -> World:
    """Grow walls inward from the border, and put sources in two opposite corners.

    A wall never meets another, so all the floor is connected; every wall joins the border,
    so a wall follower passes both sources.
    """
    rng = random.Random(seed)
    posts = [(x, y) for x in range(CELLS + 1) for y in range(CELLS + 1)]
    bare = {post for post in posts if min(post) > 0 and max(post) < CELLS}
    walls: list[Wall] = []
    tip = None
    for _ in range(WALL_PIECES):
        pieces = [
            ((x, y), end)
            for x, y in posts
            for end in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            if (x, y) not in bare and end in bare
        ]
        onward = [piece for piece in pieces if piece[0] == tip]
        root, tip = _pick(rng, onward if onward and rng.random() < KEEP_GROWING else pieces)
        bare.remove(tip)
        walls.append(Wall(points=[(x * PITCH, y * PITCH) for x, y in (root, tip)]))
    side = CELLS * PITCH
    corners = _pick(rng, [[(0.0, 0.0), (side, side)], [(0.0, side), (side, 0.0)]])
    return World(
        name=f"maze:{seed}",
        arena=Box(x=(0, side), y=(0, side)),
        robot_diameter=PAPER_DIAMETER,
        walls=walls,
        sources=[_source_in_corner(*corner) for corner in corners],
    )


def _pick(rng: random.Random, items: Sequence[Item]) -> Item:
    # Python keeps only random() the same across versions, and a seed must keep its maze.
    return items[int(rng.random() * len(items))]


def _source_in_corner(x: float, y: float) -> Source:
    def span(corner: float, size: float) -> tuple[float, float]:
        return (corner - size, corner) if corner else (0.0, size)

    lamp = Lamp(position=(abs(x - LAMP_INSET), abs(y - LAMP_INSET)))
    return Source(x=span(x, SOURCE_SIZE[0]), y=span(y, SOURCE_SIZE[1]), lamp=lamp)
