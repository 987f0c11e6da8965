"""Rays and contacts against a world's edges, through a grid of the edges near each place."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from khepera_driver.sim.world import World
from khepera_driver.support.compiled import kernel, record, record_type

CELLS_PER_REACH = 5
MAX_CELLS_PER_SIDE = 400
SEAM = np.float32(1e-5)  # Segments overlap by this share, so no ray slips through a corner.

# A segment runs from (x, y) along (dx, dy), with the floor on its left. A circle has a radius.
EDGE = record_type(x=float, y=float, dx=float, dy=float, inverse_square=float, radius=float)


class Geometry(NamedTuple):
    """`nearby[first[cell]:first[cell + 1]]` are the edges within reach of a cell."""

    grid: np.ndarray
    edges: np.ndarray
    first: np.ndarray
    nearby: np.ndarray


class Rays(NamedTuple):
    """Origins and unit directions in the robot's frame, and how far each ray got."""

    x: np.ndarray
    y: np.ndarray
    dx: np.ndarray
    dy: np.ndarray
    length: np.ndarray
    spread: float
    """The farthest that an origin is from the center."""


def new_rays(x: np.ndarray, y: np.ndarray, angle: np.ndarray) -> Rays:
    """Rays from the given points, at angles in radians."""
    columns = (x, y, np.cos(angle), np.sin(angle), np.zeros_like(angle))
    return Rays._make([*np.array(columns, np.float32), float(np.hypot(x, y).max())])


def build_geometry(world: World, reach: float) -> Geometry:
    """Index a world for queries up to `reach` from the robot's center."""
    floor = shapely.orient_polygons(shapely.simplify(world.straight_floor(), 0))
    corners = [
        shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(floor))
    ]
    ends = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in corners])
    segments = [(*a, *(b - a), 1 / np.sum((b - a) ** 2), 0.0) for a, b in ends]
    circles = [(*each.center, 0.0, 0.0, 0.0, each.radius) for each in world.cylinders]
    shapes = [*np.ravel(shapely.linestrings(ends)), *(each.shape() for each in world.cylinders)]

    (left, right), (bottom, top) = world.arena.x, world.arena.y
    size = max(reach / CELLS_PER_REACH, max(right - left, top - bottom) / MAX_CELLS_PER_SIDE)
    columns, rows = int((right - left) / size) + 1, int((top - bottom) / size) + 1
    row, column = np.divmod(np.arange(rows * columns), columns)
    centers = np.ravel(shapely.points(left + (column + 0.5) * size, bottom + (row + 0.5) * size))
    cell, nearby = shapely.STRtree(shapes).query(centers, "dwithin", reach + 0.75 * size)
    order = np.lexsort((nearby, cell))
    return Geometry(
        record(x=left, y=bottom, per_metre=1 / size, columns=columns, rows=rows, reach=reach),
        np.array(segments + circles, EDGE),
        np.searchsorted(cell[order], np.arange(rows * columns + 1)).astype(np.uint32),
        nearby[order].astype(np.uint32),
    )


@kernel
def _cell(geometry: Geometry, x: float, y: float) -> int:
    grid = geometry.grid[0]
    column = min(max(int((x - grid.x) * grid.per_metre), 0), grid.columns - 1)
    row = min(max(int((y - grid.y) * grid.per_metre), 0), grid.rows - 1)
    return int(row * grid.columns + column)


@kernel
def _offset(edge: np.record, x: float, y: float) -> tuple[float, float]:
    """From a segment's nearest point, or a circle's center, to (x, y)."""
    x, y = x - edge.x, y - edge.y
    along = min(max((x * edge.dx + y * edge.dy) * edge.inverse_square, 0.0), 1.0)
    return x - along * edge.dx, y - along * edge.dy


@kernel
def contact(geometry: Geometry, x: float, y: float, radius: float) -> tuple[bool, float, float]:
    """Whether a disc overlaps an edge, and the unit normal out of the deepest overlap."""
    cell = _cell(geometry, x, y)
    deepest, normal_x, normal_y = 0.0, 0.0, 0.0
    for slot in range(geometry.first[cell], geometry.first[cell + 1]):
        edge = geometry.edges[geometry.nearby[slot]]
        away_x, away_y = _offset(edge, x, y)
        square, limit = away_x * away_x + away_y * away_y, radius + edge.radius
        if square < limit * limit:
            distance = math.sqrt(square)
            if limit - distance > deepest:
                deepest, normal_x, normal_y = limit - distance, away_x / distance, away_y / distance
    return deepest > 0, normal_x, normal_y


@kernel
def cast(geometry: Geometry, rays: Rays, x: float, y: float, cos: float, sin: float) -> None:
    """Set each ray's length for a robot at this pose; a ray that meets nothing gets the reach.

    Each edge is moved into the robot's frame once, so that the loops over rays vectorize.
    """
    reach = geometry.grid[0].reach
    for ray in range(len(rays.length)):
        rays.length[ray] = reach
    cell = _cell(geometry, x, y)
    for slot in range(geometry.first[cell], geometry.first[cell + 1]):
        edge = geometry.edges[geometry.nearby[slot]]
        to_x, to_y = edge.x - x, edge.y - y
        ahead, left = np.float32(cos * to_x + sin * to_y), np.float32(cos * to_y - sin * to_x)
        if edge.radius > 0:
            _meet_circle(rays, ahead, left, np.float32(edge.radius))
        elif not _faces_away(edge, to_x, to_y, rays.spread):
            dx, dy = cos * edge.dx + sin * edge.dy, cos * edge.dy - sin * edge.dx
            _meet_segment(rays, ahead, left, np.float32(dx), np.float32(dy))


@kernel
def _faces_away(edge: np.record, to_x: float, to_y: float, spread: float) -> bool:
    """Whether every origin is behind a segment, so that another segment hides it."""
    behind = to_y * edge.dx - to_x * edge.dy
    return behind * abs(behind) * edge.inverse_square > spread * spread


@kernel
def _meet_segment(rays: Rays, x: np.float32, y: np.float32, dx: np.float32, dy: np.float32) -> None:
    for ray in range(len(rays.length)):
        to_x, to_y = x - rays.x[ray], y - rays.y[ray]
        inverse = np.float32(1) / (rays.dx[ray] * dy - rays.dy[ray] * dx)
        length = (to_x * dy - to_y * dx) * inverse
        along = (to_x * rays.dy[ray] - to_y * rays.dx[ray]) * inverse
        shortest = rays.length[ray]
        meets = (along >= -SEAM) & (along <= np.float32(1) + SEAM) & (length >= np.float32(0))
        rays.length[ray] = length if meets & (length < shortest) else shortest


@kernel
def _meet_circle(rays: Rays, x: np.float32, y: np.float32, radius: np.float32) -> None:
    for ray in range(len(rays.length)):
        to_x, to_y = x - rays.x[ray], y - rays.y[ray]
        aside = to_x * rays.dy[ray] - to_y * rays.dx[ray]
        # A miss gives NaN, which fails both comparisons.
        length = (
            to_x * rays.dx[ray] + to_y * rays.dy[ray] - np.sqrt(radius * radius - aside * aside)
        )
        shortest = rays.length[ray]
        rays.length[ray] = length if (length >= np.float32(0)) & (length < shortest) else shortest
