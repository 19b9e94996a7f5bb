"""Tests whether K-means finds a wider gap in data than in clouds that have no clusters.

Each cloud has just the data's covariance, and is evenly filled. Slices of such a cloud lie further
apart than those of a bell-shaped or skewed one, so none of those shapes passes for clusters.
"""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import fit_pca
from pcaviz.core.points import Points
from pcaviz.core.stability import rows_to_draw
from pcaviz.core.starts import completed, ranking, settled
from pcaviz.support.progress import as_one_step, checkpoint

CLOUDS = 99
LEVEL = 0.05
MOST_ROWS, MOST_COMPONENTS = 1000, 30
STARTS, STEPS = 6, 10  # the data gets the same short search as the clouds, so the contest is fair
FEWEST_ROWS, LEAST_SHARE = 3, 0.02  # a smaller cluster is taken for outliers


@dataclass(frozen=True, eq=False)
class GapTest:
    """The outcome of the test."""

    p: float
    limit: float  # a gap that is no wider than this could be found in a cloud
    scores: np.ndarray  # of the rows that were used, on their leading components
    places: np.ndarray  # of those rows

    @property
    def finds_clusters(self) -> bool:
        return self.p <= LEVEL

    def unparted(self, labels: np.ndarray) -> list[list[int]]:
        """Return each set of clusters that no gap beyond the limit parts, if some gap does others.

        `labels` has the cluster of every row, and not only of those that were used.
        """
        codes, gaps = gaps_to_cross(self.scores, labels[self.places])
        sets = dict.fromkeys(tuple(codes[own <= self.limit].tolist()) for own in gaps)
        return [list(own) for own in sets if 1 < len(own) < len(codes)]


def gap_test(points: Points, k: int, clouds: int = CLOUDS) -> GapTest:
    """Compare the widest gap between k clusters of the points with that in each of some clouds."""
    checkpoint()
    random = np.random.default_rng(0)
    rows = random.permutation(len(points))[: min(rows_to_draw(points), MOST_ROWS)]
    values = points.values[rows]
    if not np.ptp(values, axis=0).any():
        return GapTest(1, np.inf, values, rows)
    scores = fit_pca(values).transform(values, MOST_COMPONENTS)
    observed, by_chance = _gap_found(scores, k, random), np.empty(clouds)
    for done in range(clouds):
        checkpoint(done / clouds)
        with as_one_step(done / clouds):
            by_chance[done] = _gap_found(cloud_like(scores, random), k, random)
    # With very few rows, a cloud's gap may be the data's own but for rounding.
    as_wide = np.count_nonzero(by_chance >= observed * (1 - 1e-9))
    limit = float(np.quantile(by_chance, 1 - LEVEL, method="higher"))
    return GapTest(float(1 + as_wide) / (1 + clouds), limit, scores, rows)


def cloud_like(scores: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Return an evenly filled box of points with exactly the covariance of these PCA scores."""
    box = random.random(scores.shape)
    return np.linalg.qr(box - box.mean(axis=0))[0] * np.linalg.norm(scores, axis=0)


def widest_gap(values: np.ndarray, labels: np.ndarray) -> float:
    """Return the widest gap that must be crossed on the way from one cluster to all the others."""
    return float(gaps_to_cross(values, labels)[1].max(initial=0))


def gaps_to_cross(values: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the larger clusters' codes, and the widest gap on the best way between each two.

    The gap between two is the distance between their means, over the sum of their standard
    deviations along that line. It counts for less if either has few rows, as a long tail's has.
    """
    codes = np.flatnonzero(np.bincount(labels) >= max(FEWEST_ROWS, LEAST_SHARE * len(labels)))
    if len(codes) < 2:
        return codes, np.zeros((len(codes), len(codes)))
    clusters = [values[labels == code] for code in codes]
    means = np.array([own.mean(axis=0) for own in clusters])
    lines = means - means[:, None]
    # The lines are not of unit length, so both parts of the ratio are multiplied by the distance.
    spreads = np.array([(own @ to.T).std(axis=0) for own, to in zip(clusters, lines, strict=True)])
    squares = (lines**2).sum(axis=2)
    gaps = squares / np.maximum(spreads + spreads.T, 1e-12 * squares.max())
    sizes = np.array(list(map(len, clusters)))
    gaps *= 1 - 1 / np.sqrt(np.minimum.outer(sizes, sizes))
    for through in range(len(codes)):
        gaps = np.minimum(gaps, np.maximum.outer(gaps[through], gaps[through]))
    return codes, gaps


def _gap_found(values: np.ndarray, k: int, random: np.random.Generator) -> float:
    """Run K-means from a few starts, and return the widest gap of the run that ends best."""
    points = Points(values)
    firsts = values[random.integers(len(values), size=(STARTS, 1))]
    ends, costs = settled(points, completed(points, firsts, k, random), STEPS)
    return widest_gap(values, points.nearest(ends[ranking(costs)[0]]))
