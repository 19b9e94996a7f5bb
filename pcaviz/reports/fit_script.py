"""The pieces that the views' scripts share."""

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.rotation import Basis
from pcaviz.core.ties import OF_THE_DISTANCE, OF_THE_LENGTH
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import ORIENTED
from pcaviz.model.data.rows import numbers_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.fit import FitResult
from pcaviz.reports.gaps_script import with_estimates
from pcaviz.reports.levels_script import scale_code, with_weighting
from pcaviz.reports.script import Script

NEAREST = f'''

    def nearest(points, others):
        """The nearest of the others to each point. Of those that tie, the first wins."""
        lengths, found = (others**2).sum(axis=1), []
        for part in np.array_split(points, 1 + len(points) // 500):
            rough, norms = lengths - 2 * part @ others.T, np.linalg.norm(part, axis=1)
            near = rough <= (rough.min(axis=1) + 1e-8 * (lengths.max() + norms**2))[:, None]
            found.append(near.argmax(axis=1))
            for row in np.flatnonzero(near.sum(axis=1) > 1):
                gaps = np.linalg.norm(others[near[row]] - part[row], axis=1)
                tied = gaps <= gaps.min() * (1 + {OF_THE_DISTANCE}) + {OF_THE_LENGTH} * norms[row]
                found[-1][row] = np.flatnonzero(near[row])[tied.argmax()]
        return np.concatenate(found)

'''
VARIMAX = """
    # Varimax. It starts near the rotation on show, so as to end with the same order and signs.
    m, sizes = {m}, np.sqrt(eigenvalues[:{m}])
    unit = components[:m].T * sizes
    unit = unit[np.linalg.norm(unit, axis=1) > 1e-12 * np.abs(unit).max()]
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    for _ in range(3000):
        turned = unit @ rotation
        slope = unit.T @ (turned**3 - turned * (turned**2).mean(axis=0))
        left, _, right = np.linalg.svd(slope + (1e-9 + np.abs(slope).max() / 2) * rotation)
        rotation = left @ right
    weights[:m] = rotation.T / sizes @ components[:m]
    patterns[:m] = rotation.T * sizes @ components[:m]
    variances[:m] = (patterns[:m] ** 2).sum(axis=1)
    print("rotated", m, "variances", variances[:m])
"""


def script(result: FitResult) -> Script:
    """Return the script that prepares the data, fits PCA and keeps k components."""
    return kept(fitted(result.state.data, result.dataset, result.pca), result.k)


def _prepared(data: TableSetup, dataset: Dataset) -> Script:
    """Start a script that defines `raw`: the transformed values of the chosen features."""
    if dataset.origin is None:
        return Script({"raw": dataset.values}, "")
    chosen = f"{dataset.origin.kept.tolist()}"
    if len(dataset.features) == len(dataset.given.features):
        chosen = "slice(None)" if dataset.columns == dataset.given.columns else chosen
    elif dataset.origin.by_variance and not dataset.levels:
        order = 'np.argsort(-transformed(given).var(axis=0), kind="stable")'
        chosen = f"np.sort({order}[:{len(dataset.features)}])"
    statements = "\n            ".join(dataset.origin.transform.code_lines())
    return Script({"given": dataset.given.values}, "").then(f"""
        def transformed(rows, given=given):
            {statements}
            return rows

        chosen = {chosen}
        raw = transformed(given)[:, chosen]
    """)


def scaled(data: TableSetup, dataset: Dataset) -> Script:
    """Start a script that prepares the data, and defines `X`: the centred and scaled rows."""
    code = with_estimates(_prepared(data, dataset), data, dataset)
    return with_weighting(code, dataset.levels).then(f"""
        n, d = raw.shape
        ddof = {data.preparation.ddof}  # the divisor is n - ddof
        mean, scale = raw.mean(axis=0), {scale_code(data.preparation, dataset.levels)}
        X = (raw - mean) / scale
        print("rows", n, "features", d)
    """)


def fitted(data: TableSetup, dataset: Dataset, pca: PCA, rank: int = 0) -> Script:
    """Start a script that fits PCA, and defines `eigenvalues`, `shares` and `components`.

    It keeps `rank` components, or by default as many as the PCA has, with the signs on show.
    """
    further = "were not worked out" if pca.unsolved else "are rounding noise"
    code = scaled(data, dataset).then(f"""
        rank = {rank or pca.rank}  # any further components {further}
        _, singular, components = np.linalg.svd(X, full_matrices=False)
        eigenvalues, components = singular[:rank] ** 2 / (n - ddof), components[:rank]
        shares = singular[:rank] ** 2 / (singular**2).sum()
    """)
    return with_signs(code, data, pca)


def with_signs(script: Script, data: TableSetup, pca: PCA) -> Script:
    """Add code that gives the `components` the signs on show, and prints the eigenvalues."""
    code = script.then("""
        largest = np.abs(components) >= np.abs(components).max(axis=1, keepdims=True) * (1 - 1e-7)
        components *= np.sign(components[range(rank), largest.argmax(axis=1)])[:, None]
        print("components", rank, "\\neigenvalues", eigenvalues[:25], "\\nshares", shares[:25])
    """)
    flipped = np.flatnonzero(_signs(pca.components[: max([ORIENTED, *data.flip])]) < 0).tolist()
    return code.then(f"components[{flipped}] *= -1  # as on show\n") if flipped else code


def _signs(rows: np.ndarray) -> np.ndarray:
    """Return the sign of each row's largest entry. Of near-ties, the first counts."""
    largest = np.abs(rows) >= np.abs(rows).max(axis=1, keepdims=True) * (1 - 1e-7)
    return np.sign(rows[range(len(rows)), largest.argmax(axis=1)])


def rotated(script: Script, basis: Basis) -> Script:
    """Add code that defines `weights`, `patterns` and `variances`, after any varimax rotation.

    Scores are X times the `weights`, and the `patterns` are the loadings.
    """
    code = script.then(
        "weights, patterns, variances = components.copy(), components.copy(), eigenvalues.copy()\n"
    )
    if not basis.rotated:
        return code
    return code.then(VARIMAX.format(m=basis.rotated), rotation=basis.rotation.round(2))


def placed(script: Script, result: FitResult) -> Script:
    """Add code that defines `every` row in the fitted space: the fitted, then left-out and new."""
    parts = list(result.all_rows.parts.values())
    if len(parts) == 1:
        return script.then("every = X\n")
    prepared = "transformed(others)[:, chosen]" if result.dataset.origin else "others"
    return script.then(
        f"every = np.vstack([X, ({prepared} - mean) / scale])  # with the rows left out, or new\n",
        others=np.vstack([part.given.values for part in parts[1:]]),
    )


def with_t2_and_q(script: Script) -> Script:
    """Add code that defines `T2` and `Q` for `every` row."""
    return script.then("""
        Z = every @ components[:k].T
        T2 = (Z**2 / eigenvalues[:k]).sum(axis=1)
        Q = ((every - Z @ components[:k]) ** 2).sum(axis=1)
    """)


def with_supplementary(script: Script, result: FitResult, scores: str) -> Script:
    """Add code that prints how any numeric supplementary columns correlate with the scores.

    `scores` is the script's expression for them.
    """
    data = result.state.data
    columns = [numbers_at(data.table, c, result.dataset.rows) for c in data.numeric_supplementary]
    if not columns:
        return script
    values = np.array(columns)
    known = np.isfinite(values)
    return script.then(
        f"""
        for column, has in zip(supplementary, known > 0):
            print("supplementary correlations", np.corrcoef(column[has], ({scores})[has].T)[0, 1:])
        """,
        supplementary=np.where(known, values, 0),
        known=known,
    )


def kept(script: Script, k: int) -> Script:
    """Add code that defines the `scores` on k components, and prints their variance and errors."""
    return script.then(f"""
        k = {k}
        scores = X @ components[:k].T
        kept, residuals = shares[:k].sum(), X - scores @ components[:k]
        error = (residuals**2).sum(axis=1).mean()
        print("k", k, "variance kept", kept, "error in the units of X", error)
        print("error before scaling", ((residuals * scale) ** 2).sum(axis=1).mean())
    """)
