"""The robot's ROS nodes, and what all nodes share."""
