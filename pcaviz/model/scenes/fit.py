"""The PCA of the open table or image set. A view that needs no more can show just this scene."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.wording import counted, share_kept
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.scene import Scene, clamped, selected_in, shades_of, status_of
from pcaviz.model.state import State


@dataclass(frozen=True, eq=False, kw_only=True)
class FitScene(Scene):
    dataset: Dataset
    pca: PCA
    k: int
    selected: np.ndarray | None  # a mask of the rows
    shades: tuple[float, float]  # the values that images show as black and as white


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
        shades=shades_of(dataset) if dataset.image else (0, 1),
    )
