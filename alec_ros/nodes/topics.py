"""ALEC's topics, each with its one type and QoS."""

from nav_msgs.msg import Path
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from khepera_driver.nodes.topics import EVERY_STEP, LATCHED, Topic

HOMEOSTASIS = Topic("homeostasis", JointState, EVERY_STEP)
# Kept for late subscribers, since a decision is published only once and stays in force.
DECISION = Topic(
    "decision",
    JointState,
    QoSProfile(depth=EVERY_STEP.depth, durability=DurabilityPolicy.TRANSIENT_LOCAL),
)
RULES = Topic("rules", JointState, LATCHED)
RUN_DESCRIPTION = Topic("run_description", String, LATCHED)
MARKERS = Topic("markers", MarkerArray, LATCHED)
TRAIL = Topic("trail", Path, LATCHED)
