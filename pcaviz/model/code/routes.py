"""Two routes as code."""

from pcaviz.core.routes import REPEATS
from pcaviz.model.code.fit import fitted, kept
from pcaviz.model.scenes.routes import RoutesScene
from pcaviz.model.script import Script


def script(scene: RoutesScene) -> Script:
    dataset, pca = scene.fitted()
    code = fitted(scene.state.data, dataset.values, pca.rank)
    if scene.state.routes.mode == "race":
        return code.then(f"""
            from timeit import repeat
            from numpy.linalg import eigh

            for count in {[lap.rows for lap in scene.laps]}:
                for route, rows in (("covariance", Z[:count].T), ("Gram", Z[:count])):
                    times = repeat(lambda: eigh(rows @ rows.T), repeat={REPEATS}, number=1)
                    print("N", count, route, 1000 * np.median(times), "ms")
        """)
    return kept(code, scene.k).then("""
        values, vectors = np.linalg.eigh(Z @ Z.T / (n - ddof))
        gram_eigenvalues, recovered = values[::-1][:rank], vectors.T[::-1][: min(k, rank)] @ Z
        recovered /= np.linalg.norm(recovered, axis=1, keepdims=True)
        gap = np.abs((Z @ recovered.T @ recovered - scores @ components[:k]) * scale).max()
        print("eigenvalues of the Gram matrix", gram_eigenvalues[:25])
        print("greatest difference, which is all rounding", gap)
    """)
