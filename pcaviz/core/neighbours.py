"""The nearest-neighbour classifier."""

import math

import numpy as np

from pcaviz.core.points import Points
from pcaviz.core.progress import blocks

# A tree beats comparing every pair only with few dimensions and many rows.
TREE_DIMENSIONS = 8
TREE_PAIRS = 10_000_000
TILE = (512, 4096)  # the asked and the known rows that are compared at once
MOST_HELD_OUT = 10_000


def nearest_rows(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each row that is asked about, the number of the nearest known row."""
    if known.shape[1] > TREE_DIMENSIONS or len(known) * len(asked) < TREE_PAIRS:
        return _by_every_pair(known, asked)
    from scipy.spatial import KDTree

    tree = KDTree(known, balanced_tree=False)
    nearest = np.empty(len(asked), np.intp)
    for rows in blocks(len(asked), 5000):
        nearest[rows] = tree.query(asked[rows])[1]
    return nearest


def _by_every_pair(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    points = Points(asked, dtype=known.dtype.type)
    nearest = np.zeros(len(asked), np.intp)
    least = np.full(len(asked), np.inf, known.dtype)
    for others in blocks(len(known), TILE[1]):
        terms = points.terms(known[others])
        for start in range(0, len(asked), TILE[0]):
            scores = points.lifted[start : start + TILE[0]] @ terms
            best = scores.argmin(axis=1)
            lowest = scores[np.arange(len(best)), best]
            nearer = np.flatnonzero(lowest < least[start : start + TILE[0]])
            nearest[start + nearer] = others.start + best[nearer]
            least[start + nearer] = lowest[nearer]
    return nearest


def held_out_mask(codes: np.ndarray) -> np.ndarray:
    """A fixed random quarter of each class, or a smaller share of a very large set."""
    shuffled = np.random.RandomState(0).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    every = max(4, math.ceil(len(codes) / MOST_HELD_OUT))
    mask = np.zeros(len(codes), bool)
    mask[by_class[every - 1 :: every]] = True
    return mask
