"""What the page's player needs: the world as SVG paths, and the steps as short numbers."""

from typing import Any

import numpy as np
import shapely

from alec_ros.report.figures import TIMELINE_SPAN
from alec_ros.report.maps import glow_of, outline_of
from alec_ros.report.results import Course
from khepera_driver.sim.scene import Scene

MOST_MOMENTS = 60_000  # So that the page stays small. An hour's trial keeps every step.
DIGITS = {"step": 0, "x": 4, "y": 4, "heading": 2, "behavior": 0, "well_being": 2}


def stride_of(course: Course) -> int:
    """The steps from one moment of the animation to the next."""
    return -(-len(course.trace) // MOST_MOMENTS)


def stage(scene: Scene) -> dict[str, Any]:
    """The world in metres. The page turns y up."""
    outline = outline_of(scene)
    left, bottom, right, top = outline.bounds
    return {
        "view_box": f"{left:g} {-top:g} {right - left:g} {top - bottom:g}",
        "solids": _svg_path((outline - scene.floor).simplify(scene.robot.diameter / 200)),
        "sources": [_svg_path(source.shape()) for source in scene.world.sources],
        "lamps": scene.world.all_lamps,
        "glows": [_svg_path(glow_of(scene, lamp)) for lamp in scene.world.all_lamps],
        "radius": scene.robot.diameter / 2,
    }


def moments(course: Course) -> dict[str, Any]:
    """Columns of whole numbers, which the page divides by their `units`."""
    trace, stride = course.trace, stride_of(course)
    shown = np.unique(np.r_[0 : len(trace) : stride, len(trace) - 1])
    units = {
        name: 10**digits
        for name, digits in (DIGITS | dict.fromkeys(trace.layout.levels, 2)).items()
    }
    columns = {name: _whole(trace[name][shown] * unit) for name, unit in units.items()}
    columns["bumped"] = _whole(np.maximum.reduceat(trace["bumped"], shown))

    driving = np.searchsorted(course.decisions[:, 0], trace["step"][shown]) - 1
    used, since = np.unique(driving, return_index=True)
    decisions = dict(zip(trace.layout.decision_columns, course.decisions[used].T, strict=True))
    lit = np.zeros((len(shown), 0), bool) if course.lit is None else course.lit[shown]
    return {
        "stride": stride,
        "timeline": TIMELINE_SPAN,
        "columns": columns,
        "units": units,
        "decisions": {
            "since": since.tolist(),
            "rule": _whole(decisions["rule"]),
            "q": [_whole(100 * decisions[f"q_{name}"]) for name in trace.layout.behaviors],
        },
        # For each lamp, the moments at which it goes out or comes back.
        "switches": [np.flatnonzero(np.diff(lamp, prepend=True)).tolist() for lamp in lit.T],
    }


def _whole(values: np.ndarray) -> list[int]:
    return np.rint(values).astype(int).tolist()


def _svg_path(area: shapely.Geometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(area))
    return "".join(f"M{' '.join(f'{x:.5g},{y:.5g}' for x, y in ring.coords)}Z" for ring in rings)
