"""What lessons 4 to 6 tell a student is borne out by their own figures."""

from functools import cache

import numpy as np
import pytest

from pcaviz.io.bundled import resource
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.lessons.steps import every_step
from pcaviz.model.results.base import result_of


@cache
def steps_of(title):
    """Return the result at each step of the scene with this title."""
    lessons = (resource(f"lessons/{name}.pcaviz") for name in ("colours", "practice", "reading"))
    (scene,) = (s for path in lessons for s in read_lesson(path).scenes if s.title == title)
    return list(every_step(scene))


def end_of(title):
    return steps_of(title)[-1]


def scores_of(result):
    dataset, pca = result.fitted()
    return pca.transform(dataset.values, pca.rank)


def places_of(result, *starts):
    """Return the place of the first feature whose name has each of these starts."""
    features = result.fitted()[0].features
    return [next(n for n, name in enumerate(features) if name.startswith(s)) for s in starts]


def correlation(values, one, other):
    return np.corrcoef(values[:, one], values[:, other])[0, 1]


@pytest.mark.parametrize(
    "title", ["Are the clusters real?", "A second PCA for the test rows?", "The price of speed"]
)
def test_a_slow_scene_has_a_place_for_each_of_its_numbers_from_the_start(title):
    finished = end_of(title)
    tab = finished.state.tab
    rough = tab.readouts(next(iter(tab.results(finished.state))))
    assert list(rough) == list(finished.readouts) and rough != finished.readouts


# Lesson 4


def test_the_coffee_has_tens_of_thousands_of_colours():
    pixels = end_of("Which colours would you keep?").photo.rgb.reshape(-1, 3)
    assert 20_000 <= len(np.unique(pixels, axis=0)) < 100_000


def test_the_best_centres_are_the_means_of_their_points():
    shown = end_of("Start with points")
    points, codes = shown.dataset.values, shown.labels.codes
    means = [points[codes == n].mean(axis=0) for n in range(3)]
    assert shown.space.to_rows(shown.centres) == pytest.approx(np.array(means))
    assert shown.cost == pytest.approx(end_of("So start many times").best.cost)


def test_no_step_raises_the_cost():
    costs = [step.cost for step in steps_of("Can the cost rise?")]
    assert costs == sorted(costs, reverse=True) and costs[0] > 10 * costs[-1]


def test_two_centres_stay_in_the_group_at_the_right():
    stuck = end_of("Two centres in one group")
    assert stuck.step == stuck.last_step
    assert (stuck.space.to_rows(stuck.centres)[:, 0] > 8).sum() == 2
    assert stuck.labels.counts().min() > 10
    assert stuck.cost > 2 * end_of("Start with points").cost


def test_one_of_the_six_starts_on_show_is_stuck():
    starts = end_of("So start many times")
    costs = [rival.cost for rival in starts.rivals]
    assert [costs[place] for place in starts.on_show] == pytest.approx(
        [min(costs)] * 5 + [max(costs)]
    )
    assert [place in starts.stuck for place in starts.on_show] == [False] * 5 + [True]


def test_the_cost_falls_up_to_ten_centres_with_an_elbow_at_three():
    curve = end_of("How many clusters?").curve
    gains = -np.diff([curve[k].cost for k in range(1, 11)])
    assert max(curve) == 10 and gains.min() > 0 and gains[2:].max() < gains[1] / 10


def test_the_rings_would_cost_more_than_the_slices():
    sliced = end_of("Three rings")
    points = sliced.dataset.values
    radii = np.hypot(*(points - points.mean(axis=0)).T)
    rings = np.digitize(radii, radii.max() * np.array([0.35, 0.75]))
    squares = sum(points[rings == n].var(axis=0).sum() * (rings == n).sum() for n in range(3))
    assert squares / len(points) > 1.5 * sliced.cost
    start = steps_of("Three rings")[0]
    starts = start.projection.shown(start.centres)
    nearest = np.linalg.norm(points[:, None] - starts, axis=2).argmin(axis=0)
    assert sorted(rings[nearest]) == [0, 1, 2]


def test_a_cloud_with_no_groups_is_sliced_and_fails_both_checks():
    sliced, checked = end_of("What if there are no groups?"), end_of("Are the clusters real?")
    assert sliced.step == sliced.last_step and sliced.labels.counts().min() > 50
    assert checked.cost == pytest.approx(sliced.cost)
    assert checked.trust.test.p > 0.9 and np.mean(~checked.firm) > 0.15


def test_true_groups_pass_both_checks():
    checked = end_of("Real groups hold together")
    assert checked.trust.test.p <= 0.01 and checked.firm is None


def test_moving_the_colours_improves_them():
    costs = [step.run[step.step].assigned_cost for step in steps_of("Pixels are points too")]
    assert (np.diff(costs) < 0).all()


def test_twice_the_colours_take_a_quarter_more_bits():
    before, after, _ = (step.bits for step in steps_of("More colours, more bits"))
    assert (before.colours, before.index_bits, after.colours, after.index_bits) == (16, 4, 32, 5)
    assert after.compressed / before.compressed == pytest.approx(1.25, abs=0.01)


# Lesson 5


def test_without_a_scale_proline_makes_pc1_and_the_accuracy_falls():
    scaled, centred = end_of("Learn once, then reuse"), end_of("Leave out the scale")
    assert centred.accuracy < scaled.accuracy - 0.1
    scores, wines = scores_of(centred)[:, 0], centred.split.training
    (proline,) = places_of(centred, "proline")
    assert abs(np.corrcoef(scores, wines.values[:, proline])[0, 1]) > 0.999
    two, three = (scores[wines.labels.codes == code] for code in (1, 2))
    assert two.min() < np.median(three) < two.max()


def test_a_second_pca_flips_pc1_and_loses_the_accuracy():
    apart = end_of("A second PCA for the test rows?")
    training, test = (pca.transform(apart.split.test.values, 2) for pca in apart.fits)
    assert np.corrcoef(training[:, 0], test[:, 0])[0, 1] < -0.9
    assert apart.accuracy < apart.fair_accuracy / 2


@pytest.mark.parametrize("k", [2, 5, 50])
def test_leakage_gives_no_warning(k):
    leaky = result_of(end_of("One PCA of all the rows?").state.set("data.k", k))
    assert leaky.accuracy == pytest.approx(leaky.fair_accuracy, abs=0.02)


def test_fifty_scores_lose_no_accuracy():
    quick = end_of("The price of speed")
    assert quick.trials[50].accuracy == pytest.approx(quick.raw.accuracy, abs=0.01)


def test_more_components_help_and_then_harm():
    fewer = end_of("Are more components better?").by_count
    assert fewer.test.max() > max(fewer.test[0], fewer.test[-1]) + 0.15
    assert fewer.training[-1] == 1 and (np.diff(fewer.training) > -0.01).all()


def test_cross_validation_chooses_another_k_than_the_test_rows_would():
    fewer = end_of("How many should we keep?").by_count
    assert fewer.best == fewer.validated.argmax() != fewer.test.argmax()
    assert np.median(fewer.validated - fewer.test) < 0


def test_a_penalty_does_about_as_well_as_pca():
    cures = end_of("Two cures for overfitting")
    with_pca, with_penalty = (own.test[own.best] for own in (cures.by_count, cures.by_penalty))
    assert with_penalty == pytest.approx(with_pca, abs=0.03)


def test_only_the_last_of_thirty_scores_tells_the_classes_apart():
    fewer = end_of("A puzzling curve").by_count
    assert fewer.settings[-2:] == [29, 30]
    assert np.abs(fewer.test[:-1] - 0.5).max() < 0.1 and fewer.test[-1] > 0.9


def test_pc1_mixes_the_two_classes():
    shown = end_of("PCA never sees the labels")
    scores, codes = scores_of(shown), shown.fitted()[0].labels.codes
    agreement = ((scores > 0) == codes[:, None]).mean(axis=0)
    by_pc1, by_pc2 = np.maximum(agreement, 1 - agreement)
    assert by_pc1 < 0.65 and by_pc2 > 0.95


def test_the_outlier_has_an_extreme_score_and_an_ordinary_error():
    shown = end_of("One point far from the rest")
    along, across = np.abs(scores_of(shown)).T
    top = shown.fitted()[0].values[:, 1].argmax()
    assert along.argmax() == top
    assert np.quantile(across, 0.2) < across[top] < np.quantile(across, 0.8)


def test_about_one_wine_in_twenty_passes_each_limit():
    oddness = end_of("So look in two directions").oddness
    shares = (oddness.points.values > (oddness.limits.t2, oddness.limits.q)).mean(axis=0)
    assert shares == pytest.approx([0.05, 0.05], abs=0.025)


# Lesson 6

PENGUIN_FEATURES = "body mass", "flipper length", "bill length", "bill depth"


def test_grams_make_pc1_of_the_raw_measurements():
    raw = end_of("Too good to be true?")
    (mass,) = places_of(raw, "body mass")
    assert raw.basis.shares[0] > 0.999 and raw.basis.contributions([0])[mass, 0] > 0.999
    variances = raw.dataset.values.var(axis=0)
    assert variances[mass] / 1000**2 < np.delete(variances, mass).min()


def test_the_axes_mean_what_the_lesson_says():
    shown = end_of("What do the axes mean?")
    pc1, pc2 = shown.charted[places_of(shown, *PENGUIN_FEATURES)].T
    assert (pc1 * [1, 1, 1, -1] > 0.35).all()
    assert (np.abs(pc2[:2]) < 0.1).all() and (pc2[2:] > 0.5).all()


def test_gentoos_are_heavy_with_long_flippers_and_shallow_bills():
    shown = end_of("A biplot adds arrows")
    birds, places = shown.dataset, places_of(shown, *PENGUIN_FEATURES)
    assert list(birds.labels.names) == ["Adelie", "Chinstrap", "Gentoo"]
    means = np.array([birds.values[birds.labels.codes == n].mean(axis=0) for n in range(3)])
    mass, flipper, length, depth = means[:, places].T
    assert (mass.argmax(), flipper.argmax(), length.argmin(), depth.argmin()) == (2, 2, 0, 2)
    dropped = scores_of(shown)[:, :2] @ shown.basis.weights((0, 1))[:, places[3]]
    assert np.argmin([dropped[birds.labels.codes == n].mean() for n in range(3)]) == 2


def test_the_other_program_changes_only_the_sign_of_pc1():
    first, other = end_of("A biplot adds arrows"), end_of("Another program, another plot")
    assert other.points.values == pytest.approx(first.points.values * [-1, 1])
    assert other.points.values[other.dataset.labels.codes == 2, 0].max() < 0


def test_the_trend_of_all_the_birds_is_reversed_in_each_species():
    shown = end_of("Which features go together?")
    values, codes = shown.dataset.values, shown.dataset.labels.codes
    mass, flipper, _, depth = places_of(shown, *PENGUIN_FEATURES)
    assert correlation(values, mass, flipper) > 0.8 and correlation(values, mass, depth) < -0.4
    assert min(correlation(values[codes == n], mass, depth) for n in range(3)) > 0.5


def test_two_short_arrows_are_at_right_angles_but_correlated():
    shown = end_of("Short arrows mislead")
    ash, alcalinity = places_of(shown, "ash", "alcalinity")
    one, other = shown.basis.correlations([0, 1])[[ash, alcalinity]]
    assert max(one @ one, other @ other) < 0.3
    assert abs(one @ other) < 0.1 * np.linalg.norm(one) * np.linalg.norm(other)
    with_ash = np.abs(np.corrcoef(shown.dataset.values.T)[ash])
    assert np.argsort(with_ash)[-2] == alcalinity and with_ash[alcalinity] > 0.4


def test_the_wine_near_the_middle_is_the_most_extreme_from_the_side():
    above, side = end_of("A wine near the middle"), end_of("The same wine, from the side")
    (wine,) = above.selected_places
    distances = np.hypot(*above.points.values.T)
    assert distances[wine] < np.quantile(distances, 0.1)
    assert list(side.selected_places) == [wine] == [np.hypot(*side.points.values.T).argmax()]


def test_tied_components_have_far_longer_whiskers():
    firm, tied = end_of("How sure is a loading?"), end_of("Can we name PC4?")
    of_pc1 = np.ptp(firm.charted_ends, axis=0)[:, 0]
    assert np.ptp(tied.charted_ends, axis=0).min() > 2 * of_pc1.max()
    low, high = tied.charted_ends
    assert (low < 0).all() and (high > 0).all() and tied.intervals.tied[3, 4]
