"""How much of the variance of some scores a column of categories or of numbers explains."""

from typing import NamedTuple

import numpy as np

from pcaviz.core.permanova import ROUNDING, means_by


class Association(NamedTuple):
    """A column's fit to scores. Each array has a value for each component."""

    rows: int  # that have a value in the column
    freedom: int  # the number of categories less one, or 1 for numbers
    shares: np.ndarray

    @property
    def adjusted(self) -> np.ndarray:
        """Return the shares less what chance explains on average: adjusted R², or else 0."""
        left = self.rows - 1 - self.freedom
        return np.maximum(1 - (1 - self.shares) * (self.rows - 1) / left, 0)

    @property
    def p(self) -> np.ndarray:
        """Return the chance of so large a share by the F-test, which takes scores to be normal."""
        from scipy.special import betaincc

        left = self.rows - 1 - self.freedom
        return np.asarray(betaincc(self.freedom / 2, left / 2, self.shares))


def with_categories(scores: np.ndarray, codes: np.ndarray) -> Association | None:
    """Fit each category's mean to the scores. Rows with the code -1 are left out.

    Return None if there are fewer than two categories.
    """
    known = codes >= 0
    _, codes, sizes = np.unique(codes[known], return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return None
    scores = scores[known]
    explained = sizes @ (means_by(scores, codes) - scores.mean(axis=0)) ** 2
    return Association(len(codes), len(sizes) - 1, _shares(explained, scores))


def with_numbers(scores: np.ndarray, values: np.ndarray) -> Association | None:
    """Fit a straight line to the scores. Rows with a gap are left out.

    Return None if the values are constant, or fewer than three.
    """
    known = np.isfinite(values)
    scores, values = scores[known], values[known]
    if len(values) < 3 or values.min() == values.max():
        return None
    values = values / np.abs(values).max()  # so that no square overflows
    values -= values.mean()
    explained = (values @ (scores - scores.mean(axis=0))) ** 2 / (values @ values)
    return Association(len(values), 1, _shares(explained, scores))


def _shares(explained: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return sums of squares as shares of the scores' own. Constant scores get 0."""
    totals = scores.var(axis=0) * len(scores)
    varies = totals > ROUNDING * np.einsum("ij,ij->j", scores, scores)
    return np.asarray(np.minimum(explained / np.where(varies, totals, np.inf), 1))
