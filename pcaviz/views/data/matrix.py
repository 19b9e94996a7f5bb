"""What Data shows of a correlation or covariance matrix: the matrix that is decomposed."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.table import MOST_COLUMNS, rows_that_fit, table_pane
from pcaviz.model.data.matrix import scaled_matrix
from pcaviz.reports.matrix import matrix_sentences, source_sentence
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.text.wording import number, tr
from pcaviz.views.data.result import DataResult


def _values(result: DataResult) -> np.ndarray:
    return scaled_matrix(result.dataset, result.pca.scale)


def matrix_sentence(result: DataResult) -> str:
    """Say what the matrix is, and how it is scaled."""
    return " ".join([source_sentence(result), *matrix_sentences(result)])


def matrix_pane(result: DataResult, area: Area) -> Pane:
    """Draw as much of the scaled matrix as fits."""
    names = result.dataset.features
    down = names[: rows_that_fit(area)]
    corner = _values(result)[: len(down), :MOST_COLUMNS]
    columns = [["", *down]]
    columns += [[name, *map(number, cells)] for name, cells in zip(names, corner.T, strict=False)]
    pane, shown = table_pane(area, [[(cell, False) for cell in cells] for cells in columns], 1)
    if min(len(down), shown - 1) == len(names):
        return pane
    return replace(pane, caption=[tr("Only a corner of the matrix is shown.")])


def matrix_numbers(result: DataResult) -> Tables:
    """Return the scaled matrix as a table."""
    names = result.dataset.features
    return {"prepared": number_table("feature", names, names, _values(result))}
