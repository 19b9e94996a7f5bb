"""The tabs of Algebra."""

from operator import attrgetter
from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.algebra import export, figure, result, script

TABS: dict[str, Tab[Any]] = {
    "basis": Tab(
        title=msg("Basis"),
        explanation=msg(
            "The covariance matrix Σ is symmetric, so its SVD gives its eigenvectors, as the"
            " columns of both U and V, and its eigenvalues, on the diagonal of S. The first k"
            " columns are the basis B, which some courses call U reduce."
        ),
        experiment=msg("Try this: raise k, and watch B take one more column of U."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "shapes": Tab(
        title=msg("Shapes"),
        explanation=msg(
            "X has a row for each sample, centred and scaled. Multiplying by B turns its d"
            " features into k scores, and multiplying by Bᵀ turns them back. The number of"
            " rows never changes."
        ),
        experiment=msg("Try this: raise k until the matrix that comes back is X itself."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
    "projection": Tab(
        title=msg("Projection"),
        explanation=msg(
            "P moves each row to the nearest point that the columns of B can reach. It"
            " depends only on the space that they span. Components have length 1 and are at"
            " right angles, which makes the inverse in its formula fall away."
        ),
        experiment=msg("Try this: skew the basis. B changes, and P does not."),
        results=result.results,
        sentence=attrgetter("sentence"),
        readouts=attrgetter("readouts"),
        panes=figure.panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
    ),
}
