"""Means and scatter matrices, in one pass and with no float copy of the data."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks
from pcaviz.text.wording import tr

# Bytes minus 128 multiply exactly in float32 for this many rows: 1024 * 128**2 = 2**24.
EXACT_ROWS = 1024
BLOCK_VALUES = 1 << 17


@dataclass(frozen=True, eq=False)
class Moments:
    """All that PCA needs from the data, whatever the scaling and the divisor.

    Tall data is summed up by its DxD `scatter` matrix. For wide data that would be the larger of
    the two, so its `rows` are kept instead, with their NxN `gram` matrix if it comes for free.
    """

    count: int
    mean: np.ndarray
    squares: np.ndarray  # each feature's sum of squared deviations
    scatter: np.ndarray | None = None
    rows: np.ndarray | None = None  # centred, unless they are bytes, which are centred when used
    gram: np.ndarray | None = None

    def normalized_blocks(self, scale: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield the centred and scaled rows, some columns at a time, each block with its slice."""
        assert self.rows is not None
        for columns in blocks(len(self.mean), EXACT_ROWS):
            block = self.rows[:, columns]
            block = block - self.mean[columns] if block.dtype == np.uint8 else block
            yield columns, block if (scale[columns] == 1).all() else block / scale[columns]


def moments_of(data: np.ndarray) -> Moments:
    """Return the moments of the rows of `data`, in whichever form is smaller."""
    rows, features = data.shape
    return scatter_moments(data) if rows >= features else centred_moments(data)


@np.errstate(all="ignore")
def scatter_moments(data: np.ndarray) -> Moments:
    """Return moments with the DxD scatter matrix, summed block by block."""
    count, features = data.shape
    if data.dtype == np.uint8:
        shift, block_rows = np.full(features, 128, np.float32), EXACT_ROWS
    else:
        shift = _typical_values(data)
        block_rows = max(EXACT_ROWS, BLOCK_VALUES // features)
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
    return Moments(count, shift + offset, _checked_squares(scatter.diagonal()), scatter=scatter)


@np.errstate(all="ignore")
def centred_moments(data: np.ndarray) -> Moments:
    """Return moments that hold the rows themselves, for the Gram route."""
    if data.dtype == np.uint8 and len(data) <= EXACT_ROWS:
        return _wide_byte_moments(data)
    shift = _typical_values(data)
    centred = np.empty(data.shape)
    for rows in blocks(len(data), max(1, 8 * BLOCK_VALUES // data.shape[1])):
        np.subtract(data[rows], shift, out=centred[rows])
    offset = centred.mean(axis=0)
    centred -= offset
    squares = np.einsum("ij,ij->j", centred, centred)
    return Moments(len(data), shift + offset, _checked_squares(squares), rows=centred)


@np.errstate(all="ignore")
def column_moments(data: np.ndarray) -> Moments:
    """Return only each feature's mean and sum of squares, with no matrix."""
    count, features = data.shape
    shift, size = _typical_values(data), max(1, BLOCK_VALUES // features)
    buffer, (total, squares) = np.empty((size, features)), np.zeros((2, features))
    for rows in blocks(count, size):
        block = np.subtract(data[rows], shift, out=buffer[: rows.stop - rows.start])
        total += block.sum(axis=0)
        squares += np.einsum("ij,ij->j", block, block)
    return Moments(count, shift + total / count, _checked_squares(squares - total**2 / count))


def _wide_byte_moments(data: np.ndarray) -> Moments:
    """Return the moments of a few long rows of bytes, with their Gram matrix.

    Every sum here is a whole number, so nothing is rounded before the last divisions.
    """
    count, features = data.shape
    total = np.empty(features)
    squares = np.empty(features)
    gram = np.zeros((count, count))
    for columns in blocks(features, EXACT_ROWS):
        block = np.subtract(data[:, columns], np.float32(128))
        total[columns] = block.sum(axis=0)
        squares[columns] = np.einsum("ij,ij->j", block, block)
        gram += block @ block.T
    whole = gram.astype(np.int64)
    sums = whole.sum(axis=0)
    centred = count**2 * whole - count * np.add.outer(sums, sums) + sums.sum()
    deviations = (count * squares - total**2) / count
    return Moments(count, 128 + total / count, deviations, rows=data, gram=centred / count**2)


def _typical_values(data: np.ndarray) -> np.ndarray:
    """Return a middling value that really occurs in each column.

    Subtracting it first saves the digits of data far from zero, and makes a constant column exactly
    zero, which subtracting its rounded mean would not.
    """
    sample = np.array(data[np.linspace(0, len(data) - 1, 5).astype(int)], np.float64)
    return np.sort(sample, axis=0)[2]


def _checked_squares(squares: np.ndarray) -> np.ndarray:
    """Return sums of squares with none below 0, or raise an InputError if any is not finite."""
    if not np.isfinite(squares).all():
        raise InputError(
            tr("Some values are missing, infinite or too large to square (over 1e150).")
        )
    return np.maximum(squares, 0)
