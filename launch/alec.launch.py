"""One ALEC trial. With no arguments the robot is simulated; see them with --show-args."""

from launch import LaunchDescription

from alec_ros.nodes.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    """Describe the trial's arguments and nodes."""
    return launch_description(trial=True)
