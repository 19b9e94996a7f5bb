"""Labelled rows, split into those that a classifier learns from and those that it is tested on."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import UNKNOWN
from pcaviz.core.linear import Examples
from pcaviz.core.neighbours import held_out_mask
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset, extract, filled_by
from pcaviz.model.data.filling import FillRule, filling_from
from pcaviz.model.data.prepared import prepared, prepared_like, value_steps
from pcaviz.model.data.rows import gaps_in, labels_in, usable_rows
from pcaviz.model.data.setup import PointEdits, Subset, TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr


@dataclass(frozen=True, eq=False)
class Split:
    """Holds the training rows and the test rows, both prepared as the training rows decide."""

    training: Dataset
    test: Dataset
    available: int  # how many training rows there are to choose from; `training` may have fewer

    @property
    def examples(self) -> tuple[Examples, Examples]:
        """Return the values and class codes of the training rows, and those of the test rows."""
        assert self.training.labels and self.test.labels
        return (
            Examples(self.training.values, self.training.labels.codes),
            Examples(self.test.values, self.test.labels.codes),
        )


def split_of(state: State, few: int = 0, seed: int = 0) -> Split:
    """Split the labelled rows. If `few` is given, keep only that many training rows, at random."""
    data = state.data
    if data.subset.roles.label is None:
        raise InputError(
            tr("Classify needs labels. Choose a label column in Data, or a labelled sample.")
        )
    edits = PointEdits(deleted=data.subset.edits.deleted)
    subset = replace(data.subset, edits=edits)
    return _split(data.table, subset, value_steps(data), few, seed)


@cached_with_owner(3)
def _split(table: Table, subset: Subset, steps: Preparation, few: int, seed: int) -> Split:
    """Hold out the data's own test set if it has one, or else a share of each class."""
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
    available, features = len(training), subset.roles.features
    if few:
        training = np.sort(training[_stratified_order(labels.codes[training], seed)[:few]])
    known, asked = (extract(table, subset, part, features) for part in (training, test))
    rule = FillRule.of(subset, steps)
    if rule and gaps_in(table, subset.roles)[np.append(training, test)].any():
        filling = filling_from(known.values, known.features, rule, known.levels)
        known, asked = filled_by(known, filling), filled_by(asked, filling)
    fitted = prepared(known, steps)
    return Split(fitted, prepared_like(asked, fitted, steps), available)


def _stratified_order(codes: np.ndarray, seed: int) -> np.ndarray:
    """Return a random order of the rows in which any first few have the classes in proportion."""
    shuffled = np.random.RandomState(seed).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    sizes, sorted_codes = np.bincount(codes), codes[by_class]
    places = np.arange(len(codes)) - (sizes.cumsum() - sizes)[sorted_codes]
    return by_class[np.argsort(places / sizes[sorted_codes], kind="stable")]
