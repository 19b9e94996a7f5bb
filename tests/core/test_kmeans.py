import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

from pcaviz.core.geometry import cell_borders, inside
from pcaviz.core.kmeans import lloyd, silhouette, starting_centres
from pcaviz.core.points import Points

seeds, starts = st.integers(0, 999), st.sampled_from(["random", "kmeans++"])


def cloud(seed, dimensions=3, count=200):
    return np.random.default_rng(seed).normal(size=(count, dimensions))


@given(seeds, st.integers(1, 12), starts, st.integers(1, 8))
def test_the_cost_never_rises_and_is_the_real_cost(seed, k, start, dimensions):
    points = Points(cloud(seed, dimensions), np.random.default_rng(seed).integers(1, 9, 200))
    run = list(lloyd(points, starting_centres(points, k, start, seed)))
    costs = [cost for step in run for cost in (step.assigned_cost, step.moved_cost)]
    assert all(after <= before for before, after in itertools.pairwise(costs))
    for step in run:
        nearest = cdist(points.values, step.centres, "sqeuclidean").min(axis=1)
        assert step.assigned_cost == pytest.approx(np.average(nearest, weights=points.weights))
    assert run[-1].changed == 0


@given(seeds, st.integers(2, 6), st.sampled_from([2, 20]), st.sampled_from([1, 1e-30, 1e30]))
def test_the_steps_agree_with_scipy(seed, k, dimensions, scale):
    values = cloud(seed, dimensions) * scale
    run = list(lloyd(Points(values), values[:k]))
    for done, step in enumerate(run[1:], start=1):
        assert_allclose(
            step.centres, kmeans2(values, values[:k], done, minit="matrix")[0], atol=1e-10 * scale
        )


def test_an_empty_cluster_is_reseeded():
    points = Points(cloud(0))
    run = list(lloyd(points, np.array([[0, 0, 0], [99.0, 99, 99]])))
    assert run[0].reseeded == 1
    assert set(points.nearest(run[-1].centres)) == {0, 1}


@given(starts)
def test_more_clusters_than_distinct_points(start):
    points = Points(np.array([[0.1, 0.7], [3.3, 1.1]] * 5))
    run = list(lloyd(points, starting_centres(points, 5, start, 0)))
    assert (len(run[-1].centres), run[-1].assigned_cost) == (2, 0)


def test_the_silhouette_follows_its_definition():
    values, labels = np.array([[0.0], [1], [4], [6], [20]]), np.array([0, 0, 1, 1, 2])
    widths = [(5 - 1) / 5, (4 - 1) / 4, (3.5 - 2) / 3.5, (5.5 - 2) / 5.5, 0]
    assert silhouette(values, labels) == pytest.approx(np.mean(widths))


@given(seeds, st.integers(2, 9))
def test_a_border_is_equally_near_its_two_nearest_centres(seed, k):
    centres = cloud(seed, 2, k)
    borders = cell_borders(centres, 50)
    distances = np.sort(cdist(np.vstack([borders.mean(axis=1), borders[:, 0]]), centres), axis=1)
    assert len(borders) >= k - 1
    assert_allclose(distances[:, 0], distances[:, 1])


@given(seeds)
def test_a_lasso_takes_the_points_within_it(seed):
    points = cloud(seed, 2)
    diamond = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
    assert (
        inside(points, diamond).tolist() == np.flatnonzero(np.abs(points).sum(axis=1) < 1).tolist()
    )
