"""The alec program."""
