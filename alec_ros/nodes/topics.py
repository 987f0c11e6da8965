"""ALEC's topics, each with its one type and QoS."""

from nav_msgs.msg import OccupancyGrid
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import JointState

from khepera_driver.nodes.topics import EVERY_STEP, LATCHED, Topic

HOMEOSTASIS = Topic("homeostasis", JointState, EVERY_STEP)
# Kept for late subscribers, since a decision is published only once and stays in force.
DECISION = Topic(
    "decision",
    JointState,
    QoSProfile(depth=EVERY_STEP.depth, durability=DurabilityPolicy.TRANSIENT_LOCAL),
)
RULES = Topic("rules", JointState, LATCHED)
MAP = Topic("map", OccupancyGrid, LATCHED)
