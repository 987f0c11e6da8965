"""Trials, their measures and their output folders."""
