"""The tabs of Overview as code."""

import numpy as np

from pcaviz.reports import fit_script as fit
from pcaviz.reports import matrix_script
from pcaviz.reports.levels_script import with_level_means
from pcaviz.reports.script import Script
from pcaviz.views.overview.correlations_result import STRONG, CorrelationsResult
from pcaviz.views.overview.groups_result import GroupsResult
from pcaviz.views.overview.result import MapResult


def map_script(result: MapResult) -> Script:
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
    code = with_level_means(code, result.dataset.levels, "scores[:n]")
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


def groups_script(result: GroupsResult) -> Script:
    """Return code that prints each group's size, means and v-tests."""
    number_of = np.full(len(result.grouping.labels.names), -1)
    number_of[result.profiles.codes] = range(len(result.profiles.codes))
    return fit.fitted(result.state.data, result.dataset, result.pca).then(
        """
        # `groups` has each row's group or cluster as on show, counted from 0, or -1 for none.
        members = [raw[groups == group] for group in range(int(groups.max()) + 1)]
        sizes = np.array([len(rows) for rows in members])
        means = np.array([rows.mean(axis=0) for rows in members])
        variances = np.where(np.ptp(raw, axis=0) > 0, raw.var(axis=0), 0)
        errors = np.sqrt(np.outer((n - sizes) / (n - 1) / sizes, variances))
        v_tests = (means - mean) / np.where(errors > 0, errors, np.inf)
        print("sizes", sizes, "means", means, "v-tests", v_tests, sep="\\n")
        """,
        groups=number_of[result.grouping.labels.codes],
    )


def correlations_script(result: CorrelationsResult) -> Script:
    """Return code that prints the matrix, and the correlation of the pair on show."""
    matrix = result.matrix
    code = fit.fitted(result.state.data, result.dataset, result.pca).then(f"""
        features = {matrix.features}  # counted from 0, the most telling first
        correlations = np.atleast_2d(np.corrcoef(X[:, features].T))
        print("correlations", correlations, sep="\\n")
    """)
    if result.pair is None:
        return code
    pairs = "np.triu_indices(len(compared), 1)"
    if matrix.counted is not None:
        pairs = "np.triu(counted) > 0"
        code = code.then(
            "# Some pairs of levels are not `counted`.\n", counted=matrix.counted.astype(int)
        )
    return code.then(f"""
        compared = {matrix.compared}
        pairs = np.corrcoef(X[:, compared].T)[{pairs}]
        strong = {min(max(STRONG, matrix.chance), 1)}  # {STRONG}, or more if chance could give that
        print("features compared", len(compared), "lowest", pairs.min(), "highest", pairs.max())
        print("beyond", strong, "besides the closest", max((abs(pairs) > strong).sum() - 1, 0))
        print("r", np.corrcoef(X[:, {list(result.pair)}].T)[0, 1])
    """)


def correlations_of_matrix(result: CorrelationsResult) -> Script:
    """Return code that prints the correlations on show, from a matrix that was given."""
    return matrix_script.scaled(result).then(f"""
        features = {result.matrix.features}  # counted from 0, the most telling first
        correlations = (given / np.outer(deviations, deviations))[np.ix_(features, features)]
        print("correlations", correlations, sep="\\n")
    """)
