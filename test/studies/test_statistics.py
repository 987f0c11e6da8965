"""The randomization tests, against statsmodels, scipy and chance."""

import numpy as np
import pytest
from pandas import DataFrame
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from alec_ros.studies.statistics import can_be_significant, randomized_anova, sign_flip_test


def walks(random, trials, periods, measures=1):
    """Curves whose points depend strongly on each other."""
    return random.normal(size=(trials, periods, measures)).cumsum(axis=1)


@pytest.mark.parametrize(("sizes", "periods"), [((9, 9), 6), ((4, 7), 5), ((2, 3), 12)])
def test_f_values_are_those_of_statsmodels(sizes, periods):
    random = np.random.default_rng(1)
    first, second = walks(random, sizes[0], periods, 2) + 1, walks(random, sizes[1], periods, 2)
    anova = randomized_anova(first, second, 100)
    for measure in range(2):
        data = {
            "y": np.concatenate([first, second])[:, :, measure].ravel(),
            "a": np.repeat([0, 1], np.multiply(sizes, periods)),
            "t": np.tile(np.arange(periods), sum(sizes)),
        }
        expected = anova_lm(ols("y ~ C(a) * C(t)", DataFrame(data)).fit())["F"]
        assert anova.algorithm.f[measure] == pytest.approx(expected["C(a)"], rel=1e-9)
        assert anova.interaction.f[measure] == pytest.approx(expected["C(a):C(t)"], rel=1e-9)


def test_correlated_null_curves_raise_5_percent_of_alarms_where_the_f_table_raises_many():
    random, trials, periods = np.random.default_rng(2), 12, 20
    groups = (walks(random, trials, periods, measures=2000) for _ in range(2))
    anova = randomized_anova(*groups, 499)
    for effect in anova:
        assert np.mean(effect.p <= 0.05) == pytest.approx(0.05, abs=0.015)
    by_the_table = stats.f.sf(anova.algorithm.f, 1, 2 * periods * (trials - 1))
    assert np.mean(by_the_table <= 0.05) > 0.4


def test_a_shift_is_an_algorithm_effect_and_a_crossing_an_interaction():
    noise = np.random.default_rng(3).normal(size=(2, 20, 10, 1))
    shifted = randomized_anova(noise[0] + 1, noise[1], 999)
    crossed = randomized_anova(noise[0] + np.linspace(-2, 2, 10)[:, None], noise[1], 999)
    assert shifted.algorithm.p == crossed.interaction.p == 1 / 1000
    assert min(shifted.interaction.p, crossed.algorithm.p) > 0.05


def test_few_trials_get_the_exact_p_that_scipy_finds():
    first, second = np.random.default_rng(4).normal(size=(2, 6)) + np.array([[1], [0]])
    anova = randomized_anova(first[:, None, None], second[:, None, None], 1000)
    exact = stats.permutation_test((first, second), lambda a, b: a.mean() - b.mean())
    assert anova.algorithm.p.item() == pytest.approx(exact.pvalue)
    assert np.isnan(anova.interaction.p).all()
    flipped = stats.permutation_test((first,), np.mean, permutation_type="samples")
    assert sign_flip_test(first, 1000) == pytest.approx(flipped.pvalue)


def test_trials_without_any_spread_still_get_a_p():
    still = np.zeros((10, 5, 1))
    assert [effect.p for effect in randomized_anova(still, still, 999)] == [1, 1]
    apart = randomized_anova(still + 0.3, still, 999)
    assert (apart.algorithm.p < 0.01, apart.interaction.p) == (True, 1)
    assert sign_flip_test(np.full(30, -0.08), 999) == 1 / 1000


def test_too_few_trials_cannot_be_significant():
    enough = [can_be_significant(*sizes) for sizes in [(3, 3), (4, 4), (0, 99), (5,), (6,)]]
    assert enough == [False, True, False, False, True]
