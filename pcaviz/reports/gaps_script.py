"""The part of a copied script that says which values are estimates, and how they come about."""

from pcaviz.core.gaps import LEAST_NOISE
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.filling import PCAFilling
from pcaviz.model.data.setup import TableSetup
from pcaviz.reports.script import Script

ESTIMATING = '''

    def completed(table, gaps, k, ddof=0):
        """Fill the gaps by regularised iterative PCA. No column may be constant."""
        n, d = table.shape
        raw = np.where(gaps, table.mean(axis=0, where=~gaps), table)
        for _ in range(5000):
            mean, scale = raw.mean(axis=0), {scale}
            u, s, vt = np.linalg.svd((raw - mean) / scale, full_matrices=False)
            noise = (s[k:] ** 2).sum() * n * d / min(d, n - 1) / ((n - 1 - k) * (d - k))
            noise = max(min(noise, s[k] ** 2), {least} * s[0] ** 2)
            shrunk = s[:k] * (1 - noise / np.maximum(s[:k] ** 2, noise))
            change = np.where(gaps, mean + scale * (u[:, :k] * shrunk @ vt[:k]) - raw, 0)
            raw += change
            if np.abs(change / raw.std(axis=0)).max() < 1e-8:
                break
        return raw


    # The data came with its gaps filled. This estimates them again from the known values alone.
    varying = np.ptp({table}, axis=0) > 0
    table, gaps = {table}[:, varying], estimated[:, varying] > 0
    difference = (completed(table, gaps, {k}) - table) / table.std(axis=0)
    print("estimated cells", gaps.sum(), "differ by at most", np.abs(difference).max())

'''
ONLY_GIVEN = "# The data came with its gaps filled, in the cells where `estimated` is 1.\n"


def with_estimates(script: Script, data: TableSetup, dataset: Dataset) -> Script:
    """Add the mask of any cells that PCA estimated and, if it can, code that finds them again.

    It cannot if the script lacks any of the values that the estimates came from, or if there are
    categories.
    """
    given, filling = dataset.given, dataset.given.filling
    if given.estimated is None or not isinstance(filling, PCAFilling):
        return script
    code, is_as_given = ONLY_GIVEN, dataset.origin is not None or not data.preparation.transformed
    is_whole = given.values.shape == filling.shape and not data.subset.edits
    # The script's `transformed` would go on to the derivative, which the estimates did not.
    has_their_scale = not (filling.rule.transforms and data.preparation.derivative)
    if filling.model.k and is_as_given and is_whole and has_their_scale and not given.levels:
        table = "given" if dataset.origin else "raw"
        code = ESTIMATING.format(
            scale=data.preparation.scaling.code,
            least=LEAST_NOISE,
            table="transformed(given)" if filling.rule.transforms else table,
            k=filling.model.k,
        )
    return script.then(code, estimated=given.estimated.astype(int))
