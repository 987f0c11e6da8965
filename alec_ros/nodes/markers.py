"""A moment of a trial as markers. All are in the `map` frame, so they need no tf."""

import math
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from alec_ros.goals.feelings import Feelings
from alec_ros.goals.homeostasis import STATE_NAMES
from alec_ros.layout import Layout
from alec_ros.learning.rules import Rule
from alec_ros.report import style
from alec_ros.report.rule_text import condition
from alec_ros.viewing import panel_beside
from khepera_driver.arbiter import Source
from khepera_driver.frames import Frame
from khepera_driver.nodes.messages import header
from khepera_driver.odometry import Pose
from khepera_driver.ranging import Ranger
from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.world import World

INK, PALE, WHITE = "#222222", "#d0d0d0", "#ffffff"
LAYER = 0.0005  # Flat things lie this far above each other, m.
RULE_LINES, RULE_LETTERS = 5, 34


class Moment(NamedTuple):
    """The latest of all that is drawn."""

    pose: Pose
    frame: Frame
    felt: Feelings
    contact: bool
    lit: Sequence[float]
    decision: Mapping[str, float]
    rules: Sequence[Rule]


class Painter:
    """Each drawing is whole, so a subscriber needs no earlier one."""

    def __init__(self, world: World, robot: RobotModel, layout: Layout) -> None:
        self._layout = layout
        self._world, self._robot, self._panel = world, robot, panel_beside(world)
        self._rangers = [Ranger(robot, sensor) for sensor in robot.sensors]
        self._line = self._panel.height / (
            2 * len(self._layout.levels) + 2 * len(self._layout.behaviors) + 14
        )
        self._markers: list[Marker] = []
        self._ids: Counter[str] = Counter()
        self._y = 0.0
        """Of the panel's next line."""

    def draw(self, stamp: int, moment: Moment) -> MarkerArray:
        """The world's lights, the robot and the panel."""
        self._markers, self._ids, self._y = [], Counter(), self._panel.top - self._line / 2
        self._draw_lights(moment.lit)
        self._draw_robot(moment.pose, moment.contact)
        self._draw_rays(moment.pose, moment.frame)
        self._draw_feelings(moment.felt, Source(int(moment.frame.source)))
        self._draw_decision(moment.decision, moment.rules)
        stamped = header(stamp, "map")
        for marker in self._markers:
            marker.header = stamped
        return MarkerArray(markers=self._markers)

    def _draw_lights(self, lit: Sequence[float]) -> None:
        height, bulb = self._robot.height, 0.4 * self._robot.diameter
        for source in self._world.sources:
            (left, right), (bottom, top) = source.x, source.y
            center = ((left + right) / 2, (bottom + top) / 2, height / 2)
            size = (right - left, top - bottom, height)
            self._add("sources", Marker.CUBE, center, size, _color(style.SOURCE))
        for lamp, on in zip(self._world.all_lamps, lit, strict=True):
            color = _color(style.LAMP if on else style.SOLID)
            self._add("lamps", Marker.SPHERE, (*lamp.position, height + bulb), [bulb] * 3, color)
            reach, glow = 2 * lamp.reach, _color(style.LAMP, 0.25)
            self._disc("light", (*lamp.position, LAYER), reach, glow, shown=on > 0)

    def _draw_robot(self, pose: Pose, contact: bool) -> None:
        size = self._robot.diameter
        ring = _color(style.DANGER_COLOR)
        self._disc("contact", (pose.x, pose.y, 3 * LAYER), 1.5 * size, ring, shown=contact)
        # The robot model hides these two, wherever there is tf to place it.
        self._disc("robot", (pose.x, pose.y, 5 * LAYER), size, _color("#3373b3"))
        nose = self._lines("robot", size / 10, 7 * LAYER, [pose, pose.then(Pose(size / 2))])
        nose.color = _color(WHITE)

    def _draw_rays(self, pose: Pose, frame: Frame) -> None:
        ends, colors = [], []
        for sensor, ranger, raw in zip(
            self._robot.sensors, self._rangers, frame.proximity, strict=True
        ):
            metres = float(ranger.metres[int(raw)])
            start = pose.then(Pose(sensor.x, sensor.y, math.radians(sensor.bearing)))
            length = min(max(metres, ranger.min_range, ranger.max_range / 10), ranger.max_range)
            ends += [start, start.then(Pose(length))]
            colors += [_color(PALE if metres == math.inf else style.DANGER_COLOR)] * 2
        self._lines("rays", self._robot.diameter / 20, self._robot.height / 2, ends).colors = colors

    def _draw_feelings(self, felt: Feelings, source: Source) -> None:
        held = "" if source == Source.AGENT else f" (wheels: {source.name.lower()})"
        self._text("step", f"step {felt.step:,.0f}{held}")
        self._y -= self._line / 2
        for name, level, state in zip(self._layout.levels, felt.signals, felt.states, strict=False):
            self._text(name, f"{name} {level:.2f}, {STATE_NAMES[int(state)]}")
            self._bar(name, 0, level, style.STATE_COLORS[int(state)])
        self._text("well_being", f"well-being {felt.well_being:+.2f}")
        color = style.TARGET_COLOR if felt.well_being >= 0 else style.DANGER_COLOR
        self._bar("well_being", 0.5, 0.5 + felt.well_being / 2, color)

    def _draw_decision(self, decision: Mapping[str, float], rules: Sequence[Rule]) -> None:
        chosen, slot = int(decision["behavior"]), int(decision["rule"])
        self._y -= self._line / 2
        name, color = self._layout.behaviors[chosen], style.BEHAVIOR_COLORS[chosen]
        self._text("behavior", style.spoken(name), color, size=1.0)
        self._y -= self._line / 2
        largest = max(1.0, *(abs(decision[f"q_{name}"]) for name in self._layout.behaviors))
        for name, color in zip(self._layout.behaviors, style.BEHAVIOR_COLORS, strict=False):
            value, bonus = decision[f"q_{name}"], decision[f"bonus_{name}"]
            suggested = f", rule +{bonus:g}" if bonus else ""
            self._text("q_values", f"{style.spoken(name)}: Q {value:+.2f}{suggested}")
            self._bar("q_values", 0.5, 0.5 + value / largest / 2, color)
        text = "no rule fired" if slot < 0 else f"rule {slot} fired"
        # The rules come once a second, so a new one's condition may not be known yet.
        for rule in rules:
            if (rule.slot, rule.behavior) == (slot, chosen):
                text += f": {condition(rule, self._layout.inputs)}"
        lines = textwrap.wrap(text, RULE_LETTERS, max_lines=RULE_LINES)
        self._y -= self._line * len(lines) / 2
        self._text("rule", "\n".join(lines))

    def _text(self, group: str, text: str, color: str = INK, size: float = 0.7) -> None:
        panel, height = self._panel, size * self._line
        center = (panel.left + panel.width / 2, self._y, LAYER)
        # x is the width of a space, which rviz2 would otherwise not scale down with the letters.
        scale = (0.35 * height, 0.0, height)
        self._add(group, Marker.TEXT_VIEW_FACING, center, scale, _color(color)).text = text
        self._y -= self._line

    def _bar(self, group: str, start: float, end: float, color: str) -> None:
        """A track, filled between two shares of its length."""
        panel, end = self._panel, min(max(end, 0.0), 1.0)
        for low, high, z, paint in ((0, 1, LAYER, PALE), (start, end, 3 * LAYER, color)):
            center = (panel.left + panel.width * (low + high) / 2, self._y + self._line / 5, z)
            size = (panel.width * max(abs(high - low), 0.004), self._line / 2, LAYER)
            self._add(group, Marker.CUBE, center, size, _color(paint))
        self._y -= self._line

    def _disc(
        self, group: str, center: Sequence[float], size: float, color: ColorRGBA, shown: bool = True
    ) -> None:
        marker = self._add(group, Marker.CYLINDER, center, (size, size, LAYER), color)
        marker.action = Marker.ADD if shown else Marker.DELETE

    def _lines(self, group: str, width: float, z: float, ends: Sequence[Pose]) -> Marker:
        marker = self._add(group, Marker.LINE_LIST, (0, 0, z), (width, 0, 0), _color(INK))
        marker.points = [Point(x=float(end.x), y=float(end.y)) for end in ends]
        return marker

    def _add(
        self, group: str, kind: int, at: Sequence[float], size: Sequence[float], color: ColorRGBA
    ) -> Marker:
        marker = Marker(ns=group, id=self._ids[group], type=kind, color=color)
        place, scale = marker.pose.position, marker.scale
        place.x, place.y, place.z = map(float, at)
        scale.x, scale.y, scale.z = map(float, size)
        self._ids[group] += 1
        self._markers.append(marker)
        return marker


def _color(code: str, alpha: float = 1.0) -> ColorRGBA:
    red, green, blue = (part / 255 for part in bytes.fromhex(code.removeprefix("#")))
    return ColorRGBA(r=red, g=green, b=blue, a=alpha)
