"""Whether a difference between two sets of runs is more than the noise between seeds."""

from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

from scipy.stats import ttest_ind


class Difference(NamedTuple):
    mean: float
    margin: float | None  # half of Welch's 95% interval; None with one seed

    @classmethod
    def between(cls, runs: Sequence[float], others: Sequence[float]) -> "Difference":
        mean = fmean(runs) - fmean(others)
        if min(len(runs), len(others)) < 2:
            return cls(mean, None)
        if variance(runs) == variance(others) == 0:
            return cls(mean, 0.0)
        low, high = ttest_ind(runs, others, equal_var=False).confidence_interval(0.95)
        return cls(mean, float(high - low) / 2)

    def __str__(self) -> str:
        return f"{self.mean:+.2f}" + ("" if self.margin is None else f" ± {self.margin:.2f}")

    def verdict(self, claimed_sign: int) -> str:
        """`claimed_sign` is 1 for a claim of a rise, and -1 for a claim of none or of a fall."""
        if self.margin is None:
            return "needs more seeds"
        if abs(self.mean) <= self.margin:
            return "within noise"
        return "holds" if self.mean * claimed_sign > 0 else "does not hold"
