"""The paper's three measures. Each takes means and sigmas by member, axis and case."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from khepera_driver.support.compiled import allocating_kernel, kernel

CASES_AT_ONCE = 640  # So that the densities stay in the processor's cache.
LN_2 = math.log(2)
NEGLIGIBLE = np.float32(-60)  # Below this, exp would make slow, subnormal numbers.


class Quadrature(NamedTuple):
    """Points, by point and axis, and positive weights that stand for a unit Gaussian."""

    points: np.ndarray
    weights: np.ndarray


def aleatoric(means: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """AU: how much noise the members expect."""
    return sigmas.mean(axis=(0, 1))


def spread_of_means(means: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """SD: how far apart the members' means are."""
    return means.std(axis=0).mean(axis=0)


def jensen_shannon(
    means: np.ndarray, sigmas: np.ndarray, quadrature: Quadrature | None = None
) -> np.ndarray:
    """JSD: how much an outcome would tell about which member is right, in nats.

    It is ln n less the expected entropy of the posterior over members. In this form no
    quadrature, however coarse, can leave the range from 0 to ln n.
    """
    members, axes, cases = means.shape
    points, weights = quadrature or sigma_points(axes)
    shares = np.concatenate([weights / members] * members)
    expected = np.empty(cases, np.float32)
    for start in range(0, cases, CASES_AT_ONCE):
        part = slice(start, start + CASES_AT_ONCE)
        centers, widths = means[..., part].copy(), sigmas[..., part].copy()
        totals, weighted = np.zeros((2, len(shares), widths.shape[2]), np.float32)
        _sum_ratios(centers, widths, np.log(widths).sum(axis=1), points, totals, weighted)
        expected[part] = shares @ (np.log(totals) - weighted / totals)
    return (math.log(members) - expected).clip(0, math.log(members))


@functools.cache
def sigma_points(axes: int) -> Quadrature:
    """Two points on each axis, which have the right mean and covariance."""
    points = math.sqrt(axes) * np.concatenate([np.eye(axes), -np.eye(axes)], dtype=np.float32)
    return Quadrature(points, np.full(2 * axes, 0.5 / axes, np.float32))


@allocating_kernel
def _sum_ratios(
    means: np.ndarray,
    sigmas: np.ndarray,
    log_volumes: np.ndarray,
    points: np.ndarray,
    totals: np.ndarray,
    weighted: np.ndarray,
) -> None:
    """At each source's points, with r a member's density over the source's: sum r and r ln r."""
    members, axes, cases = means.shape
    inverses, logs = np.float32(1) / sigmas, np.empty(cases, np.float32)
    for row, (source, point) in enumerate(np.ndindex(members, len(points))):
        total, weight = totals[row], weighted[row]
        total[:] = 1
        for member in range(members):
            if member == source:
                continue
            for case in range(cases):
                logs[case] = log_volumes[source, case] - log_volumes[member, case]
            for axis in range(axes):
                own, inverse = points[point, axis], inverses[member, axis]
                start, sigma, mean = means[source, axis], sigmas[source, axis], means[member, axis]
                for case in range(cases):
                    other = (start[case] - mean[case] + own * sigma[case]) * inverse[case]
                    logs[case] += np.float32(0.5) * (own * own - other * other)
            for case in range(cases):
                log = max(logs[case], NEGLIGIBLE)
                ratio = _exp(log)
                total[case] += ratio
                weight[case] += ratio * log


@kernel
def _exp(x: np.float32) -> np.float32:
    """Within 1e-4 of its value. Unlike libm's, it runs on whole vectors."""
    twos = np.rint(x * np.float32(1 / LN_2))
    rest = x - twos * np.float32(LN_2)
    series = np.float32(1 / 2) + rest * (np.float32(1 / 6) + rest * np.float32(1 / 24))
    power = np.int32((np.int32(twos) + 127) << 23).view(np.float32)
    return power * (np.float32(1) + rest * (np.float32(1) + rest * series))


MEASURES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "au": aleatoric,
    "sd": spread_of_means,
    "jsd": jensen_shannon,
}


def disagreement(
    measure: str, means: np.ndarray, sigmas: np.ndarray, tolerance: float
) -> np.ndarray:
    """A measure, blind to differences far below `tolerance`, which tiny sigmas would magnify."""
    return MEASURES[measure](means, np.sqrt(sigmas**2 + tolerance**2) if tolerance else sigmas)
