"""The three measures, and JSD against its definition."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from affordance_ros.uncertainty import Quadrature, aleatoric, jensen_shannon, spread_of_means

LN_5 = math.log(5)


def dense_jsd(means, sigmas):
    """The mean KL from each member to the mixture, on a grid around that member."""
    line = np.linspace(-5, 5, 121)
    grid = np.reshape(np.meshgrid(line, line), (2, -1))
    weights = np.exp(-(grid**2).sum(axis=0) / 2)
    divergences = []
    for member, (mean, sigma) in enumerate(zip(means, sigmas, strict=True)):
        errors = (mean[:, None] + sigma[:, None] * grid - means[..., None]) / sigmas[..., None]
        logs = (-(errors**2) / 2 - np.log(sigmas)[..., None]).sum(axis=1)
        mixture = np.logaddexp.reduce(logs) - math.log(len(means))
        divergences.append(np.average(logs[member] - mixture, weights=weights))
    return np.mean(divergences)


def fine_quadrature():
    line = np.linspace(-5, 5, 120, dtype=np.float32)  # No point lies on a narrow member's peak.
    points = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
    weights = np.exp(-(points**2).sum(axis=1) / 2)
    return Quadrature(points, weights / weights.sum())


def test_au_is_the_mean_sigma_and_sd_the_spread_of_the_means():
    means = np.array([[[0], [1]], [[2], [1]]], np.float32)
    sigmas = np.array([[[1], [2]], [[3], [6]]], np.float32)
    assert aleatoric(means, sigmas) == [3]
    assert spread_of_means(means, sigmas) == [0.5]


@pytest.mark.parametrize(
    ("apart", "decades", "mean_error"),
    [(0.1, 0, 0.005), (1, 0.1, 0.03), (0, 1, 0.08), (1, 3, 0.08)],
)
def test_jsd_agrees_with_a_dense_integral(apart, decades, mean_error):
    random = np.random.default_rng(1)
    means = random.normal(0, apart, (5, 2, 12)).astype(np.float32)
    sigmas = (10 ** random.uniform(-decades / 2, decades / 2, (5, 2, 12))).astype(np.float32)
    dense = [
        dense_jsd(means[..., n].astype(float), sigmas[..., n].astype(float)) for n in range(12)
    ]
    assert np.abs(jensen_shannon(means, sigmas) - dense).mean() < mean_error
    assert jensen_shannon(means, sigmas, fine_quadrature()) == pytest.approx(dense, abs=0.015)


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([0] * 5, 0),
        ([0, 1, 2, 3, 4], 0.53642),
        ([0, 0, 0, 0, 99], 0.5004),
        (range(0, 50, 10), LN_5),
    ],
)
def test_jsd_of_unit_gaussians_in_a_row(places, expected):
    means = np.array([[[place], [0]] for place in places], np.float32)
    found = jensen_shannon(means, np.ones_like(means), fine_quadrature())
    assert found == pytest.approx([expected], abs=3e-4)


@given(st.data(), st.integers(2, 7), st.integers(1, 3))
def test_jsd_stays_within_0_and_ln_n(data, members, axes):
    size = (members, axes, 4)
    means = data.draw(arrays(np.float32, size, elements=st.integers(-1000, 1000))) / 10
    sigmas = 10 ** data.draw(arrays(np.float32, size, elements=st.integers(-4, 2)))
    found = jensen_shannon(means, sigmas)
    assert ((found >= 0) & (found <= np.float32(math.log(members)))).all()
