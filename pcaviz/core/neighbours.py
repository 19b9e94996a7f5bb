"""The nearest-neighbour classifier."""

import math

import numpy as np

from pcaviz.core import ties
from pcaviz.core.points import Points
from pcaviz.support.progress import blocks, checkpoint

# A tree beats comparing every pair only with few dimensions and many rows.
TREE_DIMENSIONS = 8
TREE_PAIRS = 10_000_000
TILE = (512, 4096)  # the asked and the known rows that are compared at once
MOST_CANDIDATES = 32  # for each row of a tile; more show that float32 is too coarse for the data
MOST_HELD_OUT = 10_000
Pairs = tuple[np.ndarray, np.ndarray]  # asked rows, and known rows that may be nearest to them


def nearest_rows(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """Return the index of the nearest known row to each row that is asked about.

    A quick search finds all that might be nearest, and float64 decides among those.
    """
    pairs: Pairs | None
    firsts = _without_repeats(known)
    known = known if len(firsts) == len(known) else known[firsts]
    if known.shape[1] <= TREE_DIMENSIONS and len(known) * len(asked) >= TREE_PAIRS:
        pairs = _candidates_by_tree(known, asked)
    else:
        pairs = _candidates_by_products(known, asked, np.float32) or _candidates_by_products(
            known, asked, np.float64
        )
    assert pairs
    return firsts[ties.first_nearest(asked, known, pairs)[1]]


def _without_repeats(rows: np.ndarray) -> np.ndarray:
    """Return the indices of the rows that repeat no earlier one.

    Repeats would all be candidates for the nearest.
    """
    fingerprints = rows @ np.sqrt(np.arange(2, rows.shape[1] + 2) + math.pi)
    if np.diff(np.sort(fingerprints)).all():
        return np.arange(len(rows))
    _, firsts, groups = np.unique(fingerprints, return_index=True, return_inverse=True)
    later = np.flatnonzero(firsts[groups] != np.arange(len(rows)))
    repeats = later[(rows[later] == rows[firsts[groups[later]]]).all(axis=1)]
    return np.delete(np.arange(len(rows)), repeats)


def _candidates_by_tree(known: np.ndarray, asked: np.ndarray) -> Pairs:
    """Find the candidates for each asked row's nearest known row with a k-d tree."""
    from scipy.spatial import KDTree

    tree, found = KDTree(known, balanced_tree=False), []
    for rows in blocks(len(asked), 5000):
        lengths = np.linalg.norm(asked[rows], axis=1)
        distances, nearest = tree.query(asked[rows], 2)
        radii = ties.tied_up_to(ties.tied_up_to(distances[:, 0], lengths), lengths)
        found.append((np.arange(rows.start, rows.stop), nearest[:, 0]))
        doubtful = np.flatnonzero(distances[:, 1] <= radii)
        if len(doubtful):
            rivals = tree.query_ball_point(asked[rows][doubtful], radii[doubtful])
            counts = list(map(len, rivals))
            found.append((np.repeat(rows.start + doubtful, counts), np.concatenate(rivals)))
    return _concatenated(found)


@np.errstate(all="ignore")
def _candidates_by_products(known: np.ndarray, asked: np.ndarray, dtype: type) -> Pairs | None:
    """Find the candidates for each asked row's nearest known row with matrix products.

    Return None if the `dtype` is float32 and is too coarse to narrow the search.
    """
    points, found = Points(asked, dtype=dtype), []
    rounding = ties.rounding(known.shape[1], dtype)
    least = np.full(len(asked), np.inf)
    tile: np.ndarray = np.empty(TILE, dtype)
    for others in blocks(len(known), TILE[1]):
        terms = points.terms(known[others])
        for start in range(0, len(asked), TILE[0]):
            checkpoint(others.start / len(known))
            rows = slice(start, start + TILE[0])
            lengths = points.lengths[rows].astype(np.float64)
            scores = np.matmul(
                points.lifted[rows], terms, out=tile[: len(lengths), : terms.shape[1]]
            )
            lowest = scores.min(axis=1)
            np.minimum(least[rows], lowest, out=least[rows])
            # |y|² <= 2|x|² + 2|x - y|² for a y that could win, so far rows blur nothing.
            reach = 4 * lengths + 2 * np.abs(least[rows])
            bars = ties.doubtful_up_to(least[rows], lengths, rounding * (lengths + reach) + 1e-36)
            hopeful = np.flatnonzero(lowest <= bars)
            near = np.flatnonzero(scores[hopeful] <= bars[hopeful, None].astype(dtype))
            coarse = len(near) > MOST_CANDIDATES * len(scores) or not np.isfinite(bars).all()
            if coarse and dtype is np.float32:
                return None
            row, other = np.divmod(near, scores.shape[1])
            found.append((start + hopeful[row], others.start + other))
    return _concatenated(found)


def _concatenated(parts: list[Pairs]) -> Pairs:
    """Join several lists of candidate pairs into one."""
    asked, known = map(np.concatenate, zip(*parts, strict=True))
    return asked, known


def held_out_mask(codes: np.ndarray) -> np.ndarray:
    """Return a mask of test rows: a fixed random quarter of each class, or less of a huge set."""
    shuffled = np.random.RandomState(0).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    every = max(4, math.ceil(len(codes) / MOST_HELD_OUT))
    mask = np.zeros(len(codes), bool)
    mask[by_class[every - 1 :: every]] = True
    return mask
