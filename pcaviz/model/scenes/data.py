"""Data: what goes into PCA, before and after it is scaled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, share_kept
from pcaviz.model.dataset import Dataset
from pcaviz.model.memory import remembered
from pcaviz.model.scenes.fit import FitScene, fit_scene
from pcaviz.model.state import State

MOST_FEATURES = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class DataScene(FitScene):
    quartiles: np.ndarray  # of the first features: least, lower, median, upper, greatest


def scenes(state: State) -> Iterator[DataScene]:
    fitted = fit_scene(state)
    data, dataset, pca = state.data, fitted.dataset, fitted.pca
    size = f"{counted(len(dataset), 'row')} of {counted(len(dataset.features), 'feature')}"
    if image := dataset.image:
        sentence = (
            f"{counted(len(dataset), 'image')} of {image.width}×{image.height} pixels."
            f" To PCA, each is one row of {image.size:,} numbers."
        )
    elif data.standardize:
        sentence = (
            f"{size}. Standardising gives every feature the same spread, so each has an equal say."
        )
    else:
        widest = int(pca.variances.argmax())
        sentence = (
            f"{size}. Centring keeps their spreads, so “{dataset.features[widest]}” brings"
            f" {share_kept(pca.variances[widest] / pca.variances.sum())} of the variance."
        )
    quartiles = np.zeros((5, 0)) if image else _quartiles(dataset)
    yield DataScene(**vars(replace(fitted, sentence=sentence)), quartiles=quartiles)


@remembered(1)
def _quartiles(dataset: Dataset) -> np.ndarray:
    found: list[list[float]] = []
    for column in dataset.values.T[:MOST_FEATURES]:
        if len(column) > 5000:
            checkpoint(len(found) / min(MOST_FEATURES, len(dataset.features)))
        found.append(np.percentile(column.astype(np.float64), [0, 25, 50, 75, 100]).tolist())
    return np.array(found, np.float64).T
