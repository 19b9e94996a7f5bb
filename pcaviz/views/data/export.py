"""The table of numbers that goes with a saved figure of Data."""

from pcaviz.io.results import ResultTable
from pcaviz.model.analysis.listings import identifying_columns
from pcaviz.model.data.matrix import scaled_matrix
from pcaviz.reports.completed import completed_table
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.text.wording import english
from pcaviz.views.data.result import DataResult


def numbers(result: DataResult) -> Tables:
    """Return the fitted rows' values as PCA gets them, after all preparation.

    With a figure of the gaps goes the completed table instead.
    """
    dataset, pca = result.dataset, result.pca
    if dataset.matrix:
        names, values = dataset.features, scaled_matrix(dataset, pca.scale)
        return {"prepared": number_table("feature", names, names, values)}
    if result.gaps:
        return {"completed": completed_table(result.state.data)}
    rows = identifying_columns(
        result.state.data, result.rows_placed(len(dataset)), (), english, marked=True
    )
    return {
        "prepared": ResultTable(
            len(dataset), dataset.features, lambda part: pca.normalize(dataset.values[part]), rows
        )
    }
