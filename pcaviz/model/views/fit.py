"""The PCA of the open table or image set. A view that needs no more can show just this result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.core.settings import clamped
from pcaviz.core.wording import counted, ntr, share_kept
from pcaviz.model.analysis.clustering import clustering_of, notes_on_clusters, space_of
from pcaviz.model.data.dataset import Dataset, dataset_of, fit, selected_in
from pcaviz.model.data.shades import Shades, shades_of
from pcaviz.model.state.state import State
from pcaviz.model.views.result import ViewResult, status_of


@dataclass(frozen=True, eq=False, kw_only=True)
class AnalysisResult(ViewResult):
    """A result of a table or an image set. Its exports come from what it gives here."""

    usual_table: ClassVar = "scores"  # the export that is offered first

    def fitted(self) -> tuple[Dataset, PCA]:
        """The rows and features on show, and their PCA."""
        raise NotImplementedError

    @property
    def components_shown(self) -> int:
        return self.state.data.k

    def clusters(self) -> Labels:
        return clustering_of(self.state, space_of(self.state, *self.fitted())).final_labels()

    def cluster_notes(self) -> list[str]:
        space = space_of(self.state, *self.fitted())
        return notes_on_clusters(space, clustering_of(self.state, space))


@dataclass(frozen=True, eq=False, kw_only=True)
class FitResult(AnalysisResult):
    dataset: Dataset
    pca: PCA
    k: int
    selected: np.ndarray | None  # a mask of the rows
    shades: Shades

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.dataset, self.pca


def results(state: State) -> Iterator[FitResult]:
    yield fit_result(state)


def fit_result(state: State) -> FitResult:
    """Other results build on this one, by taking its fields."""
    data = state.data
    dataset, pca = dataset_of(data), fit(data)
    k = clamped(data.k, 0, pca.rank)
    return FitResult(
        state=state,
        sentence=ntr(
            "{n} of {components} keeps {share} of the variance.",
            "{n} of {components} keep {share} of the variance.",
            k,
            components=counted(pca.rank, "component"),
            share=share_kept(pca.kept[k]),
        ),
        status=status_of(data, dataset, pca),
        dataset=dataset,
        pca=pca,
        k=k,
        selected=selected_in(dataset, data.selection),
        shades=shades_of(dataset) if dataset.image else Shades(),
    )
