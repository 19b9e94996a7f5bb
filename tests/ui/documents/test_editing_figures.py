"""Changing a figure by clicking on it, in the window and in the previews."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from pcaviz.cli import main
from pcaviz.drawing.theme import EM
from pcaviz.export.figure_files import figure_file
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from pcaviz.reports.style_file import save_style
from tests.pixels import pixels_of
from tests.states import small_state
from tests.ui.driver import LEFT, RIGHT

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(size=(18, 4)),
    pd.Index([f"s{n}" for n in range(18)], name="name"),
    [*"pqrs"],
).assign(kind=[*"abc"] * 6)


@pytest.fixture
def app(start, write):
    app = start()
    app.drop(write(FRAME.to_csv()))
    app.click("Components")
    app.choose("Row names", "All")
    return app


def plot(app):
    return next(iter(app.canvas.page.panes.values()))


def handle(page, key, symbol=False):
    return next(h for h in page.handles() if h.words and h.words.key == key and h.symbol == symbol)


def pixel(app, spot):
    return (QPointF(*spot) * app.canvas.text_pixels / EM).toPoint()


def at(app, key, symbol=False):
    return pixel(app, handle(app.canvas.page, key, symbol).area.middle)


def typing(text):
    def answer(dialog):
        QTest.keyClicks(field := dialog.findChild(QLineEdit), text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    return answer


def reword(app, widget, spot, text):
    before = app.workspace.now
    QTest.mouseDClick(widget, LEFT, pos=spot)
    QTest.mouseRelease(widget, LEFT, pos=spot)
    modal = QApplication.activeModalWidget()
    app.expect(typing(text), besides=modal)
    app.wait(lambda: app.workspace.now is not before)
    app.settle()


def menu_at(app, spot, *path, button=RIGHT):
    QTest.mouseClick(app.canvas.viewport(), button, pos=spot)
    for text in path:
        app.pick(text)


def texts(state):
    return figure_file(result_of(state), Paper(), "svg").decode()


@pytest.mark.parametrize("key", ["a", "kind", "s3", "PC1 ({share})"])
def test_a_double_click_rewords_and_undo_takes_it_back(app, key):
    reword(app, app.canvas.viewport(), at(app, key), r"*New* \mu_{2}")
    assert all(f">{run}<" in texts(app.state) for run in ("New", " μ", "2"))
    assert not app.stale_pixels().any()
    app.keys("Ctrl+Z")
    assert ">New<" not in texts(app.state)


def test_a_reworded_axis_keeps_its_live_share_in_every_tab(app):
    reword(app, app.canvas.viewport(), at(app, "PC1 ({share})"), "Size, {share}")
    app.click("Centre only")
    app.tab("Loadings")
    assert f">Size, {app.result.basis.shares[0]:.1%}<" in texts(app.state)


def test_a_groups_look_follows_its_name_through_a_reload_and_a_saved_lesson(app, write, tmp_path):
    menu_at(app, at(app, "b", True), "Colour", "#e77fc0", button=LEFT)
    menu_at(app, at(app, "b", True), "Shape", "Cross", button=LEFT)
    menu_at(app, at(app, "c", True), "Move earlier", button=LEFT)
    write(FRAME[FRAME["kind"] != "a"].to_csv())
    app.wait(lambda: "changed on the disk" in app.message)
    app.breathe()
    app.expect("Replace")
    app.click("Reload it")
    assert [(k.text, k.colour, k.shape) for k in plot(app).pane.legend[1:]] == [
        ("c", "class 1", 1),
        ("b", "class 9", 6),
    ]
    assert (app.window.isWindowModified(), app.message) == (True, "")
    app.expect(tmp_path / "work")
    app.keys("Ctrl+S")
    assert texts(read_lesson(tmp_path / "work.pcaviz").screen) == texts(app.state)


def test_a_hidden_group_is_neither_drawn_nor_selected_and_is_said(app):
    before = app.result.points.values
    menu_at(app, at(app, "a", True), "Hide", button=LEFT)
    assert_allclose(app.result.points.values, before)
    assert (app.find("Left out of the figure").text(), len(plot(app).names.names)) == (
        "Hidden: a.",
        12,
    )
    assert "s0" not in app.hover("scores", before[0])
    everything = np.array([[-9, -9], [9, -9], [9, 9], [-9, 9]])
    assert len(app.result.lassoed(everything).data.selection.rows) == 12
    menu_at(app, pixel(app, plot(app).frame.area.inset(5, 5).nearest((0, 0))), "Show a")
    assert not app.state.figure_edits


def test_a_dragged_name_or_legend_stays_where_it_is_put_in_one_step(app):
    others = {n.text: n.area for n in plot(app).names.names}
    for key, target in (("s3", (0.1, 0.9)), ("kind", (0.9, 0.15))):
        area, start = plot(app).frame.area, at(app, key)
        end = pixel(app, (area.left + target[0] * area.width, area.top + target[1] * area.height))
        app.drag_over(app.canvas.viewport(), [start, (start + end) / 2, end])
        if key == "s3":
            assert (at(app, key) - end).manhattanLength() <= 2
            assert sum(others[n.text] != n.area for n in plot(app).names.names) == 1
    assert plot(app).frame.holds(np.array(plot(app).legend.area.middle))
    assert not app.stale_pixels().any()
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert not app.state.figure_edits


def test_a_flip_reaches_every_tab_and_export_and_takes_notes_and_limits_with_it(app, tmp_path):
    def limit(dialog):
        for name, text in (("Left", "-1"), ("Right", "4,5")):
            app.find(name, within=dialog).setText(text)
        dialog.accept()

    before, spot = app.result.points.values, (2.9, -0.1)
    app.expect(typing("Look"))
    menu_at(app, app.pixel("scores", spot), "Add a note here…")
    app.expect(limit)
    menu_at(app, at(app, "PC2 ({share})"), "Set axis limits…")
    menu_at(app, at(app, "PC2 ({share})"), "Flip PC1")
    assert_allclose(plot(app).frame.box[:2], (-4.5, 1))
    assert_allclose(plot(app).frame.to_data(plot(app).notes[0].tip), (-2.9, -0.1), atol=0.02)
    app.click("Results")
    app.tab("Rows")
    app.expect(tmp_path / "rows.csv")
    app.click("Save table…")
    assert_allclose(pd.read_csv(tmp_path / "rows.csv")[["PC1", "PC2"]], before * [-1, 1])


def test_the_user_chooses_which_rows_are_named(app):
    menu_at(app, at(app, "s3"), "Remove this name")
    assert len(plot(app).names.names) == 17
    app.choose("Row names", "Off")
    app.poke("scores", app.result.points.values[5], RIGHT)
    app.pick("Show the name of s5")
    assert [name.text for name in plot(app).names.names] == ["s5"]


def test_a_style_is_saved_used_again_by_the_window_and_the_command_and_reset(app, write, tmp_path):
    app.click("Style", "Grid")
    app.choose("Groups as", "Hulls")
    reword(app, app.canvas.viewport(), at(app, "a"), "Wild type")
    reword(app, app.canvas.viewport(), at(app, "s3"), "Secret")
    app.expect(tmp_path / "house")
    app.click("Save…", "Reset")
    assert (app.state.style.grid, bool(app.state.figure_edits)) == (True, False)
    style = tmp_path / "house.json"
    assert "Secret" not in style.read_text()
    app.drop(other := write(FRAME.rename(columns={"kind": "strain"}).to_csv(), "other.csv"))
    app.click("Components")
    app.expect(style)
    app.click("Use…")
    words = [
        "figure",
        "components",
        str(other),
        "--names",
        "--style",
        str(style),
        "--force",
        "-o",
        str(tmp_path / "a.svg"),
    ]
    assert main(words) == 0
    assert ">Wild type<" in (tmp_path / "a.svg").read_text("utf-8") == texts(app.state)
    style.write_text(json.dumps(json.loads(style.read_text()) | {"style": {"opacity": 7}}))
    assert main(words) == 1


def test_edits_to_a_figure_are_not_lost_to_another_file(app, write):
    reword(app, app.canvas.viewport(), at(app, "a"), "Wild type")
    app.expect("Open it separately")
    app.drop(write(FRAME.to_csv(), "other.csv"))
    assert not app.state.figure_edits
    app.click("Bring it back")
    assert app.state.figure_edits


def test_the_preview_is_edited_like_the_window_and_saves_a_tiff_with_its_numbers(app, tmp_path):
    def work(dialog):
        app.choose("Size", "One column, 89 mm", dialog)
        app.choose("Format", "TIFF", dialog)
        preview = app.find("Preview", within=dialog)
        for text in ("Undone", "Wild type"):
            reword(
                app,
                preview,
                preview.position_of(handle(preview.page, "a").area.middle).toPoint(),
                text,
            )
            if text == "Undone":
                dialog.activateWindow()
                app.breathe()
                for _ in range(3):  # but not what was done before the dialog opened
                    QTest.keySequence(dialog, QKeySequence("Ctrl+Z"))
                assert (bool(app.state.figure_edits), app.state.components.names) == (False, True)
        assert "Wild type" in [e.text for e in preview.page.panes["scores"].legend.entries]
        app.choose("Seen as", "Greyscale", dialog)
        preview.repaint()
        assert np.ptp(pixels_of(preview.picture), axis=2).max() == 0
        assert (
            "18 rows and 4 features" in app.find("Suggested caption", within=dialog).toPlainText()
        )
        app.find("Save its numbers beside it", within=dialog).click()
        dialog.accept()

    app.expect(work, tmp_path / "figure")
    app.click("Save figure…")
    with Image.open(tmp_path / "figure.tiff") as image:
        assert (image.size, np.ptp(np.asarray(image), axis=2).max() > 100) == ((2102, 2102), True)
    assert pd.read_csv(tmp_path / "figure-scores.csv")["name"].tolist() == FRAME.index.tolist()
    app.click("Copy")
    content = QApplication.clipboard().mimeData()
    assert b'width="89mm"' in content.data("image/svg+xml").data() and content.hasImage()


def test_the_window_and_the_dialog_say_how_many_names_do_not_fit(start):
    app, facts = start("components", "iris", {"components.names": True}), []
    left_out = 150 - len(plot(app).names.names)
    assert app.find("Left out of the figure").text() == f"{left_out} names do not fit."
    app.expect(
        lambda dialog: (facts.append(app.find("Facts", within=dialog).text()), dialog.reject())
    )
    app.click("Save figure…")
    assert facts[0].endswith("names do not fit.")


def test_a_page_of_panels_stays_tied_to_its_scenes(app, tmp_path):
    for tab in ("Scores", "Biplot", "Scree"):
        app.tab(tab)
        app.expect("OK")
        app.keys("Ctrl+N")

    def work(dialog):
        preview = app.find("Preview", within=dialog)
        app.wait(lambda: preview.page)
        app.find("Scenes on the page", within=dialog).item(2).setCheckState(Qt.CheckState.Unchecked)
        app.wait(lambda: len(preview.page.pages) == 2)
        spot = handle(preview.page.pages[1], "PC1 ({share})").area.middle
        reword(app, preview, preview.position_of(spot).toPoint(), "Size")
        app.choose("Format", "SVG", dialog)
        dialog.accept()

    app.expect(work, tmp_path / "panels")
    app.keys("Ctrl+Shift+P")
    assert (tmp_path / "panels.svg").read_text("utf-8").count(">Size<") == 2
    app.keys("PgUp")
    app.choose("Second axis", "PC3")
    app.keys("Ctrl+U")
    app.expect(tmp_path / "work")
    app.keys("Ctrl+S")
    assert main(["figure", str(tmp_path / "work.pcaviz"), "-o", str(tmp_path / "again.svg")]) == 0
    again = (tmp_path / "again.svg").read_text("utf-8")
    assert (again.count(">Size<"), again.count(">PC3 ("), ">C<" in again) == (2, 1, False)


def test_a_flip_reaches_every_scene_of_the_same_data(app):
    app.expect("OK", "OK")
    app.keys("Ctrl+N", "Ctrl+]", "Ctrl+N")
    menu_at(app, pixel(app, plot(app).frame.area.inset(5, 5).nearest((0, 0))), "Flip PC1")
    scenes = app.workspace.now.scenes
    assert [(scene.state.data.flip, scene.changed) for scene in scenes] == [({1}, None)] * 2


def test_a_note_on_a_point_follows_its_row_and_hides_with_it(app):
    app.choose("Row names", "Off")
    app.expect(typing("Odd"))
    menu_at(app, app.pixel("scores", app.result.points.values[3]), "Add a note here…")
    app.workspace.set("data.preparation.scale", "center")
    app.settle()
    assert_allclose(plot(app).notes[0].tip, plot(app).frame.to_page(app.result.points.values[3]))
    menu_at(app, at(app, "a", True), "Hide", button=LEFT)
    assert "Odd" not in texts(app.state)


def test_a_legend_over_points_says_so_and_goes_home_when_its_place_is_chosen(app):
    target = app.pixel("scores", app.result.points.values[0])
    app.drag_over(app.canvas.viewport(), [at(app, "b"), target + QPoint(0, 9), target])
    assert "behind the legend" in app.find("Left out of the figure").text()
    app.click("Style")
    app.choose("Legend", "On the right")
    assert not app.state.figure_edits


def test_words_for_a_component_stay_with_its_fit(app, tmp_path):
    reword(app, app.canvas.viewport(), at(app, "PC1 ({share})"), "Ability")
    save_style(path := tmp_path / "a.json", app.state)
    assert "Ability" in texts(app.state)
    assert "Ability" not in texts(app.state.set("view", "plane")) + path.read_text()


@pytest.mark.parametrize(
    ("view", "mode"),
    [("reconstruct", "compare"), ("reconstruct", "eigen"), ("palette", "steps"), ("plane", "beat")],
)
def test_a_right_click_offers_the_menu_and_changes_nothing(start, view, mode):
    app = start()
    app.workspace.commit(before := small_state(view, mode))
    app.settle()
    for placed in app.canvas.page.panes.values():
        menu_at(app, pixel(app, placed.frame.area.middle))
        menu = QApplication.activePopupWidget()
        assert "Add a note here…" in [action.text() for action in menu.actions()]
        menu.close()
    assert app.state is before


def in_panels_dialog(app, work):
    def answer(dialog):
        app.wait(lambda: not dialog.queue.jobs)
        work(dialog)
        dialog.reject()

    app.expect(answer)
    app.keys("Ctrl+Shift+P")


def press(dialog, keys):
    next(own for own in dialog.findChildren(QShortcut) if own.key() == keys).activated.emit()


def test_undo_and_redo_in_the_page_of_panels_keep_to_its_own_changes(app):
    app.expect("OK")
    app.keys("Ctrl+N")
    in_panels_dialog(app, lambda dialog: None)
    app.window.scenes.duplicate_scene()
    app.keys("Ctrl+Z")

    def work(dialog):
        press(dialog, QKeySequence.StandardKey.Redo)
        assert len(app.workspace.now.lesson) == 1
        before = dialog.paper().size
        app.find("Width", within=dialog).setValue(120)
        for keys, width in (
            (QKeySequence.StandardKey.Undo, before[0]),
            (QKeySequence.StandardKey.Redo, 120 / 25.4),
        ):
            press(dialog, keys)
            assert (
                dialog.paper().size[0]
                == app.workspace.now.multi_panel.size[0]
                == pytest.approx(width)
            )

    in_panels_dialog(app, work)


def test_a_scene_that_changes_tab_forgets_the_panel_that_was_chosen(app):
    app.tab("Scree")
    app.expect("OK")
    app.keys("Ctrl+N")
    in_panels_dialog(app, lambda dialog: dialog._set_panel(0, "cumulative"))
    app.tab("Scores")
    app.keys("Ctrl+U")
    pages = []
    in_panels_dialog(app, lambda dialog: pages.extend(dialog.preview.page.pages))
    assert [list(page.panes) for page in pages] == [["scores"]]


def test_a_scene_with_no_sentence_takes_it_from_no_other_figure(app, tmp_path):
    app.expect("OK")
    app.keys("Ctrl+N", "F2")
    app.click("Layout and steps", "Keep the sentence")
    app.expect("Save…", tmp_path / "scene.svg")
    app.window.exports.save_figure()
    app.click("Outliers")
    app.expect("Save…", tmp_path / "other.svg")
    app.window.exports.save_figure()
    app.settle()
    assert "beyond" in (tmp_path / "other.svg").read_text("utf-8")
