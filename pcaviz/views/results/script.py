"""Results as code."""

from pcaviz.core.adequacy import Adequacy
from pcaviz.model.analysis.clustering import clustering_of, space_of
from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.reports import fit_script as fit
from pcaviz.reports.group_test_script import with_group_test
from pcaviz.reports.kmeans_script import clustering, with_steps
from pcaviz.reports.script import Script
from pcaviz.views.results.result import ComponentTableResult, ResultsResult

ADEQUACY = """
    R = np.corrcoef(X.T)
    inverse = np.linalg.inv(R)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    shared, own = (R**2).sum() - d, (partial**2).sum() - d
    chi2, freedom = -(n - 1 - (2 * d + 5) / 6) * np.linalg.slogdet(R)[1], d * (d - 1) // 2
    print("KMO", shared / (shared + own), "Bartlett", chi2, "degrees of freedom", freedom)
    from scipy.stats import chi2 as distribution
    print("p", distribution.sf(chi2, freedom), "is reported down to", 0.001)
"""


def components_script(result: ComponentTableResult) -> Script:
    """Return code that prints the variances, and any tests of adequacy or of groups on show."""
    code = _fit_script(result).then(
        'print("variances", variances, "cumulative", np.cumsum(shares), sep="\\n")\n'
    )
    if isinstance(result.test, GroupTest):
        code = with_group_test(code, result.test)
    return code.then(ADEQUACY) if isinstance(result.adequacy, Adequacy) else code


def features_script(result: ResultsResult) -> Script:
    """Return code that prints the features' loadings, correlations, cos2 and contributions."""
    code = _fit_script(result).then(f"""
        spreads = np.where(np.ptp(raw, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)
        correlations = components[:k].T * np.sqrt(eigenvalues[:k]) / spreads[:, None]
        print("loadings", patterns[:k].T, "correlations", correlations, sep="\\n")
        print("cos2", correlations**2, "contributions", 100 * components[:k].T ** 2, sep="\\n")
        print("faded under", {result.state.results.fade})
    """)
    return fit.with_supplementary(code, result, "X @ weights[:k].T")


def rows_script(result: ResultsResult) -> Script:
    """Return code that prints the rows' scores, cos2, contributions, T² and Q."""
    return fit.with_t2_and_q(fit.placed(_fit_script(result), result)).then("""
        print("scores", every @ weights[:k].T, sep="\\n")
        print("cos2", Z**2 / (every**2).sum(axis=1, keepdims=True), sep="\\n")
        print("contributions", 100 * scores**2 / (scores**2).sum(axis=0), sep="\\n")
        print("T2", T2, "Q", Q, sep="\\n")
    """)


def clusters_script(result: ResultsResult) -> Script:
    """Return code that runs K-means from the same start, and prints the sizes and means."""
    space = space_of(result.state, result.dataset, result.pca)
    given = "given[:, chosen]" if result.dataset.origin else "raw"
    code = with_steps(clustering(result, space), space, clustering_of(result.state, space))
    return code.then(
        f"""
        labels = steps[-1][1]
        print(len(start), "clusters, of sizes", np.bincount(labels))
        means = [{given}[labels == c].mean(axis=0) for c in np.unique(labels)]
        print("means", np.array(means), sep="\\n")
        """
    )


def _fit_script(result: ResultsResult) -> Script:
    """Return code that fits the data and applies any rotation."""
    return fit.rotated(fit.script(result), result.basis)
