"""ALEC (Gadanho 2003) for a Khepera robot."""

__version__ = "0.2.0"
