"""Tests regularised iterative PCA against its plain recipe, and by what it must leave alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.core import gaps
from pcaviz.core.gap_validation import best_count
from pcaviz.core.gaps import GapModel, fit_gap_model
from pcaviz.core.pca import fit_pca
from pcaviz.core.scalings import SCALINGS
from pcaviz.support.progress import Interrupted, watched_by

STANDARDISE = SCALINGS["standardize"]


def table(rows, features, rank, noise=0.5, missing=0.2):
    """Return a table of some rank plus noise, and the same with gaps."""
    random = np.random.default_rng(0)
    whole = random.normal(size=(rows, rank)) @ random.normal(size=(rank, features))
    whole += noise * random.normal(size=whole.shape)
    return whole, np.where(random.random(whole.shape) < missing, np.nan, whole)


def completed(values, k, scaling=STANDARDISE):
    return fit_gap_model(values, k, scaling).filled(values)


def by_the_recipe(values, k, scaling):
    """Fill the gaps as Josse and Husson describe it, with a whole SVD in every round."""
    (n, d), missing = values.shape, np.isnan(values)
    filled = np.where(missing, np.nanmean(values, axis=0), values)
    for _ in range(600):
        mean, scale = filled.mean(axis=0), scaling.scales(filled.std(axis=0))
        u, s, vt = np.linalg.svd((filled - mean) / scale, full_matrices=False)
        noise = n * d / min(d, n - 1) * (s[k:] ** 2).sum() / ((n - 1 - k) * (d - k))
        shrunk = s[:k] - min(noise, s[k] ** 2) / s[:k]
        filled[missing] = (mean + scale * (u[:, :k] * shrunk @ vt[:k]))[missing]
    return filled


@pytest.mark.parametrize("scale", SCALINGS)
@pytest.mark.parametrize("shape", [(60, 7), (15, 40)])
def test_the_estimates_are_those_of_the_plain_recipe(shape, scale):
    values = table(*shape, rank=2)[1] * np.linspace(1, 3, shape[1]) + 100
    expected = by_the_recipe(values, 2, SCALINGS[scale])
    assert_allclose(completed(values, 2, SCALINGS[scale]), expected, atol=1e-5)


@pytest.mark.parametrize("shape", [(120, 70), (70, 120)])
def test_the_search_that_large_tables_use_finds_the_same(shape, monkeypatch):
    values = table(*shape, rank=3)[1]
    exact = completed(values, 3)
    monkeypatch.setattr(gaps, "EXACT_SIDE", 10)
    assert_allclose(completed(values, 3), exact, atol=1e-5)


def test_a_table_with_no_noise_is_restored():
    whole, values = table(80, 12, rank=2, noise=0, missing=0.1)
    assert_allclose(completed(values, 2), whole, atol=1e-4)


def test_units_do_not_matter_to_standardised_estimates():
    values, units = table(50, 5, rank=2)[1], np.array([1e-9, 1, 5, 1e12, -3])
    assert_allclose(completed(values * units, 2) / units, completed(values, 2), atol=1e-5)


def test_a_constant_column_stays_constant_and_changes_nothing():
    values = table(40, 5, rank=2)[1]
    filled = completed(np.column_stack([values, [0.1, np.nan] * 20]), 2)
    assert set(filled[:, -1]) == {0.1}
    assert_allclose(filled[:, :-1], completed(values, 2), atol=1e-6)


def test_a_row_with_no_values_gets_the_means_of_the_completed_table():
    values = table(40, 5, rank=2)[1]
    values[3] = np.nan
    filled = completed(values, 2)
    assert_allclose(filled[3], filled.mean(axis=0), atol=1e-6)


@pytest.mark.parametrize(("shape", "most"), [((30, 4), 3), ((5, 30), 3), ((2, 6), 0), ((9, 1), 0)])
def test_too_many_components_are_cut_to_what_leaves_some_noise(shape, most):
    values = table(*shape, rank=1, missing=0)[1]
    values[0, 0] = np.nan
    model = fit_gap_model(values, 50, STANDARDISE)
    assert model.k == most
    assert np.isfinite(model.filled(values)).all()


def test_running_out_of_rounds_is_recorded(monkeypatch):
    values = table(40, 5, rank=2)[1]
    assert fit_gap_model(values, 2, STANDARDISE).settled
    monkeypatch.setattr(gaps, "MOST_ROUNDS", 2)
    assert not fit_gap_model(values, 2, STANDARDISE).settled


def test_a_large_table_can_be_stopped():
    def stop(_done):
        raise Interrupted

    with watched_by(stop), pytest.raises(Interrupted):
        fit_gap_model(table(500, 20, rank=2)[1], 2, STANDARDISE)


def test_a_finished_pca_gives_the_model_that_iterating_does():
    whole, values = table(60, 7, rank=2)
    model = GapModel.of(fit_pca(whole, standardize=True), 2)
    assert_allclose(model.filled(values), fit_gap_model(whole, 2, STANDARDISE).filled(values))


@pytest.mark.parametrize(("shape", "rank"), [((150, 12), 0), ((150, 12), 3), ((30, 200), 2)])
def test_cross_validation_finds_the_true_number(shape, rank):
    assert best_count(table(*shape, rank)[1], STANDARDISE) == rank
