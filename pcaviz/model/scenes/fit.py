"""The PCA of the open table or image set. A view that needs no more can show just this scene."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.core.wording import counted, share_kept
from pcaviz.model.clustering import clustering_of, notes_on_clusters, space_of
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.scene import Scene, clamped, selected_in, status_of
from pcaviz.model.shades import Shades, shades_of
from pcaviz.model.state import State


@dataclass(frozen=True, eq=False, kw_only=True)
class AnalysisScene(Scene):
    """A scene of a table or an image set. Its exports and its code come from what it gives here."""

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
class FitScene(AnalysisScene):
    dataset: Dataset
    pca: PCA
    k: int
    selected: np.ndarray | None  # a mask of the rows
    shades: Shades

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.dataset, self.pca


def scenes(state: State) -> Iterator[FitScene]:
    yield fit_scene(state)


def fit_scene(state: State) -> FitScene:
    """Other scenes build on this one, by taking its fields."""
    data = state.data
    dataset, pca = dataset_of(data), fit(data)
    k = clamped(data.k, 0, pca.rank)
    return FitScene(
        state=state,
        sentence=(
            f"{k:,} of {counted(pca.rank, 'component')} {'keeps' if k == 1 else 'keep'}"
            f" {share_kept(pca.kept[k])} of the variance."
        ),
        status=status_of(data, dataset, pca),
        dataset=dataset,
        pca=pca,
        k=k,
        selected=selected_in(dataset, data.selection),
        shades=shades_of(dataset) if dataset.image else Shades(),
    )
