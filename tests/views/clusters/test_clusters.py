"""Clusters, in the window."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QApplication

from pcaviz.text.wording import number
from tests.ui.driver import RIGHT


def test_assign_and_move_are_separate_steps(start):
    app = start("clusters", "blobs")
    app.slide(0)
    start_centres = app.result.centres
    assert app.result.labels is None
    app.click("Next")
    labels = app.result.labels.codes
    assert_allclose(app.result.centres, start_centres)
    app.click("Next")
    means = [app.result.dataset.values[labels == n].mean(axis=0) for n in range(3)]
    assert np.array_equal(app.result.labels.codes, labels)
    assert_allclose(app.result.projection.shown(app.result.centres), means)


def test_centres_are_dragged_placed_and_removed(start):
    app = start("clusters", "blobs")

    def centres():
        return app.result.projection.shown(app.result.centres)

    app.drag("clusters", centres()[0], (8, 5), (10, 7))
    assert_allclose(centres()[0], (10, 7), atol=0.05)
    app.unfold()
    app.choose("The mouse", "Places a centre")
    app.poke("clusters", (1, 7))
    assert_allclose(centres()[3], (1, 7), atol=0.05)
    app.poke("clusters", (10, 7), RIGHT)
    assert (len(centres()), app.find("Clusters K").value()) == (3, 3)


def test_points_are_added_and_removed(start):
    app = start("clusters", "blobs")
    app.unfold()
    app.choose("The mouse", "Adds a point")
    app.poke("clusters", (1, 8))
    assert_allclose(app.result.dataset.values[150], (1, 8), atol=0.05)
    app.choose("The mouse", "Removes a point")
    app.poke("clusters", (1, 8))
    assert len(app.result.dataset) == 150


def test_clusters_against_labels_and_as_colours(start):
    app = start("clusters", "blobs")
    app.tab("Choosing K")
    assert "highest at K = 3" in app.result.sentence
    app.tab("Against labels")
    assert sorted(app.result.crossed.ravel())[-3:] == [50, 50, 50]
    app.click("Components")
    app.choose("Colour by", "K-means cluster")
    assert app.result.colouring.groups.counts().tolist() == [50, 50, 50]


def test_the_courses_three_clusters(start, outside):
    app = start()
    app.drop(outside / "course/ex7data2.mat")
    app.click("Clusters")
    app.tab("Choosing K")
    assert "highest at K = 3" in app.result.sentence


def test_many_features_are_drawn_on_components_or_on_any_mix_of_axes(start):
    app = start("clusters", "iris")
    assert tuple(map(str, app.result.projection.titles)) == ("PC1 (73.0%)", "PC2 (22.9%)")
    app.click("More")
    app.choose("Second axis", "petal width (cm), standardised")
    app.drag("clusters", app.result.projection.shown(app.result.centres[0]), (0, 1), (-1, 1))
    assert_allclose(app.result.projection.shown(app.result.centres[0]), (-1, 1), atol=0.03)


def test_other_data_starts_its_own_clustering_and_says_that_it_uses_scores(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 300})
    app.click("Clusters")
    app.choose("Data", "Three groups")
    app.drag("clusters", app.result.projection.shown(app.result.centres[0]), (8, 5), (10, 7))
    app.choose("Data", "MNIST digits")
    assert (len(app.result.centres), app.result.step) == (10, 0)
    assert app.result.sentence.endswith("on the first 20 PCA scores.")


@pytest.mark.parametrize("typed", ["1, 1; 9.5, 0", "(1 1) (9.5 0)", "1\t1\n9,5\t0"])
def test_typed_centres_start_the_run_and_are_printed_in_the_datas_units(start, write, typed):
    app = start()
    app.drop(write("a,b\n0,0\n1,2\n0,2\n10,1\n11,0.5\n12,1000"))
    app.click("Clusters")
    app.tab("Steps")
    app.workspace.set("data.preparation.scale", "center")
    app.settle()
    QApplication.clipboard().setText(typed)
    app.unfold()
    app.find("Start from").setFocus()
    app.keys("Ctrl+V", "Return")
    assert app.result.coordinates == ["(1.000, 1.000)", "(9.500, 0)"]
    app.type("Start from", "0, 0; 12, 900")
    app.click("Next", "Next")
    (caption,) = app.canvas.page.panes["clusters"].pane.caption
    assert " ".join(str(caption).split()).endswith("1: (4.400, 1.100) 2: (12.000, 1000.000)")


@pytest.mark.parametrize(
    ("typed", "said"), [("1, 2, 3; 4", "needs 2 values"), ("1, x", "“x” is not")]
)
def test_wrong_centres_are_refused_and_change_nothing(start, typed, said):
    before = (app := start("clusters", "blobs")).state
    app.unfold()
    app.type("Start from", typed)
    assert said in app.message and app.state is before


def test_a_poor_start_is_seen_beside_the_others_and_can_be_stepped_through(start):
    app = start("clusters", "blobs", {"clusters.mode": "starts"})
    costs = [rival.cost for rival in app.result.rivals]
    worst = int(np.argmax(costs))
    assert costs[worst] > 1.01 * float(app.readout("Best of many"))
    app.poke("start6", app.result.projection.points.values[0])
    assert (app.state.mode, app.result.step, app.result.clustering.cost) == (
        "steps",
        0,
        pytest.approx(costs[worst], rel=1e-12),
    )


def test_runs_that_end_alike_are_coloured_alike_and_the_stuck_ones_say_so(start):
    app = start("clusters", "blobs")
    app.tab("Starts")
    panes = [placed.pane for placed in app.canvas.page.panes.values()]
    assert [str(pane.caption[0]).startswith("stuck") for pane in panes] == [False] * 5 + [True]
    assert len({pane.marks[1].codes.tobytes() for pane in panes[:5]}) == 1


def test_centres_say_when_only_some_features_fit(start):
    app = start("clusters", "wine", {"clusters.mode": "centres"}, size=(1024, 500))
    assert str(app.canvas.page.panes["centres"].pane.caption[0]).endswith("of 13 features")


def test_scores_k_is_offered_once(start):
    app = start("clusters", "wine", {"clusters.space": "scores"})
    app.unfold()
    app.type("Scores k", "3")
    assert app.result.space.scores == 3


def test_no_run_is_called_stuck_at_a_cost_that_reads_as_the_best(start, write):
    # The point between the two groups costs almost the same in either of them.
    points = [(x + dx, dy) for x in (0, 10) for dx in (-1, 1) for dy in (-1, 0, 1)]
    app = start()
    app.drop(write("x,y\n" + "".join(f"{x},{y}\n" for x, y in [*points, (5.00001, 0)])))
    changes = {"data.preparation.scale": "center", "clusters.k": 2, "clusters.mode": "starts"}
    app.workspace.commit(app.state.updated(changes | {"view": "clusters"}))
    app.settle()
    best, costs = app.readout("Best of many"), [rival.cost for rival in app.result.rivals]
    assert any(0 < cost / min(costs) - 1 < 1e-5 for cost in costs)
    assert all(number(costs[place], 5) != best for place in app.result.stuck)
