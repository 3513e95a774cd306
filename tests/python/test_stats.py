"""Against textbook values, and against how often intervals should hold the truth."""

import numpy as np
import pytest
from pytest import approx

from mazemark.analysis import stats


def test_the_margin_of_a_mean_uses_students_t():
    assert stats.margin_of_mean([2, 2], [4, 10]) == approx([3.182, 2.262 * 2 / 10**0.5], abs=0.001)


def test_wilsons_interval():
    assert vars(stats.share(0, 10)) == approx({"value": 0, "low": 0, "high": 0.2775}, abs=0.0001)
    assert vars(stats.share(50, 100)) == approx(
        {"value": 0.5, "low": 0.4038, "high": 0.5962}, abs=0.0001
    )


def test_wilcoxon_is_exact_on_few_pairs_and_drops_ties():
    assert stats.wilcoxon_p(np.array([0.0, 1, 2, 3, 4, 5, 6])) == approx(2 / 2**6)
    assert stats.wilcoxon_p(np.array([-1.0, 2, 3, 4, 5, 6])) == approx(4 / 2**6)
    assert stats.wilcoxon_p(np.zeros(3)) is None


def test_an_exponents_interval_holds_the_truth_19_times_in_20():
    random, sizes = np.random.default_rng(1), np.array([10, 20, 40, 80])
    fits = [
        stats.exponent(sizes, 3 * sizes**1.25 * random.lognormal(0, 0.05, 4)) for _ in range(600)
    ]
    assert np.mean([fit.low < 1.25 < fit.high for fit in fits]) == approx(0.95, abs=0.025)
    assert vars(stats.exponent(sizes, [7] * 4)) == approx({"value": 0, "low": 0, "high": 0})


@pytest.mark.parametrize("count", [400, 50_000])
def test_the_bootstrap_agrees_with_the_normal_interval(count):
    logs = np.sort(np.random.default_rng(2).normal(np.log(2), 0.5, count))
    ratio = stats.geometric_mean(logs)
    assert ratio.low < 2 < ratio.high
    assert np.log(ratio.high / ratio.low) == approx(2 * 1.96 * 0.5 / count**0.5, rel=0.1)
