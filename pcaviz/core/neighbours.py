"""The nearest-neighbour classifier."""

import numpy as np

from pcaviz.core.points import Points
from pcaviz.core.progress import blocks

# A tree beats comparing every pair only with few dimensions and many rows.
TREE_DIMENSIONS = 8
TREE_PAIRS = 10_000_000


def nearest_rows(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each row that is asked about, the number of the nearest known row."""
    if known.shape[1] > TREE_DIMENSIONS or len(known) * len(asked) < TREE_PAIRS:
        return Points(asked, dtype=known.dtype.type).nearest(known)
    from scipy.spatial import KDTree

    tree, nearest = KDTree(known, balanced_tree=False), np.empty(len(asked), np.intp)
    for rows in blocks(len(asked), 5000):
        nearest[rows] = tree.query(asked[rows])[1]
    return nearest


def held_out_mask(codes: np.ndarray) -> np.ndarray:
    """A fixed random quarter of each class."""
    shuffled = np.random.RandomState(0).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    mask = np.zeros(len(codes), bool)
    mask[by_class[3::4]] = True
    return mask
