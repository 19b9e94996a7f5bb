"""Times PCA and K-means through the API, against scikit-learn."""

from functools import partial

from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.inputs import SIZES, content, correlated, faces, grouped, mnist
from benchmarks.measure import (
    growth_line,
    growth_table,
    line,
    ms,
    race,
    race_line,
    race_table,
    table,
    times,
)
from pcaviz import fit_pca
from pcaviz.core.kmeans import lloyd, starting_centres
from pcaviz.core.matching import steady_order
from pcaviz.core.points import Points
from pcaviz.core.restarts import best_start


def against_scikit_learn(data, standardize):
    """Return the Cost of fitting a PCA, with scikit-learn as the peer."""
    return race(
        partial(fit_pca, data, standardize),
        lambda: PCA().fit(StandardScaler().fit_transform(data) if standardize else data),
    )


def best_cost(data, k):
    """Run K-means from the best of many starts, and return its final cost."""
    points = Points(data)
    return list(lloyd(points, best_start(points, k, 0)))[-1].assigned_cost


def numbered_clusters(data, k):
    """Run K-means as the program does: search, run to the end, and number the clusters."""
    points = Points(data - data.mean(axis=0))
    centres = list(lloyd(points, best_start(points, k, 0)))[-1].centres
    return steady_order(points, centres).argsort()[points.nearest(centres)]


def run(given):
    """Print the tables for PCA and Lloyd's steps, for many starts and for PCA at three sizes."""
    digits, million = mnist().numbers, correlated(1_000_000, 50)
    race_table("PCA", "scikit-learn")
    for name, data, standardize in [
        ("MNIST bytes, standardised", digits, True),
        ("MNIST bytes, centred", digits, False),
        ("400 × 10,304, centred", faces().numbers, False),
        ("1,000,000 × 50, standardised", million, True),
        ("5,000 × 1,500, centred", correlated(5000, 1500), False),
    ]:
        race_line(name, against_scikit_learn(data, standardize))
    scores = fit_pca(digits).transform(digits, 50)
    for k in (10, 30):
        start = starting_centres(Points(scores), k, "kmeans++", 0)
        peer = KMeans(k, init=start, n_init=1, tol=0)
        cost = race(
            lambda start=start: list(lloyd(Points(scores), start)), partial(peer.fit, scores)
        )
        race_line(f"Lloyd to the end, MNIST's 50 scores, K = {k}", cost)
    race_table("Default K-means of 3,000 × 20", "`KMeans(n_init=10)`")
    for name, data, k in [
        ("One cloud, K = 3", correlated(3000, 20), 3),
        ("One cloud, K = 8", correlated(3000, 20), 8),
        ("Three clear groups", grouped(3000, 20, 3), 3),
        ("Eight clear groups", grouped(3000, 20, 8), 8),
    ]:
        peer = KMeans(k, n_init=10, random_state=0)
        race_line(name, race(partial(numbered_clusters, data, k), partial(peer.fit, data)))
    table("The best of many starts", "Work", "pcaviz, ms", "Ten starts, ms", "Ratio", "Cost")
    for name, data, k in [
        ("150 × 20, K = 3", correlated(150, 20), 3),
        ("3,000 × 20, K = 8", correlated(3000, 20), 8),
        ("200,000 × 20, K = 10", correlated(200_000, 20), 10),
        ("MNIST's 50 scores, K = 10", scores, 10),
    ]:
        peer = KMeans(k, n_init=10, random_state=0)
        cost = race(partial(best_cost, data, k), partial(peer.fit, data), rounds=1)
        gain = best_cost(data, k) * len(data) / peer.inertia_ - 1
        line(name, ms(cost.seconds), ms(cost.peer), times(cost.peer / cost.seconds), f"{gain:+.2%}")
    growth_table("PCA at three sizes")
    for slot in ("table", "images"):
        inputs = (content(slot, size, None) for size in SIZES)
        costs = [
            against_scikit_learn(data.table.numbers, data.preparation.standardized)
            for data in inputs
        ]
        growth_line(f"`fit_pca`, {slot}", costs)
