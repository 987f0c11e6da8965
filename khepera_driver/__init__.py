"""The Khepera robot: its models, its simulator and its ROS nodes."""
