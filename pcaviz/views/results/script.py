"""Results as code."""

from pcaviz.core.adequacy import Adequacy
from pcaviz.model.analysis.clustering import clustering_of, space_of
from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.reports import fit_script as fit
from pcaviz.reports import matrix_script
from pcaviz.reports.group_test_script import with_group_test
from pcaviz.reports.kmeans_script import clustering, with_steps
from pcaviz.reports.script import Script
from pcaviz.views.results.result import ComponentTableResult, ResultsResult

KMO = """
    inverse = np.linalg.inv(R)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    shared, own = (R**2).sum() - d, (partial**2).sum() - d
    print("KMO", shared / (shared + own))
"""
BARTLETT = """
    chi2, freedom = -(n - 1 - (2 * d + 5) / 6) * np.linalg.slogdet(R)[1], d * (d - 1) // 2
    print("Bartlett", chi2, "degrees of freedom", freedom)
    from scipy.stats import chi2 as distribution
    print("p", distribution.sf(chi2, freedom), "is reported down to", 0.001)
"""


def components_script(result: ComponentTableResult) -> Script:
    """Return code that prints the variances, and any tests of adequacy or of groups on show."""
    code = _fit_script(result)
    if isinstance(result.test, GroupTest):
        code = with_group_test(code, result.test)
    return _with_variances(code, result, "np.corrcoef(X.T)")


def components_of_matrix(result: ComponentTableResult) -> Script:
    """Return the same code for a matrix that was given."""
    code = matrix_script.kept(result, result.k, result.basis)
    if result.pca.count:
        code = code.then(f"n = {result.pca.count}\n")
    return _with_variances(code, result, "Sigma / np.outer(spreads, spreads)")


def _with_variances(script: Script, result: ComponentTableResult, correlations: str) -> Script:
    """Add the variances and any tests of adequacy. `correlations` is the code of their matrix."""
    code = script.then(
        'print("variances", variances, "cumulative", np.cumsum(shares), sep="\\n")\n'
    )
    if not isinstance(result.adequacy, Adequacy):
        return code
    code = code.then(f"R = {correlations}").then(KMO)
    return code if result.adequacy.chi2 is None else code.then(BARTLETT)


def features_script(result: ResultsResult) -> Script:
    """Return code that prints the features' loadings, correlations, cos2 and contributions."""
    code = _fit_script(result).then(
        "spreads = np.where(np.ptp(raw, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)\n"
    )
    return fit.with_supplementary(_with_features(code, result), result, "X @ weights[:k].T")


def features_of_matrix(result: ResultsResult) -> Script:
    """Return the same code for a matrix that was given."""
    return _with_features(matrix_script.kept(result, result.k, result.basis), result)


def _with_features(script: Script, result: ResultsResult) -> Script:
    """Add code that prints the table of features, given their `spreads`."""
    return script.then(f"""
        correlations = components[:k].T * np.sqrt(eigenvalues[:k]) / spreads[:, None]
        print("loadings", patterns[:k].T, "correlations", correlations, sep="\\n")
        print("cos2", correlations**2, "contributions", 100 * components[:k].T ** 2, sep="\\n")
        print("faded under", {result.state.results.fade})
    """)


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
