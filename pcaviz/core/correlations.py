"""Correlations between features: their values, what chance could give, and an order for them."""

import numpy as np

from pcaviz.support.progress import blocks

BLOCK_VALUES = 1 << 19
FALSE_ALARMS = 0.01  # the share of data sets of pure noise in which something may seem to stand out


def correlations_of(
    values: np.ndarray, means: np.ndarray, spreads: np.ndarray, some: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Return the correlation of each of some columns (down) with each of the others (across).

    `spreads` are all the columns' standard deviations, with the divisor n. None used may be 0.
    """
    products = np.zeros((len(some), len(others)))
    for part in blocks(len(values), max(1, BLOCK_VALUES // values.shape[1])):
        down, across = ((values[part][:, c] - means[c]) / spreads[c] for c in (some, others))
        products += down.T @ across
    return np.clip(products / len(values), -1, 1)


def chance_correlation(rows: int, tries: int) -> float:
    """Return a magnitude that the largest of so many correlations seldom passes by chance.

    For independent normal columns, r² follows Beta(1/2, (n − 2)/2). Bonferroni's bound then shares
    FALSE_ALARMS among the tries. Two rows always correlate perfectly, so nothing counts for them.
    """
    from scipy.special import betainccinv

    if rows < 3:
        return np.inf
    return float(np.sqrt(betainccinv(0.5, (rows - 2) / 2, FALSE_ALARMS / max(tries, 1))))


def block_order(correlations: np.ndarray) -> list[int]:
    """Order features so that those which correlate strongly, with either sign, are neighbours.

    This is average linkage. Two runs of features are joined at the ends that are most alike.
    """
    likeness = np.abs(correlations).round(9)  # so that rounding noise breaks no tie
    between = likeness.copy()
    np.fill_diagonal(between, -np.inf)
    runs = {n: [n] for n in range(len(likeness))}
    while len(runs) > 1:
        kept, gone = sorted(divmod(int(between.argmax()), len(between)))
        first, second = runs[kept], runs.pop(gone)
        merged = np.average(between[[kept, gone]], axis=0, weights=[len(first), len(second)])
        between[kept] = between[:, kept] = merged
        between[gone] = between[:, gone] = -np.inf
        joins = [(a, b) for a in (first, first[::-1]) for b in (second, second[::-1])]
        first, second = max(joins, key=lambda join: likeness[join[0][-1], join[1][0]])
        runs[kept] = first + second
    return runs[0]


def ranks_of(values: np.ndarray) -> np.ndarray:
    """Return each value's rank from 1. Equal values share the mean of their ranks."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[codes]
