"""Components as code."""

from pcaviz.core.parallel import shuffles_for
from pcaviz.model.output.code import fit
from pcaviz.model.output.script import Script
from pcaviz.model.views.components import SHARES, ComponentsResult


def script(result: ComponentsResult) -> Script:
    data, mode = result.state.data, result.state.components.mode
    if mode == "scree":
        return _scree(result)
    code = fit.fitted(data, result.dataset.values, result.pca.rank).then(f"""
        axes = {[axis for axis in result.axes if axis < result.pca.rank]}  # counted from 0
        loadings = components[axes].T
        scores, shown = Z @ loadings, shares[axes].sum()
        print("eigenvalues on show", eigenvalues[axes], "their shares", shares[axes], "sum", shown)
    """)
    if mode in ("scores", "biplot", "cloud"):
        code = code.then('print("scores", scores, sep="\\n")\n')
    if mode == "biplot":
        code = code.then(f"""
            stretch = {result.arrow_scale!r}
            print("loadings times", stretch, "\\n", stretch * loadings)
        """)
    if mode in ("circle", "loadings"):
        code = code.then("""
            spreads = np.where(np.ptp(X, axis=0) > 0, Z.std(axis=0, ddof=ddof), np.inf)
            correlations = loadings * np.sqrt(eigenvalues[axes]) / spreads[:, None]
            print("loadings", loadings, "contributions", loadings**2, sep="\\n")
            print("correlations", correlations, sep="\\n")
            print("largest contribution", (loadings[:, 0] ** 2).max())
        """)
    return code


def _scree(result: ComponentsResult) -> Script:
    code = fit.script(result).then(f"""
        print("eigenvalue k", eigenvalues[k - 1 : k], "its share", shares[k - 1 : k])
        for share in {SHARES}:
            print("k for", share, "is", 1 + np.searchsorted(np.cumsum(shares), share - 1e-12))
    """)
    if result.state.data.preparation.standardized:
        code = code.then('print("Kaiser keeps", (eigenvalues > 1 + 1e-12).sum())\n')
    if result.chance is not None:
        code = code.then(f"""
            random, shuffled, chance = np.random.default_rng(0), Z.T.copy(), []
            for _ in range({shuffles_for(result.dataset.values)}):
                random.permuted(shuffled, axis=1, out=shuffled)
                chance.append(np.linalg.svd(shuffled, compute_uv=False)[:rank] ** 2 / (n - ddof))
            above = eigenvalues > np.percentile(chance, 95, axis=0)
            print("parallel analysis keeps", np.cumprod(above).sum())
        """)
    return code
