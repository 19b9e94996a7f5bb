"""Data: what goes into PCA, before and after it is prepared."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kinds import FeatureAxis, axis_of
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import counted, msg, share_kept, tr

MOST_FEATURES = 40  # beyond this, they are pooled
SENTENCES = {
    "standardize": msg(
        "{rows} of {features}. Standardising gives every feature the same spread, so each has an"
        " equal say."
    ),
    "center": msg(
        "{rows} of {features}. Centring keeps their spreads, so “{name}” brings {share} of the"
        " variance."
    ),
    "pareto": msg(
        "{rows} of {features}. Pareto scaling brings their spreads closer, and “{name}” brings"
        " {share} of the variance."
    ),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class DataResult(FitResult):
    axis: FeatureAxis | None
    # As given and as fitted, if the features are few: least, lower, median, upper, greatest.
    quartiles: tuple[np.ndarray, np.ndarray] | None


def results(state: State) -> Iterator[DataResult]:
    fitted = fit_result(state, needed=0)
    dataset, pca = fitted.dataset, fitted.pca
    if image := dataset.image:
        sentence = tr(
            "{images} of {width}×{height} pixels. To PCA, each is one row of {size} numbers.",
            images=counted(len(dataset), "image"),
            width=image.width,
            height=image.height,
            size=image.size,
        )
    else:
        sentence = tr(
            SENTENCES[state.data.preparation.scale],
            rows=counted(len(dataset), "row"),
            features=counted(len(pca.mean), "feature"),
            name=dataset.features[pca.variances.argmax()],
            share=share_kept(pca.variances.max() / pca.variances.sum()),
        )
    axis, quartiles = axis_of(dataset), None
    if not (image or axis) and len(dataset.features) <= MOST_FEATURES:
        given, transformed = _quartiles(dataset)
        quartiles = given, pca.normalize(transformed)
    yield DataResult(**vars(replace(fitted, sentence=sentence)), axis=axis, quartiles=quartiles)


@cached_with_owner(1)
def _quartiles(dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    def of(values: np.ndarray) -> np.ndarray:
        found: list[np.ndarray] = []
        for column in values.T:
            if len(column) > 5000:
                checkpoint(len(found) / len(dataset.features))
            found.append(np.percentile(column.astype(np.float64), [0, 25, 50, 75, 100]))
        return np.array(found).T

    after = of(dataset.values)
    return of(dataset.given.values[:, dataset.kept]) if dataset.origin else after, after
