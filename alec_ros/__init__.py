"""ALEC (Gadanho 2003) for a Khepera robot."""

__version__ = "0.1.0"
