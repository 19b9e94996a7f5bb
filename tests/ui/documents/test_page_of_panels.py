"""Making a figure of several panels for a paper, in the window and by a command."""

from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtGui import QKeySequence

from pcaviz.cli import main
from pcaviz.lessons.lesson import Document, MultiPanelSetup, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.titles import title_for
from pcaviz.reports.paper import MM
from tests.states import EVERY_MODE, small_state, state_of
from tests.ui.documents.test_editing_figures import in_panels_dialog, press


@pytest.fixture
def app(start):
    return start("components", "iris")


def panels(app):
    return [(scene.title, scene.panel) for scene in app.workspace.now.lesson]


def add(app, *tabs):
    for tab in tabs:
        app.tab(tab)
        app.keys("Ctrl+Shift+A")


def computed(app, dialog):
    app.wait(lambda: not dialog.queue.jobs)
    app.wait(lambda: not dialog.queue.jobs)  # a change during one job starts another
    return dialog.paper()


def test_one_click_adds_the_view_and_one_undo_takes_it_back(app):
    add(app, "Biplot", "Biplot", "Scree")
    assert panels(app) == [("Biplot", ""), ("Scree", "")]

    def add_one_pane(dialog):
        app.find("Panel", within=dialog).setCurrentIndex(1)
        app.answer(dialog, "Add this to the page")

    app.expect(add_one_pane)
    app.click("Save figure…")
    assert panels(app)[2:] == [("Scree (2)", "scree")]
    assert not any(scene.changed for scene in app.workspace.now.scenes)
    app.keys("Ctrl+Z")
    assert len(panels(app)) == 2


def test_a_scene_on_show_is_used_and_a_changed_one_is_left_as_it_was_kept(app):
    app.expect("OK")
    app.keys("Ctrl+N", "Ctrl+Shift+A")
    add(app, "Biplot")
    assert panels(app) == [("Scores", ""), ("Biplot", "")]
    first = app.workspace.now.scenes[0]
    assert (first.state.mode, first.changed) == ("scores", None)


def test_a_full_page_takes_no_more(app):
    for size in range(13):
        app.workspace.set("components.arrows", size + 1)
        app.keys("Ctrl+Shift+A")
    assert len(panels(app)) == 12


def test_save_figure_leads_to_the_page_even_with_no_scene(app, tmp_path):
    def save(dialog):
        computed(app, dialog)
        app.answer(dialog, "Save…")

    app.expect("Show the page…", save, tmp_path / "page.png")
    app.click("Save figure…")
    with Image.open(tmp_path / "page.png") as image:
        assert image.width == round(183 * MM * 600)


def test_every_tab_gives_a_title_of_its_own():
    titles = [title_for(small_state(view, mode)) for view, mode in EVERY_MODE]
    assert len(set(titles)) == len(titles)
    assert {"Biplot", "Correlation circle", "Palette: Steps"} <= set(titles)


def test_the_height_follows_the_panels_until_the_user_sets_it(app):
    add(app, "Scores", "Biplot", "Circle", "Scree")

    def work(dialog):
        two_rows = computed(app, dialog).size[1]
        app.find("In a row", within=dialog).setValue(4)
        assert computed(app, dialog).size[1] < two_rows / 2
        app.find("Height", within=dialog).setValue(100)
        app.find("In a row", within=dialog).setValue(2)
        assert computed(app, dialog).size[1] == pytest.approx(100 * MM)
        app.answer(dialog, "Automatic height")
        assert computed(app, dialog).size[1] == two_rows

    in_panels_dialog(app, work)
    assert app.workspace.now.multi_panel.size[1] is None


def test_unlike_fits_are_named_and_made_alike_by_one_undoable_click(app):
    add(app, "Scores", "Scree")
    app.workspace.set("data.preparation.scale", "center")
    add(app, "Biplot")

    def scales():
        return [scene.state.data.preparation.scale for scene in app.workspace.now.lesson]

    def work(dialog):
        bar = app.find("Different fits", within=dialog)
        assert bar.layout().itemAt(0).widget().text() == (
            "Panel C rests on a different fit from A, B. What differs: the scaling."
        )
        before = scales()
        app.answer(dialog, "Fit all like C")
        computed(app, dialog)
        assert (scales(), bar.isVisible()) == (["center"] * 3, False)
        press(dialog, QKeySequence.StandardKey.Undo)
        computed(app, dialog)
        assert (scales(), bar.isVisible()) == (before, True)

    in_panels_dialog(app, work)


def test_a_journal_size_gives_print_resolution_and_no_sentence_unless_the_user_chooses(app):
    def work(dialog):
        def after(size):
            app.choose("Size", size, dialog)
            return dialog.paper().dpi, dialog.paper().wording.sentence

        assert after("One column, 89 mm") == (600, False)
        assert after("Slide, 16:9") == (200, True)
        assert after("Two columns, 183 mm") == (600, False)
        app.find("Keep the sentence", within=dialog).click()
        app.find("Dots per inch", within=dialog).setValue(300)
        assert after("One column, 89 mm") == (300, True)
        dialog.reject()

    app.expect(work)
    app.click("Save figure…")


def test_saving_suggests_the_name_of_the_data(start, write):
    app, offered = start(), []
    app.drop(write("a,b\n1,2\n3,5\n4,4", "mice.csv"))

    def look(dialog):
        offered.extend([dialog.windowTitle(), dialog.selectedFiles()[0], *dialog.nameFilters()])
        dialog.reject()

    app.answer = lambda dialog, answer: answer(dialog)
    app.expect(look)
    app.keys("Ctrl+S")
    assert offered[1].endswith("mice.pcaviz")
    assert (offered[0], offered[2]) == ("Save document", "pcaviz document (*.pcaviz)")


def test_the_command_follows_the_panels_keeps_a_set_height_and_notes_unlike_fits(tmp_path, capsys):
    changes = [{}, {"components.mode": "biplot"}, {"data.flip": frozenset({1})}]
    scenes = tuple(
        replace(Scene.of(state_of("components", "iris", c), ""), panel="") for c in changes
    )
    path, out = tmp_path / "a.pcaviz", tmp_path / "a.png"

    def millimetres(*words):
        assert main(["figure", str(path), "--force", "--dpi=127", "-o", str(out), *words]) == 0
        with Image.open(out) as image:
            return image.width / 5, image.height / 5

    save_lesson(path, Document(scenes))
    assert read_lesson(path).multi_panel.size[1] is None
    one_row, two_rows = (millimetres("--panels", panels)[1] for panels in ("1,2", "saved"))
    assert 1.8 * one_row < two_rows < 2 * one_row
    assert "Note: Panel C rests on a different fit from A, B." in capsys.readouterr().out
    assert millimetres("--size", "183mm") == (183, two_rows)
    assert millimetres("--size", "89mm")[1] > 2 * one_row  # one under another
    assert millimetres("--size", "183x112mm") == (183, 112)
    save_lesson(path, Document(scenes, multi_panel=MultiPanelSetup((183 * MM, 160 * MM))))
    assert millimetres("--panels", "1,2") == (183, 160)


def test_the_command_gives_a_journal_size_print_resolution_and_no_sentence(tmp_path):
    def saved(name, *words):
        assert main(["figure", "outliers", "sample:iris", "-o", str(tmp_path / name), *words]) == 0
        return tmp_path / name

    with Image.open(saved("a.png", "--size", "column")) as image:
        assert image.size == (2100, 2100)
    options = [[], ["--size", "183mm"], ["--size", "183mm", "--sentence"], ["--no-sentence"]]
    texts = [saved(f"{n}.svg", *words).read_text("utf-8") for n, words in enumerate(options)]
    drawn = [text.split("</desc>")[1].count("<text") for text in texts]
    assert drawn[2] > drawn[1] and drawn[0] > drawn[3]


def test_the_dialog_lists_a_scene_that_arrives_while_it_is_open(app):
    add(app, "Biplot")
    listed = []

    def receive(dialog):
        now = app.workspace.now
        app.workspace.record(replace(now, lesson=(*now.lesson, Scene.of(app.state, "Late"))))
        scenes = app.find("Scenes on the page", within=dialog)
        app.wait(lambda: scenes.count() == 2)
        listed.append(scenes.item(1).text())
        dialog.reject()

    app.expect(receive)
    app.keys("Ctrl+Shift+P")
    assert listed == ["2. Late"]
