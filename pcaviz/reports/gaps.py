"""What the methods paragraph says about gaps that were filled."""

from collections.abc import Iterator

from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.filling import PCAFilling
from pcaviz.text.wording import ntr, share_kept, tr


def filling_sentences(dataset: Dataset, rows: int) -> Iterator[str]:
    """Say how the gaps in so many rows were filled. The first sentence can stand alone."""
    given, filling = dataset.given, dataset.given.filling
    if not (isinstance(filling, PCAFilling) and filling.model.k):
        yield ntr(
            "Missing values in {n} row were replaced by the means of their features.",
            "Missing values in {n} rows were replaced by the means of their features.",
            rows,
        )
    else:
        yield ntr(
            "Missing values ({share} of the fitted cells) were estimated by regularised iterative"
            " PCA with {n} component.",
            "Missing values ({share} of the fitted cells) were estimated by regularised iterative"
            " PCA with {n} components.",
            filling.model.k,
            share=share_kept(given.estimated_share),
        )
    if isinstance(filling, PCAFilling):
        yield from _details(filling)
    if given.estimated is not None and given.estimated[:, given.levels.start :].any():
        yield tr("A row with a blank category was thus shared among its levels.")


def _details(filling: PCAFilling) -> Iterator[str]:
    """Say how the number of components was chosen, and on which scale the estimates were made."""
    if filling.rule.components is None and filling.model.k:
        yield tr("That number was chosen by cross-validation on the known values.")
    elif filling.rule.components is None:
        yield tr("In cross-validation, regularised iterative PCA estimated them no better.")
    if filling.rule.transforms:
        yield tr("The estimates were made on the transformed scale.")
    if not filling.model.settled:
        yield tr("They had not converged after {rounds} iterations.", rounds=filling.model.rounds)


def sentences_on_other_rows(rows: AllRows) -> Iterator[str]:
    """Say how many left-out and new rows were placed although they have gaps, if any were."""
    masks = [part.given.estimated for part in list(rows.parts.values())[1:]]
    if count := sum(int(mask.any(axis=1).sum()) for mask in masks if mask is not None):
        yield ntr(
            "Missing values in {n} row that was not fitted were filled in from the fitted rows.",
            "Missing values in {n} rows that were not fitted were filled in from the fitted rows.",
            count,
        )
