"""The views that people wait for, from data in memory to their result, against scikit-learn."""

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
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import matrix_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.model.views.nearest import COUNTS
from pcaviz.model.views.result import result_of

SQUARES = {
    "falling as 1/k": falling,
    "eight strong components": correlated,
    "pure noise": lambda *shape: np.random.default_rng(0).normal(size=shape),
}


def afresh(content, view, changes=(), scale="center"):
    data = replace(TableSetup.of(copy(content)), preparation=Preparation(scale=scale))
    return result_of(shown(State(), data, view).updated(dict(changes)))


def once(name, ours, peer, note):
    """For work that is too long to repeat. `note` compares what the two have found."""
    found = []
    mine, theirs = (seconds(lambda work=work: found.append(work())) for work in (ours, peer))
    line(name, ms(mine), ms(theirs), times(theirs / mine), note(*found))


def elbow(values):
    points, costs = StandardScaler().fit_transform(values), []
    for k in range(1, 11):
        fit = KMeans(k, n_init=10, random_state=0).fit(points)
        costs.append(fit.inertia_ / len(points))
        if k > 1:
            silhouette_score(points, fit.labels_, sample_size=2000, random_state=0)
    return costs


def worst_cost(result, costs):
    excess = max(result.curve[k + 1].cost / cost - 1 for k, cost in enumerate(costs))
    return f"cost at worst {excess:+.2%}"


def classify(digits):
    parts = np.split(digits.numbers.astype(np.float32), [digits.test_from])
    labels = np.split(digits.texts[0].codes, [digits.test_from])
    scores = list(map(PCA(max(COUNTS)).fit(parts[0]).transform, parts))
    tried = [*([own[:, :k] for own in scores] for k in COUNTS), parts]
    return [KNeighborsClassifier(1).fit(a, labels[0]).score(b, labels[1]) for a, b in tried]


def run(given):
    race_table("The first scores of 5,500 × 4,500", "`PCA(10)`")
    for name in filter(given.only.search, SQUARES):
        square = matrix_table(name, values := SQUARES[name](5500, 4500))
        peer = partial(PCA(10).fit_transform, values)
        race_line(name, race(partial(afresh, square, "components"), peer, rounds=1))
    table("Whole experiments", "Work", "pcaviz, ms", "scikit-learn, ms", "Ratio", "Outcome")
    if given.only.search("Classify"):
        once(
            "Classify on MNIST",
            partial(afresh, mnist(), "classify"),
            partial(classify, mnist()),
            lambda own, peer: f"{own.raw.accuracy:.2%} and {peer[-1]:.2%} with no PCA",
        )
    if given.only.search("Choosing K"):
        rows = crowd(1_000_000)
        once(
            "Choosing K, 1,000,000 × 20",
            partial(afresh, rows, "clusters", {"clusters.mode": "elbow"}, "standardize"),
            partial(elbow, rows.numbers),
            worst_cost,
        )
