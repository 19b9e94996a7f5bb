"""Data as code."""

from pcaviz.reports.fit_script import scaled
from pcaviz.reports.script import Script
from pcaviz.views.data.result import DataResult

GAPS = """
    print("missing values", missing.sum(), "their share", missing.mean())
    print("rows with any", missing.any(axis=1).sum(), "of", len(missing))
"""


def script(result: DataResult) -> Script:
    """Return code that prepares the data, and prints its quartiles before and after."""
    given = "given[:, chosen]" if result.dataset.origin else "raw"
    code = scaled(result.state.data, result.dataset)
    if result.gaps:
        code = code.then(GAPS, missing=result.gaps.missing.astype(int))
    return code.then(f"""
        print("largest share of the variance", X.var(axis=0).max() / X.var(axis=0).sum())
        for name, values in (("as given", {given}), ("scaled", X)):
            print("range and quartiles,", name)
            print(np.percentile(values, [0, 25, 50, 75, 100], axis=0).T)
    """)
