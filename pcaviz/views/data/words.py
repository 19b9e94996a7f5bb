"""The sentence above the figure of Data."""

from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import counted, msg, share_kept, tr
from pcaviz.views.data.result import DataResult

# By the kind of scaling.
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


def sentence(result: DataResult) -> str:
    """Say how large the data is, and what its scaling does or how its images become rows."""
    dataset, pca = result.dataset, result.pca
    if image := dataset.image:
        return tr(
            "{images} of {width}×{height} pixels. To PCA, each is one row of {size} numbers.",
            images=counted(len(dataset), "image"),
            width=image.width,
            height=image.height,
            size=image.size,
        )
    return tr(
        SENTENCES[result.state.data.preparation.scale],
        rows=counted(len(dataset), "row"),
        features=counted(len(pca.mean), "feature"),
        name=dataset.features[pca.variances.argmax()],
        share=share_kept(pca.variances.max() / pca.variances.sum()),
    )


def no_readouts(_result: DataResult) -> Readouts:
    return {}
