"""The four-jet vehicle as the model sees it: eight rays in four channels, and its last move."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
import shapely

from affordance_ros.body import Shape
from affordance_ros.floor import Floor, cell_at
from khepera_driver.sim.geometry import Geometry, Rays, build_geometry, cast, new_rays
from khepera_driver.sim.world import Box, World
from khepera_driver.support.compiled import kernel
from khepera_driver.support.errors import UserError

RADIUS, TOP_SPEED = 0.05, 0.2
LOCAL_RANGE = RADIUS + TOP_SPEED  # Just enough to see whatever can affect the next step.
GLOBAL_RANGE = math.hypot(3, 2)  # The diagonal of the shipped worlds.
RAYS = 8
CHANNELS = SOLID, RIGHT_FIELD, LEFT_FIELD, FOG = range(4)
UNIT = 0.03
SHAPE = Shape(
    view=RAYS * len(CHANNELS),
    memory=2,
    action=4,
    units=(UNIT, UNIT),
    least_sigma=(3e-4 / UNIT, 3e-4 / UNIT),
    most_sigma=0.1 / UNIT,
)

Sensors = Literal["local", "global"]


class RocketBody:
    """The vehicle in one world. It does not turn, so a pose is x and y."""

    shape = SHAPE

    def __init__(self, world: World, sensors: Sensors = "local") -> None:
        self.world = world = world_of(world)
        self.room = roaming_area(world)
        reach = LOCAL_RANGE if sensors == "local" else GLOBAL_RANGE
        patches: dict[int, Sequence[Box]] = {
            RIGHT_FIELD: [field for field in world.force_fields if field.toward == "right"],
            LEFT_FIELD: [field for field in world.force_fields if field.toward == "left"],
            FOG: world.fog,
        }
        self.floor = Floor(world.floor(), RADIUS / 10)
        self.solids = build_geometry(world, reach)
        rows = [(channel, *box.x, *box.y) for channel, boxes in patches.items() for box in boxes]
        self.patches = np.array(rows, np.float32).reshape(-1, 5)
        """A row for each field and fog: its channel, left, right, bottom and top."""
        origins = np.zeros(RAYS)
        self.rays = new_rays(origins, origins, np.arange(RAYS) * math.tau / RAYS)

    def look(self, poses: np.ndarray, views: np.ndarray) -> None:
        """A ray reads 1 at the center, and 0 at its range. Within a terrain, all eight read 1."""
        _look(self.solids, self.patches, self.rays, poses, self.floor.grid, self.floor.free, views)

    def restrain(self, poses: np.ndarray, views: np.ndarray, actions: np.ndarray) -> None:
        """The vehicle carries out every action."""

    def advance(
        self, poses: np.ndarray, memory: np.ndarray, actions: np.ndarray, outcomes: np.ndarray
    ) -> None:
        """An outcome is the change of position, and it is all that is remembered."""
        poses += UNIT * outcomes
        memory[:] = outcomes


def world_of(world: World) -> World:
    """A world at the vehicle's size."""
    return world.sized_for(2 * RADIUS)


def roaming_area(world: World) -> shapely.Polygon:
    """The largest area in which the vehicle's center can move."""
    rooms = shapely.get_parts(world_of(world).floor().buffer(-1.01 * RADIUS))
    room = max(rooms, key=lambda part: part.area, default=shapely.Polygon())
    if room.area < RADIUS**2:
        raise UserError(
            f"world '{world.name}' has no room for the vehicle, which is {2 * RADIUS:g} wide;"
            " enlarge it, or give its robot_diameter"
        )
    return room


@kernel
def channels_at(patches: np.ndarray, x: float, y: float) -> int:
    """A bit for each channel whose terrain covers a position."""
    bits = 0
    for row in range(len(patches)):
        across = (patches[row, 1] <= x) & (x <= patches[row, 2])
        along = (patches[row, 3] <= y) & (y <= patches[row, 4])
        bits |= int(across & along) << int(patches[row, 0])
    return bits


@kernel
def _look(
    solids: Geometry,
    patches: np.ndarray,
    rays: Rays,
    poses: np.ndarray,
    grid: np.ndarray,
    free: np.ndarray,
    views: np.ndarray,
) -> None:
    reach = np.float32(solids.grid[0].reach)
    for case in range(poses.shape[1]):
        x, y = float(poses[0, case]), float(poses[1, case])
        on_floor = free.flat[cell_at(grid, x, y)]
        cast(solids, rays, x, y, 1.0, 0.0)
        for ray in range(RAYS):
            views[ray, case] = rays.length[ray] if on_floor else 0
    views[RAYS:] = reach
    for patch in patches:
        for ray in range(RAYS):
            lengths = views[RAYS * int(patch[0]) + ray]
            _meet_patch(patch, rays.dx[ray], rays.dy[ray], poses, lengths)
    for row in views:
        for case in range(len(row)):
            row[case] = (reach - row[case]) * (np.float32(1) / reach)


@kernel
def _meet_patch(
    patch: np.ndarray, dx: np.float32, dy: np.float32, poses: np.ndarray, lengths: np.ndarray
) -> None:
    """A ray is within a rectangle while it is within both of its spans. Nothing hides a patch."""
    per_x, per_y = np.float32(1) / dx, np.float32(1) / dy
    near_x, far_x = (patch[1], patch[2]) if dx >= 0 else (patch[2], patch[1])
    near_y, far_y = (patch[3], patch[4]) if dy >= 0 else (patch[4], patch[3])
    for case in range(len(lengths)):
        x, y = poses[0, case], poses[1, case]
        enters = max((near_x - x) * per_x, (near_y - y) * per_y, np.float32(0))
        leaves = min((far_x - x) * per_x, (far_y - y) * per_y)
        lengths[case] = enters if (enters <= leaves) & (enters < lengths[case]) else lengths[case]
