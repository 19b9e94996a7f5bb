"""Components, in the window."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT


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


def test_a_visit_to_another_view_leaves_the_axes_alone(start):
    app = start("components", "iris", {"components.y": 2})
    app.click("Reconstruct", "Components")
    assert app.result.axes == (0, 2)


def test_the_feature_that_the_sentence_names_has_a_bar(start):
    app = start("components", "mnist", {"components.mode": "loadings"})
    names = [name for _, name in app.canvas.page.panes["pc1"].pane.y.ticks]
    assert app.result.sentence.startswith(f"“{names[0]}”")
