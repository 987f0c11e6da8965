"""The localizer's error, for the trial engine, in which a particle filter would be too slow."""

from khepera_driver.support.compiled import kernel
from khepera_driver.support.noise import uniform

# Fitted to what `python -m benchmarks localizer` measures.
LARGEST = 0.1  # Along each axis, in contact radii.
LASTING_STEPS = 32


@kernel
def believed_position(
    key: int, step: int, x: float, y: float, radius: float
) -> tuple[float, float]:
    """The true position, plus an error that wanders from one random value to the next."""
    knot, share = step // LASTING_STEPS, step % LASTING_STEPS / LASTING_STEPS
    size = 2 * LARGEST * radius
    return x + size * _between(key, 2 * knot, share), y + size * _between(key, 2 * knot + 1, share)


@kernel
def _between(key: int, draw: int, share: float) -> float:
    return (1 - share) * uniform(key, draw) + share * uniform(key, draw + 2) - 0.5
