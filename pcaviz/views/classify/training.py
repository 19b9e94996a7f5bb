"""Training rows: what is learnt from them alone, and what goes wrong if the test rows join in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.neighbours import nearest_rows
from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.core.rotation import Basis
from pcaviz.io import limits
from pcaviz.model.analysis.colouring import Colouring, by_label
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.support.settings import clamped
from pcaviz.text.wording import msg, tr
from pcaviz.views.classify.result import SplitResult, split_status
from pcaviz.views.classify.split import Split, split_of

MOST_COMPONENTS = 200
SOURCES = {  # by the setting `fit_on`
    "training": msg("The mean {mu}, scale {sigma} and components {b} come from the training rows."),
    "all": msg("The mean {mu}, scale {sigma} and components {b} come from all the rows."),
    "apart": msg("Each part has its own mean {mu}, scale {sigma} and components {b}."),
}
UNSCALED_SOURCES = {  # the same, for data that is only centred
    "training": msg("The mean {mu} and components {b} come from the training rows."),
    "all": msg("The mean {mu} and components {b} come from all the rows."),
    "apart": msg("Each part has its own mean {mu} and components {b}."),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainingResult(SplitResult):
    """Holds the scores of the training and test rows, by whichever fit the settings choose."""

    basis_rows: Dataset  # the rows to which the first of the `fits` was fitted
    fits: tuple[PCA, PCA]  # the PCA that scores the training rows, and the one for the test rows
    points: tuple[Coordinates, Coordinates]  # of the training rows, and of the test rows
    colouring: Colouring
    k: int
    axes: tuple[int, int]  # the components that are plotted
    formula: tuple[str, ...]  # the lines under the figure
    accuracy: float | None = None  # on the test rows; None in the rough result
    fair_accuracy: float | None = None  # with a fit of the training rows, if that is not the fit

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.basis_rows, self.fits[0]

    @property
    def slider(self) -> Slider | None:
        return Slider.of("data.k", self.k, low=1, high=_largest_k(self.fits), slow=True)

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def least_lines(self) -> int:
        return 2


def results(state: State) -> Iterator[TrainingResult]:
    """Yield the rows' scores at once, and again with the nearest neighbour's accuracy."""
    data, split, source = state.data, split_of(state), state.classify.fit_on
    basis_rows = _all_rows(split) if source == "all" else split.training
    fits = fit(data, basis_rows), fit(data, split.test if source == "apart" else basis_rows)
    k = clamped(data.k, 1, _largest_k(fits))
    last = max(k, 2) if source == "apart" else 2  # separate fits agree best on the first ones
    axes = last - 2, last - 1
    is_scaled = data.preparation.scaled or split.training.levels
    sources = SOURCES if is_scaled else UNSCALED_SOURCES
    result = TrainingResult(
        state=state,
        status=split_status(state, split, basis_rows),
        split=split,
        basis_rows=basis_rows,
        fits=fits,
        points=(
            _plotted_scores(split.training, fits[0], axes),
            _plotted_scores(split.test, fits[1], axes),
        ),
        colouring=by_label(data, split.training),
        k=k,
        axes=axes,
        formula=(
            tr(sources[source], mu=r"$\mu$", sigma=r"$\sigma$", b="$B$"),
            tr(
                "A raw row {r} becomes {x}, and its scores are {z}.",
                r="$r$",
                x=r"$x = (r - \mu) / \sigma$" if is_scaled else r"$x = r - \mu$",
                z="$z = x B$",
            ),
        ),
    )
    yield result
    accuracy, fair_accuracy = _accuracy(split, *fits, k), None
    if source != "training":
        fair = fit(data, split.training)
        fair_accuracy = _accuracy(split, fair, fair, min(k, fair.rank))
    yield replace(result, accuracy=accuracy, fair_accuracy=fair_accuracy)


def _largest_k(fits: tuple[PCA, PCA]) -> int:
    return min(MOST_COMPONENTS, *(pca.rank for pca in fits))


@cached_with_owner(1)
def _all_rows(split: Split) -> Dataset:
    """Join the training rows and the test rows, in the table's order."""
    first, second = split.training, split.test
    limits.check_values((len(first) + len(second), len(first.features)))
    rows = np.concatenate([first.rows, second.rows])

    def joined(one: Labels | None, other: Labels | None) -> Labels | None:
        if one is None or other is None:
            return None
        return Labels(np.concatenate([one.codes, other.codes]), one.names)

    masks = [part.estimated for part in (first, second) if part.estimated is not None]
    return replace(
        first,
        estimated=np.vstack(masks) if masks else None,
        values=np.vstack([first.values, second.values]),
        rows=rows,
        labels=joined(first.labels, second.labels),
        row_names=joined(first.row_names, second.row_names),
    ).take(np.argsort(rows))


@cached_with_owner(2)
def _plotted_scores(dataset: Dataset, pca: PCA, axes: tuple[int, int]) -> Coordinates:
    if dataset.values.size > 100 * QUICK_SIZE:
        checkpoint()
    return Coordinates.of(pca.scores_on(dataset.values, Basis.of(pca).weights(axes)))


@cached_with_owner(20)
def _accuracy(split: Split, for_training: PCA, for_test: PCA, k: int) -> float:
    """Return the share of test rows whose nearest training row, on k scores, has their label."""
    checkpoint()
    known, asked = split.examples
    scores = for_training.transform(known.values, k), for_test.transform(asked.values, k)
    return float((known.classes[nearest_rows(*scores)] == asked.classes).mean())
