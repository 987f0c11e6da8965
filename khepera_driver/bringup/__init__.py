"""Getting a physical robot ready, without ROS."""
