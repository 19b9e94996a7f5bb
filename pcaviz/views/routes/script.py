"""Two routes as code."""

from pcaviz.core.routes import REPEATS
from pcaviz.reports.fit_script import fitted, kept
from pcaviz.reports.script import Script
from pcaviz.views.routes.result import RaceResult, RoutesResult


def _fit_script(result: RoutesResult) -> Script:
    """Return code that prepares the n rows and finds their PCA."""
    dataset, pca = result.fitted()
    return fitted(result.state.data, dataset, pca)


def race_script(result: RaceResult) -> Script:
    """Return code that times both routes at each size in the race."""
    return _fit_script(result).then(f"""
        from timeit import repeat
        from numpy.linalg import eigh

        sizes = {[lap.rows for lap in result.laps]}
        print(len(sizes), "sizes")
        for count in sizes:
            for route, rows in (("covariance", X[:count].T), ("Gram", X[:count])):
                times = repeat(lambda: eigh(rows @ rows.T), repeat={REPEATS}, number=1)
                print("N", count, route, 1000 * np.median(times), "ms")
    """)


def svd_script(result: RoutesResult) -> Script:
    """Return code that takes the SVD, and prints the shares that rank k keeps and loses."""
    return kept(_fit_script(result), result.k).then("""
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        s = s[:rank]
        lost = ((X - U[:, :k] * s[:k] @ Vt[:k]) ** 2).sum() / (X**2).sum()
        print("singular values", s[:25], "squared, over the divisor", s[:25] ** 2 / (n - ddof))
        print("error over total", lost, "share kept", (s[:k] ** 2).sum() / (s**2).sum())
    """)


def gram_script(result: RoutesResult) -> Script:
    """Return code that finds the components from the Gram matrix, and checks that they agree."""
    return kept(_fit_script(result), result.k).then("""
        values, vectors = np.linalg.eigh(X @ X.T / (n - ddof))
        gram_eigenvalues, recovered = values[::-1][:rank], vectors.T[::-1][: min(k, rank)] @ X
        recovered /= np.linalg.norm(recovered, axis=1, keepdims=True)
        gap = np.abs((X @ recovered.T @ recovered - scores @ components[:k]) * scale).max()
        print("eigenvalues of the Gram matrix", gram_eigenvalues[:25])
        print("greatest difference, which is all rounding", gap)
    """)
