"""The robot's node alone, for teleop or nav2. It is simulated unless backend:=serial is given."""

from launch import LaunchDescription

from alec_ros.nodes.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    """Describe the robot's arguments and its node."""
    return launch_description(trial=False)
