"""The stability of clusters, and the test against clouds that have none."""

from functools import reduce
from operator import add

import numpy as np
import pytest

from pcaviz.core.cluster_gaps import cloud_like, gap_test, widest_gap
from pcaviz.core.kmeans import lloyd
from pcaviz.core.pca import fit_pca
from pcaviz.core.points import Points
from pcaviz.core.restarts import best_start
from pcaviz.core.stability import resampled


def standardised(values):
    return Points((values - values.mean(axis=0)) / values.std(axis=0))


def groups(random, rows, count, distance, features=5):
    """Return round groups of spread 1 whose centres are all this far apart."""
    centres = np.linalg.qr(random.normal(size=(features, count)))[0].T * distance / np.sqrt(2)
    return random.normal(size=(rows, features)) + centres[np.arange(rows) % count]


def standardising(variances, _means):
    return np.sqrt(variances)


def stability_of(points, k, scales=standardising):
    labels = points.nearest(list(lloyd(points, best_start(points, k, 0)))[-1].centres)
    return reduce(add, (resampled(points, labels, k, scales, seed) for seed in range(20))), labels


def test_clear_groups_come_out_again_and_slices_of_noise_do_not():
    random = np.random.default_rng(0)
    clear, _ = stability_of(standardised(groups(random, 120, 4, 14)), 4)
    assert (clear.of_clusters == 1).all() and clear.firm.all()
    noise, _ = stability_of(standardised(random.normal(size=(200, 6))), 3)
    assert (noise.of_clusters < 0.6).all() and noise.firm.mean() < 0.5


def test_a_row_between_two_groups_changes_sides():
    values = np.append(np.linspace(-6, -4, 30), [0, *np.linspace(4, 6, 30)])[:, None]
    labels = (values[:, 0] > 0).astype(int)
    points = Points(values)
    total = reduce(add, (resampled(points, labels, 2, standardising, seed) for seed in range(40)))
    assert np.flatnonzero(~total.firm).tolist() == [30]


def test_each_resample_is_scaled_afresh():
    """Two groups lie in a narrow column, and only scaling lets it outweigh a wide one."""
    random, labels = np.random.default_rng(0), np.arange(100) % 2
    points = Points(np.column_stack([labels - 0.5, 100 * random.normal(size=100)]))
    assert resampled(points, labels, 2, standardising, 0).of_clusters.tolist() == [1, 1]
    assert resampled(points, labels, 2, lambda *_: 1, 0).of_clusters.max() < 0.6


@pytest.mark.parametrize("shape", [(50, 4), (8, 300)])
def test_a_cloud_has_just_the_covariance_of_the_data(shape):
    random = np.random.default_rng(0)
    values = random.lognormal(size=shape)
    scores = fit_pca(values).transform(values)
    assert np.allclose(np.cov(cloud_like(scores, random).T), np.cov(scores.T))


def test_the_widest_gap_is_between_neighbours():
    values = np.array([[centre + side] for centre in (0, 4, 14) for side in (-1, -1, 1, 1)], float)
    assert widest_gap(values, np.repeat([0, 2, 1], 4)) == pytest.approx(10 / 2 * (1 - 1 / 2))


NO_CLUSTERS = {
    "round": lambda random: random.normal(size=(80, 4)),
    "long": lambda random: random.normal(size=(80, 3)) + 4 * random.normal(size=(80, 1)),
    "uniform": lambda random: random.random((80, 2)),
    "skewed": lambda random: random.lognormal(size=(80, 3)),
    "heavy": lambda random: random.standard_t(3, (80, 3)),
    "wide": lambda random: random.normal(size=(15, 300)),
}


@pytest.mark.parametrize("kind", NO_CLUSTERS)
def test_one_cloud_seldom_passes_for_clusters(kind):
    random = np.random.default_rng(0)
    tests = [gap_test(standardised(NO_CLUSTERS[kind](random)), k, 19) for k in (2, 3) * 4]
    assert sum(test.finds_clusters for test in tests) <= 1


@pytest.mark.parametrize(("rows", "features", "distance"), [(90, 5, 8), (21, 300, 25)])
def test_real_groups_are_found(rows, features, distance):
    random = np.random.default_rng(0)
    for _ in range(4):
        points = standardised(groups(random, rows, 3, distance, features))
        assert gap_test(points, 3, 19).finds_clusters


def test_slices_of_one_real_cluster_are_not_parted():
    values = np.random.default_rng(0).normal(size=(200, 3)) * [1, 2, 1]
    values[:70, 0] += 9
    labels = np.where(np.arange(200) < 70, 1, np.where(values[:, 1] > 0, 0, 2))
    test = gap_test(Points(values - values.mean(axis=0)), 3, 19)
    assert test.finds_clusters and test.unparted(labels) == [[0, 2]]
