"""A frame as the standard messages that rviz2, nav2 and teleop tools expect."""

import math

import numpy as np
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import JointState, LaserScan, Range
from std_msgs.msg import String

from khepera_driver.description import WHEEL_JOINTS, sensor_links, urdf, wheel_links
from khepera_driver.frames import Frame
from khepera_driver.nodes import topics
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.messages import header, pose_message, quaternion, transform, twist
from khepera_driver.nodes.transforms import Broadcaster
from khepera_driver.odometry import Pose
from khepera_driver.ranging import Ranger
from khepera_driver.robot_model import RobotModel

SCAN_BINS = 72
# Nominal: for x, y, z, roll, pitch and yaw. A filter should not trust the axes off the floor.
COVARIANCE = np.diag([1e-4, 1e-4, 1e6, 1e6, 1e6, 1e-2]).ravel()


class StandardTopics:
    """Each message is built only while somebody subscribes to it."""

    def __init__(self, node: SettingsNode, robot: RobotModel) -> None:
        self._robot = robot
        self._rangers = [Ranger(robot, sensor) for sensor in robot.sensors]
        self._ranges = [node.advertise(topics.range_topic(link)) for link in sensor_links(robot)]
        self._odom, self._joints, self._scan, self._command = map(
            node.advertise, (topics.ODOM, topics.JOINT_STATES, topics.SCAN, topics.CMD_VEL_OUT)
        )
        self._tf = Broadcaster(node)
        node.advertise(topics.ROBOT_DESCRIPTION).publish(String(data=urdf(robot)))
        Broadcaster(node, static=True).send(
            [
                transform(header(0, "base_link"), link, position, quaternion(yaw))
                for link, (position, yaw) in sensor_links(robot).items()
            ]
        )

    def publish(self, stamp: int, frame: Frame) -> None:
        """Publish what is wanted of a frame."""
        if self._tf.wanted:
            self._send_transforms(stamp, frame)
        if self._odom.get_subscription_count():
            self._odom.publish(_odometry(stamp, frame))
        if self._joints.get_subscription_count():
            angles = self._wheel_angles(frame)
            self._joints.publish(
                JointState(header=header(stamp), name=WHEEL_JOINTS, position=angles)
            )
        if self._command.get_subscription_count():
            applied = twist(frame.forward, frame.turn)
            self._command.publish(TwistStamped(header=header(stamp, "base_link"), twist=applied))
        if self._scan.get_subscription_count():
            self._scan.publish(self._laser_scan(stamp, frame))
        for sensor, publisher in enumerate(self._ranges):
            if publisher.get_subscription_count():
                publisher.publish(self._range(stamp, frame, sensor))

    def _wheel_angles(self, frame: Frame) -> list[float]:
        per_count = self._robot.wheels.count_length / self._robot.wheels.radius
        return [frame.left_count * per_count, frame.right_count * per_count]

    def _send_transforms(self, stamp: int, frame: Frame) -> None:
        position, yaw = (frame.odom_x, frame.odom_y, 0), quaternion(frame.odom_heading)
        wheels = zip(wheel_links(self._robot).items(), self._wheel_angles(frame), strict=True)
        self._tf.send(
            [transform(header(stamp, "odom"), "base_link", position, yaw)]
            + [
                transform(header(stamp, "base_link"), link, hub, quaternion(0.0, pitch=angle))
                for (link, hub), angle in wheels
            ]
        )

    def _range(self, stamp: int, frame: Frame, sensor: int) -> Range:
        ranger, angles = self._rangers[sensor], [ray.angle for ray in self._robot.proximity.rays]
        return Range(
            header=header(stamp, f"ir{sensor}"),
            radiation_type=Range.INFRARED,
            field_of_view=math.radians(max(angles) - min(angles)),
            min_range=ranger.min_range,
            max_range=ranger.max_range,
            range=float(ranger.metres[int(frame.proximity[sensor])]),
        )

    def _laser_scan(self, stamp: int, frame: Frame) -> LaserScan:
        """What the sensors see, from the robot's center. Directions without a sensor are NaN."""
        ranges, increment = np.full(SCAN_BINS, math.nan), math.tau / SCAN_BINS
        for sensor, ranger, raw in zip(
            self._robot.sensors, self._rangers, frame.proximity, strict=True
        ):
            metres = ranger.metres[int(raw)]
            # Too near to measure must still be an obstacle to a costmap.
            ahead = Pose(min(max(metres, ranger.min_range), ranger.max_range))
            x, y, _ = Pose(sensor.x, sensor.y, math.radians(sensor.bearing)).then(ahead)
            slot = round((math.atan2(y, x) + math.pi) / increment) % SCAN_BINS
            ranges[slot] = np.fmin(ranges[slot], metres if metres == math.inf else math.hypot(x, y))
        return LaserScan(
            header=header(stamp, "base_link"),
            angle_min=-math.pi,
            angle_max=math.pi - increment,
            angle_increment=increment,
            scan_time=frame.period,
            range_max=self._robot.contact_radius + max(each.max_range for each in self._rangers),
            ranges=ranges.tolist(),
        )


def _odometry(stamp: int, frame: Frame) -> Odometry:
    message = Odometry(header=header(stamp, "odom"), child_frame_id="base_link")
    message.pose.pose = pose_message(Pose(frame.odom_x, frame.odom_y, frame.odom_heading))
    message.twist.twist = twist(frame.measured_forward, frame.measured_turn)
    message.pose.covariance = message.twist.covariance = COVARIANCE
    return message
