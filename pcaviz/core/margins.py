"""Finds the few points that might change cluster, so that a Lloyd step can skip the rest."""

import numpy as np

from pcaviz.core.points import BLOCK_DISTANCES, Points
from pcaviz.core.ties import rounding
from pcaviz.support.progress import blocks


class Margins:
    """For each point, at least how much nearer its own centre is than any other.

    These are only bounds, so float32 will do once its rounding is allowed for. A bound that
    overflows is not a number, and its point is always looked at.
    """

    @np.errstate(all="ignore")
    def __init__(self, points: Points) -> None:
        self._points = points
        self._rough = points.lifted.astype(np.float32, copy=False)
        self._lengths = np.einsum("ij,ij->i", self._rough[:, :-1], self._rough[:, :-1])
        self._margins = np.zeros(len(points))

    @np.errstate(all="ignore")
    def in_doubt(self, centres: np.ndarray, moves: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Update the margins for the centres' `moves`.

        Return the points that may change cluster.
        """
        # A margin shrinks by at most its own centre's move plus the greatest of the others'.
        first, second = np.sort(np.append(moves, 0))[:-3:-1]
        self._margins -= (moves + np.where(moves == first, second, first)).take(labels, mode="clip")
        which = np.flatnonzero(~(self._margins > 0))
        terms = self._points.terms(centres).T.astype(np.float32)
        to_own, to_other = np.empty((2, len(which)), np.float32)
        for part in blocks(len(which), max(64, BLOCK_DISTANCES // max(terms.shape))):
            scores = terms @ self._rough.take(which[part], axis=0, mode="clip").T
            places = labels.take(which[part]) * scores.shape[1] + np.arange(scores.shape[1])
            to_own[part] = scores.take(places)
            scores.put(places, np.inf)
            to_other[part] = scores.min(axis=0)
        lengths = self._lengths.take(which)
        slack = rounding(terms.shape[1], np.float32) * (lengths + terms[:, -1].max()) + 1e-30
        fresh = np.sqrt(np.maximum(to_other + lengths - slack, 0)) - np.sqrt(
            to_own + lengths + slack
        )
        self._margins[which] = fresh
        return which[~(fresh > 0)]
