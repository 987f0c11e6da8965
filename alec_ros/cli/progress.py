"""The progress bar."""

import sys
from typing import Any

from tqdm import tqdm


def step_bar(total: int, **style: Any) -> "tqdm[Any]":
    """A bar over steps, redrawn rarely when it goes to a log."""
    interval = 0.1 if sys.stderr.isatty() else 5.0
    return tqdm(
        total=total,
        unit=" steps",
        unit_scale=True,
        mininterval=interval,
        miniters=0,
        delay=0.1,
        **style,
    )
