"""Where the robot is on the map, from its frames alone."""
