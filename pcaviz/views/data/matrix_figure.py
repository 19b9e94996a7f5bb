"""What Data draws of a correlation or covariance matrix: the matrix that is decomposed."""

from dataclasses import replace

from pcaviz.drawing.area import Area
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.table import MOST_COLUMNS, rows_that_fit, table_pane
from pcaviz.model.data.matrix import scaled_matrix
from pcaviz.text.wording import number, tr
from pcaviz.views.data.result import DataResult


def matrix_pane(result: DataResult, area: Area) -> Pane:
    """Draw as much of the scaled matrix as fits."""
    names = result.dataset.features
    down = names[: rows_that_fit(area)]
    corner = scaled_matrix(result.dataset, result.pca.scale)[: len(down), :MOST_COLUMNS]
    columns = [["", *down]]
    columns += [[name, *map(number, cells)] for name, cells in zip(names, corner.T, strict=False)]
    pane, shown = table_pane(area, [[(cell, False) for cell in cells] for cells in columns], 1)
    if min(len(down), shown - 1) == len(names):
        return pane
    return replace(pane, caption=[tr("Only a corner of the matrix is shown.")])
