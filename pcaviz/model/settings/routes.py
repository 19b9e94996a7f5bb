"""The settings of Two routes."""

from dataclasses import dataclass

from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs

MOST_ROWS = 1200  # beyond this, the Gram route is too slow to follow a slider


@dataclass(frozen=True)
class RoutesSettings(ViewSettings):
    mode: str = tabs(
        matrices=Tab(
            msg("Matrices"),
            msg(
                "The covariance matrix XᵀX compares features, and the Gram matrix XXᵀ compares"
                " rows. They share all their non-zero eigenvalues, so PCA can use whichever is"
                " smaller."
            ),
            msg("Try this: move n past d, and see which matrix is the smaller now."),
        ),
        vectors=Tab(
            msg("Eigenvectors"),
            msg(
                "An eigenvector of the Gram matrix is a recipe for mixing the rows. The mixture,"
                " scaled to length 1, is a principal component."
            ),
            msg("Try this: set n to 3. There can be only two components."),
        ),
        svd=Tab(
            msg("SVD"),
            msg(
                "Any matrix is a product of three. The columns of V are the eigenvectors of the"
                " covariance matrix, and those of U are the Gram matrix’s. Each squared singular"
                " value, over the variance’s divisor, is an eigenvalue."
            ),
            msg("Try this: raise k until the residual has no pattern left in it."),
        ),
        race=Tab(
            msg("Race"),
            msg(
                "Decomposing a matrix takes time that grows with the cube of its side. These"
                " times are measured now, so they depend on this computer and on what else it is"
                " doing."
            ),
            msg("Try this: look for the n at which the two curves cross."),
        ),
    )
    rows: int = setting(
        300, msg("Rows n"), between=(2, MOST_ROWS), tabs="matrices vectors svd", control="none"
    )
    race: int = setting(
        0,
        msg("Race"),
        between=ANY_COUNT,
        tabs="race",
        option=False,
        control="none",
        button=msg("Race again"),
    )
