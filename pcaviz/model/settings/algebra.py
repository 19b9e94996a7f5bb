"""The settings of Algebra."""

from dataclasses import dataclass

from pcaviz.core.settings import setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import Tab, ViewSettings, tabs


@dataclass(frozen=True)
class AlgebraSettings(ViewSettings):
    mode: str = tabs(
        basis=Tab(
            msg("Basis"),
            msg(
                "The covariance matrix Σ is symmetric, so its SVD gives its eigenvectors, as the"
                " columns of both U and V, and its eigenvalues, on the diagonal of S. The first k"
                " columns are the basis B, which some courses call U reduce."
            ),
            msg("Try this: raise k, and watch B take one more column of U."),
        ),
        shapes=Tab(
            msg("Shapes"),
            msg(
                "X has a row for each sample, centred and scaled. Multiplying by B turns its d"
                " features into k scores, and multiplying by Bᵀ turns them back. The number of"
                " rows never changes."
            ),
            msg("Try this: raise k until the matrix that comes back is X itself."),
        ),
        projection=Tab(
            msg("Projection"),
            msg(
                "P moves each row to the nearest point that the columns of B can reach. It"
                " depends only on the space that they span. Components have length 1 and are at"
                " right angles, which makes the inverse in its formula fall away."
            ),
            msg("Try this: skew the basis. B changes, and P does not."),
        ),
    )
    skewed: bool = setting(
        False,
        msg("Skew the basis"),
        msg("Other columns that span the same space"),
        tabs="projection",
    )
