"""Subscribing as the displays of an rviz file would."""

from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs.msg import OccupancyGrid
from nav_msgs.msg import Path as PathMessage
from rclpy.qos import (
    DurabilityPolicy,
    LivelinessPolicy,
    QoSCompatibility,
    QoSProfile,
    ReliabilityPolicy,
    qos_check_compatible,
)
from sensor_msgs.msg import LaserScan, PointCloud2
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from khepera_driver.nodes.topics import Topic
from khepera_driver.support.yaml_files import read_yaml

# The message type that each of rviz2's classes takes.
TYPES = {
    "Map": OccupancyGrid,
    "RobotModel": String,
    "MarkerArray": MarkerArray,
    "Path": PathMessage,
    "LaserScan": LaserScan,
    "PointCloud2": PointCloud2,
    "SetInitialPose": PoseWithCovarianceStamped,
    "SetGoal": PoseStamped,
}
EXPLORERS = ("plan", "affordance_map")


def topics_of(entries):
    """The topics of an rviz file's displays or tools."""
    for entry in entries:
        if wanted := entry.get("Topic") or entry.get("Description Topic"):
            qos = QoSProfile(
                depth=wanted["Depth"],
                liveliness=LivelinessPolicy.AUTOMATIC,
                reliability=ReliabilityPolicy[wanted["Reliability Policy"].upper()],
                durability=DurabilityPolicy[wanted["Durability Policy"].upper().replace(" ", "_")],
            )
            assert not wanted["Value"].startswith("/")
            yield Topic(wanted["Value"], TYPES[entry["Class"].partition("/")[2]], qos)


def shown_by(view, probe, namespace, doing=lambda: None, without=EXPLORERS):
    """Subscribe as each display would, and give its messages once all have some."""
    entries = read_yaml(view)["Visualization Manager"]["Displays"]
    displays = [topic for topic in topics_of(entries) if topic.name not in without]
    shown = {topic.name: probe.collect(topic, namespace) for topic in displays}
    probe.until(lambda: all(shown.values()), doing=doing)
    for topic in displays:
        (offer,) = probe.node.get_publishers_info_by_topic(f"{namespace}/{topic.name}")
        assert offer.topic_type.endswith(f"/msg/{topic.type.__name__}")
        assert qos_check_compatible(offer.qos_profile, topic.qos)[0] == QoSCompatibility.OK
    return shown
