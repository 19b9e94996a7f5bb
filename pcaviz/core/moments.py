"""Means and scatter matrices, in one pass and with no float copy of the data."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.progress import blocks

# Bytes minus 128 multiply exactly in float32 for this many rows: 1024 * 128**2 = 2**24.
EXACT_ROWS = 1024
BLOCK_VALUES = 1 << 17


@dataclass(frozen=True, eq=False)
class Moments:
    """All that PCA needs from the data, whatever the scaling and the divisor.

    Tall data is summed up by its DxD `scatter` matrix. For wide data that would be the larger
    of the two, so the NxD `centred` rows are kept instead.
    """

    count: int
    mean: np.ndarray
    squares: np.ndarray  # each feature's sum of squared deviations
    scatter: np.ndarray | None = None
    centred: np.ndarray | None = None


def moments_of(data: np.ndarray) -> Moments:
    """The moments of the rows of `data`, in whichever form is smaller."""
    rows, features = data.shape
    return scatter_moments(data) if rows >= features else centred_moments(data)


@np.errstate(all="ignore")
def scatter_moments(data: np.ndarray) -> Moments:
    """Moments with the DxD scatter matrix, summed block by block."""
    count, features = data.shape
    if data.dtype == np.uint8:
        shift, block_rows = np.full(features, 128, np.float32), EXACT_ROWS
    else:
        shift, block_rows = _typical_values(data), max(EXACT_ROWS, BLOCK_VALUES // features)
    buffer = np.empty_like(data[:block_rows], shift.dtype, subok=False)
    ones = np.ones(len(buffer), shift.dtype)
    product = np.empty((features, features), shift.dtype)
    total, scatter = np.zeros(features), np.zeros((features, features))
    for rows in blocks(count, block_rows):
        block = np.subtract(data[rows], shift, out=buffer[: rows.stop - rows.start])
        total += ones[: len(block)] @ block
        scatter += np.matmul(block.T, block, out=product)
    offset = total / count
    if data.dtype == np.uint8:
        # These sums are whole numbers, so they can move to the nearest whole mean exactly.
        # Only the fraction that is left is rounded, which keeps nearly blank pixels accurate.
        whole = np.rint(offset)
        scatter -= np.outer(whole, total)
        total -= count * whole
        scatter -= np.outer(total, whole)
        shift, offset = shift + whole, total / count
    scatter -= np.outer(total, offset)
    return Moments(count, shift + offset, _checked(scatter.diagonal()), scatter=scatter)


@np.errstate(all="ignore")
def centred_moments(data: np.ndarray) -> Moments:
    """Moments with the centred rows themselves."""
    shift = _typical_values(data)
    centred = np.empty(data.shape)
    for rows in blocks(len(data), max(1, 8 * BLOCK_VALUES // data.shape[1])):
        np.subtract(data[rows], shift, out=centred[rows])
    offset = centred.mean(axis=0)
    centred -= offset
    squares = np.einsum("ij,ij->j", centred, centred)
    return Moments(len(data), shift + offset, _checked(squares), centred=centred)


def _typical_values(data: np.ndarray) -> np.ndarray:
    """A middling value that really occurs in each column.

    Subtracting it first saves the digits of data far from zero, and turns a constant column
    into exact zeros, which subtracting its rounded mean would not.
    """
    sample = np.array(data[np.linspace(0, len(data) - 1, 5).astype(int)], np.float64)
    return np.sort(sample, axis=0)[2]


def _checked(squares: np.ndarray) -> np.ndarray:
    if not np.isfinite(squares).all():
        raise InputError("Some values are missing, infinite or too large to square (over 1e150).")
    return np.maximum(squares, 0)
