"""Data: what goes into PCA, before and after it is scaled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, share_kept, tr
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.state.state import State
from pcaviz.model.views.fit import FitResult, fit_result

MOST_FEATURES = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class DataResult(FitResult):
    quartiles: np.ndarray  # of the first features: least, lower, median, upper, greatest


def results(state: State) -> Iterator[DataResult]:
    fitted = fit_result(state)
    data, dataset, pca = state.data, fitted.dataset, fitted.pca
    size = {"rows": counted(len(dataset), "row"), "features": counted(len(pca.mean), "feature")}
    if image := dataset.image:
        sentence = tr(
            "{images} of {width}×{height} pixels. To PCA, each is one row of {size} numbers.",
            images=counted(len(dataset), "image"),
            width=image.width,
            height=image.height,
            size=image.size,
        )
    elif data.preparation.standardized:
        sentence = tr(
            "{rows} of {features}. Standardising gives every feature the same spread, so each has"
            " an equal say.",
            **size,
        )
    else:
        sentence = tr(
            "{rows} of {features}. Centring keeps their spreads, so “{name}” brings {share} of the"
            " variance.",
            name=dataset.features[pca.variances.argmax()],
            share=share_kept(pca.variances.max() / pca.variances.sum()),
            **size,
        )
    quartiles = np.zeros((5, 0)) if image else _quartiles(dataset)
    yield DataResult(**vars(replace(fitted, sentence=sentence)), quartiles=quartiles)


@cached_with_owner(1)
def _quartiles(dataset: Dataset) -> np.ndarray:
    found: list[list[float]] = []
    for column in dataset.values.T[:MOST_FEATURES]:
        if len(column) > 5000:
            checkpoint(len(found) / min(MOST_FEATURES, len(dataset.features)))
        found.append(np.percentile(column.astype(np.float64), [0, 25, 50, 75, 100]).tolist())
    return np.array(found, np.float64).T
