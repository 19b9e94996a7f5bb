"""The sentence above the figure of Outliers, and the read-outs beside it."""

from pcaviz.model.analysis.row_limits import limit_text
from pcaviz.model.data.all_rows import PROJECTED
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import counted, fixed, ntr, number, tr
from pcaviz.views.outliers.result import OutliersResult


def sentence(result: OutliersResult) -> str:
    """Say how many rows pass a limit, and what T² and Q mean or why a limit is missing."""
    oddness, rows, count = result.oddness, result.all_rows, len(result.fitted_beyond)
    sentences = [
        ntr(
            "With {components}, {n} of {rows} is beyond a 95% limit.",
            "With {components}, {n} of {rows} are beyond a 95% limit.",
            count,
            components=counted(result.k, "component"),
            rows=counted(len(result.dataset), "row"),
        )
    ]
    if span := rows.spans.get(PROJECTED):
        new = int((oddness.beyond >= span.start).sum())
        sentences.append(
            ntr(
                "Of the new rows, {n} is beyond a solid line.",
                "Of the new rows, {n} are beyond a solid line.",
                new,
            )
        )
    if oddness.limits.t2 is None:
        sentences.append(
            tr("With this many components, all fitted rows have the same T² and no Q.")
        )
    elif oddness.limits.q is None:
        sentences.append(tr("Q has no limit, since all the components leave nothing out."))
    else:
        sentences.append(
            tr("A high T² is an extreme of the usual pattern, and a high Q breaks it.")
        )
    if result.dataset.levels:
        sentences.append(
            tr("With categories the limits are rough: a rare level can put a row beyond.")
        )
    return " ".join(sentences)


def readouts(result: OutliersResult) -> Readouts:
    """Return the limits, how many fitted rows pass one, and the examined row's T² and Q."""
    oddness = result.oddness
    limits = {
        "t2_limit": (tr("T² limit"), limit_text(oddness.limits.t2)),
        "q_limit": (tr("Q limit"), limit_text(oddness.limits.q)),
    }
    if oddness.new_limits:
        limits["t2_limit_new"] = (tr("T² limit, not fitted"), limit_text(oddness.new_limits.t2))
        limits["q_limit_new"] = (tr("Q limit, not fitted"), limit_text(oddness.new_limits.q))
    t2, q = oddness.points.values[result.examined]
    name = result.all_rows.short_name_of(result.examined, 14)
    return limits | {
        "beyond": (tr("Beyond a limit"), fixed(len(result.fitted_beyond))),
        "t2": (tr("T² of {row}", row=name), number(t2, 5)),
        "q": (tr("Q of {row}", row=name), number(q, 5)),
    }
