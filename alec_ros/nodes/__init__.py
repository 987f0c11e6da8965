"""ALEC's ROS nodes, and the two ways to start them."""
