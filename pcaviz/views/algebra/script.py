"""Algebra as code."""

from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.views.algebra.result import AlgebraResult

ENDINGS = {
    "basis": """
        Sigma = X.T @ X / (n - ddof)
        U, S, Vt = np.linalg.svd(Sigma)
        B = U[:, :k] * np.sign((U[:, :k] * components[:k].T).sum(axis=0))  # with the signs on show
        print("Sigma", Sigma, "S", S[:rank], "B", B, sep="\\n")
    """,
    "shapes": """
        B = components[:k].T
        Z = X @ B
        X_hat = Z @ B.T
        for name, matrix in (("X", X), ("B", B), ("Z", Z), ("X_hat", X_hat)):
            print(name, matrix.shape, matrix[:6], sep="\\n")
    """,
    "projection": """
        B = components[:k].T{skew}
        P = B @ np.linalg.solve(B.T @ B, B.T)
        print("B", B, "B.T @ B", B.T @ B, "P", P, sep="\\n")
    """,
}


def script(result: AlgebraResult) -> Script:
    skew = " + components[:k].T.cumsum(axis=1)  # skewed" * result.state.algebra.skewed
    return fit.script(result).then(ENDINGS[result.state.mode].format(skew=skew))
