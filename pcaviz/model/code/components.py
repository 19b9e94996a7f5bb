"""Components as code."""

from pcaviz.core.parallel import shuffles_for
from pcaviz.model.code import fit
from pcaviz.model.scenes.components import SHARES, ComponentsScene
from pcaviz.model.script import Script


def script(scene: ComponentsScene) -> Script:
    data, mode = scene.state.data, scene.state.components.mode
    if mode == "scree":
        return _scree(scene)
    code = fit.fitted(data, scene.dataset.values, scene.pca.rank).then(f"""
        axes = {[axis for axis in scene.axes if axis < scene.pca.rank]}  # counted from 0
        loadings = components[axes].T
        scores, shown = Z @ loadings, shares[axes].sum()
        print("eigenvalues on show", eigenvalues[axes], "their shares", shares[axes], "sum", shown)
    """)
    if mode in ("scores", "biplot", "cloud"):
        code = code.then('print("scores", scores, sep="\\n")\n')
    if mode == "biplot":
        code = code.then(f"""
            stretch = {scene.arrow_scale!r}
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


def _scree(scene: ComponentsScene) -> Script:
    code = fit.script(scene).then(f"""
        print("eigenvalue k", eigenvalues[k - 1 : k], "its share", shares[k - 1 : k])
        for share in {SHARES}:
            print("k for", share, "is", 1 + np.searchsorted(np.cumsum(shares), share - 1e-12))
    """)
    if scene.state.data.standardize:
        code = code.then('print("Kaiser keeps", (eigenvalues > 1 + 1e-12).sum())\n')
    if scene.chance is not None:
        code = code.then(f"""
            random, shuffled, chance = np.random.default_rng(0), Z.T.copy(), []
            for _ in range({shuffles_for(scene.dataset.values)}):
                random.permuted(shuffled, axis=1, out=shuffled)
                chance.append(np.linalg.svd(shuffled, compute_uv=False)[:rank] ** 2 / (n - ddof))
            above = eigenvalues > np.percentile(chance, 95, axis=0)
            print("parallel analysis keeps", np.cumprod(above).sum())
        """)
    return code
