import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from pcaviz.text.wording import number
from tests.ui.driver import PLAIN, RIGHT


def test_the_palette_follows_its_slider_and_saves_what_it_shows(start, tmp_path):
    app, counts = start("palette", "cat"), []
    app.slide(2, 8, during=lambda: counts.append(len(app.result.picture.palette)))
    assert counts == [2, 8]
    app.expect(path := tmp_path / "out.png")
    app.click("Save indexed PNG…", "Copy hex")
    picture = app.result.picture
    assert app.readout("PNG file") == f"{path.stat().st_size:,} bytes"
    with Image.open(path) as image:
        assert np.array_equal(image.convert("RGB"), picture.palette.colours[picture.indices])
    assert len(QApplication.clipboard().text().split()) == 8


def test_the_bird_takes_65920_bits(start, outside):
    app = start()
    app.drop(outside / "course/bird_small.png")
    captions = [app.canvas.page.panes[name].pane.caption for name in ("original", "result")]
    assert [lines[-1].split("= ")[1] for lines in captions] == ["393,216 bits", "65,920 bits"]
    assert app.result.picture.psnr == pytest.approx(26.16, abs=0.05)


def test_both_photos_zoom_together(start):
    app = start("palette", "cat")
    at = app.canvas.position_of("original", (100, 100))
    wheel = QWheelEvent(
        at,
        app.canvas.mapToGlobal(at),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(app.canvas.viewport(), wheel)
    app.settle()
    left, right = (app.canvas.page.panes[name].frame.box for name in ("original", "result"))
    assert left == right
    assert left[1] - left[0] < 300


def test_pixels_and_swatches_point_to_each_other(start):
    app = start("palette", "cat")
    entry = app.result.picture.indices[150, 200]
    assert app.hover("result", (199.5, 150.5))[0].startswith(f"Colour {entry + 1}: #")
    assert app.hover("swatches", (2.5, 0.1))[0].startswith("Colour 3")
    assert "result" in app.canvas.overlay


def test_the_wipe_and_dithering(start):
    app = start("palette", "cat")
    plain = app.result.picture.psnr
    app.click("Wipe", "Dither")
    app.drag("result", (225, 100), (90, 100))
    assert app.state.palette.wipe == pytest.approx(0.2, abs=0.01)
    assert app.result.picture.psnr < plain


def test_stepping_through_lloyds_iterations_on_a_photo(start):
    app = start("palette", "cat", {"palette.k": 6})
    app.tab("Steps")
    costs = [app.readout("Cost")]
    for press in ("Next", "Next", "Back"):
        app.click(press)
        costs.append(app.readout("Cost"))
    assert float(costs[0].replace(",", "")) > float(costs[1]) > float(costs[2])
    assert costs[3] == costs[1]
    first = app.result.run[0].centres
    app.click("Try again")
    assert not np.array_equal(app.result.run[0].centres, first)


def test_pca_gets_no_more_bits_than_k_means(start):
    app = start("palette", "cat")
    app.tab("Against PCA")
    assert 0.9 < app.result.patches.code.total / app.result.bits.compressed <= 1
    assert len(app.result.curve) == len(app.result.patch_curve) == 8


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
    assert app.result.projection.titles == ("PC1 (73.0%)", "PC2 (22.9%)")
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
    assert (len(app.result.centres), app.result.step) == (10, app.result.last_step)
    assert app.result.sentence.endswith("on the first 20 PCA scores.")


def test_the_photo_and_its_palette_version_are_on_the_screen(start):
    app = start("palette", "cat", {"palette.k": 2})
    picture = app.result.picture
    wanted = {"original": app.result.photo.rgb, "result": picture.palette.colours[picture.indices]}
    for pane, rgb in wanted.items():
        assert np.abs(app.picture_in(pane, rgb.shape) - rgb).mean() < 5


@pytest.mark.parametrize("typed", ["1, 1; 9.5, 0", "(1 1) (9.5 0)", "1\t1\n9,5\t0"])
def test_typed_centres_start_the_run_and_are_printed_in_the_datas_units(start, write, typed):
    app = start()
    app.drop(write("a,b\n0,0\n1,2\n0,2\n10,1\n11,0.5\n12,1000"))
    app.click("Clusters")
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
    assert " ".join(caption.split()).endswith("1: (4.400, 1.100) 2: (12.000, 1000.000)")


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
    assert [pane.caption[0].startswith("stuck") for pane in panes] == [False] * 5 + [True]
    assert len({pane.marks[1].codes.tobytes() for pane in panes[:5]}) == 1


def test_centres_say_when_only_some_features_fit(start):
    app = start("clusters", "wine", {"clusters.mode": "centres"}, size=(1024, 500))
    assert app.canvas.page.panes["centres"].pane.caption[0].endswith("of 13 features")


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
