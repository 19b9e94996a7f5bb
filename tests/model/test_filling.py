"""Tests how estimated gaps pass through transforms, edits, other rows, resamples and files."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaviz.core import gaps
from pcaviz.core.labels import Labels
from pcaviz.core.transforms import TRANSFORMS
from pcaviz.io.table import matrix_table
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED, all_rows_of
from pcaviz.model.data.estimates import refilled
from pcaviz.model.data.prepared import dataset_of, held_out, value_steps
from pcaviz.model.data.setup import PointEdits, Selection, TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import fit_result
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, with_path
from pcaviz.reports.methods import methods_of
from pcaviz.support.errors import InputError

RANDOM = np.random.default_rng(0)
WHOLE = np.exp(RANDOM.normal(size=(60, 2)) @ RANDOM.normal(size=(2, 7)))
WHOLE *= np.exp(0.1 * RANDOM.normal(size=WHOLE.shape))
GAPS = RANDOM.random(WHOLE.shape) < 0.15
VALUES = np.where(GAPS, np.nan, WHOLE)


def setup(values=VALUES, **changes):
    """Return a labelled table whose gaps are estimated from two components, with more changes."""
    labels = Labels.of_text(("ab" * len(values))[: len(values)])
    data = TableSetup.of(matrix_table("t", values, labels))
    for name, value in ({"missing": "pca", "fill_components": 2} | changes).items():
        owner = "subset" if hasattr(data.subset, name) else "preparation"
        data = with_path(data, f"{owner}.{name}", value)
    return data


def notes_of(data):
    return " ".join(fit_result(shown(State(), data, "components")).status.notes)


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_known_values_stay_and_no_estimate_breaks_a_transform(transform):
    values = np.hstack([VALUES, VALUES[:, ::-1] * 2])
    dataset, known = dataset_of(setup(values, transform=transform)), np.isfinite(values)
    assert_array_equal(dataset.given.values[known], values[known])
    assert_array_equal(dataset.given.estimated, ~known)
    assert np.isfinite(dataset.values).all()


def test_plain_estimates_of_these_values_would_break_a_logarithm():
    assert dataset_of(setup()).values.min() < 0


def test_gaps_are_estimated_on_the_scale_of_a_logarithm():
    assert_allclose(
        dataset_of(setup(transform="log")).values, dataset_of(setup(np.log(VALUES))).values
    )


def test_a_known_value_that_has_no_logarithm_is_still_named():
    values = VALUES.copy()
    values[4, 2] = -1
    with pytest.raises(InputError, match="is -1 for row 5"):
        dataset_of(setup(values, transform="log"))


def test_a_constant_column_does_not_vary_after_a_logarithm():
    values = np.column_stack([VALUES, [0.1, 0.1, np.nan] * 20])
    assert set(dataset_of(setup(values, transform="log")).given.values[:, -1]) == {0.1}


def test_an_empty_column_can_be_left_out():
    data = setup(np.column_stack([VALUES, [np.nan] * 60]))
    with pytest.raises(InputError, match="no values to estimate from") as problem:
        dataset_of(data)
    (answer,) = problem.value.answers.values()
    assert_array_equal(dataset_of(data.answered(answer)).values, dataset_of(setup()).values)


def test_the_estimates_follow_the_scaling_but_not_k_or_the_divisor():
    data = setup(fill_components=0)
    dataset = dataset_of(data)
    assert dataset_of(with_path(replace(data, k=5), "preparation.divisor", "n")) is dataset
    centred = dataset_of(with_path(data, "preparation.scale", "center"))
    assert not np.allclose(centred.values, dataset.values)


@pytest.mark.parametrize("transform", ["none", "log"])
def test_two_columns_are_estimated_from_all_the_features(transform):
    data = setup(transform=transform)
    whole = dataset_of(data)
    pair = dataset_of(data, (whole.columns[3], whole.columns[1]))
    assert_array_equal(pair.values, whole.values[:, [3, 1]])
    assert_array_equal(pair.estimated, GAPS[:, [3, 1]])


def test_a_deleted_row_has_no_say_and_a_moved_cell_is_no_estimate():
    row, feature = np.argwhere(GAPS[1:])[0].tolist()
    plain = dataset_of(setup(VALUES[1:]))
    edits = PointEdits(deleted=frozenset({0})).move(row + 1, {plain.columns[feature]: 9})
    dataset = dataset_of(setup(edits=edits))
    assert np.argwhere(dataset.values != plain.values).tolist() == [[row, feature]]
    assert np.argwhere(dataset.estimated != plain.estimated).tolist() == [[row, feature]]


@pytest.mark.parametrize("steps", [{}, {"transform": "log", "most_variable": 3}])
def test_new_left_out_and_held_out_rows_are_filled_alike_and_change_nothing(steps):
    first = setup(VALUES[:50], **steps)
    new = all_rows_of(replace(first, projected=matrix_table("new", VALUES))).parts[PROJECTED]
    left = all_rows_of(setup(left_out=Selection.of(np.arange(50, 60)), **steps))
    held = setup(count=50, **steps)
    assert_allclose(new.values[:50], dataset_of(first).values)
    assert_allclose(left.stacked(lambda part: part.values), new.values)
    assert_allclose(held_out(held.table, held.subset, value_steps(held)).values, new.values[50:])
    assert_array_equal(left.parts[LEFT_OUT].given.estimated, GAPS[50:])


def test_a_new_row_is_placed_by_its_values_unless_it_has_none():
    rows = np.vstack([np.log(VALUES), [np.nan] * 7])
    data = replace(setup(np.log(WHOLE)), projected=matrix_table("new", rows))
    new = all_rows_of(data).parts[PROJECTED]
    assert np.abs(new.values - np.log(WHOLE))[GAPS].mean() < 0.25
    assert new.notes[-1] == "1 new row has missing values, and is not placed: new row 61."


def test_classify_estimates_from_the_training_rows_alone():
    split = result_of(shown(State(), setup(fill_components=0), "classify")).split
    changed = VALUES.copy()
    changed[split.test.rows] *= 5
    other = result_of(shown(State(), setup(changed, fill_components=0), "classify")).split
    assert_array_equal(other.training.values, split.training.values)
    assert_array_equal(split.test.values, split.training.filling.filled(VALUES[split.test.rows]))


@pytest.mark.parametrize("missing", ["pca", "mean"])
def test_a_resample_is_filled_from_its_own_rows_with_as_many_components(missing):
    rows = np.random.default_rng(1).integers(60, size=60)
    dataset = dataset_of(setup(missing=missing, fill_components=0, transform="log"))
    k = dataset.filling.model.k if missing == "pca" else 0
    expected = dataset_of(setup(VALUES[rows], missing=missing, fill_components=k, transform="log"))
    again = refilled(dataset, rows)
    assert_allclose(again.values, expected.given.values, rtol=0.01)  # it takes fewer rounds
    assert not np.allclose(again.values, dataset.given.values[rows], rtol=0.01)
    assert_array_equal(again.estimated, GAPS[rows])


def test_a_resample_that_empties_a_column_keeps_its_estimates():
    dataset, rows = dataset_of(setup()), np.flatnonzero(GAPS[:, 0])
    assert_array_equal(refilled(dataset, rows).values[:, 0], dataset.values[rows, 0])


def test_a_saved_document_places_every_row_where_it_was(tmp_path):
    data = setup(fill_components=0, most_variable=3, count=50, left_out=Selection.of(np.arange(4)))
    state = shown(State(), replace(data, projected=matrix_table("new", VALUES[50:])), "components")
    save_lesson(path := tmp_path / "a.pcaviz", without_unused(Document(screen=state)))
    before, after = result_of(state), result_of(read_lesson(path).screen)
    for use, part in before.all_rows.parts.items():
        assert_array_equal(after.all_rows.parts[use].values, part.values)
    assert methods_of(after, 2) == methods_of(before, 2)


def test_notes_name_what_the_estimates_rest_on_and_what_is_nearly_empty(monkeypatch):
    values = WHOLE.copy()
    values[5:, 6] = values[9, :4] = np.nan
    notes = notes_of(setup(values, fill_components=30))
    assert "rest on 6 components, the most that this table allows" in notes
    assert "1 row is mostly estimated: row 10." in notes
    assert "1 feature is mostly estimated" in notes
    monkeypatch.setattr(gaps, "MOST_ROUNDS", 2)
    assert "still changing after 2 rounds" in notes_of(setup())


def test_unrelated_features_get_their_means_and_the_methods_say_so():
    values = np.where(GAPS, np.nan, np.random.default_rng(0).normal(size=GAPS.shape))
    result = fit_result(shown(State(), setup(values, fill_components=0), "components"))
    assert_allclose(result.dataset.values, dataset_of(setup(values, missing="mean")).values)
    assert "means of their features. In cross-validation" in " ".join(methods_of(result, 2))
