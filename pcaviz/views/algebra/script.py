"""Algebra as code."""

from pcaviz.reports import fit_script as fit
from pcaviz.reports import matrix_script
from pcaviz.reports.script import Script
from pcaviz.views.algebra.result import AlgebraResult


def basis_script(result: AlgebraResult) -> Script:
    """Return code that decomposes the covariance matrix, and takes B from its eigenvectors."""
    return _with_factors(fit.script(result).then("Sigma = X.T @ X / (n - ddof)\n"))


def basis_of_matrix(result: AlgebraResult) -> Script:
    """Return code that takes B from the eigenvectors of a matrix that was given."""
    return _with_factors(matrix_script.kept(result, result.k))


def _with_factors(script: Script) -> Script:
    """Add code that decomposes `Sigma`, and prints it with its eigenvalues and B."""
    return script.then("""
        V, Lambda, _ = np.linalg.svd(Sigma)  # the SVD of a covariance matrix is V Lambda V.T
        B = V[:, :k] * np.sign((V[:, :k] * components[:k].T).sum(axis=0))  # with the signs on show
        print("Sigma", Sigma, "Lambda", Lambda[:rank], "B", B, sep="\\n")
    """)


def shapes_script(result: AlgebraResult) -> Script:
    """Return code that prints X, B, the scores and the rebuilt data, each with its shape."""
    return fit.script(result).then("""
        B = components[:k].T
        Z = X @ B
        X_hat = Z @ B.T
        for name, matrix in (("X", X), ("B", B), ("Z", Z), ("X_hat", X_hat)):
            print(name, matrix.shape, matrix[:6], sep="\\n")
    """)


def projection_script(result: AlgebraResult) -> Script:
    """Return code that prints B, BᵀB and the projection matrix P."""
    return _with_projection(fit.script(result), result)


def projection_of_matrix(result: AlgebraResult) -> Script:
    """Return code that prints B, BᵀB and P for a matrix that was given."""
    return _with_projection(matrix_script.kept(result, result.k), result)


def _with_projection(script: Script, result: AlgebraResult) -> Script:
    """Add code that defines and prints B and P."""
    skew = " + components[:k].T.cumsum(axis=1)  # skewed" if result.state.algebra.skewed else ""
    return script.then(f"""
        B = components[:k].T{skew}
        P = B @ np.linalg.solve(B.T @ B, B.T)
        print("B", B, "B.T @ B", B.T @ B, "P", P, sep="\\n")
    """)
