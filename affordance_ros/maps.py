"""Affordance maps: a member's code at every place, as a color."""

from typing import NamedTuple

import numpy as np

from affordance_ros.body import Body
from affordance_ros.ensemble import Ensemble

PLACES_AT_ONCE = 2000


class AffordanceMap(NamedTuple):
    """Rows run from the bottom up."""

    colors: np.ndarray
    """Red, green and blue by row and column, from 0 to 1. NaN where the body cannot be."""
    size: float
    """Of a cell."""
    extent: tuple[float, float, float, float]
    """Left, right, bottom and top."""


def affordance_map(
    ensemble: Ensemble, body: Body, member: int = 0, cells: int = 240
) -> AffordanceMap:
    """The first three principal components of the codes. A body that turns faces along x."""
    arena = body.world.arena
    (left, right), (bottom, top) = arena.x, arena.y
    size = max(right - left, top - bottom) / cells
    x, y = np.meshgrid(*(np.arange(low + size / 2, high, size) for low, high in (arena.x, arena.y)))
    possible = body.floor.contains(x, y)
    poses = np.array([x[possible], y[possible], 0 * x[possible]], np.float32)
    codes = []
    for start in range(0, poses.shape[1], PLACES_AT_ONCE):
        part = poses[:, start : start + PLACES_AT_ONCE].copy()
        body.look(part, views := np.empty((body.shape.view, part.shape[1]), np.float32))
        codes.append(ensemble.codes(views)[member])
    colors = np.full((*x.shape, 3), np.nan)
    if codes:
        colors[possible] = _principal_colors(np.concatenate(codes, axis=1)).T
    rows, columns = x.shape
    return AffordanceMap(colors, size, (left, left + columns * size, bottom, bottom + rows * size))


def _principal_colors(codes: np.ndarray) -> np.ndarray:
    centered = codes - codes.mean(axis=1, keepdims=True, dtype=float)
    directions = np.linalg.eigh(centered @ centered.T)[1][:, :-4:-1]
    largest = directions[np.abs(directions).argmax(axis=0), range(3)]
    components = (directions * np.sign(largest)).T @ centered  # An eigenvector's sign is chance.
    low, high = components.min(axis=1, keepdims=True), components.max(axis=1, keepdims=True)
    return (components - low) / np.maximum(high - low, 1e-3)
