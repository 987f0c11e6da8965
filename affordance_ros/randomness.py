"""Generators for work that is done in bulk."""

import numpy as np

from khepera_driver.support.noise import stream


def generator(seed: int, component: str) -> np.random.Generator:
    """One component's own generator, so that no other's draws change it."""
    return np.random.Generator(np.random.SFC64(stream(seed, component) % 2**64))
