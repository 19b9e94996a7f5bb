"""Classify: nearest-neighbour accuracy on held-out rows, against the number of components."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from time import perf_counter

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.errors import InputError
from pcaviz.core.labels import UNKNOWN
from pcaviz.core.neighbours import held_out_mask, nearest_rows
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, ntr, number, percent, tr
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset, extract
from pcaviz.model.data.fitting import fit, normalized
from pcaviz.model.data.prepared import prepared, prepared_like, unscaled
from pcaviz.model.data.rows import labels_in, usable_rows
from pcaviz.model.data.setup import Edits, Subset, TableSetup
from pcaviz.model.state.state import State
from pcaviz.model.views.fit import AnalysisResult
from pcaviz.model.views.result import Readouts, status_of

COUNTS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200)
STEADY_SECONDS = 0.01


@dataclass(frozen=True)
class Trial:
    accuracy: float
    seconds: float


@dataclass(frozen=True, eq=False)
class Split:
    training: Dataset
    test: Dataset


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassifyResult(AnalysisResult):
    split: Split
    counts: list[int]
    trials: dict[int, Trial]
    raw: Trial | None

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.split.training, fit(self.state.data, self.split.training)


def results(state: State) -> Iterator[ClassifyResult]:
    data = state.data
    split = split_of(state)
    pca = fit(data, split.training)
    counts = (
        list(range(1, pca.rank + 1)) if pca.rank <= 15 else [k for k in COUNTS if k <= pca.rank]
    )
    status = status_of(data, split.training, pca)
    tested = ntr("Tested on {n} held-out row.", "Tested on {n} held-out rows.", len(split.test))
    notes = [*usable_rows(data).notes, tested]
    if data.subset.edits.moved or state.classify.uses_deleted:
        notes.append(tr("Points changed by hand are classified as they were in the file."))
    status = replace(status, notes=(*status.notes, *notes))
    trials: dict[int, Trial] = {}
    raw = None
    for k in [*counts, None]:
        if k is None:
            raw = _trial(split, pca, None)
        else:
            trials = trials | {k: _trial(split, pca, k)}
        sentence, readouts = _summary(split, trials, raw)
        yield ClassifyResult(
            state=state,
            sentence=sentence,
            readouts=readouts,
            status=status,
            split=split,
            counts=counts,
            trials=trials,
            raw=raw,
        )


def split_of(state: State) -> Split:
    data = state.data
    if data.subset.roles.label is None:
        raise InputError(
            tr("Classify needs labels. Choose a label column in Data, or a labelled sample.")
        )
    edits = Edits(deleted=frozenset() if state.classify.uses_deleted else data.subset.edits.deleted)
    return _split(data.table, replace(data.subset, edits=edits), unscaled(data.preparation))


@cached_with_owner(2)
def _split(table: Table, subset: Subset, steps: Preparation) -> Split:
    """The data's own test set if it has one, or else a share of each class."""
    assert subset.roles.label is not None
    checkpoint()
    usable = usable_rows(TableSetup(table, subset))
    labels = labels_in(table, subset.roles.label)
    unlabelled = np.array([name in UNKNOWN for name in labels.names])[labels.codes]
    rows = np.setdiff1d(usable.fitted[~unlabelled[usable.fitted]], list(subset.edits.deleted), True)
    if table.test_from is None:
        mask = held_out_mask(labels.codes[rows])
        training, test = rows[~mask], rows[mask]
    else:
        every = np.concatenate([rows, usable.held_out])
        training = rows[rows < table.test_from]
        test = every[(every >= table.test_from) & ~unlabelled[every]]
    if not len(test) or len(np.unique(labels.codes[training])) < 2:
        raise InputError(tr("Classify needs at least two classes, and one with four or more rows."))
    features = subset.roles.features
    known, asked = (extract(table, subset, part, features, training) for part in (training, test))
    return Split(fitted := prepared(known, steps), prepared_like(asked, fitted, steps))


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
    return normalized(dataset, pca)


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
        "With {components}, the nearest neighbour labels {share} of {n} held-out row correctly.",
        "With {components}, the nearest neighbour labels {share} of {n} held-out rows correctly.",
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
