"""One contract for the `khepera` node: on the simulator, and on the driver with each model."""

import math
from pathlib import Path

import numpy as np
import pytest
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.qos import DurabilityPolicy, ReliabilityPolicy
from std_msgs.msg import UInt8
from std_srvs.srv import SetBool
from support.emulation import MODELS, node

from khepera_driver.arbiter import Source
from khepera_driver.frames import frame_from, frame_names
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import header, stamp_of, twist
from khepera_driver.robot_model import load_robot

BACK_ENDS = [("sim", "paper"), ("sim", "khepera3"), *(("serial", model) for model in MODELS)]


class Robot:
    """A `khepera` node, with a wall on the robot's left and a lamp behind it."""

    def __init__(self, backend, name, start, emulate, probe):
        self.model, self.probe, self.emulated = load_robot(name), probe, None
        self.gap = 0.42 * self.model.diameter if name != "khepera2" else 0.012
        y, behind = 4 - self.model.contact_radius - self.gap, 1 - 1.2 * self.model.diameter
        Path("w.yaml").write_text(
            f"arena: {{x: [0, 4], y: [0, 4]}}\nstart: [1, {y}, 0]\n"
            f"lamps: [position: [{behind}, {y}]]"
        )
        if backend == "sim":
            self.process = start(*node("simulator", robot=name, world="w.yaml"))
        else:
            self.emulated = emulate(name, "--world w.yaml")
            self.process = start(*node("driver", robot=name, port=self.emulated.port))
        self.frames = probe.collect(topics.FRAME)
        probe.until(lambda: self.frames)

    @property
    def frame(self):
        return frame_from(np.array(self.frames[-1].position))

    def facing(self, degrees):
        off = [abs(math.remainder(s.bearing - degrees, 360)) for s in self.model.sensors]
        return int(np.argmin(off))

    def comes_to(self, source, forward=0.0, turn=0.0, doing=lambda: None):
        """Wait until the command in force is this one, to within a speed unit."""
        unit, base = self.model.wheels.speed_unit, self.model.wheels.base
        self.probe.until(
            lambda: (
                self.frame.source == source
                and abs(self.frame.forward - forward) <= unit * bool(forward or turn)
                and abs(self.frame.turn - turn) <= 2 * unit / base * bool(forward or turn)
            ),
            doing=doing,
        )
        if self.emulated:
            self.probe.until(
                lambda: self.emulated.is_moving() == bool(forward or turn), doing=doing
            )


@pytest.fixture(params=BACK_ENDS, ids="-".join)
def robot(request, start, emulate, probe):
    return Robot(*request.param, start, emulate, probe)


def test_what_it_senses_and_publishes(robot, probe):
    model, left = robot.model, robot.facing(90)
    assert robot.frames[-1].name == frame_names(len(model.sensors))
    rise = robot.frame.proximity - [sensor.baseline for sensor in model.sensors]
    assert np.argmax(rise) == left
    assert abs(model.sensors[np.argmin(robot.frame.light)].bearing) > 160
    assert robot.frame.light.min() < 0.6 * model.light.dark < robot.frame.light[robot.facing(0)]

    wanted = (topics.range_topic(f"ir{left}"), topics.range_topic(f"ir{robot.facing(-90)}"))
    wanted += (topics.ODOM, topics.SCAN, topics.JOINT_STATES, topics.CMD_VEL_OUT)
    wanted += (topics.ROBOT_DESCRIPTION, topics.DIAGNOSTICS)
    wanted += (topics.BATTERY,) * (model.name in ("khepera3", "khepera4"))
    heard = [probe.collect(topic) for topic in wanted]
    probe.until(lambda: all(heard))
    near, far, odom, scan, joints, _, description, health, *battery = (got[0] for got in heard)
    assert (near.header.frame_id, near.radiation_type) == (f"ir{left}", near.INFRARED)
    assert near.range == pytest.approx(robot.gap + model.inset(model.sensors[left]), rel=0.25)
    assert near.min_range < near.range < near.max_range < far.range == math.inf
    assert (odom.header.frame_id, odom.child_frame_id) == ("odom", "base_link")
    assert stamp_of(odom.header) in {
        stamp_of(frame.header) for frame in probe.more(robot.frames, 1) + robot.frames
    }
    nearest = scan.angle_min + np.nanargmin(scan.ranges) * scan.angle_increment
    assert nearest == pytest.approx(math.pi / 2, abs=0.4)
    assert all(name in description.data for name in (*joints.name, f"ir{len(model.sensors) - 1}"))
    assert (health.status[0].name, health.status[0].hardware_id) == ("khepera: robot", model.name)
    if battery and robot.emulated:
        assert (battery[0].voltage, battery[0].percentage) == pytest.approx((7.9, 0.8))
    for topic in (*wanted, topics.FRAME):
        (offered,) = probe.node.get_publishers_info_by_topic(f"/{topic.name.lstrip('/')}")
        latched = offered.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL
        assert offered.qos_profile.reliability == ReliabilityPolicy.RELIABLE
        assert latched == (topic is topics.ROBOT_DESCRIPTION)


def test_how_it_takes_commands(robot, probe):
    person, agent = probe.publisher(topics.CMD_VEL), probe.publisher(topics.CMD_VEL_AGENT)

    def answer(stamp=None):
        latest = stamp_of(robot.frames[-1].header)
        agent.publish(TwistStamped(header=header(stamp or latest), twist=twist(0.04, 0)))

    def both():
        answer()
        person.publish(twist(0, -1.0))

    for frame in probe.more(robot.frames, 4, doing=lambda: answer(stamp=5)):
        assert frame_from(np.array(frame.position)).source == Source.NONE
    robot.comes_to(Source.AGENT, forward=0.04, doing=answer)
    probe.until(lambda: robot.frame.odom_x > 0.005, doing=answer)
    assert min(robot.frame.left_count, robot.frame.right_count) > 0
    robot.comes_to(Source.CMD_VEL, turn=-1.0, doing=both)
    probe.until(lambda: robot.frame.odom_heading < -0.3, doing=both)
    assert robot.emulated is None or robot.emulated.pose()[2] < -0.2

    probe.call(SetBool, "stop", data=True)
    robot.comes_to(Source.STOP, doing=both)
    assert {frame.position[2] for frame in probe.more(robot.frames, 4, both)} == {Source.STOP}
    probe.call(SetBool, "stop", data=False)
    robot.comes_to(Source.AGENT, forward=0.04, doing=answer)
    robot.comes_to(Source.NONE)

    wheels = robot.model.wheels
    fastest = min(0.3, wheels.max_speed * wheels.speed_unit)
    robot.comes_to(Source.CMD_VEL, forward=fastest, doing=lambda: person.publish(twist(50, 0)))
    robot.comes_to(Source.CMD_VEL, doing=lambda: person.publish(twist(math.nan, 1)))

    if robot.emulated:
        leds = probe.publisher(topics.LEDS)
        probe.until(
            lambda: robot.emulated.rows[-1]["leds"] == "2",
            doing=lambda: leds.publish(UInt8(data=2)),
        )
        assert robot.emulated.is_still()


def test_the_other_twist_type_is_named_and_a_zero_stamp_is_accepted(start, probe):
    simulator = start(*node("simulator", enable_stamped_cmd_vel="true"))
    frames = probe.collect(topics.FRAME)
    wrong = probe.node.create_publisher(Twist, "cmd_vel", 1)
    probe.until(lambda: "set enable_stamped_cmd_vel:=false" in simulator.output)
    probe.node.destroy_publisher(wrong)
    person, command = probe.publisher(topics.CMD_VEL_STAMPED), TwistStamped(twist=twist(0, 1))
    probe.until(
        lambda: frames and frames[-1].position[2] == Source.CMD_VEL,
        doing=lambda: person.publish(command),
    )
    assert "probe sends geometry_msgs/msg/Twist" in simulator.output
