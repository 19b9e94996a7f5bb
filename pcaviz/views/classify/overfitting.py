"""Overfitting: on few training rows, fewer components against a penalty on all the features."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core import linear
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.model.data.fitting import fit
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.wording import counted, fixed, msg, percent, tr, written
from pcaviz.views.classify.settings import FEW_ROWS
from pcaviz.views.classify.split import Split, split_of
from pcaviz.views.classify.split_result import SplitResult, split_status

VERDICTS = {
    1: msg("Here PCA wins."),
    0: msg("That gap could be chance."),
    -1: msg("Here the penalty wins."),
}


@dataclass(frozen=True, eq=False)
class Tuning:
    """Models from the most held back to the least, and the accuracies of each."""

    settings: list[float]
    training: np.ndarray
    validated: np.ndarray
    test_hits: np.ndarray

    @property
    def test(self) -> np.ndarray:
        return np.asarray(self.test_hits.mean(axis=1))

    @property
    def best(self) -> int:
        """The test rows have no say. Of models that tie, the most held back wins."""
        return int(self.validated.argmax())


@dataclass(frozen=True, eq=False, kw_only=True)
class OverfittingResult(SplitResult):
    by_count: Tuning
    by_penalty: Tuning

    @property
    def slider(self) -> Slider | None:
        most = min(self.split.available, FEW_ROWS[1])
        return Slider.of("classify.rows", len(self.split.training), high=most)

    @property
    def components_shown(self) -> int:
        return int(self.by_count.settings[self.by_count.best])

    @property
    def least_lines(self) -> int:
        return 2


def results(state: State) -> Iterator[OverfittingResult]:
    split = split_of(state, state.classify.rows, state.classify.seed)
    if len(split.training) < FEW_ROWS[0]:
        raise InputError(tr("This experiment needs {least} training rows.", least=FEW_ROWS[0]))
    fewer, penalised = _tunings(split, fit(state.data, split.training), state.data.preparation)
    k, penalty = (own.settings[own.best] for own in (fewer, penalised))
    with_pca, with_penalty = (percent(own.test[own.best]) for own in (fewer, penalised))
    sentence = tr(
        "Trained on {rows}, a linear model gets {with_pca} of the test rows right with"
        " {components}, and {with_penalty} with a penalty on all {features}.",
        rows=counted(len(split.training), "row"),
        components=counted(int(k), "component"),
        features=counted(len(split.training.features), "feature"),
        with_pca=with_pca,
        with_penalty=with_penalty,
    )
    yield OverfittingResult(
        state=state,
        sentence=f"{sentence} {tr(VERDICTS[_winner(fewer, penalised)])}",
        readouts={
            "k": (tr("Chosen k"), fixed(k)),
            "with_pca": (tr("Test, with PCA"), with_pca),
            "penalty": (tr("Chosen penalty"), written(penalty, ",.10g")),
            "with_penalty": (tr("Test, with penalty"), with_penalty),
            "with_neither": (tr("Test, with neither"), percent(fewer.test[-1])),
            "trained": (tr("Training, with neither"), percent(fewer.training[-1])),
        },
        status=split_status(state, split, split.training),
        split=split,
        by_count=fewer,
        by_penalty=penalised,
    )


@cached_with_owner(2)
def _tunings(split: Split, pca: PCA, preparation: Preparation) -> tuple[Tuning, Tuning]:
    known, asked = split.examples
    counts, penalties = models = linear.counts_to_try(pca), linear.penalties_to_try(pca)
    measured = (
        linear.hits(pca, known, known, *models).mean(axis=1),
        linear.cross_validated(known, preparation, *models),
        linear.hits(pca, known, asked, *models),
    )
    return (
        Tuning([*counts], *(values[: len(counts)] for values in measured)),
        Tuning(penalties, *(values[len(counts) :] for values in measured)),
    )


def _winner(first: Tuning, second: Tuning) -> int:
    """By McNemar's exact test at 5%, on the test rows that only one of them gets right."""
    from scipy.special import bdtr

    one, other = first.test_hits[first.best], second.test_hits[second.best]
    won, lost = int((one & ~other).sum()), int((other & ~one).sum())
    return int(np.sign(won - lost)) * bool(bdtr(min(won, lost), won + lost, 0.5) < 0.025)
