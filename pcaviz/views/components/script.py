"""Components as code."""

from pcaviz.core.parallel_analysis import DRAWS, shuffles_for
from pcaviz.reports import fit_script as fit
from pcaviz.reports import matrix_script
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


def features_of_matrix(result: ComponentsResult) -> Script:
    """Return code that prints the loadings, contributions and correlations of a given matrix."""
    return matrix_script.kept(result, result.k, result.basis).then(f"""
        axes = {result.real_axes}  # counted from 0
        loadings, sizes = patterns[axes].T, np.sqrt((weights @ Sigma * weights).sum(axis=1))
        correlations = loadings * sizes[axes] / spreads[:, None]
        contributions = loadings**2 / (loadings**2).sum(axis=0)
        print("variances on show", variances[axes], "shares", variances[axes] / eigenvalues.sum())
        print("loadings", loadings, "contributions", contributions, sep="\\n")
        print("correlations", correlations, sep="\\n")
    """)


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
    code = _with_rules(fit.rotated(fit.script(result), result.basis), result)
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


def scree_of_matrix(result: ScreeResult) -> Script:
    """Return the same code for a matrix that was given. Its parallel analysis draws normal data."""
    code = _with_rules(matrix_script.kept(result, result.k, result.basis), result)
    if result.chance is None:
        return code
    return code.then(f"""
        n, random, chance = {result.pca.count}, np.random.default_rng(0), []
        width = min(d, n - 1)
        for _ in range({DRAWS}):  # Bartlett's decomposition of the covariances of n normal rows
            root = np.tril(random.standard_normal((d, width)))
            root[range(width), range(width)] = np.sqrt(random.chisquare(n - 1 - np.arange(width)))
            root *= np.sqrt(given.diagonal() / (n - 1))[:, None]
            sizes = np.where(given.diagonal() > 0, np.linalg.norm(root, axis=1), 1)
            root /= sizes[:, None] ** {result.state.data.preparation.scaling.power}
            chance.append(np.linalg.eigvalsh(root @ root.T)[::-1][:rank])
        chance = np.percentile(chance, 95, axis=0)
        print("parallel analysis keeps", np.cumprod(eigenvalues > chance).sum())
    """)


def _with_rules(script: Script, result: ScreeResult) -> Script:
    """Add code that prints the kth eigenvalue, and the k for the usual shares and for Kaiser."""
    code = script.then(f"""
        print("eigenvalue k", eigenvalues[k - 1 : k], "its share", shares[k - 1 : k])
        for share in {USUAL_TARGETS}:
            print("k for", share, "is", 1 + np.searchsorted(np.cumsum(shares), share - 1e-12))
    """)
    if result.state.data.preparation.standardized:
        code = code.then('print("Kaiser keeps", (eigenvalues > 1 + 1e-12).sum())\n')
    return code
