"""A robot in a world: loading the pair, checking it, and finding a place to start."""

import math
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from khepera_driver.calibration import load_calibrated
from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.geometry import Geometry, build_geometry, cast, new_rays
from khepera_driver.sim.maps import load_map
from khepera_driver.sim.mazes import generate_maze
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped_or_path
from khepera_driver.support.noise import stream, uniform
from khepera_driver.support.settings import validated
from khepera_driver.support.yaml_files import read_yaml

START_CLEARANCE = 35 / 30  # In contact radii: 35 mm for the paper's robot.
TOUCH_TOLERANCE = 1.05
SIGHT_RAYS = 720


def load_world(name: str) -> World:
    """A shipped world by name, a generated one as `maze:SEED`, or a user's or nav2's by path."""
    if name.startswith("maze:"):
        seed = name.removeprefix("maze:")
        if not (seed.isascii() and seed.isdigit()):
            raise UserError(f"world '{name}': the seed is no whole number; write it like maze:7")
        return generate_maze(int(seed))
    path = shipped_or_path("world", name)
    content = read_yaml(path)
    if isinstance(content, dict):
        if "arena" not in content and content.keys() & {"image", "resolution"}:
            return load_map(path, content)
        content.setdefault("name", Path(name).stem)
    return validated(World, content, str(path))


class Scene:
    """A world at the size of its robot. Building one checks that a trial can run in it."""

    def __init__(self, robot: RobotModel, world: World, origin: str = "") -> None:
        self.robot = robot
        self.world = world.sized_for(robot.diameter)
        self.floor = self.world.floor()
        self._origin = f"world '{origin or world.name}'"
        rooms = shapely.get_parts(self.floor.buffer(-robot.contact_radius))
        self.roaming_area = self._room_with_all_sources(list(rooms))
        """Where the robot's center can be and still reach every source."""
        self._start_area = self.roaming_area.buffer(-robot.contact_radius * (START_CLEARANCE - 1))
        if self._start_area.is_empty:
            raise UserError(f"{self._origin}: no room for robot '{robot.name}'; enlarge the arena")
        if self.world.start:
            self.start_pose(None, seed=0)

    @cached_property
    def geometry(self) -> Geometry:
        """The obstacles, indexed as far as this robot can sense."""
        robot = self.robot
        reach = robot.contact_radius + max(robot.reach(sensor) for sensor in robot.sensors)
        return build_geometry(self.world, reach)

    @cached_property
    def lamp_sight(self) -> np.ndarray:
        """How far each lamp shines in each direction. Sources hold lamps, and cast no shadow."""
        lamps = self.world.all_lamps
        reach = self.robot.contact_radius + max((lamp.reach for lamp in lamps), default=0)
        walls = build_geometry(self.world.model_copy(update={"sources": []}), reach)
        center = np.zeros(SIGHT_RAYS)
        rays = new_rays(center, center, np.linspace(0, math.tau, SIGHT_RAYS, endpoint=False))
        sight = np.zeros((len(lamps), SIGHT_RAYS), np.float32)
        for row, lamp in zip(sight, lamps, strict=True):
            cast(walls, rays, *lamp.position, 1.0, 0.0)
            row[:] = rays.length
        return sight

    def nearest_free(self, x: float, y: float) -> tuple[float, float]:
        """The nearest place at which the robot stands clear of the walls."""
        return shapely.shortest_line(self._start_area, shapely.Point(x, y)).coords[0]

    def _room_with_all_sources(self, rooms: list[shapely.Polygon]) -> shapely.Polygon:
        touching = self.robot.contact_radius * TOUCH_TOLERANCE
        for index, source in enumerate(self.world.sources):
            rooms = [room for room in rooms if room.distance(source.shape()) <= touching]
            if not rooms:
                raise UserError(
                    f"{self._origin}: robot '{self.robot.name}' cannot reach sources[{index}]"
                    f"{' from the sources before it' if index else ''}; open a way at least"
                    f" {2 * self.robot.contact_radius:g} m wide"
                )
        return max(rooms, key=lambda room: room.area, default=shapely.Polygon())

    def start_pose(
        self, wanted: tuple[float, float, float] | None, seed: int
    ) -> tuple[float, float, float]:
        """x, y and heading in radians: as wanted (in degrees), else the world's, else random."""
        x, y, degrees = wanted or self.world.start or self._random_start(seed)
        point = shapely.Point(x, y)
        if not self.roaming_area.covers(point):
            radius = self.robot.contact_radius
            fits = self.floor.covers(point.buffer(radius))
            if fits and not self.world.sources:
                return x, y, math.radians(degrees)
            free = self.nearest_free(x, y)
            raise UserError(
                f"{self._origin}: a start at {x:g},{y:g} is"
                f" {'cut off from the sources' if fits else 'inside a wall or outside the arena'};"
                f" the nearest free place is {free[0]:.3f},{free[1]:.3f}"
            )
        return x, y, math.radians(degrees)

    def _random_start(self, seed: int) -> tuple[float, float, float]:
        key = stream(seed, "start")
        bounds = np.reshape(self._start_area.bounds, (2, 2))
        for draw in range(1, 100_000, 2):
            share = np.array([uniform(key, draw), uniform(key, draw + 1)])
            x, y = (bounds[0] + share * (bounds[1] - bounds[0])).tolist()
            if shapely.contains_xy(self._start_area, x, y):
                return x, y, 360 * uniform(key, 0)
        raise UserError(f"{self._origin}: too little floor for a random start; give a start")


def load_scene(robot: str, world: str, calibration: str | None = None) -> Scene:
    """The scene of a robot and a world, each given by name or by path."""
    return Scene(load_calibrated(robot, calibration), load_world(world), origin=world)
