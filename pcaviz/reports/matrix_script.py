"""The start of every script for a correlation or covariance matrix, and pieces that tabs share."""

from pcaviz.core.rotation import Basis
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.fit_script import rotated, with_signs
from pcaviz.reports.script import Script


def scaled(result: AnalysisResult) -> Script:
    """Start a script that defines `Sigma`: the given matrix, after any scaling."""
    matrix = result.fitted()[0].matrix
    assert matrix
    return Script({"given": matrix.values}, "").then(f"""
        d = len(given)
        deviations = np.where(given.diagonal() > 0, np.sqrt(given.diagonal()), 1)
        scale = deviations ** {result.state.data.preparation.scaling.power}
        Sigma = given / np.outer(scale, scale)
        print("features", d, "\\nSigma", Sigma)
    """)


def fitted(result: AnalysisResult, rank: int = 0) -> Script:
    """Start a script that defines `eigenvalues`, `shares` and `components`, with the signs on show.

    It keeps `rank` components, or by default as many as the PCA has.
    """
    pca = result.fitted()[1]
    code = scaled(result).then(f"""
        rank = {rank or pca.rank}  # any further eigenvalues are 0, but for rounding
        eigenvalues, vectors = np.linalg.eigh(Sigma)
        eigenvalues, components = eigenvalues[::-1][:rank].clip(min=0), vectors.T[::-1][:rank]
        shares = eigenvalues / eigenvalues.sum()
    """)
    return with_signs(code, result.state.data, pca)


def kept(result: AnalysisResult, k: int, basis: Basis | None = None) -> Script:
    """Start a script that fits the matrix, keeps k components, and rotates them as a basis does."""
    code = fitted(result).then(f"""
        k = {k}
        print("k", k, "variance kept", shares[:k].sum(), "variance lost", eigenvalues[k:].sum())
    """)
    if basis is None:
        return code
    return rotated(code, basis).then("""
        spreads = np.where(Sigma.diagonal() > 0, np.sqrt(Sigma.diagonal()), np.inf)
    """)
