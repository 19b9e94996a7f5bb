"""Times the slowest views, from data in memory to their result, against scikit-learn."""

from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from benchmarks.inputs import correlated, crowd, falling, mnist
from benchmarks.measure import line, ms, race, race_line, race_table, seconds, table, times
from benchmarks.window import idle_until, window
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import matrix_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.views.classify.nearest import COUNTS
from pcaviz.views.clusters.result import RIVALS
from pcaviz.workspace.snapshot import Snapshot

SQUARES = {
    "falling as 1/k": falling,
    "eight strong components": correlated,
    "pure noise": lambda *shape: np.random.default_rng(0).normal(size=shape),
}


def unfitted(content, view, scale="center"):
    """Return a state that shows a copy of a table, so that no cached fit can be used."""
    data = replace(TableSetup.of(copy(content)), preparation=Preparation(scale=scale))
    return shown(State(), data, view)


def afresh(content, view, changes=(), scale="center"):
    """Compute a view's result for a table, without the help of any cached fit."""
    return result_of(unfitted(content, view, scale).updated(dict(changes)))


def in_window(app, content):
    """Show an unfitted table in the Components view, and wait until it is painted."""
    app.workspace.revert_to(Snapshot(unfitted(content, "components")))
    idle_until(lambda: not app.window.updater.waiting)


def once(name, ours, peer, note):
    """Time our work and the peer's once each, and print the row.

    This is for work that is too long to repeat. `note` compares what the two have found.
    """
    found = []
    mine, theirs = (seconds(lambda work=work: found.append(work())) for work in (ours, peer))
    line(name, ms(mine), ms(theirs), times(theirs / mine), note(*found))


def elbow(values):
    """Return scikit-learn's K-means cost for K from 1 to 10, also computing the silhouettes."""
    points, costs = StandardScaler().fit_transform(values), []
    for k in range(1, 11):
        fit = KMeans(k, n_init=10, random_state=0).fit(points)
        costs.append(fit.inertia_ / len(points))
        if k > 1:
            silhouette_score(points, fit.labels_, sample_size=2000, random_state=0)
    return costs


def starts(values):
    """Run scikit-learn's K-means from random starts, and then return its best cost of ten."""
    points = StandardScaler().fit_transform(values)
    for seed in range(RIVALS):
        KMeans(5, init="random", n_init=1, tol=0, random_state=seed).fit(points)
    return KMeans(5, n_init=10, random_state=0).fit(points).inertia_ / len(points)


def worst_cost(result, costs):
    """Say by how much our cost exceeds the peer's, at the K where we do worst."""
    excess = max(result.curve[k + 1].cost / cost - 1 for k, cost in enumerate(costs))
    return f"cost at worst {excess:+.2%}"


def best_cost(result, cost):
    """Say by how much the cost of our clustering differs from the peer's."""
    return f"best cost {result.clustering.cost / cost - 1:+.2%}"


CLUSTERINGS = {"Choosing K": ("elbow", elbow, worst_cost), "Starts": ("starts", starts, best_cost)}


def classify(digits):
    """Return scikit-learn's nearest-neighbour accuracy for each k in COUNTS, then without PCA."""
    parts = np.split(digits.numbers.astype(np.float32), [digits.test_from])
    labels = np.split(digits.texts[0].codes, [digits.test_from])
    scores = list(map(PCA(max(COUNTS)).fit(parts[0]).transform, parts))
    tried = [*([part[:, :k] for part in scores] for k in COUNTS), parts]
    return [KNeighborsClassifier(1).fit(a, labels[0]).score(b, labels[1]) for a, b in tried]


def run(given):
    """Print the tables for the first scores of large square tables and for whole experiments."""
    race_table("The first scores of 5,500 × 4,500", "`PCA(10)`")
    for name in filter(given.only.search, SQUARES):
        values = SQUARES[name](5500, 4500)
        square = matrix_table(name, values)
        ours, peer = partial(afresh, square, "components"), partial(PCA(10).fit_transform, values)
        race_line(name, race(ours, peer, rounds=1))
        exact = partial(PCA(10, svd_solver="arpack").fit_transform, values)
        race_line(f"{name}, against arpack", race(ours, exact, rounds=1))
        with window(given.folder) as app:
            shows = partial(in_window, app, square)
            race_line(f"{name}, painted in the window", race(shows, peer, rounds=1))
    table("Whole experiments", "Work", "pcaviz, ms", "scikit-learn, ms", "Ratio", "Outcome")
    if given.only.search("Classify"):
        once(
            "Classify on MNIST",
            partial(afresh, mnist(), "classify"),
            partial(classify, mnist()),
            lambda ours, peer: f"{ours.raw.accuracy:.2%} and {peer[-1]:.2%} with no PCA",
        )
    for name in filter(given.only.search, CLUSTERINGS):
        rows, (mode, peer, note) = crowd(1_000_000), CLUSTERINGS[name]
        ours = partial(afresh, rows, "clusters", {"clusters.mode": mode}, "standardize")
        once(f"{name}, 1,000,000 × 20", ours, partial(peer, rows.numbers), note)
