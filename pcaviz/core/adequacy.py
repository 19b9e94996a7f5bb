"""Whether features are correlated enough for PCA: the KMO measure, and Bartlett's test."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.pca import PCA, QUICK_SIZE
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr


@dataclass(frozen=True, eq=False)
class Adequacy:
    """The KMO measure, overall and for each feature, and Bartlett's χ² with its freedom."""

    kmo: float
    of_features: np.ndarray
    chi2: float | None  # None if the number of rows is not known
    freedom: int

    @property
    def p(self) -> float:
        """Return the p-value of Bartlett's test."""
        from scipy.special import chdtrc

        return float(chdtrc(self.freedom, self.chi2))


def adequacy_of(pca: PCA) -> Adequacy:
    """Compute KMO and Bartlett's test, or raise an InputError that says why they are undefined.

    The correlations and their inverse both follow from the PCA, whatever its scaling.
    """
    rows, features = pca.count, len(pca.mean)
    if pca.levels:
        raise InputError(tr("KMO and Bartlett’s test are for measurements, and not categories."))
    if features < 2:
        raise InputError(tr("KMO and Bartlett’s test need at least two features."))
    if 0 < rows <= features:
        raise InputError(tr("KMO and Bartlett’s test need more rows than features."))
    if not pca.variances.all():
        raise InputError(tr("KMO and Bartlett’s test are undefined, since a feature is constant."))
    if pca.rank < features:
        raise InputError(
            tr("KMO and Bartlett’s test are undefined, since a feature is an exact mix of others.")
        )
    if features**2 > QUICK_SIZE:
        checkpoint()
    sizes = np.sqrt(pca.eigenvalues)[:, None]
    plain, partial = (_squared_cosines(pca.components * sizes**power) for power in (1, -1))
    log_determinant = min(np.log(pca.eigenvalues).sum() - np.log(pca.variances).sum(), 0)
    if plain.sum() < 1e-24:
        raise InputError(tr("KMO is undefined, since no features are correlated."))
    return Adequacy(
        float(plain.sum() / (plain + partial).sum()),
        np.divide(plain, plain + partial, out=np.full(features, np.nan), where=plain > 1e-24),
        float(-(rows - 1 - (2 * features + 5) / 6) * log_determinant) if rows else None,
        features * (features - 1) // 2,
    )


def _squared_cosines(columns: np.ndarray) -> np.ndarray:
    """Return each column's sum of squared cosines with the others. It normalises in place."""
    columns /= np.linalg.norm(columns, axis=0)
    cosines = columns.T @ columns
    np.fill_diagonal(cosines, 0)
    return np.einsum("ij,ij->j", cosines, cosines)
