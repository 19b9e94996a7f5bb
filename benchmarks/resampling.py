"""Times the bootstrap of PCA against a loop over scikit-learn."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from benchmarks.inputs import correlated
from benchmarks.measure import Cost, best, race_line, race_table, seconds, traced
from benchmarks.views import unfitted
from pcaviz.io.table import matrix_table
from pcaviz.model.results.base import result_of

RESAMPLES = 1000
# Each shape and scaling, with how many resamples the peer is timed on. Its loop is then scaled up.
CASES = (
    ((2400, 25), "standardize", 1000),
    ((50, 20_000), "center", 100),
    ((50, 20_000), "standardize", 100),
    ((300, 100), "standardize", 300),
    ((100_000, 20), "standardize", 50),
)


def peer_loop(values, scaling, resamples):
    """Return intervals for two components' loadings, from scikit-learn's fit of each resample."""
    random = np.random.default_rng(0)

    def components(rows):
        return PCA(2).fit(scale(rows) if scaling == "standardize" else rows).components_

    shown, found = components(values), []
    for _ in range(resamples):
        own = components(values[random.integers(len(values), size=len(values))])
        found.append(own * np.sign((own * shown).sum(axis=1, keepdims=True)))
    return np.std(found, axis=0)


def run(given):
    """Print the time from an unfitted table to its loadings with their intervals."""
    race_table("1,000 resamples, to intervals for two components", "scikit-learn")
    for shape, scaling, timed in CASES:
        name = "{:,} × {:,}, ".format(*shape) + scaling
        if not given.only.search(name):
            continue
        values = correlated(*shape)

        def ours(values=values, scaling=scaling):
            state = unfitted(matrix_table("", values), "components", scaling)
            return result_of(
                state.updated({"components.mode": "loadings", "data.bootstrap": RESAMPLES})
            )

        peer = seconds(partial(peer_loop, values, scaling, timed))
        cost = Cost(best(ours, 2), peer=peer * RESAMPLES / timed)
        with traced(cost):
            ours()
        race_line(name, cost)
