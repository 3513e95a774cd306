"""Estimates with 95% intervals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

Floats = NDArray[np.float64]

_RESAMPLES = 2000
_MOST_BLOCKS = 2000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None = None
    high: float | None = None


def margin_of_mean(deviation: ArrayLike, count: ArrayLike) -> Floats:
    """Student's t. It is NaN for a single value."""
    n = np.asarray(count, dtype=float)
    return np.asarray(stats.t.ppf(0.975, n - 1) * np.asarray(deviation, dtype=float) / np.sqrt(n))


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays sound at 0% and 100%."""
    interval = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    return Estimate(hits / trials, float(interval.low), float(interval.high))


def exponent(sizes: ArrayLike, means: ArrayLike) -> Estimate:
    """The slope of a least-squares line through three or more points, on log scales."""
    x, y = np.log(np.asarray(sizes, dtype=float)), np.log(np.asarray(means, dtype=float))
    fit = stats.linregress(x, y)
    margin = float(stats.t.ppf(0.975, len(x) - 2) * np.nan_to_num(fit.stderr))
    return Estimate(float(fit.slope), float(fit.slope) - margin, float(fit.slope) + margin)


def geometric_mean(logs: Floats) -> Estimate:
    """With a seeded percentile bootstrap. Many values are resampled in random blocks."""
    value = float(np.exp(logs.mean()))
    if len(logs) < 2:
        return Estimate(value)
    random = np.random.default_rng(0)
    blocks = min(len(logs), _MOST_BLOCKS)
    block_of = random.permutation(len(logs)) % blocks
    sums, counts = np.bincount(block_of, logs), np.bincount(block_of)
    picks = random.integers(blocks, size=(_RESAMPLES, blocks))
    low, high = np.exp(
        np.quantile(sums[picks].sum(axis=1) / counts[picks].sum(axis=1), [0.025, 0.975])
    )
    return Estimate(value, float(low), float(high))


def wilcoxon_p(differences: Floats) -> float | None:
    """Two-sided and without the ties; None if there is nothing else."""
    nonzero = differences[differences != 0]
    return float(stats.wilcoxon(nonzero).pvalue) if len(nonzero) else None
