"""The explorer's topics, each with its one type and QoS."""

from geometry_msgs.msg import PoseStamped, TwistStamped
from nav_msgs.msg import Path
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import JointState, PointCloud2

from khepera_driver.nodes.topics import EVERY_STEP, LATCHED, RECENT, Topic

# Kept for late subscribers, who need the answer to the frame before their first.
KEPT = QoSProfile(depth=EVERY_STEP.depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)

EXPLORER_CMD_VEL = Topic("explorer/cmd_vel", TwistStamped, KEPT)
CURIOSITY = Topic("curiosity", JointState, KEPT)
PLAN = Topic("plan", Path, LATCHED)
AFFORDANCE_MAP = Topic("affordance_map", PointCloud2, LATCHED)
GOAL_POSE = Topic("goal_pose", PoseStamped, RECENT)
