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
from pcaviz.text.wording import counted, msg, percent, tr
from pcaviz.views.classify.split import Split, split_of
from pcaviz.views.classify.split_result import SplitResult, split_status

MOST_COMPONENTS = 200
SENTENCES = {
    "training": msg("The test rows are placed by a fit that has never seen them."),
    "all": msg("The test rows helped to make the fit, so this is no longer a fair test."),
    "apart": msg("Each part has axes of its own, so their scores do not mean the same."),
}
SOURCES = {
    "training": msg("The mean {mu}, scale {sigma} and components {b} come from the training rows."),
    "all": msg("The mean {mu}, scale {sigma} and components {b} come from all the rows."),
    "apart": msg("Each part has its own mean {mu}, scale {sigma} and components {b}."),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainingResult(SplitResult):
    basis_rows: Dataset  # those that the training rows' PCA was fitted on
    fits: tuple[PCA, PCA]  # that place the training rows, and the test rows
    points: tuple[Coordinates, Coordinates]
    colouring: Colouring
    k: int
    axes: tuple[int, int]
    formula: tuple[str, ...]

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.basis_rows, self.fits[0]

    @property
    def slider(self) -> Slider | None:
        return Slider.of("data.k", self.k, low=1, high=_most(self.fits))

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def least_lines(self) -> int:
        return 2


def results(state: State) -> Iterator[TrainingResult]:
    data, split, source = state.data, split_of(state), state.classify.fit_on
    basis_rows = _together(split) if source == "all" else split.training
    fits = fit(data, basis_rows), fit(data, split.test if source == "apart" else basis_rows)
    k = clamped(data.k, 1, _most(fits))
    last = max(k, 2) if source == "apart" else 2  # separate fits agree best on the first ones
    axes = last - 2, last - 1
    result = TrainingResult(
        state=state,
        sentence=tr(SENTENCES[source]),
        readouts={"accuracy": (tr("Labelled correctly"), "…")},
        status=split_status(state, split, basis_rows),
        split=split,
        basis_rows=basis_rows,
        fits=fits,
        points=(_points(split.training, fits[0], axes), _points(split.test, fits[1], axes)),
        colouring=by_label(data, split.training),
        k=k,
        axes=axes,
        formula=(
            tr(SOURCES[source], mu=r"$\mu$", sigma=r"$\sigma$", b="$B$"),
            tr(
                "A raw row {r} becomes {x}, and its scores are {z}.",
                r="$r$",
                x=r"$x = (r - \mu) / \sigma$" if data.preparation.scaled else r"$x = r - \mu$",
                z="$z = x B$",
            ),
        ),
    )
    yield result
    share = percent(_accuracy(split, *fits, k))
    measured = tr(
        "With {components}, the nearest training row gives the right label to {share} of the test"
        " rows.",
        components=counted(k, "component"),
        share=share,
    )
    readouts = {"accuracy": (tr("Labelled correctly"), share)}
    if source != "training":
        proper = fit(data, split.training)
        fair = percent(_accuracy(split, proper, proper, min(k, proper.rank)))
        readouts["fair"] = tr("If fitted on training rows"), fair
    yield replace(result, sentence=f"{result.sentence} {measured}", readouts=readouts)


def _most(fits: tuple[PCA, PCA]) -> int:
    return min(MOST_COMPONENTS, *(pca.rank for pca in fits))


@cached_with_owner(1)
def _together(split: Split) -> Dataset:
    first, second = split.training, split.test
    limits.check_values((len(first) + len(second), len(first.features)))
    order = np.argsort(rows := np.concatenate([first.rows, second.rows]))

    def joined(one: Labels | None, other: Labels | None) -> Labels | None:
        return one and other and Labels(np.concatenate([one.codes, other.codes]), one.names)

    return replace(
        first,
        values=np.vstack([first.values, second.values]),
        rows=rows,
        labels=joined(first.labels, second.labels),
        row_names=joined(first.row_names, second.row_names),
    ).take(order)


@cached_with_owner(2)
def _points(dataset: Dataset, pca: PCA, axes: tuple[int, int]) -> Coordinates:
    if dataset.values.size > 100 * QUICK_SIZE:
        checkpoint()
    return Coordinates.of(pca.scores_on(dataset.values, Basis.of(pca).weights(axes)))


@cached_with_owner(20)
def _accuracy(split: Split, for_training: PCA, for_test: PCA, k: int) -> float:
    checkpoint()
    known, asked = split.examples
    scores = for_training.transform(known.values, k), for_test.transform(asked.values, k)
    return float((known.classes[nearest_rows(*scores)] == asked.classes).mean())
