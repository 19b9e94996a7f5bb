import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaviz import InputError, fit_pca
from pcaviz.core.labels import Labels
from pcaviz.core.preparation import Preparation
from pcaviz.io.languages import speak
from pcaviz.io.table import matrix_table
from pcaviz.model.analysis.targets import components_for_target
from pcaviz.model.data import fitting
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.model.results.base import result_of, results_of
from pcaviz.model.state.opening import default_sample, missing_sample, placed, shown
from pcaviz.model.state.state import State
from tests.states import small_state, state_of

spots = st.tuples(st.floats(-3, 3), st.floats(-3, 3)).map(np.array)


@given(
    spots,
    st.booleans(),
    st.sampled_from([0, 1]),
    st.sampled_from(["original", "normalized"]),
    st.sampled_from([3, None]),
)
def test_a_moved_or_added_point_lands_under_the_pointer(spot, standardize, ddof, units, index):
    changes = {"data.preparation": Preparation.of(standardize, ddof), "plane.units": units}
    moved = result_of(result_of(state_of("plane", "cloud", changes)).with_point(index, spot))
    assert_allclose(moved.points.values[-1 if index is None else index], spot, atol=1e-9)


def test_signs_follow_the_previous_frame_all_the_way_round():
    result, axes = result_of(state_of("plane", "cloud")), []
    for angle in np.linspace(0, 2 * np.pi, 60):
        result = result_of(result.with_point(0, 60 * np.array([np.cos(angle), np.sin(angle)])))
        axes.append(result.plane.axes)
    assert all(((one * next_).sum(axis=1) > 0.9).all() for one, next_ in itertools.pairwise(axes))


@given(st.floats(0, 180))
def test_no_line_beats_pc1_and_the_parts_add_up(angle):
    plane = result_of(state_of("plane", "classes")).plane
    assert plane.variance_along(angle) <= plane.eigenvalues[0] + 1e-12
    assert plane.variance_along(angle) + plane.variance_along(angle + 90) == pytest.approx(
        plane.eigenvalues.sum()
    )


def test_each_line_wins_by_its_own_measure():
    result = result_of(state_of("plane", "cloud"))
    plane, (x, y) = result.plane, result.dataset.values.T
    slope, intercept = np.polyfit(x, y, 1)
    least = plane.line_errors(np.array([1, plane.regression_slope]))
    pc1 = plane.line_errors(plane.axes[0])
    assert least[0] == pytest.approx(((y - slope * x - intercept) ** 2).mean())
    assert pc1[1] == pytest.approx(plane.pca.errors[1])
    assert least[0] < pc1[0] and pc1[1] < least[1]


def test_a_change_of_scaling_divisor_or_k_makes_no_new_pass(monkeypatch):
    state = state_of("reconstruct", "mnist", {"data.subset.count": 500})
    result_of(state)
    monkeypatch.setattr(fitting, "moments_of", None)
    changed = result_of(
        state.updated(
            {"data.preparation.scale": "standardize", "data.preparation.divisor": "n", "data.k": 7}
        )
    )
    assert (changed.k, changed.pca.eigenvalues.sum()) == (
        7,
        pytest.approx((changed.pca.variances > 0).sum()),
    )


def test_held_out_images_use_the_training_fit_alone(mnist):
    changes = {
        "data.subset.classes": frozenset("3"),
        "data.subset.count": 200,
        "data.preparation.scale": "standardize",
        "reconstruct.held_out": True,
    }
    result = result_of(state_of("reconstruct", "mnist", changes))
    threes = mnist.table.numbers[mnist.table.texts[0].codes == 3]
    pca = fit_pca(threes[:200], standardize=True)
    gaps = (threes[200:] - pca.reconstruct(threes[200:], 20)) / pca.scale
    assert result.held_out_errors[20] == pytest.approx((gaps**2).sum(axis=1).mean())
    assert_allclose(result.rebuilt, pca.reconstruct(threes[200:220], 20), atol=1e-8)


def test_noise_is_removed_best_at_a_middling_k():
    result = result_of(state_of("reconstruct", "mnist", {"reconstruct.noise": 0.4, "data.k": 50}))
    errors = result.examples.errors
    assert errors[50] == pytest.approx(
        ((result.rebuilt - result.examples.clean) ** 2).sum(axis=1).mean()
    )
    assert 10 < errors.argmin() < 200


def test_compression_counts_the_basis_and_the_mean():
    result = result_of(state_of("reconstruct", "mnist", {"data.subset.count": 1000, "data.k": 10}))
    assert result.readouts["compression"][1] == f"{784_000 / (10_000 + 7840 + 784):.1f} : 1"


@pytest.mark.parametrize(
    ("text", "k"), [("95%", 2), ("95,9 %", 3), ("100%", 4), ("0", 4), ("1", 2), ("1,000", 0)]
)
def test_a_typed_target(text, k):
    assert components_for_target(result_of(state_of("components", "iris")).pca, text) == k


@pytest.mark.parametrize("text", ["", "many", "150%", "-1"])
def test_a_target_that_makes_no_sense(text):
    with pytest.raises(InputError, match="Type a share"):
        components_for_target(result_of(state_of("components", "iris")).pca, text)


def test_correlations_are_those_of_features_with_scores():
    result = result_of(state_of("components", "wine", {"data.preparation.scale": "center"}))
    expected = np.corrcoef(result.dataset.values.T, result.points.values.T)[:13, 13:]
    assert_allclose(result.correlations, expected, atol=1e-9)


def test_kaiser_and_parallel_analysis_on_wine():
    result = result_of(
        state_of("components", "wine", {"components.mode": "scree", "components.parallel": True})
    )
    assert (result.readouts["kaiser"][1], result.readouts["parallel"][1]) == (
        "keep 3",
        "keep 3",
    )


def test_the_known_accuracies_on_mnist():
    result = next(s for s in results_of(state_of("classify", "mnist")) if 50 in s.trials)
    assert [round(result.trials[k].accuracy, 3) for k in (2, 10, 50)] == [0.39, 0.914, 0.973]
    assert (len(result.split.training), len(result.split.test)) == (60_000, 10_000)


def test_classify_never_fits_or_fills_from_its_test_rows():
    values = np.random.default_rng(0).normal(size=(40, 3))
    values[::3, 0] = np.nan
    data = TableSetup.of(matrix_table("t", values, Labels.of_text("ab" * 20)))
    split = result_of(shown(State(), data, "classify").set("data.subset.missing", "mean")).split
    filled_in = split.test.values[np.isnan(values[split.test.rows, 0]), 0]
    assert not set(split.training.rows) & set(split.test.rows)
    assert filled_in.tolist() == pytest.approx(
        [np.nanmean(values[split.training.rows, 0])] * len(filled_in)
    )


def test_a_race_measures_both_routes_at_growing_sizes():
    laps = result_of(small_state("routes", "race")).laps
    assert [lap.rows for lap in laps] == [3, 18, 35, 51, 68, 84, 101, 117, 134, 150]  # d is 4
    assert all(lap.seconds.shape == (2, 2, 5) and (lap.seconds > 0).all() for lap in laps)


def test_a_large_photo_shows_a_preview_and_then_every_pixel():
    state = state_of("palette", "coffee")
    large = replace(state, photo=replace(state.photo, rgb=np.tile(state.photo.rgb, (2, 2, 1))))
    preview, whole, sized = results_of(large)
    rough, final = (
        s.picture.palette.colours[s.picture.indices].astype(int) for s in (preview, whole)
    )
    assert np.abs(rough - final[::2, ::2]).mean() < 2
    assert (preview.readouts["psnr"][1], whole.picture.indices.shape) == ("…", (800, 1200))
    assert sized.readouts["png"][1] == f"{len(sized.file.content):,} bytes"


def test_a_view_brings_its_own_sample_until_the_user_has_touched_the_data():
    def filled(state):
        key = missing_sample(state)
        return placed(state, default_sample(key)) if key else state

    plane = filled(State())
    assert filled(plane.set("view", "clusters")).data.table.sample == "blobs"
    assert (
        filled(
            plane.updated({"data.preparation.divisor": "n-1", "view": "clusters"})
        ).data.table.sample
        == "cloud"
    )


def test_k_starts_at_the_number_of_real_labels():
    table = matrix_table(
        "t", np.random.default_rng(0).normal(size=(20, 2)), Labels.of_text(["a", "b", "", "NA"] * 5)
    )
    added = result_of(shown(State(), TableSetup.of(table), "plane")).with_point(None, np.zeros(2))
    assert len(result_of(added.set("view", "clusters")).centres) == 2


@pytest.mark.parametrize("spoken", ["en", "es"])
def test_added_points_can_be_hidden_in_any_language(spoken):
    speak(spoken)
    state = state_of("components", "iris")
    state = state.set("data.subset.edits", state.data.subset.edits.add(150, {0: 5.0}))
    added = result_of(state).colouring.groups.shown_names[-1]
    result = result_of(
        state.with_figure_edits(state.figure_edits.with_group("species", added, hidden=True))
    )
    assert result.hidden_groups == [("species", added)]
    assert result.state.figure_edits.groups[0].name == "added"
    assert result.shown.tolist() == [True] * 150 + [False]


def test_rows_and_columns_can_be_named_on_several_lines():
    found = result_of(state_of("components", "iris")).finding("3\n5, 7\r\n9")
    assert found.data.selection.rows.tolist() == [2, 4, 6, 8]
    assert positions_named(["a", "b\nc", "d"], 'd\n"b\nc"') == [2, 1]
