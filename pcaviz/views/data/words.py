"""The sentence above the figure of Data."""

from pcaviz.model.data.filling import PCAFilling
from pcaviz.model.results.base import Readouts
from pcaviz.reports.matrix import matrix_sentences, source_sentence
from pcaviz.text.wording import counted, msg, ntr, share_kept, tr
from pcaviz.views.data.gaps import Gaps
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
    """Say how large the data is, and what its scaling does or how its images become rows.

    If its gaps are on show, speak of those instead.
    """
    dataset, pca = result.dataset, result.pca
    if dataset.matrix:
        return " ".join([source_sentence(result), *matrix_sentences(result)])
    if result.gaps:
        return f"{_extent(result.gaps)} {_treatment(result)}"
    if image := dataset.image:
        return tr(
            "{images} of {width}×{height} pixels. To PCA, each is one row of {size} numbers.",
            images=counted(len(dataset), "image"),
            width=image.width,
            height=image.height,
            size=image.size,
        )
    if dataset.levels:
        return tr(
            "{rows} of {features}. Each level is a column of 0 or 1, weighted so that more levels"
            " give a category no more say in any one component.",
            rows=counted(len(dataset), "row"),
            features=counted(dataset.column_count, "feature"),
        )
    return tr(
        SENTENCES[result.state.data.preparation.scale],
        rows=counted(len(dataset), "row"),
        features=counted(len(pca.mean), "feature"),
        name=dataset.features[pca.variances.argmax()],
        share=share_kept(pca.variances.max() / pca.variances.sum()),
    )


def _extent(gaps: Gaps) -> str:
    """Say how much of the table is missing."""
    return ntr(
        "{n} value ({share}) is missing, in {some} of {rows}.",
        "{n} values ({share}) are missing, in {some} of {rows}.",
        gaps.count,
        share=share_kept(gaps.count / gaps.missing.size),
        some=int(gaps.incomplete.sum()),
        rows=counted(len(gaps.rows), "row"),
    )


def _treatment(result: DataResult) -> str:
    """Say what is done about the gaps."""
    filling = result.dataset.filling
    if filling is None:
        return tr("A row with a gap is left out, with all its other values.")
    if isinstance(filling, PCAFilling) and filling.model.k:
        return ntr(
            "Each gap is estimated from the rest of its row, by {n} component.",
            "Each gap is estimated from the rest of its row, by {n} components.",
            filling.model.k,
        )
    return tr("Each gap gets its feature’s mean, whatever the rest of its row says.")


def no_readouts(_result: DataResult) -> Readouts:
    return {}
