"""The robot's links, as poses for tf and as URDF."""

import math
from xml.etree.ElementTree import Element, SubElement, tostring

from khepera_driver.robot_model import RobotModel

WHEELS = ("left_wheel", "right_wheel")
WHEEL_JOINTS = [f"{wheel}_joint" for wheel in WHEELS]

Position = tuple[float, float, float]


def sensor_links(robot: RobotModel) -> dict[str, tuple[Position, float]]:
    """Each sensor's position and yaw in `base_link`, which is on the floor under the center."""
    return {
        f"ir{index}": ((sensor.x, sensor.y, robot.height / 2), math.radians(sensor.bearing))
        for index, sensor in enumerate(robot.sensors)
    }


def wheel_links(robot: RobotModel) -> dict[str, Position]:
    """Each wheel's position in `base_link`."""
    base, radius = robot.wheels.base, robot.wheels.radius
    return {WHEELS[0]: (0.0, base / 2, radius), WHEELS[1]: (0.0, -base / 2, radius)}


def urdf(robot: RobotModel) -> str:
    """A disc with two wheels, its sensors, and a stripe that points forward."""
    root = Element("robot", name=robot.name)
    size, height, clearance = robot.diameter, robot.height, robot.wheels.radius / 3
    base = SubElement(root, "link", name="base_link")
    body = {"radius": f"{size / 2:g}", "length": f"{height - clearance:g}"}
    _add_visual(base, "cylinder", body, "0.2 0.45 0.7 1", xyz=f"0 0 {(height + clearance) / 2:g}")
    stripe = {"size": f"{size / 2:g} {size / 10:g} {size / 50:g}"}
    _add_visual(base, "box", stripe, "1 1 1 1", xyz=f"{size / 4:g} 0 {height:g}")
    for name, position in wheel_links(robot).items():
        tyre = {"radius": f"{robot.wheels.radius:g}", "length": f"{size / 14:g}"}
        link = _add_child(root, name, "continuous", position, 0.0)
        _add_visual(link, "cylinder", tyre, "0.1 0.1 0.1 1", rpy=f"{math.pi / 2:g} 0 0")
    for name, (position, yaw) in sensor_links(robot).items():
        link = _add_child(root, name, "fixed", position, yaw)
        _add_visual(link, "box", {"size": " ".join([f"{size / 12:g}"] * 3)}, "0.8 0.2 0.2 1")
    return tostring(root, encoding="unicode")


def _add_child(root: Element, name: str, kind: str, position: Position, yaw: float) -> Element:
    joint = SubElement(root, "joint", name=f"{name}_joint", type=kind)
    SubElement(joint, "parent", link="base_link")
    SubElement(joint, "child", link=name)
    SubElement(joint, "origin", xyz=" ".join(f"{v:g}" for v in position), rpy=f"0 0 {yaw:g}")
    if kind == "continuous":
        SubElement(joint, "axis", xyz="0 1 0")
    return SubElement(root, "link", name=name)


def _add_visual(link: Element, shape: str, size: dict[str, str], rgba: str, **origin: str) -> None:
    visual = SubElement(link, "visual")
    SubElement(visual, "origin", origin)
    SubElement(SubElement(visual, "geometry"), shape, size)
    SubElement(SubElement(visual, "material", name=rgba), "color", rgba=rgba)
