"""Components as code."""

from pcaviz.core.parallel_analysis import shuffles_for
from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.text.wording import USUAL_TARGETS
from pcaviz.views.components.result import ComponentsResult


def script(result: ComponentsResult) -> Script:
    data, mode = result.state.data, result.state.components.mode
    if mode == "scree":
        return _scree(result)
    code = fit.rotated(fit.fitted(data, result.dataset, result.pca), result.basis)
    draws_rows = mode in ("scores", "biplot", "pairs", "cloud")
    code = fit.placed(code, result) if draws_rows else code.then("every = X\n")
    code = code.then(f"""
        axes = {result.real_axes}  # counted from 0
        loadings, scores = patterns[axes].T, every @ weights[axes].T
        on_show = variances[axes] / eigenvalues.sum()
        print(len(axes), "on show, with variances", variances[axes])
        print("their shares", on_show, "sum", on_show.sum())
    """)
    code = fit.with_supplementary(code, result, "scores[:n]")
    if draws_rows:
        code = code.then('print("scores", scores, sep="\\n")\n')
    if mode == "biplot":
        code = code.then(f"""
            stretch = {result.arrow_scale!r}
            print("loadings times", stretch, "\\n", stretch * loadings)
        """)
    if mode in ("circle", "loadings"):
        code = code.then("""
            spreads = np.where(np.ptp(raw, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)
            correlations = loadings * scores[:n].std(axis=0, ddof=ddof) / spreads[:, None]
            contributions = loadings**2 / (loadings**2).sum(axis=0)
            print("loadings", loadings, "contributions", contributions, sep="\\n")
            print("correlations", correlations, sep="\\n")
            print("largest contribution", contributions[:, 0].max())
        """)
    return code


def _scree(result: ComponentsResult) -> Script:
    code = fit.rotated(fit.script(result), result.basis).then(f"""
        print("eigenvalue k", eigenvalues[k - 1 : k], "its share", shares[k - 1 : k])
        for share in {USUAL_TARGETS}:
            print("k for", share, "is", 1 + np.searchsorted(np.cumsum(shares), share - 1e-12))
    """)
    if result.state.data.preparation.standardized:
        code = code.then('print("Kaiser keeps", (eigenvalues > 1 + 1e-12).sum())\n')
    if result.chance is not None:
        code = code.then(f"""
            random, shuffled, chance = np.random.default_rng(0), X.T.copy(), []
            for _ in range({shuffles_for(result.dataset.values)}):
                random.permuted(shuffled, axis=1, out=shuffled)
                chance.append(np.linalg.svd(shuffled, compute_uv=False)[:rank] ** 2 / (n - ddof))
            above = eigenvalues > np.percentile(chance, 95, axis=0)
            print("parallel analysis keeps", np.cumprod(above).sum())
        """)
    return code
