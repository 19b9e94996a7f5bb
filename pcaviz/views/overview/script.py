"""The map of Overview as code."""

from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.views.overview.result import MapResult


def script(result: MapResult) -> Script:
    """Return code that prints the scores, their correlations, and the v-tests of any selection."""
    axes = [axis for axis in result.axes if axis < result.pca.rank]
    code = fit.placed(fit.fitted(result.state.data, result.dataset, result.pca), result).then(f"""
        axes = {axes}  # counted from 0
        scores = every @ components[axes].T
        spreads = np.where(np.ptp(raw, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)
        correlations = components[axes].T * np.sqrt(eigenvalues[axes]) / spreads[:, None]
        print("share on show", shares[axes].sum())
        print("scores", scores, "correlations", correlations, sep="\\n")
    """)
    if not (comparison := result.comparison):
        return code
    return code.then(
        """
        these, others = raw[selected.astype(int)], raw[compared.astype(int)]
        both = np.vstack([these, others])
        errors = np.sqrt(both.var(axis=0) / len(these) * len(others) / (len(both) - 1))
        v_tests = (these.mean(axis=0) - both.mean(axis=0)) / np.where(errors > 0, errors, np.inf)
        print("rows selected", len(these), "\\nv-tests", v_tests)
        """,
        selected=comparison.rows,
        compared=comparison.others,
    )
