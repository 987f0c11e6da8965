"""The affordance explorer alone: alec.launch.py with controller:=explorer."""

from launch import LaunchDescription

from alec_ros.nodes.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    """Describe a trial's arguments and its nodes."""
    return launch_description(trial=True, controller="explorer")
