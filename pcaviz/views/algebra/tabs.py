"""The tabs of Algebra."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.algebra import export, figure, result, script, words
from pcaviz.views.algebra.result import AlgebraResult

TABS: dict[str, Tab[Any]] = {
    "basis": Tab[AlgebraResult](
        title=msg("Basis"),
        explanation=msg(
            "The columns of V are the eigenvectors of the covariance matrix Σ, and the diagonal"
            " of Λ has its eigenvalues. The first k columns are the basis B. Some courses find"
            " both with svd(Σ), and call B “U reduce”."
        ),
        experiment=msg("Try this: raise k, and watch B take one more column of V."),
        results=result.basis_results,
        sentence=words.basis_sentence,
        readouts=words.basis_readouts,
        panes=figure.basis_panes,
        caption=sentence_as_caption,
        numbers=export.fit_numbers,
        script=script.basis_script,
        matrix_script=script.basis_of_matrix,
    ),
    "shapes": Tab[AlgebraResult](
        title=msg("Shapes"),
        explanation=msg(
            "X has a row for each sample, centred and scaled. Multiplying by B turns its d"
            " features into k scores, and multiplying by Bᵀ turns them back. The number of"
            " rows never changes."
        ),
        experiment=msg("Try this: raise k until the matrix that comes back is X itself."),
        results=result.shapes_results,
        sentence=words.shapes_sentence,
        readouts=words.size_and_fit_readouts,
        panes=figure.shapes_panes,
        caption=sentence_as_caption,
        numbers=export.fit_numbers,
        script=script.shapes_script,
    ),
    "projection": Tab[AlgebraResult](
        title=msg("Projection"),
        explanation=msg(
            "P moves each row to the nearest point that the columns of B can reach. It"
            " depends only on the space that they span. Components have length 1 and are at"
            " right angles, which makes the inverse in its formula fall away."
        ),
        experiment=msg("Try this: skew the basis. B changes, and P does not."),
        results=result.projection_results,
        sentence=words.projection_sentence,
        readouts=words.size_and_fit_readouts,
        panes=figure.projection_panes,
        caption=sentence_as_caption,
        numbers=export.fit_numbers,
        script=script.projection_script,
        matrix_script=script.projection_of_matrix,
    ),
}
