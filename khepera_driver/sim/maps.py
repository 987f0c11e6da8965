"""Occupancy grids as worlds: nav2's map files, and whatever comes on the `map` topic."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import shapely
from pydantic import BeforeValidator, ConfigDict, Field
from shapely import affinity

from khepera_driver.sim.world import MAX_CORNERS, World
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import Settings, validated

MAX_CELLS = 16_000_000
MAX_RUNS = 20_000
OCCUPIED_FROM = 50  # Percent, in an OccupancyGrid.
UNKNOWN_GRAY = 205
STAIR_HEIGHT = 0.75  # In cells: the stairs of a slanted wall are lower, a thin wall is thicker.

Mode = Literal["trinary", "scale", "raw"]


class MapFile(Settings):
    """The YAML of nav2's map_server. Tools add keys of their own, which nav2 ignores too."""

    model_config = ConfigDict(extra="ignore")

    image: str
    resolution: float = Field(gt=0)
    origin: tuple[float, float, float]
    negate: bool = False
    free_thresh: float = Field(ge=0, le=1)
    mode: Annotated[Mode, BeforeValidator(lambda mode: str(mode).lower())] = "trinary"


def world_from_grid(
    cells: np.ndarray, resolution: float, origin: tuple[float, ...], name: str = "map"
) -> World:
    """The world of an OccupancyGrid's rows. Unknown cells, which are -1, count as walls.

    `origin` is the lower left corner's x and y, and perhaps the grid's rotation about it.
    """
    free = (cells >= 0) & (cells < OCCUPIED_FROM)
    rows, ends = np.nonzero(np.diff(free, axis=1, prepend=False, append=False))
    if not len(rows):
        raise UserError(f"{name}: no cell is free; check the image, negate and free_thresh")
    if len(rows) > 2 * MAX_RUNS:
        raise UserError(f"{name}: more than {MAX_RUNS:,} runs of free cells; crop or clean the map")
    runs = shapely.box(ends[::2], rows[::2], ends[1::2], rows[::2] + 1)
    floor = shapely.simplify(shapely.simplify(shapely.union_all(runs), 0), STAIR_HEIGHT)
    if shapely.get_num_coordinates(floor) > MAX_CORNERS:
        raise UserError(f"{name}: more than {MAX_CORNERS:,} corners; crop or clean the map")
    x, y, yaw = (*origin, 0.0)[:3]
    cos, sin = resolution * np.cos(yaw), resolution * np.sin(yaw)
    floor = shapely.make_valid(affinity.affine_transform(floor, (cos, -sin, sin, cos, x, y)))
    left, bottom, right, top = floor.bounds
    solids = [
        {"points": solid.exterior.coords[:-1], "holes": [h.coords[:-1] for h in solid.interiors]}
        for solid in shapely.get_parts(shapely.box(*floor.bounds) - floor)
        if solid.area
    ]
    arena = {"x": (left, right), "y": (bottom, top)}
    return validated(World, {"name": name, "arena": arena, "polygons": solids}, name)


def load_map(path: Path, content: Any) -> World:
    """The world of a nav2 map, given its YAML file and what that holds."""
    file = validated(MapFile, content, str(path))
    gray, opaque = _read_image(path, path.parent / Path(file.image).expanduser())
    if file.mode == "raw":
        free = gray <= 100 * file.free_thresh
    else:
        free = (gray if file.negate else 255 - gray) < 255 * file.free_thresh
    unknown = free & (gray == UNKNOWN_GRAY)
    if file.mode == "trinary" and unknown.any():
        print(
            f"warning: {path}: free_thresh {file.free_thresh:g} would make unknown space (gray"
            f" {UNKNOWN_GRAY}) free, so it is taken as wall; set 0.196 to have nav2 agree",
            file=sys.stderr,
        )
        free &= ~unknown
    cells = np.where(free & opaque, np.int8(0), np.int8(-1))[::-1]
    world = world_from_grid(cells, file.resolution, file.origin, str(path))
    return world.model_copy(update={"name": path.stem})


def _read_image(path: Path, picture: Path) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's gray from 0 to 255, and whether it is opaque."""
    from PIL import Image  # Only maps need it.

    try:
        with Image.open(picture) as image:
            if image.width * image.height > MAX_CELLS:
                raise UserError(f"{path}: image has more than {MAX_CELLS:,} pixels; crop it")
            if image.mode.startswith("I"):  # 16 bits, which Pillow would clip and not scale.
                return np.asarray(image) // 257, np.ones((image.height, image.width), bool)
            colors = np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "damaged, too large or no image"
        raise UserError(f"{path}: image {picture}: {cause}; give a PGM or PNG file") from None
    return colors[..., :3].mean(axis=2, dtype=np.float32), colors[..., 3] == 255
