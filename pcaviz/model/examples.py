"""The images on show in Reconstruct. They are projected once, so a slider step is one product."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.progress import blocks
from pcaviz.io.table import ImageShape
from pcaviz.model.data import Selection
from pcaviz.model.dataset import Dataset
from pcaviz.model.memory import remembered
from pcaviz.model.scene import selected_in

PEN_WIDTH = 0.05  # half the width of a stroke, as a share of the picture's


@dataclass(frozen=True, eq=False)
class Examples:
    clean: np.ndarray
    given: np.ndarray  # with the noise, if there is any
    scores: np.ndarray
    errors: np.ndarray  # the mean squared distance from the clean images, for each k
    noise_kept: np.ndarray  # its share, for each k

    @classmethod
    def of(cls, pca: PCA, clean: np.ndarray, noise: float = 0) -> "Examples":
        given = clean + np.random.default_rng(0).normal(0, noise, clean.shape) if noise else clean
        scores = pca.transform(given)
        true = pca.transform(clean) if noise else scores
        # Each component takes away the true score's square, and adds that of the score's error.
        admitted = np.cumsum(np.append(0, ((scores - true) ** 2).mean(axis=0)))
        explained = np.cumsum(np.append(0, (true**2).mean(axis=0)))
        start = (pca.normalize(clean) ** 2).sum(axis=1).mean()
        added = (((given - clean) / pca.scale) ** 2).sum(axis=1).mean() if noise else 1
        return cls(
            clean, given, scores, np.maximum(start - explained + admitted, 0), admitted / added
        )


@remembered(6)
def examples_of(
    dataset: Dataset, pca: PCA, selection: Selection | None, count: int, page: int, noise: float
) -> Examples:
    """A page of images, from the selection if there is one, with the labels taking turns."""
    selected = selected_in(dataset, selection)
    rows = _in_turn(dataset)
    rows = rows if selected is None else rows[selected[rows]]
    rows = rows.take(page * count + np.arange(min(count, len(rows))), mode="wrap")
    return Examples.of(pca, dataset.values[rows].astype(np.float64), noise)


@remembered(1)
def _in_turn(dataset: Dataset) -> np.ndarray:
    if dataset.labels is None:
        return np.arange(len(dataset))
    by_label = np.argsort(dataset.labels.codes, kind="stable")
    codes = dataset.labels.codes[by_label]
    turn = np.arange(len(codes)) - np.searchsorted(codes, codes)
    return by_label[np.argsort(turn, kind="stable")]


@remembered(2)
def errors_of(dataset: Dataset, pca: PCA) -> np.ndarray:
    """The error at each k on rows that were not fitted, with the fit's own mean and scale."""
    squares, total = np.zeros(pca.rank), 0.0
    for rows in blocks(len(dataset), max(1, 500_000 // len(pca.mean))):
        normalized = pca.normalize(dataset.values[rows])
        squares += ((normalized @ pca.components.T) ** 2).sum(axis=0)
        total += (normalized**2).sum()
    return np.maximum(total - np.cumsum(np.append(0, squares)), 0) / len(dataset)


def drawn_row(
    strokes: tuple[tuple[tuple[float, float], ...], ...], shape: ImageShape
) -> np.ndarray:
    """Pen strokes as one row of an image set, from 0 for paper to 1 for ink."""
    ys, xs = np.mgrid[: shape.height, : shape.width]
    pixels = np.column_stack([xs.ravel(), ys.ravel()])[:, None] + 0.5
    gaps = np.full(len(pixels), np.inf)
    for stroke in filter(None, strokes):
        ends = np.array(stroke) * [shape.width, shape.height]
        starts, steps = ends, np.diff(ends, axis=0, append=ends[-1:])
        along = ((pixels - starts) * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-9)
        offsets = pixels - starts - along.clip(0, 1)[..., None] * steps
        gaps = np.minimum(gaps, np.hypot(offsets[..., 0], offsets[..., 1]).min(axis=1))
    row = np.empty(shape.size)
    ink = (PEN_WIDTH * shape.width + 0.5 - gaps).clip(0, 1)
    shape.fold(row)[0] = ink.reshape(shape.height, shape.width, 1)
    return row
