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
    """Holds some images, their scores, and how well each number of components rebuilds them."""

    clean: np.ndarray  # one image in each row
    given: np.ndarray  # the same images with the noise, if there is any
    scores: np.ndarray  # of the given images
    errors: np.ndarray  # the mean squared distance from the clean images, for each k
    noise_kept: np.ndarray  # the share of the noise that is rebuilt too, for each k

    @classmethod
    def of(cls, pca: PCA, clean: np.ndarray, k: int | None = None) -> "Examples":
        """Score images without noise, on k components or on all of them."""
        scores = pca.transform(clean, k)
        return cls._with_errors(pca, clean, clean, scores, scores)

    def with_noise(self, pca: PCA, spread: float) -> "Examples":
        """Return the same images with Gaussian noise whose standard deviation is `spread`."""
        pattern, pattern_scores = _unit_noise(self, pca)
        given = self.clean + spread * pattern
        return self._with_errors(
            pca, self.clean, given, self.scores + spread * pattern_scores, self.scores
        )

    @classmethod
    def _with_errors(
        cls,
        pca: PCA,
        clean: np.ndarray,
        given: np.ndarray,
        scores: np.ndarray,
        clean_scores: np.ndarray,
    ) -> "Examples":
        """Make the examples, working out their error and the noise kept at each k."""
        noise_admitted = np.cumsum(np.append(0, ((scores - clean_scores) ** 2).mean(axis=0)))
        explained = np.cumsum(np.append(0, (clean_scores**2).mean(axis=0)))
        total = (pca.normalize(clean) ** 2).sum(axis=1).mean()
        noise_added = (((given - clean) / pca.scale) ** 2).sum(axis=1).mean() or 1
        return cls(
            clean,
            given,
            scores,
            np.maximum(total - explained + noise_admitted, 0),
            noise_admitted / noise_added,
        )


@cached_with_owner(1)
def _unit_noise(examples: Examples, pca: PCA) -> tuple[np.ndarray, np.ndarray]:
    """Return a fixed pattern of noise with standard deviation 1, and its scores.

    Every level of noise is a multiple of it, so the slider needs no new projection.
    """
    pattern = np.random.default_rng(0).standard_normal(examples.clean.shape)
    return pattern, pca.transform(pca.mean + pattern)


@cached_with_owner(6)
def examples_of(
    dataset: Dataset, pca: PCA, selection: Selection | None, count: int, page: int
) -> Examples:
    """Return a page of `count` images, alternating among the labels.

    They come from the selection if there is one. After the last image, the pages start again.
    """
    selected = selected_in(dataset, selection)
    rows = _interleaved_by_label(dataset)
    rows = rows if selected is None else rows[selected[rows]]
    rows = rows.take(page * count + np.arange(min(count, len(rows))), mode="wrap")
    return Examples.of(pca, dataset.values[rows].astype(np.float64))


@cached_with_owner(1)
def _interleaved_by_label(dataset: Dataset) -> np.ndarray:
    """Order the rows so that each label's first comes first, then each one's second, and so on."""
    if dataset.labels is None:
        return np.arange(len(dataset))
    by_label = np.argsort(dataset.labels.codes, kind="stable")
    codes = dataset.labels.codes[by_label]
    place_in_label = np.arange(len(codes)) - np.searchsorted(codes, codes)
    return by_label[np.argsort(place_in_label, kind="stable")]


@cached_with_owner(2)
def errors_of(dataset: Dataset, pca: PCA) -> np.ndarray:
    """Return the error at each k on rows that were not fitted, using the fit's mean and scale."""
    squares, total = np.zeros(pca.rank), 0.0
    for rows in blocks(len(dataset), max(1, 500_000 // len(pca.mean))):
        normalized = pca.normalize(dataset.values[rows])
        squares += ((normalized @ pca.components.T) ** 2).sum(axis=0)
        total += (normalized**2).sum()
    return np.maximum(total - np.cumsum(np.append(0, squares)), 0) / len(dataset)
