"""Components as code."""

from pcaviz.core.parallel_analysis import shuffles_for
from pcaviz.reports import fit_script as fit
from pcaviz.reports.levels_script import with_level_means, with_sums
from pcaviz.reports.script import Script
from pcaviz.text.wording import USUAL_TARGETS
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.tab_results import BiplotResult, LoadingsResult, ScreeResult


def axes_script(result: ComponentsResult, draws_rows: bool) -> Script:
    """Return code that fits the data, and defines `loadings` and `scores` on the axes on show.

    The rows that are left out or new are scored too, but only for a tab that `draws_rows`.
    """
    code = fit.rotated(fit.fitted(result.state.data, result.dataset, result.pca), result.basis)
    code = fit.placed(code, result) if draws_rows else code.then("every = X\n")
    code = code.then(f"""
        axes = {result.real_axes}  # counted from 0
        loadings, scores = patterns[axes].T, every @ weights[axes].T
        on_show = variances[axes] / eigenvalues.sum()
        print(len(axes), "on show, with variances", variances[axes])
        print("their shares", on_show, "sum", on_show.sum())
    """)
    return fit.with_supplementary(code, result, "scores[:n]")


def scores_script(result: ComponentsResult) -> Script:
    """Return code that prints every row's scores on the axes on show."""
    code = axes_script(result, draws_rows=True).then('print("scores", scores, sep="\\n")\n')
    return with_level_means(code, result.dataset.levels, "scores[:n]")


def biplot_script(result: BiplotResult) -> Script:
    """Return code that prints the scores, and the loadings as they are stretched."""
    return scores_script(result).then(f"""
        stretch = {result.arrow_scale!r}
        print("loadings times", stretch, "\\n", stretch * loadings)
    """)


def features_script(result: ComponentsResult) -> Script:
    """Return code that prints the features' loadings, contributions and correlations."""
    code = axes_script(result, draws_rows=False).then("""
        spreads = np.where(np.ptp(raw, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)
        correlations = loadings * scores[:n].std(axis=0, ddof=ddof) / spreads[:, None]
        contributions = loadings**2 / (loadings**2).sum(axis=0)
        print("loadings", loadings, "contributions", contributions, sep="\\n")
        print("correlations", correlations, sep="\\n")
    """)
    code = with_sums(code, result.dataset.levels, "contributions")
    return code.then('print("largest contribution", contributions[:, 0].max())\n')


def loadings_script(result: LoadingsResult) -> Script:
    """Return the features' code, and the percentages too if the contributions are charted."""
    code = features_script(result)
    if not result.charts_contributions:
        return code
    return code.then("""
        percentages = 100 * contributions
        print("contributions in percent", percentages, sep="\\n")
        print("an even share", 1 / len(contributions))
    """)


def scree_script(result: ScreeResult) -> Script:
    """Return code that prints the kth eigenvalue, and the k that each rule on show keeps."""
    code = fit.rotated(fit.script(result), result.basis).then(f"""
        print("eigenvalue k", eigenvalues[k - 1 : k], "its share", shares[k - 1 : k])
        for share in {USUAL_TARGETS}:
            print("k for", share, "is", 1 + np.searchsorted(np.cumsum(shares), share - 1e-12))
    """)
    if result.state.data.preparation.standardized:
        code = code.then('print("Kaiser keeps", (eigenvalues > 1 + 1e-12).sum())\n')
    if result.chance is not None:
        moves = ["random.permuted(shuffled, axis=1, out=shuffled)"]
        if levels := result.dataset.levels:  # those of one category move together
            measured = f"shuffled[:{levels.start}]"
            moves = [f"random.permuted({measured}, axis=1, out={measured})"]
            spans = (f"{span.start}:{span.stop}" for span in levels.spans)
            moves += [f"shuffled[{at}] = shuffled[{at}, random.permutation(n)]" for at in spans]
        shuffling = "\n                ".join(moves)
        code = code.then(f"""
            random, shuffled, chance = np.random.default_rng(0), X.T.copy(), []
            for _ in range({shuffles_for(result.dataset.values)}):
                {shuffling}
                chance.append(np.linalg.svd(shuffled, compute_uv=False)[:rank] ** 2 / (n - ddof))
            above = eigenvalues > np.percentile(chance, 95, axis=0)
            print("parallel analysis keeps", np.cumprod(above).sum())
        """)
    return code
