"""The world file: an arena, the solids in it, its lamps and its energy sources."""

from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import shapely
from pydantic import AfterValidator, Field, model_validator

from khepera_driver.support.settings import Settings, StartPose

MAX_COORDINATE = 100.0
MAX_CORNERS = 20_000
MAX_OVERLAPS = 100_000

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = tuple[Coordinate, Coordinate]
Ring = Annotated[list[Point], Field(min_length=3)]
Size = Annotated[float, Field(gt=0, le=MAX_COORDINATE)]


def _ascending(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] >= span[1]:
        raise ValueError(f"{list(span)} is empty; give the lower end first")
    return span


class Box(Settings):
    """A rectangle along the axes."""

    x: Annotated[Point, AfterValidator(_ascending)]
    y: Annotated[Point, AfterValidator(_ascending)]

    def shape(self) -> shapely.Polygon:
        """The area that it covers."""
        return shapely.box(self.x[0], self.y[0], self.x[1], self.y[1])


class Wall(Settings):
    """A line of bricks through some points."""

    points: list[Point] = Field(min_length=2)
    thickness: Size = 0.022

    def shape(self) -> shapely.Polygon:
        """The area that it covers."""
        line = shapely.LineString(self.points)
        return line.buffer(self.thickness / 2, cap_style="square", join_style="mitre")


class Polygon(Settings):
    """Any solid with straight sides."""

    points: Ring
    holes: list[Ring] = Field(default_factory=list)

    def shape(self) -> shapely.Polygon:
        """The area that it covers."""
        return shapely.Polygon(self.points, self.holes)

    @model_validator(mode="after")
    def _is_simple(self) -> "Polygon":
        if not self.shape().is_valid:
            raise ValueError("its outline crosses itself; list the corners in order around it")
        return self


class Cylinder(Settings):
    """A round solid."""

    center: Point
    radius: Size

    def shape(self) -> shapely.Polygon:
        """The area that it covers, as a fine polygon. The simulator uses the exact circle."""
        return shapely.Point(self.center).buffer(self.radius, quad_segs=32)


class Lamp(Settings):
    """A light that fades to nothing at its reach. It is no obstacle, and walls cast no shadow."""

    position: Point
    reach: Size = 0.25


class Source(Box):
    """A solid block that gives energy when bumped, and the lamp that marks it."""

    lamp: Lamp


class ForceField(Box):
    """A patch of floor that pushes the four-jet vehicle. A Khepera does not feel it."""

    toward: Literal["left", "right"]


class World(Settings):
    """Everything around the robot, in metres, with y up."""

    name: str
    arena: Box
    """The free floor; a wall runs around it."""
    robot_diameter: Size | None = None
    """If given, the world was drawn for a robot of this size, and scales to the one in use."""
    start: StartPose | None = None
    """x, y and heading in degrees. Without it, each seed has its own random start."""
    walls: list[Wall] = Field(default_factory=list)
    boxes: list[Box] = Field(default_factory=list)
    polygons: list[Polygon] = Field(default_factory=list)
    cylinders: list[Cylinder] = Field(default_factory=list, max_length=2000)
    lamps: list[Lamp] = Field(default_factory=list, max_length=100)
    """Lamps that are always lit."""
    sources: list[Source] = Field(default_factory=list, max_length=100)
    force_fields: list[ForceField] = Field(default_factory=list, max_length=100)
    fog: list[Box] = Field(default_factory=list, max_length=100)
    """Patches in which the four-jet vehicle's position is reported with noise."""

    @model_validator(mode="after")
    def _is_within_limits(self) -> "World":
        lines = [wall.points for wall in self.walls]
        lines += [ring for solid in self.polygons for ring in (solid.points, *solid.holes)]
        if 4 * len(self.boxes) + sum(map(len, lines)) > MAX_CORNERS:
            raise ValueError(f"more than {MAX_CORNERS:,} corners; simplify the world")
        self._refuse_a_tangle()
        floor = self.arena.shape()
        for kind in ("walls", "boxes", "polygons", "cylinders", "sources", "force_fields", "fog"):
            for index, solid in enumerate(getattr(self, kind)):
                if not floor.intersects(solid.shape()):
                    raise ValueError(f"{kind}[{index}] is outside the arena; lengths are in metres")
        return self

    def _refuse_a_tangle(self) -> None:
        """Each crossing makes corners too, so a few thousand walls can make millions."""
        pieces = [shapely.LineString(ends) for wall in self.walls for ends in pairwise(wall.points)]
        pieces += [solid.shape() for solids in (self.boxes, self.polygons) for solid in solids]
        tree = shapely.STRtree(pieces)
        counts = accumulate(len(tree.query(piece, "intersects")) - 1 for piece in pieces)
        if any(count > 2 * MAX_OVERLAPS for count in counts):
            raise ValueError(f"solids cross more than {MAX_OVERLAPS:,} times; simplify the world")

    @property
    def all_lamps(self) -> list[Lamp]:
        """The sources' lamps, in the sources' order, then the others."""
        return [source.lamp for source in self.sources] + self.lamps

    def straight_floor(self) -> shapely.Geometry:
        """The arena less every solid but the cylinders."""
        solids: list[Any] = [*self.walls, *self.boxes, *self.polygons, *self.sources]
        return self.arena.shape() - shapely.union_all([solid.shape() for solid in solids])

    def floor(self) -> shapely.Geometry:
        """The arena less every solid."""
        return self.straight_floor() - shapely.union_all([each.shape() for each in self.cylinders])

    def sized_for(self, diameter: float) -> "World":
        """This world as a robot of that diameter meets it."""
        if self.robot_diameter in (None, diameter):
            return self
        factor = diameter / (self.robot_diameter or diameter)
        sized = _scaled(self.model_dump(), factor) | {"robot_diameter": diameter}
        if self.start:
            sized["start"][2] = self.start[2]
        return World.model_validate(sized)


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, dict):
        return {key: _scaled(item, factor) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_scaled(item, factor) for item in value]
    return value * factor if isinstance(value, float) else value
