"""The ROS side of the explorer."""
