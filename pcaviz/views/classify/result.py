"""What the tabs of Classify share: training rows, and test rows to judge a classifier on.

Each tab is an experiment with a module of its own: nearest, training and overfitting.
"""

from dataclasses import dataclass

from pcaviz.core.pca import PCA
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.results.base import Status, status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.state.state import State
from pcaviz.text.wording import ntr, tr
from pcaviz.views.classify.split import Split


@dataclass(frozen=True, eq=False, kw_only=True)
class SplitResult(AnalysisResult):
    """Is the base of each experiment's result. By default its PCA is of the training rows."""

    split: Split

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.split.training, fit(self.state.data, self.split.training)


def split_status(state: State, split: Split, fitted: Dataset) -> Status:
    """Return the status of the `fitted` rows, with a note of how many rows are tested."""
    data = state.data
    status = status_of(data, fitted, fit(data, fitted))
    tested = ntr("Tested on {n} held-out row.", "Tested on {n} held-out rows.", len(split.test))
    notes = [*usable_rows(data).notes, tested]
    if data.subset.edits.moved:
        notes.append(tr("Points changed by hand are classified as they were in the file."))
    return status.noting(*notes)
