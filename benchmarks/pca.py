"""PCA and Lloyd's steps through the API, against scikit-learn."""

from functools import partial

from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.inputs import correlated, faces, mnist
from benchmarks.measure import best, line, peak_megabytes, race, race_table, table
from pcaviz import fit_pca
from pcaviz.core.kmeans import lloyd, starting_centres
from pcaviz.core.points import Points


def theirs(data, standardize):
    return PCA().fit(StandardScaler().fit_transform(data) if standardize else data)


def run(given):
    digits, million = mnist().numbers, correlated(1_000_000, 50)
    race_table("PCA", "scikit-learn")
    for name, data, standardize in [
        ("MNIST bytes, standardised", digits, True),
        ("MNIST bytes, centred", digits, False),
        ("400 × 10,304, centred", faces().numbers, False),
        ("1,000,000 × 50, standardised", million, True),
        ("150 × 4, standardised", correlated(150, 4), True),
        ("5,000 × 1,500, centred", correlated(5000, 1500), False),
    ]:
        race(name, partial(fit_pca, data, standardize), partial(theirs, data, standardize))
    scores = fit_pca(digits).transform(digits, 50)
    for k in (10, 30):
        start = starting_centres(Points(scores), k, "kmeans++", 0)
        peer = KMeans(k, init=start, n_init=1, tol=0)
        race(
            f"Lloyd to the end, MNIST's 50 scores, K = {k}",
            lambda s=start: list(lloyd(Points(scores), s)),
            partial(peer.fit, scores),
        )
    table("Ten times the rows", "Work", "Time", "Memory")
    small, large = (partial(fit_pca, million[:rows], True) for rows in (100_000, 1_000_000))
    line(
        "PCA, 100,000 to 1,000,000 × 50",
        f"{best(large) / best(small):.1f}×",
        f"{peak_megabytes(large) / peak_megabytes(small):.1f}×",
    )
