"""Adds up how far resamples stray from the sample. Only sums are kept, so any number will fit."""

from dataclasses import dataclass, fields

import numpy as np

from pcaviz.core.resampling import Refits
from pcaviz.core.rotation import Basis, varimax

TINY = 1e-6  # keeps a correlation from 1, and a share from 0 and 1, where their scales are infinite
SETTLED = 1e-4  # a resample's rotation need only be right to far within its own error
RIVALS = 2  # so many later components of a resample may also be matched to one on show


@dataclass(frozen=True, eq=False)
class Tally:
    """Sums over resamples of their squared differences from the sample.

    Each is on a scale where errors are about symmetric: logarithms of eigenvalues, logits of
    shares, and Fisher's z of correlations.
    """

    resamples: int
    drift: np.ndarray  # of each leading eigenvalue; this alone is a sum of plain differences
    eigenvalues: np.ndarray
    shares: np.ndarray
    gaps: np.ndarray  # between each two leading eigenvalues; see `gaps_in`
    loadings: np.ndarray  # a row for each of the chosen axes
    correlations: np.ndarray  # likewise
    products: np.ndarray  # of the differences in correlation with the first two chosen axes

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def tally_of(refits: Refits, basis: Basis, axes: tuple[int, ...]) -> Tally:
    """Compare resamples with the sample, in their eigenvalues and in the features on these axes."""
    pca, leading = basis.pca, refits.eigenvalues.shape[1]
    eigenvalues = pca.eigenvalues[:leading]
    strays = np.log((refits.eigenvalues / eigenvalues).clip(min=TINY))
    shares = refits.eigenvalues / _infinite_if_zero(refits.totals)[:, None]
    gaps = gaps_in(refits.covariances) - gaps_in(np.diag(eigenvalues)[None])
    patterns = matched_patterns(refits, basis, axes)
    correlations = fisher(patterns / _infinite_if_zero(refits.spreads)[:, None])
    correlations -= fisher(basis.correlations(axes).T).astype(patterns.dtype)
    # An eigenvector has length 1, but a rotated component's loadings carry its size.
    lengths = np.sqrt(np.einsum("raf,raf->ra", patterns, patterns))
    lengths[:, np.less(axes, basis.rotated)] = 1
    patterns /= _infinite_if_zero(lengths)[:, :, None]
    patterns -= basis.loadings(axes).T.astype(patterns.dtype)
    return Tally(
        len(strays),
        strays.sum(axis=0),
        _squares(strays),
        _squares(logit(shares) - logit(eigenvalues / pca.total)),
        _squares(gaps).sum(axis=0),
        _squares(patterns),
        _squares(correlations),
        np.einsum("raf,raf->af", correlations[:, :1], correlations[:, 1:2]).sum(axis=0),
    )


def matched_patterns(refits: Refits, basis: Basis, axes: tuple[int, ...]) -> np.ndarray:
    """Return each resample's pattern for each of these axes: the likest one, turned the same way.

    A resample's components come in an order and with signs of their own. The sample's take their
    pick in turn, so that no two get the same. Rotated ones are rotated afresh first.
    """
    wanted = max([basis.rotated, *(axis + 1 for axis in axes)])
    patterns = refits.patterns.copy()
    if basis.rotated and min(axes, default=wanted) < basis.rotated:
        for own in patterns[:, : basis.rotated]:
            if own.any():
                own[:] = varimax(refits.over_features(own).T.astype(float), SETTLED).T @ own
    targets = basis.loadings(range(wanted))
    if refits.span is not None:
        targets = refits.span @ targets.astype(refits.span.dtype)
    cosines = patterns @ targets / _infinite_if_zero(np.linalg.norm(patterns, axis=2))[:, :, None]
    likeness, every = np.abs(cosines), np.arange(len(patterns))
    if basis.rotated:  # rotated and plain components are never taken for each other
        likeness[:, basis.rotated :, : basis.rotated] = -1
    matched = np.empty((len(patterns), wanted, patterns.shape[2]))
    for axis in range(wanted):
        best = likeness[:, :, axis].argmax(axis=1)
        likeness[every, best] = -1
        signs = np.where(cosines[every, best, axis] < 0, -1, 1)
        matched[:, axis] = patterns[every, best] * signs[:, None]
    return refits.over_features(matched[:, list(axes)])


def gaps_in(covariances: np.ndarray) -> np.ndarray:
    """Measure how far from round the data is, in the plane of each two components.

    Each matrix gives two others, which are both 0 for a round cloud: the difference of the two
    variances, and twice their covariance, each over the sum of the variances.
    """
    variances = np.einsum("rii->ri", covariances)
    first, second = variances[:, :, None], variances[:, None, :]
    return (
        np.stack([first - second, 2 * covariances], axis=1)
        / _infinite_if_zero(first + second)[:, None]
    )


def fisher(correlations: np.ndarray) -> np.ndarray:
    """Return Fisher's z of correlations. NumPy's logarithm is far quicker than its arctanh."""
    correlations = np.clip(correlations, TINY - 1, 1 - TINY)
    return np.log((1 + correlations) / (1 - correlations)) / 2


def logit(shares: np.ndarray) -> np.ndarray:
    """Return the logarithm of the odds of each share."""
    return 2 * fisher(2 * shares - 1)


def _squares(differences: np.ndarray) -> np.ndarray:
    """Return the sum of squares over the resamples, which lie along the first axis."""
    return np.einsum("r...,r...->...", differences, differences).astype(float)


def _infinite_if_zero(divisors: np.ndarray) -> np.ndarray:
    """Return divisors with infinity in place of zero, so that the quotient there is zero."""
    return np.where(divisors > 0, divisors, np.inf)
