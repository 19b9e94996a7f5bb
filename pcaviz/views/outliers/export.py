"""The captions and the tables of numbers that go with a saved figure of Outliers."""

import numpy as np

from pcaviz.reports.caption import points_caption
from pcaviz.reports.numbers import Tables, number_table, row_table
from pcaviz.text.wording import counted, tr
from pcaviz.views.outliers.result import OutliersResult


def caption(result: OutliersResult, pane: str) -> list[str]:
    """Describe the named pane, or all of them: the plot of T² against Q, and the bars."""
    parts = tr(
        "The bars are the features’ parts in the T² and Q of the ringed row, {row}.",
        row=result.all_rows.name_of(result.examined),
    )
    if pane in ("t2", "q"):
        return [parts]
    sentences = [
        tr(
            "Hotelling’s T² against the squared residual Q, with {components}.",
            components=counted(result.k, "component"),
        )
    ]
    if any(result.oddness.limits):
        sentences.append(tr("Dashed lines are 95% limits for the fitted rows."))
    if result.oddness.new_limits:
        sentences.append(tr("Solid lines are 95% limits for rows that were not fitted."))
    sentences += points_caption(result)
    return sentences if pane else [*sentences, parts]


def numbers(result: OutliersResult) -> Tables:
    """Return the rows' T² and Q, the limits, and the features' parts for the examined row."""
    oddness = result.oddness
    limits = {"95%": oddness.limits}
    if oddness.new_limits:
        limits["95%, not fitted"] = oddness.new_limits
    values = np.array(list(limits.values()), float)  # a limit of None becomes an empty cell
    return {
        "rows": row_table(result, ["T2", "Q"], result.points.values),
        "limits": number_table("level", list(limits), ["T2", "Q"], values),
        "parts": number_table("feature", result.dataset.features, ["T2", "Q"], result.parts),
    }
