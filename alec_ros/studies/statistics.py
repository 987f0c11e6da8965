"""Randomization tests, which assume nothing about how the points of one curve depend on another.

The ANOVA is that of Piater, Cohen, Zhang and Atighetchi (ICML 1998), for two conditions.
"""

import math
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

import numpy as np

SIGNIFICANCE = 0.05
BATCH_CELLS = 200_000
TIE = 1e-9  # Rounding must not decide whether a shuffle reaches the observed value.


class Effect(NamedTuple):
    """F and p for each measure."""

    f: np.ndarray
    p: np.ndarray


class Anova(NamedTuple):
    """Whether two conditions differ in level, and whether they differ in shape."""

    algorithm: Effect
    interaction: Effect
    """NaN for curves of one point."""


def randomized_anova(first: np.ndarray, second: np.ndarray, shuffles: int) -> Anova:
    """Two-way F values of curves by trial, period and measure; p from dealing out whole curves."""
    curves = np.concatenate([first, second])
    curves = curves - curves.mean(axis=0)
    trials, periods, measures = curves.shape
    levels = curves.mean(axis=1)
    # Only inner products of curves matter, and QR keeps them in no more columns than trials.
    shapes = np.transpose(np.linalg.qr((curves - levels[:, None]).T, mode="r")).reshape(trials, -1)
    total = (curves**2).sum(axis=(0, 1))
    weight = 1 / len(first) + 1 / len(second)

    def f_values(in_first: np.ndarray) -> np.ndarray:
        # The curves are centered, so the second group's sum is the negative of the first's.
        algorithm = weight * periods * (in_first @ levels) ** 2
        sums = (in_first @ shapes).reshape(len(in_first), -1, measures)
        interaction = weight * np.einsum("spm,spm->sm", sums, sums)
        residue = np.maximum(total - algorithm - interaction, total * TIE + 1e-100)
        error = residue / (periods * (trials - 2))
        return np.stack([algorithm / error, interaction / max(periods - 1, 1) / error], axis=1)

    observed = 1.0 * (np.arange(trials) < len(first))
    every = (
        np.bincount(chosen, minlength=trials) for chosen in combinations(range(trials), len(first))
    )
    f, p = _randomized(
        f_values,
        observed,
        every if math.comb(trials, len(first)) <= shuffles else None,
        lambda random, rows: random.permuted(np.tile(observed, (rows, 1)), axis=1),
        shuffles,
    )
    if periods == 1:
        f[1] = p[1] = np.nan
    return Anova(Effect(f[0], p[0]), Effect(f[1], p[1]))


def sign_flip_test(differences: np.ndarray, shuffles: int) -> float:
    """The two-sided p of a mean's distance from 0, from giving each trial a random sign."""
    trials = len(differences)
    _, p = _randomized(
        lambda signs: np.abs(signs @ differences),
        np.ones(trials),
        map(np.array, product((-1, 1), repeat=trials)) if 2**trials <= shuffles else None,
        lambda random, rows: random.choice((-1.0, 1.0), (rows, trials)),
        shuffles,
    )
    return float(p)


def can_be_significant(first: int, second: int | None = None) -> bool:
    """Whether this many trials, of one condition or of two, can give a p below `SIGNIFICANCE`."""
    if second is None:
        return 2 ** (first - 1) > 1 / SIGNIFICANCE
    mirrored = 2 if first == second else 1
    return math.comb(first + second, first) > mirrored / SIGNIFICANCE


def _randomized(
    statistic: Callable[[np.ndarray], np.ndarray],
    observed: np.ndarray,
    every: Iterator[np.ndarray] | None,
    draw: Callable[[np.random.Generator, int], np.ndarray],
    shuffles: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The statistic of the observed dealing, and the share of all dealings that reach it."""
    rows = max(1, BATCH_CELLS // len(observed))

    def batches() -> Iterator[np.ndarray]:
        if every is not None:
            while batch := list(islice(every, rows)):
                yield np.array(batch, float)
        else:
            yield observed[None]  # It counts among the dealings, so p is never 0.
            random = np.random.default_rng(0)
            for start in range(0, shuffles, rows):
                yield draw(random, min(rows, shuffles - start))

    value = statistic(observed[None])[0]
    reached, dealt = np.zeros_like(value), 0
    for dealings in batches():
        reached += (statistic(dealings) >= value * (1 - TIE) - TIE).sum(axis=0)
        dealt += len(dealings)
    return value, reached / dealt
