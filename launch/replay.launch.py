"""A recorded trial again, in rviz2: bag:=PATH. It cannot move a robot."""

from launch import LaunchDescription

from alec_ros.nodes.launching import replay_description


def generate_launch_description() -> LaunchDescription:
    """Describe the replay's arguments and processes."""
    return replay_description()
