"""The tabs of Two routes."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.routes import export, figure, result, script, svd_figure, words
from pcaviz.views.routes.result import MatricesResult, RaceResult, SvdResult, VectorsResult

TABS: dict[str, Tab[Any]] = {
    "matrices": Tab[MatricesResult](
        title=msg("Matrices"),
        explanation=msg(
            "The covariance matrix XᵀX compares features, and the Gram matrix XXᵀ compares"
            " rows. They share all their non-zero eigenvalues, so PCA can use whichever is"
            " smaller."
        ),
        experiment=msg("Try this: move n past d, and see which matrix is the smaller now."),
        results=result.matrices_results,
        sentence=words.matrices_sentence,
        readouts=words.comparison_readouts,
        panes=figure.matrices_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.gram_script,
    ),
    "vectors": Tab[VectorsResult](
        title=msg("Vectors"),
        explanation=msg(
            "An eigenvector of the Gram matrix is a recipe for mixing the rows. The mixture,"
            " scaled to length 1, is a principal component."
        ),
        experiment=msg("Try this: set n to 3. There can be only two components."),
        results=result.vectors_results,
        sentence=words.vectors_sentence,
        readouts=words.comparison_readouts,
        panes=figure.vectors_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.gram_script,
    ),
    "svd": Tab[SvdResult](
        title=msg("SVD"),
        explanation=msg(
            "Any matrix is a product of three. The columns of V are the eigenvectors of the"
            " covariance matrix, and those of U are the Gram matrix’s. Each squared singular"
            " value, over the variance’s divisor, is an eigenvalue."
        ),
        experiment=msg("Try this: raise k until the residual has no pattern left in it."),
        results=result.svd_results,
        sentence=words.svd_sentence,
        readouts=words.svd_readouts,
        panes=svd_figure.svd_panes,
        caption=sentence_as_caption,
        numbers=export.svd_numbers,
        script=script.svd_script,
    ),
    "race": Tab[RaceResult](
        title=msg("Race"),
        explanation=msg(
            "Decomposing a matrix takes time that grows with the cube of its side. These"
            " times are measured now, so they depend on this computer and on what else it is"
            " doing."
        ),
        experiment=msg("Try this: look for the n at which the two curves cross."),
        results=result.race_results,
        sentence=words.race_sentence,
        readouts=words.no_readouts,
        panes=figure.race_panes,
        caption=sentence_as_caption,
        numbers=export.race_numbers,
        script=script.race_script,
    ),
}
