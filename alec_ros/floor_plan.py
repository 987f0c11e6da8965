"""A world as pages to print: an overview with its measures, then tiles at full size."""

import io
import math
from itertools import product
from pathlib import Path

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from alec_ros.report.maps import draw_robot, fill, outline_of
from alec_ros.report.style import SOURCE
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.world import Box
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

PAGE, TILE = (0.279, 0.210), (0.24, 0.17)  # Metres. Such a page fits both A4 and Letter.
INCH = 0.0254
GRID = 0.05
MAX_TILES = 100
MAX_LISTED = 12


def write_plan(scene: Scene, path: Path) -> int:
    """Save the plan as a PDF. Give its number of pages."""
    if path.suffix.lower() != ".pdf":
        raise UserError(f"{path}: a plan has several pages; end the name with .pdf")
    tiles, content = _tiles(scene), io.BytesIO()
    with PdfPages(content, metadata={"CreationDate": None}) as pages:
        pages.savefig(_overview(scene, tiles))
        for name, corner in tiles.items():
            pages.savefig(_tile(scene, name, corner))
    write_atomically(path, content.getvalue())
    return 1 + len(tiles)


def _tiles(scene: Scene) -> dict[str, tuple[float, float]]:
    """Each tile's lower left corner, by its row and column."""
    left, bottom, right, top = outline_of(scene).bounds
    columns, rows = math.ceil((right - left) / TILE[0]), math.ceil((top - bottom) / TILE[1])
    if rows * columns > MAX_TILES:
        raise UserError(
            f"world '{scene.world.name}' would take {rows * columns:,} sheets, of {MAX_TILES} at"
            " most; measure it out from the picture of alec world check"
        )
    return {
        f"{row + 1}-{column + 1}": (left + column * TILE[0], bottom + row * TILE[1])
        for row, column in product(range(rows), range(columns))
    }


def _page() -> Figure:
    return Figure(figsize=(PAGE[0] / INCH, PAGE[1] / INCH))


def _draw(axes: Axes, scene: Scene) -> None:
    """In pale colors, since the sheets stay under the robot."""
    fill(axes, outline_of(scene) - scene.floor, color="0.75")
    for number, source in enumerate(scene.world.sources, start=1):
        fill(axes, source.shape(), color=SOURCE)
        middle = shapely.get_coordinates(source.shape().centroid)[0]
        axes.annotate(str(number), middle, (4, 3), textcoords="offset points", weight="bold")
    for lamp in scene.world.all_lamps:
        axes.plot(*lamp.position, "k+", markersize=8)
    if scene.world.start:
        draw_robot(axes, scene, scene.start_pose(None, seed=0))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda metres, _: f"{round(1000 * metres)}"))
    axes.tick_params(labelsize=7)


def _overview(scene: Scene, tiles: dict[str, tuple[float, float]]) -> Figure:
    page = _page()
    axes = page.add_axes((0.06, 0.08, 0.6, 0.8), aspect="equal")
    _draw(axes, scene)
    for name, (x, y) in tiles.items():
        axes.plot(*shapely.box(x, y, x + TILE[0], y + TILE[1]).exterior.xy, "C0:", linewidth=0.6)
        axes.text(x + TILE[0] / 2, y + TILE[1] / 2, name, color="C0", ha="center", fontsize=8)
    axes.set_title(f"{scene.world.name}, for {scene.robot.name}, in mm", parse_math=False)
    page.text(0.69, 0.88, "\n".join(_measures(scene)), va="top", fontsize=9, linespacing=1.6)
    return page


def _measures(scene: Scene) -> list[str]:
    def line(name: str, box: Box) -> str:
        x, y, width, depth = 1000 * np.array([box.x[0], box.y[0], *np.diff([box.x, box.y]).flat])
        return f"{name}: {width:.0f} x {depth:.0f}, from {x:.0f}, {y:.0f}"

    world = scene.world
    parts = [line(f"Source {n}", source) for n, source in enumerate(world.sources, start=1)]
    parts += [line("Wall", box) for box in world.boxes]
    return [
        line("Floor", world.arena),
        *parts[:MAX_LISTED],
        *["The tiles show the rest."] * (len(parts) > MAX_LISTED),
        f"Walls are at least {1000 * scene.robot.height + 10:.0f} high.",
        "A cross is a lamp; a disc is the start.",
        "",
        "Print the tiles at 100%, not to fit:",
        f"each square is {1000 * GRID:.0f} mm.",
        "Cut along their frames, and tape them",
        "together from below.",
    ]


def _tile(scene: Scene, name: str, corner: tuple[float, float]) -> Figure:
    page, (width, height) = _page(), np.divide(TILE, PAGE)
    axes = page.add_axes(((1 - width) / 2, (1 - height) / 2, width, height))
    _draw(axes, scene)
    for axis, low, size in zip((axes.xaxis, axes.yaxis), corner, TILE, strict=True):
        axis.set_ticks(GRID * np.arange(math.ceil(low / GRID), (low + size) / GRID))
    axes.set(xlim=(corner[0], corner[0] + TILE[0]), ylim=(corner[1], corner[1] + TILE[1]))
    axes.grid(color="0.85", linewidth=0.4)
    axes.set_title(f"{scene.world.name} {name}", fontsize=9, parse_math=False)
    return page
