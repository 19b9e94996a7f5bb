"""What the first three lessons claim, checked against their own scenes."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.core.geometry import angle_of
from pcaviz.lessons.steps import every_step
from pcaviz.model.results.base import result_of
from tests.lessons.test_course import scenes_of


def scene_of(name, title):
    return next(scene for scene in scenes_of(name) if scene.title == title)


def last_of(name, title):
    *_, result = every_step(scene_of(name, title))
    return result


def scene_prose(result, key):
    return float(re.sub("[,%]", "", result.readouts[key][1].split("\t")[0]))


def answer_of(name, title):
    question = scene_of(name, title).question
    return question.choices[question.right]


def scores_of(result):
    dataset, pca = result.fitted()
    return pca.normalize(dataset.values) @ pca.components.T


def separation(scores, in_group):
    """Return the gap between two groups' mean scores, in standard deviations within a group."""
    first, second = scores[in_group], scores[~in_group]
    return abs(first.mean() - second.mean()) / np.sqrt((first.var() + second.var()) / 2)


@pytest.mark.parametrize("name", ["plane", "digits", "algebra"])
def test_no_feature_has_the_name_of_a_point_or_a_score(name):
    for scene in scenes_of(name):
        assert not (scene.state and {"x", "x1", "z"} & set(scene.state.data.table.columns))


def test_what_a_line_gains_it_ceases_to_lose():
    steps = list(every_step(scene_of("plane", "Kept and lost")))
    kept, lost = (np.array([scene_prose(step, key) for step in steps]) for key in ("kept", "lost"))
    assert (np.diff(kept) > 0).all()
    assert_allclose(np.diff(kept), -np.diff(lost), atol=2e-3)
    assert kept[-1] == pytest.approx(steps[0].plane.eigenvalues[0], abs=1e-3)
    assert answer_of("plane", "Kept and lost") == "It falls by as much"


def test_the_eigenvalues_are_the_variance_kept_and_the_error():
    result = last_of("plane", "The price of one number")
    plane, x = result.plane, result.dataset.values - result.dataset.values.mean(axis=0)
    covariance, v = x.T @ x / len(x), plane.axes[0]
    assert covariance[0, 1] > 0
    assert_allclose(covariance @ plane.axes.T, plane.axes.T * plane.eigenvalues)
    error = ((x - np.outer(x @ v, v)) ** 2).sum(axis=1).mean()
    assert_allclose(plane.eigenvalues, [np.mean((x @ v) ** 2), error])
    assert scene_prose(result, "original_error") == pytest.approx(error, abs=1e-4)
    assert answer_of("plane", "The price of one number") == r"$\lambda_2$"


def test_regression_and_pc1_each_win_by_their_own_measure():
    plane = last_of("plane", "It is not regression").plane
    regression = plane.line_errors(np.array([1, plane.regression_slope]))
    pc1 = plane.line_errors(plane.axes[0])
    assert regression[0] < pc1[0] and pc1[1] < regression[1]


def test_the_unit_decides_pc1_until_the_features_are_standardised():
    metres = last_of("plane", "Kilograms and metres")
    millimetres = last_of("plane", "Kilograms and millimetres")
    assert_allclose(millimetres.dataset.values, metres.dataset.values * [1, 1000])
    assert angle_of(metres.plane.axes[0]) < 1 and 80 < angle_of(millimetres.plane.axes[0]) < 90
    assert answer_of("plane", "Kilograms and metres") == "Mostly the height"
    standardised = last_of("plane", "So standardise")
    again = result_of(millimetres.state.set("data.preparation.scale", "standardize"))
    assert_allclose(again.points.values, standardised.points.values, atol=1e-9)
    size, build = standardised.plane.axes
    assert size.prod() > 0 > build.prod()


def test_a_resample_turns_pc1_by_a_few_degrees():
    result = last_of("plane", "Would it come out again?")
    turns = np.degrees(np.arccos(np.abs(result.fan.directions @ result.plane.axes[0]).clip(max=1)))
    assert 2 < np.median(turns) < 5
    assert answer_of("plane", "Would it come out again?") == "A few degrees"


def test_only_pc2_tells_the_two_groups_apart():
    result = last_of("plane", "Two groups")
    first, second = (separation(z, result.colouring.groups.codes == 0) for z in scores_of(result).T)
    assert first < 0.5 and second > 4  # the groups overlap on PC1, and hardly touch on PC2
    assert answer_of("plane", "Two groups") == "Those on PC2"


def test_a_plane_keeps_the_pancake_and_squashes_the_roll():
    assert last_of("digits", "A cloud in three dimensions").best_share > 0.9
    assert answer_of("digits", "A cloud in three dimensions") == "Over nine tenths"
    roll = last_of("digits", "A curled sheet")
    assert abs(roll.components[0, 1]) > 0.9  # PC1 runs along the roll
    scores, part = roll.points @ roll.components[:2].T, roll.colouring.groups.codes
    distances = np.linalg.norm(scores[part == 1, None] - scores[part != 1], axis=2)
    assert set(part[part != 1][distances.argmin(axis=1)]) == {0, 2}
    assert np.median(distances.min(axis=1)) < 0.5
    assert answer_of("digits", "A curled sheet") == "Squashed, layer on layer"


def test_several_dozen_scores_make_digits_readable():
    """A digit counts as readable if the nearest other digit, by their scores, has its label."""
    result = last_of("digits", "How few will do?")
    dataset, pca = result.fitted()
    scores, labels = pca.normalize(dataset.values[:5300]) @ pca.components.T, dataset.labels.codes

    def accuracy(k):
        known, asked = scores[:5000, :k], scores[5000:, :k]
        nearest = ((known**2).sum(axis=1) - 2 * asked @ known.T).argmin(axis=1)
        return np.mean(labels[nearest] == labels[5000:5300])

    assert accuracy(3) < 0.6 and accuracy(result.k) > 0.9
    assert answer_of("digits", "How few will do?") == "Several dozen"


def test_the_scree_plot_is_kept_at_the_smallest_k_for_its_target():
    scree = last_of("digits", "Choosing k")
    assert scree.k == scree.pca.components_for_share(0.95) == 154


def test_a_hundred_digits_save_no_space():
    result = last_of("digits", "Is it smaller?")
    assert len(result.dataset) == 100
    assert scene_prose(result, "stored") > scene_prose(result, "original")
    assert answer_of("digits", "Is it smaller?") == "None of it"


def test_the_error_of_noisy_digits_falls_and_then_rises():
    steps = list(every_step(scene_of("digits", "Washing out noise")))
    few, some, many = (step.examples.errors[step.k] for step in steps)
    assert some < few and some < many
    assert answer_of("digits", "Washing out noise") == "It falls, then rises"


def test_a_new_digit_is_restored_far_better_than_by_the_mean_or_by_black():
    result = last_of("digits", "Restoring a digit")
    whole, gap = result.damage.whole.astype(float), result.damage.rubbed
    assert result.held_out is not None and 0 < result.error < 0.5
    assert ((result.restored - whole)[gap] ** 2).sum() < 0.5 * (whole[gap] ** 2).sum()
    assert answer_of("digits", "Restoring a digit") == "This digit’s strokes"


def test_two_scores_part_zeros_from_ones_but_not_fours_from_nines():
    result = last_of("digits", "Two scores make a map")
    scores, labels = scores_of(result), result.dataset.labels.codes

    def apart(one, other, component):
        pair = np.isin(labels, [one, other])
        return separation(scores[pair, component], labels[pair] == one)

    assert apart(0, 1, 0) > 4 and max(apart(4, 9, 0), apart(4, 9, 1)) < 0.5


def test_the_scores_have_a_row_for_each_flower_and_lead_back_to_the_data():
    assert last_of("algebra", "Every score in one product").matrices["z"].shape == (150, 2)
    assert answer_of("algebra", "Every score in one product") == r"$n \times k$"
    matrices = last_of("algebra", "And back again").matrices
    assert_allclose(matrices["rebuilt"].values, matrices["x"].values, atol=1e-9)


def test_skewed_columns_give_the_same_projection():
    scene = scene_of("algebra", "A skewed basis")
    before, after = (result_of(scene.opening(answered)).matrices for answered in (False, True))
    assert not np.allclose(before["b"].values, after["b"].values)
    assert_allclose(before["p"].values, after["p"].values, atol=1e-9)
    assert answer_of("algebra", scene.title) == "It stays as it was"


def test_both_matrices_give_the_same_components():
    by_covariance, by_gram = last_of("algebra", "Route two: the Gram matrix").comparison.fits
    assert_allclose(by_covariance.eigenvalues, by_gram.eigenvalues, rtol=1e-6)
    assert answer_of("algebra", "Route two: the Gram matrix") == "They are the same"
    by_covariance, by_gram = last_of("algebra", "A component mixes the rows").comparison.fits
    assert_allclose(by_covariance.components[:10], by_gram.components[:10], atol=1e-6)


def test_three_images_have_two_components():
    result = last_of("algebra", "Only three images")
    assert (result.rows, result.comparison.fits[0].rank) == (3, 2)
    assert answer_of("algebra", "Only three images") == "Two"


def test_the_svd_holds_both_routes():
    result = last_of("algebra", "Route three: the SVD")
    svd, eigenvalues, n = result.svd, result.pca.eigenvalues, result.rows
    assert_allclose(svd.u * svd.s @ svd.vt, svd.x, atol=1e-9)
    assert_allclose(svd.s**2 / n, eigenvalues)
    assert_allclose(svd.x @ svd.x.T / n @ svd.u, svd.u * eigenvalues, atol=1e-9)
    assert_allclose(svd.x.T @ svd.u / svd.s, result.pca.components.T, atol=1e-9)


def test_the_residual_holds_the_share_of_the_dropped_squares():
    result = last_of("algebra", "What is left over")
    s = result.svd.s
    choices = np.array(
        [s[2:].sum() / s.sum(), (s[2:].sum() / s.sum()) ** 2, s[2:] @ s[2:] / (s @ s)]
    )
    right = scene_of("algebra", "What is left over").question.right
    assert np.flatnonzero(np.isclose(choices, result.lost)).tolist() == [right]
