"""A stored agent's arrays, widened by name for further inputs and behaviors.

A new input has no effect until it is learned from. A new behavior starts with the network of the
behavior that was chosen most, so that it is worth trying wherever that one is.
"""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatch
from typing import Any

import numpy as np

from alec_ros.learning.rules import CELLS

NEW = -1
INHERITED = None

# By an array's name: the axis that runs over the inputs or behaviors, and what a new one gets.
INPUT_AXES: dict[str, tuple[int, Any]] = {
    "networks.hidden": (0, 0),
    "replay.*.hidden": (1, 0),
    "memory.inputs": (1, 1),  # A variable that did not exist wanted nothing.
    "rules.bounds": (1, (0, CELLS - 1)),
    "rules.variant_counts": (2, 0),
}
BEHAVIOR_AXES: dict[str, tuple[int, Any]] = {
    "networks.hidden": (1, INHERITED),
    "networks.*": (0, INHERITED),
    "replay.*": (0, INHERITED),
    "memory.values": (1, INHERITED),
    "rules.match_all_counts": (0, 0),
    "rules.tries": (1, 0),
}


def with_inputs(
    arrays: Mapping[str, np.ndarray], stored: Sequence[str], names: Sequence[str]
) -> dict[str, np.ndarray]:
    """The arrays for the inputs `names`, which include all that are `stored`."""
    return _widened(arrays, INPUT_AXES, stored, names, parent=0)


def with_behaviors(
    arrays: Mapping[str, np.ndarray], stored: Sequence[str], names: Sequence[str]
) -> dict[str, np.ndarray]:
    """The arrays for the behaviors `names`, which include all that are `stored`."""
    choices = arrays.get("rules.tries", arrays["rules.match_all_counts"].T).sum(axis=0)
    widened = _widened(arrays, BEHAVIOR_AXES, stored, names, parent=int(choices.argmax()))
    places = np.array([*map(names.index, stored), -1])  # The last keeps -1, which means none.
    return widened | {name: places[a] for name, a in arrays.items() if name.endswith(".behavior")}


def _widened(
    arrays: Mapping[str, np.ndarray],
    axes: Mapping[str, tuple[int, Any]],
    stored: Sequence[str],
    names: Sequence[str],
    parent: int,
) -> dict[str, np.ndarray]:
    sources = np.array([stored.index(name) if name in stored else NEW for name in names])
    widened = dict(arrays)
    for name, array in arrays.items():
        axis, first = next((axes[key] for key in axes if fnmatch(name, key)), (array.ndim, None))
        # Any other shape is damage, which restoring reports.
        if array.shape[axis : axis + 1] == (len(stored),):
            widened[name] = array.take(np.where(sources == NEW, parent, sources), axis)
            if first is not INHERITED:
                np.moveaxis(widened[name], axis, 0)[sources == NEW] = first
    return widened
