"""Outliers as code."""

from pcaviz.core.outliers import NORMAL_AT_LEVEL, f_quantile
from pcaviz.model.data.all_rows import PROJECTED
from pcaviz.model.output.code import fit
from pcaviz.model.output.script import Script
from pcaviz.model.views.outliers import OutliersResult


def script(result: OutliersResult) -> Script:
    k, n = result.k, len(result.dataset)
    code = fit.with_oddness(fit.placed(fit.script(result), result)).then(f"""
        F = {f_quantile(0.95, k, n - k)!r}  # scipy.stats.f.ppf(0.95, k, n - k)
        t2_limit, q_limit = k * (n - 1) / (n - k) * F, np.inf
    """)
    if result.oddness.limits[1] is not None:
        code = code.then(f"""
            first, second, third = ((eigenvalues[k:] ** power).sum() for power in (1, 2, 3))
            h, normal = 1 - 2 * first * third / (3 * second**2), {NORMAL_AT_LEVEL}
            excess = normal * np.sqrt(2 * second) / first + second * (h - 1) / first**2
            q_limit = first * (1 + h * excess) ** (1 / h)
        """)
    new = result.all_rows.spans.get(PROJECTED, slice(0, 0))
    return code.then(f"""
        beyond, row = (T2 > t2_limit) | (Q > q_limit), {result.examined}  # counted from 0
        print("limits at", 0.95, "are", t2_limit, q_limit)
        print("beyond: fitted", beyond[:n].sum(), "new", beyond[{new.start}:{new.stop}].sum())
        print("the row on show has T2", T2[row], "and Q", Q[row])
        print("its features' parts of T2", every[row] * (Z[row] / eigenvalues[:k] @ components[:k]))
        print("and of Q", (every[row] - Z[row] @ components[:k]) ** 2)
    """)
