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
from pcaviz.text.wording import tr
from pcaviz.views.classify.result import SplitResult, split_status
from pcaviz.views.classify.settings import FEW_ROWS
from pcaviz.views.classify.split import Split, split_of


@dataclass(frozen=True, eq=False)
class Tuning:
    """Holds the accuracies of a series of models, from the most constrained to the least."""

    settings: list[float]  # each model's number of components, or its penalty
    training: np.ndarray  # its accuracy on the training rows
    validated: np.ndarray  # its accuracy in cross-validation
    test_hits: np.ndarray  # for each model and test row, whether the label was right

    @property
    def test(self) -> np.ndarray:
        """Return each model's accuracy on the test rows."""
        return np.asarray(self.test_hits.mean(axis=1))

    @property
    def best(self) -> int:
        """Return the index of the model that cross-validates best, or of the first if they tie."""
        return int(self.validated.argmax())


@dataclass(frozen=True, eq=False, kw_only=True)
class OverfittingResult(SplitResult):
    """Compares two ways to keep a linear model from learning the noise in a few rows."""

    by_count: Tuning  # least squares on the first k scores
    by_penalty: Tuning  # ridge regression on all of them
    winner: int  # 1 for fewer components, -1 for the penalty, or 0 if the gap could be chance

    @property
    def slider(self) -> Slider | None:
        most = min(self.split.available, FEW_ROWS[1])
        return Slider.of("classify.rows", len(self.split.training), high=most, slow=True)

    @property
    def components_shown(self) -> int:
        return int(self.by_count.settings[self.by_count.best])

    @property
    def least_lines(self) -> int:
        return 2


def results(state: State) -> Iterator[OverfittingResult]:
    """Draw a few training rows, and yield the models tuned on them in both ways."""
    split = split_of(state, state.classify.rows, state.classify.seed)
    if len(split.training) < FEW_ROWS[0]:
        raise InputError(tr("This experiment needs {least} training rows.", least=FEW_ROWS[0]))
    fewer, penalised = _tunings(split, fit(state.data, split.training), state.data.preparation)
    yield OverfittingResult(
        state=state,
        status=split_status(state, split, split.training),
        split=split,
        by_count=fewer,
        by_penalty=penalised,
        winner=_winner(fewer, penalised),
    )


@cached_with_owner(2)
def _tunings(split: Split, pca: PCA, preparation: Preparation) -> tuple[Tuning, Tuning]:
    """Measure a model for each number of components, and one for each penalty."""
    known, asked = split.examples
    counts, penalties = linear.counts_to_try(pca), linear.penalties_to_try(pca)
    measured = (
        linear.hits(pca, known, known, counts, penalties).mean(axis=1),
        linear.cross_validated(known, preparation, counts, penalties, pca.levels),
        linear.hits(pca, known, asked, counts, penalties),
    )
    return (
        Tuning([*counts], *(values[: len(counts)] for values in measured)),
        Tuning(penalties, *(values[len(counts) :] for values in measured)),
    )


def _winner(first: Tuning, second: Tuning) -> int:
    """Return 1 if the first's best model beats the second's, -1 if it loses, or 0 if unclear.

    This is McNemar's exact test at 5%, on the test rows that only one of them gets right.
    """
    from scipy.special import bdtr

    one, other = first.test_hits[first.best], second.test_hits[second.best]
    won, lost = int((one & ~other).sum()), int((other & ~one).sum())
    if bdtr(min(won, lost), won + lost, 0.5) < 0.025:
        return int(np.sign(won - lost))
    return 0
