"""The pieces that the views' scripts share."""

import numpy as np

from pcaviz.core.ties import OF_THE_DISTANCE, OF_THE_LENGTH
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.output.script import Script
from pcaviz.model.views.fit import FitResult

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


def script(result: FitResult) -> Script:
    return kept(fitted(result.state.data, result.dataset.values, result.pca.rank), result.k)


def scaled(data: TableSetup, rows: np.ndarray) -> Script:
    spread = "np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=ddof), 1)"
    return Script({"X": rows}, "").then(f"""
        n, d = X.shape
        ddof = {data.preparation.ddof}  # the divisor is n - ddof
        mean, scale = X.mean(axis=0), {spread if data.preparation.standardized else 1}
        Z = (X - mean) / scale
        print("rows", n, "features", d)
    """)


def fitted(data: TableSetup, rows: np.ndarray, rank: int) -> Script:
    return scaled(data, rows).then(f"""
        rank = {rank}  # any further components are rounding noise
        _, singular, components = np.linalg.svd(Z, full_matrices=False)
        eigenvalues, components = singular[:rank] ** 2 / (n - ddof), components[:rank]
        shares = eigenvalues / eigenvalues.sum()
        largest = np.abs(components) >= np.abs(components).max(axis=1, keepdims=True) * (1 - 1e-7)
        components *= np.sign(components[range(rank), largest.argmax(axis=1)])[:, None]
        print("components", rank, "\\neigenvalues", eigenvalues[:25], "\\nshares", shares[:25])
    """)


def kept(script: Script, k: int) -> Script:
    return script.then(f"""
        k = {k}
        scores = Z @ components[:k].T
        kept, residuals = shares[:k].sum(), Z - scores @ components[:k]
        error = (residuals**2).sum(axis=1).mean()
        print("k", k, "variance kept", kept, "error in the units of Z", error)
        print("error in original units", ((residuals * scale) ** 2).sum(axis=1).mean())
    """)
