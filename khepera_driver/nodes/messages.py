"""Conversions between plain values and ROS messages. Stamps are nanoseconds."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Quaternion, TransformStamped, Twist, Vector3
from geometry_msgs.msg import Pose as PoseMessage
from sensor_msgs.msg import JointState
from std_msgs.msg import Header
from transforms3d.euler import euler2quat, quat2euler

from khepera_driver.odometry import Pose
from khepera_driver.support.errors import UserError

NANOSECONDS = 1_000_000_000


def stamp_of(header: Header) -> int:
    """A header's stamp."""
    return int(header.stamp.sec * NANOSECONDS + header.stamp.nanosec)


def set_time(time: Time, stamp: int) -> None:
    """Change a time in place, which costs a tenth of building a message."""
    time.sec, time.nanosec = divmod(stamp, NANOSECONDS)


def header(stamp: int, frame_id: str = "") -> Header:
    """A new header."""
    made = Header(frame_id=frame_id)
    set_time(made.stamp, stamp)
    return made


class NamedVector:
    """The one codec for stamped, named numbers, which travel as `JointState`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.message = JointState(name=list(names))
        """The latest that was encoded."""

    def encode(self, stamp: int, values: Iterable[float]) -> JointState:
        """The message, refilled. Any kind of number becomes a float here."""
        set_time(self.message.header.stamp, stamp)
        self.message.position = array("d", values)
        return self.message

    def decode(self, message: JointState) -> np.ndarray:
        """The values of a message that has the expected names."""
        if message.name != self.message.name or len(message.position) != len(message.name):
            raise UserError(
                f"expected the values {', '.join(self.message.name)} but got"
                f" {', '.join(message.name)}; give every node the same robot, and each graph its"
                " own namespace or ROS_DOMAIN_ID"
            )
        return np.frombuffer(message.position)


def by_name(message: JointState) -> dict[str, float]:
    """A named vector of any layout."""
    return dict(zip(message.name, message.position, strict=False))


def quaternion(yaw: float, pitch: float = 0.0) -> Quaternion:
    """An orientation."""
    w, x, y, z = euler2quat(0.0, pitch, yaw).tolist()
    return Quaternion(x=x, y=y, z=z, w=w)


def pose_message(pose: Pose) -> PoseMessage:
    """A planar pose in space."""
    position = Point(x=float(pose.x), y=float(pose.y))
    return PoseMessage(position=position, orientation=quaternion(pose.heading))


def pose_of(message: PoseMessage) -> Pose:
    """A pose seen from above."""
    turn = message.orientation
    yaw = quat2euler((turn.w, turn.x, turn.y, turn.z))[2]
    return Pose(message.position.x, message.position.y, yaw)


def twist(forward: float, turn: float) -> Twist:
    """A planar velocity."""
    return Twist(linear=Vector3(x=float(forward)), angular=Vector3(z=float(turn)))


def transform(
    parent: Header, child: str, position: Sequence[float], rotation: Quaternion
) -> TransformStamped:
    """Where `child` is in the header's frame."""
    made = TransformStamped(header=parent, child_frame_id=child)
    shift = made.transform.translation
    shift.x, shift.y, shift.z = map(float, position)
    made.transform.rotation = rotation
    return made
