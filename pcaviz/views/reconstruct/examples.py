"""The images on show in Reconstruct. They are projected once, so a slider step is one product."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.setup import Selection
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks


@dataclass(frozen=True, eq=False)
class Examples:
    clean: np.ndarray
    given: np.ndarray  # with the noise, if there is any
    scores: np.ndarray
    errors: np.ndarray  # the mean squared distance from the clean images, for each k
    noise_kept: np.ndarray  # its share, for each k

    @classmethod
    def of(cls, pca: PCA, clean: np.ndarray, k: int | None = None) -> "Examples":
        scores = pca.transform(clean, k)
        return cls._scored(pca, clean, clean, scores, scores)

    def with_noise(self, pca: PCA, spread: float) -> "Examples":
        pattern, its_scores = _unit_noise(self, pca)
        given = self.clean + spread * pattern
        return self._scored(pca, self.clean, given, self.scores + spread * its_scores, self.scores)

    @classmethod
    def _scored(
        cls, pca: PCA, clean: np.ndarray, given: np.ndarray, scores: np.ndarray, true: np.ndarray
    ) -> "Examples":
        admitted = np.cumsum(np.append(0, ((scores - true) ** 2).mean(axis=0)))
        explained = np.cumsum(np.append(0, (true**2).mean(axis=0)))
        start = (pca.normalize(clean) ** 2).sum(axis=1).mean()
        added = (((given - clean) / pca.scale) ** 2).sum(axis=1).mean() or 1
        return cls(
            clean, given, scores, np.maximum(start - explained + admitted, 0), admitted / added
        )


@cached_with_owner(1)
def _unit_noise(examples: Examples, pca: PCA) -> tuple[np.ndarray, np.ndarray]:
    """One pattern serves every level of noise, so that the slider needs no new projection."""
    pattern = np.random.default_rng(0).standard_normal(examples.clean.shape)
    return pattern, pca.transform(pca.mean + pattern)


@cached_with_owner(6)
def examples_of(
    dataset: Dataset, pca: PCA, selection: Selection | None, count: int, page: int
) -> Examples:
    """A page of images, from the selection if there is one, with the labels taking turns."""
    selected = selected_in(dataset, selection)
    rows = _in_turn(dataset)
    rows = rows if selected is None else rows[selected[rows]]
    rows = rows.take(page * count + np.arange(min(count, len(rows))), mode="wrap")
    return Examples.of(pca, dataset.values[rows].astype(np.float64))


@cached_with_owner(1)
def _in_turn(dataset: Dataset) -> np.ndarray:
    if dataset.labels is None:
        return np.arange(len(dataset))
    by_label = np.argsort(dataset.labels.codes, kind="stable")
    codes = dataset.labels.codes[by_label]
    turn = np.arange(len(codes)) - np.searchsorted(codes, codes)
    return by_label[np.argsort(turn, kind="stable")]


@cached_with_owner(2)
def errors_of(dataset: Dataset, pca: PCA) -> np.ndarray:
    """The error at each k on rows that were not fitted, with the fit's own mean and scale."""
    squares, total = np.zeros(pca.rank), 0.0
    for rows in blocks(len(dataset), max(1, 500_000 // len(pca.mean))):
        normalized = pca.normalize(dataset.values[rows])
        squares += ((normalized @ pca.components.T) ** 2).sum(axis=0)
        total += (normalized**2).sum()
    return np.maximum(total - np.cumsum(np.append(0, squares)), 0) / len(dataset)
