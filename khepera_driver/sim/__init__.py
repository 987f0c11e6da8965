"""Worlds, and the compiled motion and sensors of a simulated robot."""
