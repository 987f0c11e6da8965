"""Curiosity as a homeostatic variable. Neither paper has it."""

BOREDOM = 0.02  # Nats of uncertainty at which there is nothing left to want.
HUNGER, SATISFACTION = 0.02, 0.1  # Change of the level in a step, for each nat.


def next_level(level: float, uncertainty: float, information: float) -> float:
    """It sinks while the model is unsure of the arena, and rises with each informative step."""
    change = SATISFACTION * information - HUNGER * max(uncertainty - BOREDOM, 0.0)
    return min(max(level + change, 0.0), 1.0)
