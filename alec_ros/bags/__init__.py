"""Writing, reading and replaying rosbag2 folders, without ROS."""
