"""The map of Overview, worked with the mouse and the keys."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QLineEdit

from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.results.base import result_of
from pcaviz.reports.methods import methods_of
from tests.revisions import csv, revised_study, study
from tests.ui.driver import RIGHT


@pytest.fixture
def app(start, write):
    app = start()
    app.drop(write(csv(study())))
    app.click("Overview")
    return app


def lasso(app, side=1, during=lambda: None):
    """Draw round the right half of the map, or (-1) the left. Return the rows that lie there."""
    left, right, bottom, top = 0.98 * np.array(app.canvas.page.panes["map"].frame.box)
    edge, rows = right if side > 0 else left, app.result.dataset.rows
    rows = rows[side * app.result.points.values[: len(rows), 0] > 0]
    app.drag("map", (0, top), (edge, top), (edge, bottom), (0, bottom), during=during)
    return rows.tolist()


def feature_spot(app, place):
    """Return a spot on a feature's line in the side pane."""
    pane = app.canvas.page.panes["side"].pane
    heights = [y for y in range(int(pane.box[2])) if pane.pick(np.array([30, y])) == place]
    return 30, float(np.median(heights))


def keep(app, name):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(name)
        dialog.accept()

    app.expect(answer)
    app.click("Keep as a group…")


def members(dataset):
    names = map(dataset.name_of, range(len(dataset)))
    return dict(zip(names, dataset.labels.texts(slice(None)), strict=True))


def test_the_comparison_follows_the_lasso_and_is_one_step_to_undo(app):
    sizes = []

    def note():
        app.settle()
        sizes.append(len(app.result.comparison.rows) if app.result.comparison else 0)

    rows = lasso(app, during=note)
    assert app.result.comparison.rows.tolist() == rows
    assert 0 < sizes[1] < sizes[2] == len(rows)
    app.keys("Ctrl+Z")
    assert app.state.data.selection is None


def test_two_selections_are_compared_with_each_other(app):
    first = lasso(app)
    app.click("Compare with a second selection")
    row = min(set(range(24)) - set(first))
    app.poke("map", app.result.points.values[row])
    comparison = app.result.comparison
    assert (comparison.rows.tolist(), comparison.others.tolist()) == ([row], first)
    app.click("Compare with the rest")
    assert app.result.row.place == row


def test_pointing_at_a_row_or_a_feature_changes_the_other_pane_and_not_the_state(app):
    before = app.state
    assert app.hover("map", app.result.points.values[2])[0].startswith("s3")
    assert app.canvas.overlay["side"]
    app.hover("side", feature_spot(app, 1))
    assert app.canvas.overlay["map"] and app.state is before


def test_a_click_on_a_feature_shows_it_by_group_and_it_can_be_set_aside(app):
    scores = app.result.points.values[:, 0]
    app.poke("side", feature_spot(app, 1))
    values, labels = app.result.dataset.values[:, 1], app.result.dataset.labels
    means = {name: values[labels.codes == code].mean() for code, name in enumerate(labels.names)}
    assert {strip.name: strip.mean for strip in app.result.feature.strips} == means
    app.click("Set this feature aside")
    assert app.result.dataset.features == ["a", "c", "d"]
    assert scores @ app.result.points.values[:, 0] > 0
    app.click("Put back the features set aside")
    assert_allclose(app.result.points.values[:, 0], scores)


def test_a_click_on_the_scree_plot_picks_an_axis(app):
    app.poke("scree", (2, 0.1))
    assert app.result.axes == (0, 2)
    app.poke("scree", (0, 0.1))
    assert app.result.axes == (2, 0)


def test_a_selection_is_fitted_alone_and_the_first_fit_comes_back(app):
    scores, rows = app.result.points.values, lasso(app)
    app.click("Fit the selection alone")
    assert app.result.dataset.rows.tolist() == rows
    assert f"Only {len(rows)} rows that were selected" in " ".join(methods_of(app.result, 2))
    app.click("Fit all the rows again")
    assert_allclose(app.result.points.values, scores)


def test_one_row_cannot_be_fitted_alone(app):
    app.poke("map", app.result.points.values[2])
    app.click("Fit the selection alone")
    assert "at least two rows" in app.message and len(app.result.dataset) == 24


def test_kept_groups_are_the_label_and_survive_saving_and_new_data(app, write, tmp_path):
    right = lasso(app)
    keep(app, "right")
    lasso(app, -1)
    keep(app, "left")
    wanted = {f"s{row + 1}": "right" if row in right else "left" for row in range(24)}
    assert members(app.result.dataset) == wanted
    assert app.result.colouring.groups.names == ["left", "right"]
    assert "picked out by hand" in " ".join(methods_of(app.result, 2))

    save_lesson(tmp_path / "kept.pcaviz", without_unused(app.workspace.now.document))
    again = result_of(read_lesson(tmp_path / "kept.pcaviz").screen)
    assert members(again.dataset) == wanted and methods_of(again, 2) == methods_of(app.result, 2)

    app.expect(write(csv(revised_study()), "new.csv"), "Replace")
    app.keys("Ctrl+Shift+L")
    now = members(app.result.dataset)
    assert now == {name: wanted.get(name, "") for name in now} and len(now) == 28


def test_a_row_can_be_taken_out_of_its_group(app):
    row = lasso(app)[0]
    keep(app, "right")
    app.poke("map", app.result.points.values[row], RIGHT)
    app.pick(f"Take s{row + 1} out of its group")
    assert members(app.result.dataset)[f"s{row + 1}"] == ""


def test_a_group_cannot_have_a_name_that_means_no_group(app):
    lasso(app)
    keep(app, "NA")
    assert "Give another name" in app.message and app.state.data.table.steps == ()


def test_a_group_that_is_kept_among_some_classes_leaves_those_rows_alone(app):
    kind = app.result.dataset.labels[0]
    app.workspace.set("data.subset.classes", frozenset({kind}))
    app.settle()
    fitted = app.result.dataset.rows.tolist()
    lasso(app)
    keep(app, "right")
    assert app.result.dataset.rows.tolist() == fitted
    assert "right" in app.result.colouring.groups.names


def test_a_document_keeps_the_unused_column_that_a_comparison_shows(app, tmp_path):
    app.workspace.set("table", app.state.data.with_role([1, 5], "none"))
    app.settle()
    lasso(app)
    save_lesson(tmp_path / "a.pcaviz", without_unused(app.workspace.now.document))
    again = result_of(read_lesson(tmp_path / "a.pcaviz").screen)
    shown, saved = ([(s.name, s.mean) for s in r.comparison.strips] for r in (app.result, again))
    assert shown == saved and "d" in dict(saved)
