"""Counter-based random numbers: a draw depends on its stream and its index alone.

So there is no generator state to store, and no result depends on batching or on workers.
"""

import hashlib

import numpy as np

from khepera_driver.support.compiled import kernel


def stream(seed: int, component: str) -> int:
    """The key of one component's draws in the trial with this seed."""
    digest = hashlib.sha256(f"{component}:{seed}".encode()).digest()
    return int.from_bytes(digest[:8], "little", signed=True)


@kernel
def uniform(key: int, index: int) -> float:
    """Draw number `index` of a stream, in [0, 1), by SplitMix64 (Steele, Lea and Flood 2014)."""
    bits = np.uint64(key) + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@kernel
def jitter(key: int, index: int, share: float) -> float:
    """A factor drawn evenly from 1 - share to 1 + share."""
    return 1.0 + share * (2.0 * uniform(key, index) - 1.0)
