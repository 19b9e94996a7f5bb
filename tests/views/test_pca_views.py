import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from pcaviz import fit_pca
from tests.ui.driver import LEFT, RIGHT


def test_everything_follows_a_dragged_point_and_one_undo_takes_it_back(start):
    app, seen = start(), []
    before, point = app.readout("Eigenvalues"), app.result.points.values[0]
    app.drag(
        "plane", point, (5, 6), (3, 6.5), during=lambda: seen.append(app.readout("Eigenvalues"))
    )
    assert len({before, *seen}) == 3
    assert not app.canvas.overlay
    assert_allclose(app.result.points.values[0], (3, 6.5), atol=0.03)
    assert float(seen[-1].split()[0]) == pytest.approx(
        fit_pca(app.result.dataset.values).eigenvalues[0], abs=1e-5
    )
    app.keys("Ctrl+Z")
    assert app.readout("Eigenvalues") == before


def test_adding_deleting_and_restoring_points(start):
    app = start()
    app.poke("plane", (10, 2), double=True)
    assert app.window.status.line.text().startswith("Tilted cloud · 41 rows")
    app.poke("plane", app.result.points.values[0], RIGHT)
    assert "40 of 41 rows" in app.window.status.line.text()
    app.click("Put the points back")
    assert not app.state.data.subset.edits


def test_the_figure_works_from_the_keyboard(start):
    app = start()
    app.keys("Return")
    assert len(app.result.dataset) == 40
    app.keys("Down", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return")
    added = app.result.points.values[40]
    app.keys("Space", "Right", "Right", "Space")
    assert app.result.points.values[40, 0] > added[0]
    app.keys("Del")
    assert len(app.result.dataset) == 40


def test_the_plane_has_equal_scales_pans_and_resets(start):
    app = start()
    frame = app.canvas.page.panes["plane"].frame
    assert frame.scale[0] == pytest.approx(-frame.scale[1])
    app.drag("plane", (10, 2), (9.5, 2), (9, 2))
    assert app.canvas.page.panes["plane"].frame.box[0] == pytest.approx(frame.box[0] + 1, abs=0.05)
    app.click("Reset view")
    assert app.canvas.page.panes["plane"].frame.box == frame.box


def test_layers_features_and_signs(start):
    app = start("plane", "iris")
    app.choose("First axis", "petal length (cm)")
    marks = len(app.canvas.page.panes["plane"].pane.marks)
    app.click("Layers", "Covariance ellipse", "Scaling and signs")
    assert len(app.canvas.page.panes["plane"].pane.marks) == marks + 1
    assert app.readout("PC1") == "0.707107 −0.707107"
    app.click("Flip PC1")
    assert app.readout("PC1") == "−0.707107 0.707107"


def test_the_courses_numbers_by_mouse(start, outside):
    app = start()
    app.drop(outside / "course/ex7data1.mat")
    assert (app.readout("PC1"), app.readout("Eigenvalues")) == (
        "0.707107 0.707107",
        "1.73553 0.264470",
    )
    assert app.hover("plane", app.result.points.values[0])[2:] == [
        "score on PC1 −1.481274",
        "rebuilt (−1.047419, −1.047419)",
    ]
    app.click("Scaling and signs", "Flip PC1")
    app.choose("Divisor", "n")
    tips = [app.hover("plane", app.result.points.values[row]) for row in range(3)]
    assert [tip[2].split()[-1] for tip in tips] == ["1.496313", "−0.9221807", "1.224392"]
    assert tips[0][3] == "rebuilt (−1.058053, −1.058053)"


def test_steps_glide_forward_and_back(start):
    app = start()
    app.tab("Steps")
    app.click("Next")
    app.wait(lambda: 0 < app.state.plane.step < 1)
    app.wait(lambda: app.state.plane.step == 1)
    assert app.result.formula[0] == r"mean $\mu$ = (6.000, 4.000)"
    app.click("Back")
    app.wait(lambda: app.state.plane.step == 0)


def test_turning_your_own_line(start):
    app = start()
    app.tab("Beat PCA")
    total = app.readout("Sum")
    app.drag("plane", (8, 4), (8, 6))
    assert (app.state.plane.angle, app.readout("Sum")) == (pytest.approx(45, abs=0.5), total)
    app.click("Reveal PC1")
    assert "No line beats PC1" in app.result.sentence


def test_the_cloud_takes_the_correlation_that_is_asked_for(start):
    app = start()
    app.click("Shape of the cloud")
    QTest.keyClick(app.find("Correlation", QSlider), Qt.Key.Key_Home)
    assert app.readout("Variance kept") == "100%"
    QTest.keyClick(app.find("Correlation", QSlider), Qt.Key.Key_PageUp)
    assert np.corrcoef(app.result.dataset.values.T)[0, 1] == pytest.approx(-0.9)


def test_the_slider_runs_live_over_all_of_mnist(start):
    app, pictures = start("reconstruct", "mnist"), []
    slider = app.find("Components", QSlider)
    assert (slider.minimum(), slider.maximum(), app.result.pca.count) == (
        0,
        app.result.pca.rank,
        70_000,
    )
    assert slider.x_of(6) - slider.x_of(5) > 8
    app.slide(0, 1, 5, during=lambda: pictures.append((app.result.k, app.canvas.grab().toImage())))
    assert [k for k, _ in pictures] == [0, 1, 5]
    assert pictures[0][1] != pictures[1][1] != pictures[2][1]
    app.slide(slider.maximum())
    assert_allclose(app.result.rebuilt, app.result.examples.clean, atol=1e-6)
    assert (app.readout("Variance kept"), app.readout("Error, original units")) == ("100%", "0")


def test_mnists_known_answers_by_mouse(start):
    app = start("reconstruct", "mnist")
    app.click("Images", "More")
    app.choose("Fit on", "First 60,000")
    app.type("Aim for", "99%")
    assert app.result.k == 331
    app.click("Standardise")
    app.type("Aim for", "90%")
    assert app.result.k == 236
    app.choose("Divisor", "n")
    app.choose("Fit on", "First 1,000")
    for digits, error, k in (((), "569.45", 95), (("0",), "445.18", 49)):
        app.click(*digits)
        app.slide(1)
        assert (app.result.pca.count, app.readout("Error, standardised")) == (1000, error)
        app.type("Aim for", "100")
        assert app.result.k == k


def test_examples_scores_and_drawing(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 300})
    first = app.result.examples.clean
    app.click("Other examples")
    second = app.result.examples.clean
    assert not np.array_equal(first, second)
    app.poke("originals", (40, 10))
    assert (app.state.mode, app.result.examples.clean.tolist()) == ("one", second[1:2].tolist())
    QTest.keyClick(app.find("PC1 score", QSlider), Qt.Key.Key_End)
    assert app.result.pca.transform(app.result.rebuilt, 1).item() == pytest.approx(
        4 * app.result.pca.eigenvalues[0] ** 0.5
    )
    app.tab("Draw")
    app.drag("originals", (14, 5), (14, 22))
    drawing = app.result.examples.clean.reshape(28, 28)
    assert (drawing[13, 14], drawing[13, 3]) == (255, 0)


def test_play_sweeps_k_until_it_is_paused(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 100})
    app.click("Play")
    app.wait(lambda: app.state.data.k == 2)
    app.click("Play")
    QTest.qWait(300)
    assert app.state.data.k == 2


def test_holding_out_mnist_uses_its_test_set(start):
    app = start("reconstruct", "mnist")
    app.click("Images", "Test on held-out images")
    assert (app.result.pca.count, app.result.source) == (60_000, "Held-out images")
    assert app.readout("Held-out error") != app.readout("Error, original units")


def test_a_lasso_shows_in_the_other_views(start):
    app = start("components", "iris")
    app.click("Lasso")
    app.drag("scores", (-3, -2.6), (-1.5, -2.6), (-1.5, 2.9), (-3, 2.9))
    assert app.readout("Selected") == "50"
    for view in ("Plane", "Clusters"):
        app.click(view)
        assert app.result.selected.tolist() == [True] * 50 + [False] * 100


def test_hovering_over_a_digit_shows_its_picture(start):
    app = start("components", "mnist", {"data.subset.count": 100})
    assert app.hover("scores", app.result.points.values[0])[:2] == ["This spot", "row 1 · 5"]
    assert app.canvas.overlay["scores"][-1].picture.shape == (28, 28, 4)


def test_k_is_dragged_on_the_scree_plot_and_is_the_k_of_reconstruct(start):
    app = start("components", "mnist", {"data.subset.count": 20})
    app.tab("Scree")
    app.drag("scree", (2, 1e5), (7, 1e5))
    app.click("Reconstruct")
    assert app.result.k == 7


def test_loadings_sort_by_a_click(start):
    app = start("components", "iris")
    app.tab("Loadings")
    app.click("Table")
    table = app.find("Loadings table")
    header = table.horizontalHeader()
    for _ in range(2):  # the largest first, and then the smallest
        QTest.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 20, 9)
        )
    assert [table.model().index(0, column).data() for column in (0, 1)] == [
        "sepal width (cm)",
        "−0.269347",
    ]


def test_the_cloud_turns_under_the_mouse(start):
    app = start("components", "wine")
    app.tab("3D")
    before = app.state.components.turn
    app.drag("cloud", (0, 0), (1, -1))
    assert app.state.components.turn[0] != before[0] and app.state.components.turn[1] > before[1]


def test_two_routes_follow_n_and_agree(start):
    app = start("routes", "wine")
    app.slide(8)
    rows = app.result.rows
    assert [matrix.shape for matrix in app.result.matrices] == [(13, 13), (rows, rows)]
    assert float(app.readout("Greatest difference").replace("−", "-")) < 1e-8


def test_classify_says_when_there_are_no_labels(start):
    app = start("classify", "iris")
    assert app.readout("No PCA").split()[0] == app.readout("k = 4").split()[0]
    app.choose("Data", "Ring")
    assert app.canvas.shown is None
    assert "needs labels" in app.canvas.accessibleDescription()


def test_the_test_set_stays_out_of_the_fit_when_digits_are_chosen(start):
    app = start("reconstruct", "mnist", {"data.subset.classes": frozenset("18")})
    app.click("Images", "Test on held-out images", "8")
    assert (app.result.pca.count, app.result.source) == (6742, "Held-out images")


def test_a_visit_to_another_view_leaves_the_axes_alone(start):
    app = start("components", "iris", {"components.y": 2})
    app.click("Reconstruct", "Components")
    assert app.result.axes == (0, 2)


def test_a_drag_ends_quietly_if_other_data_arrives(start, write):
    app = start()
    app.drag(
        "plane",
        app.result.points.values[30],
        (5, 5),
        (4, 4),
        during=lambda: app.drop(write("a,b\n1,2\n3,5\n4,4")),
    )
    assert (len(app.result.dataset), bool(app.state.data.subset.edits)) == (3, False)


def test_a_point_that_is_dragged_off_the_plot_stays_in_sight(start):
    app = start("plane", "cloud")
    app.drag("plane", app.result.points.values[0], (8, 5), (40, 5))
    _, right, *_ = app.canvas.page.panes["plane"].frame.box
    assert right - 0.3 < app.result.points.values[0, 0] < right


def test_moving_k_does_not_take_the_other_views_samples_away(start):
    app = start()
    app.click("Components")
    app.tab("Scree")
    app.slide(3)
    app.click("Plane")
    assert app.state.data.table.sample == "cloud"


def test_play_is_offered_only_where_something_can_play(start):
    app = start("routes", "wine")
    assert not app.window.stage.control.play.isVisible()
    app.click("Clusters")
    assert app.window.stage.control.play.isVisible()


def test_the_feature_that_the_sentence_names_has_a_bar(start):
    app = start("components", "mnist", {"components.mode": "loadings"})
    names = [name for _, name in app.canvas.page.panes["pc1"].pane.y.ticks]
    assert app.result.sentence.startswith(f"“{names[0]}”")


def test_a_digit_and_its_reconstruction_are_on_the_screen(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 60, "data.k": 3})
    app.tab("One image")
    wanted = {"originals": app.result.examples.clean, "reconstructions": app.result.rebuilt}
    for pane, row in wanted.items():
        digit = row.reshape(28, 28, 1).clip(0, 255)
        assert np.abs(app.picture_in(pane, digit.shape) - digit).mean() < 2


@pytest.mark.parametrize(("key", "rows"), [("iris", 150), ("wine", 8)])
def test_the_svd_is_both_routes_at_once(start, key, rows):
    app = start("routes", key, {"routes.mode": "svd"})
    app.type("Rows n", str(rows))
    app.slide(3)
    svd, x = app.result.svd, app.result.pool.values[:rows]
    x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)
    assert np.allclose(svd.product(len(svd.s)), x)
    assert np.allclose(x @ x.T @ svd.u, svd.u * svd.s**2)
    assert np.allclose(svd.vt, app.result.fitted()[1].components)
    assert app.readout("s² / (n − 1)") == app.readout("Eigenvalues") != ""
    lost, kept = (float(app.readout(name)) for name in ("Error / total", "Share kept"))
    assert (lost, kept) == pytest.approx(
        [(svd.s[3:] ** 2).sum() / (x**2).sum(), 1 - lost], abs=1e-6
    )


def test_reconstruct_says_where_it_stops_saving(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 100})
    assert (app.readout("In the original"), app.readout("No saving from k")) == ("78,400", "88")
    for k, stored in ((87, "77,692"), (88, "78,576")):
        app.type("Components number", str(k))
        assert app.readout("Values stored") == stored
