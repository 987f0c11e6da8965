"""Conditions by seeds: planning, running on many workers, and statistics."""
