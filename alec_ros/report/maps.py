"""Drawing a world."""

from pathlib import Path

import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from shapely.plotting import patch_from_polygon

from alec_ros.report.style import LAMP, SOLID, SOURCE, TERRAIN_COLORS, save
from khepera_driver.odometry import Pose
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.world import Lamp, World


def outline_of(scene: Scene) -> shapely.Polygon:
    """The arena with the wall around it."""
    return scene.world.arena.shape().buffer(0.4 * scene.robot.diameter, join_style="mitre")


def glow_of(scene: Scene, lamp: Lamp) -> shapely.Geometry:
    """The part of the arena that a lamp reaches."""
    return shapely.Point(lamp.position).buffer(lamp.reach) & scene.world.arena.shape()


def draw_world(axes: Axes, scene: Scene) -> None:
    """Solids, sources, and each lamp with its reach."""
    world = scene.world
    outline = outline_of(scene)
    for lamp in world.all_lamps:
        fill(axes, glow_of(scene, lamp), color=LAMP, alpha=0.18)
        axes.plot(*lamp.position, "o", color=LAMP, markeredgecolor=SOLID, markersize=7, zorder=4)
    fill(axes, outline - scene.floor, color=SOLID)
    for source in world.sources:
        fill(axes, source.shape(), color=SOURCE)
    draw_terrains(axes, world)
    left, bottom, right, top = outline.bounds
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", xlabel="x (m)", ylabel="y (m)")
    axes.spines[:].set_visible(False)


def draw_terrains(axes: Axes, world: World, *, filled: bool = True) -> None:
    """Force fields, each with an arrow, and fog."""
    for patch in (*world.force_fields, *world.fog):
        toward = getattr(patch, "toward", "nowhere")
        color, hatch = TERRAIN_COLORS[toward], ".." if filled and patch in world.fog else None
        face = (color, 0.3 * filled)
        axes.add_patch(patch_from_polygon(patch.shape(), fc=face, ec=color, hatch=hatch))
        if toward != "nowhere":
            arrow = "→" if toward == "right" else "←"
            middle = patch.shape().centroid
            axes.text(middle.x, middle.y, arrow, size=16, ha="center", va="center")


def fill(axes: Axes, area: shapely.Geometry, color: str, alpha: float = 1.0) -> None:
    """Paint an area, holes left open."""
    for part in shapely.get_parts(shapely.orient_polygons(area)):
        if part.area:
            axes.add_patch(patch_from_polygon(part, facecolor=color, alpha=alpha, linewidth=0))


def draw_robot(axes: Axes, scene: Scene, pose: tuple[float, float, float]) -> None:
    """The robot's disc, to scale, with a line for its heading."""
    x, y, heading = pose
    radius = scene.robot.diameter / 2
    axes.add_patch(Circle((x, y), radius, facecolor="white", edgecolor="black", zorder=5))
    nose = Pose(x, y, heading).then(Pose(radius))
    axes.plot([x, nose.x], [y, nose.y], color="black", zorder=6)


def picture_world(scene: Scene, path: Path) -> None:
    """Save a picture of a world, with the area that the robot's center can reach."""
    figure = Figure(figsize=(7, 7), layout="constrained")
    axes = figure.subplots()
    fill(axes, scene.roaming_area, color="#0072b2", alpha=0.1)
    draw_world(axes, scene)
    draw_robot(axes, scene, scene.start_pose(None, seed=1))
    axes.set_title(
        f"{scene.world.name}: the robot's center can reach the blue area", parse_math=False
    )
    save(figure, path)
