"""Outliers as code."""

from pcaviz.core.control_limits import LEAST_SPREAD, LEVEL
from pcaviz.model.analysis.row_limits import MOST_FOLDS, folds_of, sample_of
from pcaviz.model.data.all_rows import PROJECTED
from pcaviz.reports import fit_script as fit
from pcaviz.reports.levels_script import scale_code
from pcaviz.reports.script import Script
from pcaviz.views.outliers.result import OutliersResult

# Pieces of the script: a helper that both limits of Q use, and then each of the four limits.
MATCHING = f'''
    from scipy import stats

    def matched(q):
        """Return the count, mean and degrees of freedom of q as a scaled chi-squared."""
        low, high = np.percentile(np.cbrt(q), [25, 75])
        if high - low > {LEAST_SPREAD} * high:  # gross outliers have no say in the limit
            q = q[np.cbrt(q) <= high + (3 + 100 / len(q)) * (high - low)]
        return len(q), q.mean(), 2 / max(q.std(ddof=1) / q.mean(), {LEAST_SPREAD}) ** 2

    level = {LEVEL}
    t2_limit = q_limit = t2_limit_new = q_limit_new = np.inf
'''
FITTED_T2 = """
    t2_limit = (n - 1) * (n - ddof) / n * stats.beta.ppf(level, k / 2, (n - k - 1) / 2)
"""
FITTED_Q = """
    _, typical, freedom = matched(Q[sample.astype(int)])
    q_limit = typical * stats.chi2.ppf(level, freedom) / freedom
"""
NEW_T2 = """
    t2_limit_new = k * (n - ddof) * (n + 1) / (n * (n - k)) * stats.f.ppf(level, k, n - k)
"""
NEW_Q = """
    def residuals_of(held_out, raw):
        centre, spread = raw.mean(axis=0), {scale}
        _, sizes, axes = np.linalg.svd((raw - centre) / spread, full_matrices=False)
        axes, rows = axes[sizes > 1e-7 * sizes[0]][:k], (held_out - centre) / spread
        return ((rows - rows @ axes.T @ axes) ** 2).sum(axis=1)

    held_out_q, order = [], sample.astype(int)
    for fold in np.array_split(order, min(len(order), {most}))[:{folds}]:
        others = raw[np.setdiff1d(order, fold)]
        if np.ptp(others, axis=0).any():
            held_out_q.extend(residuals_of(raw[fold], others))
    count, typical, freedom = matched(np.array(held_out_q))
    wider = stats.norm.cdf(stats.t.ppf(level, count - 1))
    q_limit_new = typical * stats.f.ppf(wider, freedom, count * freedom)
"""


def script(result: OutliersResult) -> Script:
    """Return code that prints the limits, the count beyond them, and the examined row's parts."""
    limits = result.oddness.limits
    code = fit.with_t2_and_q(fit.placed(fit.script(result), result)).then(MATCHING)
    if limits.t2:
        code = code.then(FITTED_T2)
    if limits.q:
        code = code.then(FITTED_Q, sample=sample_of(result.dataset))
    code = code.then("""
        print("limits at", level, "for fitted rows are", t2_limit, q_limit)
        print("fitted rows beyond", ((T2 > t2_limit) | (Q > q_limit))[:n].sum())
    """)
    return _with_new_limits(code, result).then(f"""
        row = {result.examined}  # counted from 0
        print("the row on show has T2", T2[row], "and Q", Q[row])
        print("its features' parts of T2", every[row] * (Z[row] / eigenvalues[:k] @ components[:k]))
        print("and of Q", (every[row] - Z[row] @ components[:k]) ** 2)
    """)


def _with_new_limits(code: Script, result: OutliersResult) -> Script:
    """Add code for the limits that judge rows that were not fitted, if there are such rows."""
    if (limits := result.oddness.new_limits) is None:
        return code
    code = code.then(NEW_T2)
    if limits.q:
        scale = scale_code(result.state.data.preparation, result.dataset.levels)
        folds = folds_of(result.dataset)
        body = NEW_Q.format(scale=scale, most=MOST_FOLDS, folds=len(folds))
        code = code.then(body, sample=sample_of(result.dataset))
    new = result.all_rows.spans.get(PROJECTED, slice(0, 0))
    return code.then(f"""
        beyond = (T2 > t2_limit_new) | (Q > q_limit_new)
        print("for the other rows they are", t2_limit_new, q_limit_new)
        print("new rows beyond", beyond[{new.start}:{new.stop}].sum())
    """)
