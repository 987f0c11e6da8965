"""The robot's topics, each with its one type and QoS."""

from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped, Twist, TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, JointState, LaserScan, Range
from std_msgs.msg import String, UInt8

WATCH_WINDOW = 100
"""The agent may drive this many frames beyond the last that every watcher has confirmed."""

# Reliable, because rviz2 subscribes so. A queue of twice the window can lose no frame.
EVERY_STEP = QoSProfile(depth=2 * WATCH_WINDOW)
RECENT = QoSProfile(depth=10)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
NEWEST_FROM_ANYONE = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


class Topic(NamedTuple):
    """A topic's contract."""

    name: str
    type: Any
    qos: QoSProfile


FRAME = Topic("frame", JointState, EVERY_STEP)
TRUTH = Topic("truth", JointState, EVERY_STEP)
LAMPS = Topic("lamps", JointState, EVERY_STEP)
POSE = Topic("pose", PoseStamped, EVERY_STEP)
MOTION = Topic("motion", JointState, EVERY_STEP)
MAP = Topic("map", OccupancyGrid, LATCHED)
EXTERNAL_POSE = Topic("external_pose", PoseStamped, NEWEST_FROM_ANYONE)
PROGRESS = Topic("progress", JointState, RECENT)
CMD_VEL_AGENT = Topic("cmd_vel_agent", TwistStamped, EVERY_STEP)
CMD_VEL = Topic("cmd_vel", Twist, NEWEST_FROM_ANYONE)
CMD_VEL_STAMPED = CMD_VEL._replace(type=TwistStamped)
INITIAL_POSE = Topic("initialpose", PoseWithCovarianceStamped, RECENT)
CMD_VEL_OUT = Topic("cmd_vel_out", TwistStamped, RECENT)
ODOM = Topic("odom", Odometry, RECENT)
JOINT_STATES = Topic("joint_states", JointState, RECENT)
SCAN = Topic("scan", LaserScan, RECENT)
LEDS = Topic("leds", UInt8, RECENT)
BATTERY = Topic("battery", BatteryState, RECENT)
ROBOT_DESCRIPTION = Topic("robot_description", String, LATCHED)
CLOCK = Topic("/clock", Clock, RECENT)
DIAGNOSTICS = Topic("/diagnostics", DiagnosticArray, RECENT)
ROBOT_STATUS = "khepera: robot"


def range_topic(link: str) -> Topic:
    """The distances of the sensor with this link name."""
    return Topic(f"range/{link}", Range, RECENT)
