"""Nearest neighbour: its accuracy on test rows, against the number of components."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter

import numpy as np

from pcaviz.core.neighbours import nearest_rows
from pcaviz.core.pca import PCA
from pcaviz.io import limits
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.rows import BLOCK_VALUES
from pcaviz.model.results.base import Readouts
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.wording import counted, ntr, number, percent, tr
from pcaviz.views.classify.split import Split, split_of
from pcaviz.views.classify.split_result import SplitResult, split_status

COUNTS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)
STEADY_SECONDS = 0.01


@dataclass(frozen=True)
class Trial:
    accuracy: float
    seconds: float


@dataclass(frozen=True, eq=False, kw_only=True)
class NearestResult(SplitResult):
    counts: list[int]
    trials: dict[int, Trial]
    raw: Trial | None


def results(state: State) -> Iterator[NearestResult]:
    data = state.data
    split = split_of(state)
    pca = fit(data, split.training)
    counts = (
        list(range(1, pca.rank + 1)) if pca.rank <= 15 else [k for k in COUNTS if k <= pca.rank]
    )
    status = split_status(state, split, split.training)

    def result(trials: dict[int, Trial], raw: Trial | None = None) -> NearestResult:
        sentence, readouts = _summary(split, trials, raw)
        return NearestResult(
            state=state,
            sentence=sentence,
            readouts=readouts,
            status=status,
            split=split,
            counts=counts,
            trials=trials,
            raw=raw,
        )

    trials: dict[int, Trial] = {}
    for k in counts:
        trials = trials | {k: _trial(split, pca, k)}
        yield result(trials)
    yield result(trials, _trial(split, pca, None))


@cached_with_owner(3 * len(COUNTS) + 20)
def _trial(split: Split, pca: PCA, k: int | None) -> Trial:
    """Raw features are scaled as PCA's are, so that only the components make the difference."""
    checkpoint()
    known, asked = (_features(part, pca, k) for part in (split.training, split.test))
    import_module("scipy.spatial")  # loading the search's code is not part of its time
    times: list[float] = []
    while sum(times) < STEADY_SECONDS:  # a quick search is repeated, or its time would be noise
        start = perf_counter()
        nearest = nearest_rows(known, asked)
        times.append(perf_counter() - start)
    seconds = min(times)
    assert split.training.labels and split.test.labels
    return Trial(
        float((split.training.labels.codes[nearest] == split.test.labels.codes).mean()), seconds
    )


def _features(dataset: Dataset, pca: PCA, k: int | None) -> np.ndarray:
    if k is not None:
        # The first few scores serve several trials, so they are worked out together.
        return _scores(dataset, pca, 10 if k <= 10 else COUNTS[-1])[:, :k]
    return _scaled(dataset.values, pca)


def _scaled(rows: np.ndarray, pca: PCA) -> np.ndarray:
    """Without the features that never vary in training, which add the same to every distance."""
    limits.check_values(rows.shape)
    varying = pca.variances > 0
    values = np.empty((len(rows), np.count_nonzero(varying)))
    for part in blocks(len(rows), max(1, BLOCK_VALUES // len(varying))):
        values[part] = pca.normalize(rows[part])[:, varying]
    return values


@cached_with_owner(1)
def _scores(dataset: Dataset, pca: PCA, k: int) -> np.ndarray:
    return pca.transform(dataset.values, k)


def _summary(split: Split, trials: dict[int, Trial], raw: Trial | None) -> tuple[str, Readouts]:
    def cells(trial: Trial) -> str:
        return "\t".join(
            [percent(trial.accuracy), tr("{time} ms", time=number(trial.seconds * 1000, 2))]
        )

    best = max(trials, key=lambda k: trials[k].accuracy)
    sentence = ntr(
        "With {components}, the nearest neighbour labels {share} of {n} test row correctly.",
        "With {components}, the nearest neighbour labels {share} of {n} test rows correctly.",
        len(split.test),
        components=counted(best, "component"),
        share=percent(trials[best].accuracy),
    )
    readouts = {f"k{k}": (f"k = {k}", cells(trial)) for k, trial in trials.items()}
    if raw is None:
        return sentence + " " + tr("That is the best so far."), readouts
    rival = tr(
        "With all {features} and no PCA it is {share}.",
        features=counted(len(split.test.features), "feature"),
        share=percent(raw.accuracy),
    )
    return f"{sentence} {rival}", readouts | {"raw": (tr("No PCA"), cells(raw))}
