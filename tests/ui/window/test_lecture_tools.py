"""Writing a lecture, and giving it with a clicker."""

import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pcaviz.export.figure_files import figure_file
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import page_text_of
from pcaviz.pages.slide_words import question_blocks
from pcaviz.reports.paper import Paper
from tests.lecture import lecture, scene
from tests.pixels import pixels_of
from tests.ui.driver import LEFT, Driver


@pytest.fixture
def opened(start, tmp_path):
    def open_lesson(*scenes, still=True):
        save_lesson(path := tmp_path / "talk.pcaviz", Document(scenes or lecture()))
        (app := start()).drop(path)
        app.window.stage.control.reduced_motion = still
        return app

    return open_lesson


def where(app):
    now = app.workspace.now
    slider = None if now.shows_text_slide else app.result.slider
    return now.scene.title, now.answered and bool(now.scene.question), slider and slider.value


def said(app):
    now = app.workspace.now
    text_blocks = question_blocks(app.result, page_text_of(now.scene, now.answered, now.guess))
    return " ".join(span.text for own in text_blocks for line in own.prose for span in line.spans)


def write(app, name, text):
    (field := app.find(name)).setFocus()
    field.selectAll()
    for number, line in enumerate(text.split("\n")):
        if number:
            QTest.keyClick(field, Qt.Key.Key_Return)
        QTest.keyClicks(field, line)
    app.settle()


@pytest.mark.parametrize(("on", "back"), [("PgDown", "PgUp"), ("Right", "Left"), ("Down", "Up")])
def test_next_takes_every_step_and_back_retraces_them(opened, on, back):
    app = opened()
    app.keys("Shift+F5")
    path = [where(app)]
    for _ in range(22):
        assert "End" not in app.window.lecture_tools.mark.accessibleDescription()
        app.keys(on)
        path.append(where(app))
    assert path == [
        ("Welcome", False, None),
        ("Line", False, None),
        ("Line", True, None),
        ("Numbers", False, None),
        *(("Recipe", False, step) for step in range(7)),
        ("Beat", False, 110),
        ("Beat", True, 110),
        *(("Lloyd", False, step) for step in (0, 1, 2, 3, 4, 17)),
        *(("Scree", False, k) for k in (2, 9, 4)),
        ("Red", False, None),
    ]
    app.keys(on)
    assert app.window.lecture_tools.mark.accessibleDescription() == "8 / 8 · End"
    for expected in [*path[-2::-1], path[0]]:
        app.keys(back)
        assert where(app) == expected
    app.keys("Esc")
    assert not app.window.isWindowModified()


def test_quick_presses_are_not_lost_in_a_glide_or_a_wait(opened):
    app = opened(*lecture()[3:], still=False)
    for _ in range(7 + 2 + 2):
        app.window.lecture_tools.step(1)
    app.wait(lambda: app.window.updater.current and where(app) == ("Lloyd", False, 2))


def test_stepping_changes_no_scene_even_if_it_is_then_saved(opened, tmp_path):
    app = opened(*lecture()[3:5])
    app.keys("PgDown", "PgDown", "Ctrl+S")
    assert where(app) == ("Recipe", False, 2)
    assert [own.changed for own in read_lesson(tmp_path / "talk.pcaviz").scenes] == [None, None]


def test_next_goes_on_from_where_the_slider_was_left(opened):
    app = opened(*lecture()[5:7])
    app.keys("F5")
    app.slide(8)
    app.keys("Shift+Right", "Left")
    assert where(app) == ("Lloyd", False, 4)
    app.slide(8)
    app.keys("Right")
    assert where(app) == ("Lloyd", False, 17)


def test_nothing_gives_the_answer_away_until_next(opened):
    app = opened(lecture()[4])

    def shown():
        now = app.workspace.now
        svg = figure_file(app.result, Paper(wording=page_text_of(now.scene, now.answered)), "svg")
        return app.readout("Sum"), "5.570" in app.canvas.accessibleDescription(), b">PC1" in svg

    assert shown() == ("?", False, False)
    app.keys("PgDown")
    assert shown() == ("5.570", True, True) and "5.57" in said(app)
    app.keys("F5")
    assert not app.workspace.now.answered and not app.state.plane.revealed


def test_a_guessed_line_is_measured_against_pc1(opened):
    app = opened(lecture()[1])
    assert app.state.plane.layers == {"mean"}
    app.drag("plane", (8, 7), (9, 4))
    app.click("Show the answer")
    assert not app.state.data.subset.edits and "arrows" in app.state.plane.layers
    angle, share = (float(said(app).split(w)[0].split()[-1]) for w in ("°", "%"))
    assert (angle, share) == pytest.approx((33.1, 100 * 3.610 / 5.570), abs=0.4)


def test_guessed_centres_and_counts(opened):
    with_question = Question("?", guess=True)
    scree = {"components.mode": "scree", "data.k": 5}
    app = opened(
        scene("A", "clusters", "blobs", question=with_question),
        scene("B", "components", "wine", scree, question=with_question),
    )
    app.keys("PgDown")
    centres = app.result.projection.shown(app.result.centres)
    app.keys("PgUp")
    assert app.result.labels is None and not app.window.stage.control.isEnabled()
    for spot in (*(centres[::-1] + np.array([0, 1.2])), centres[0] + [0, 0.6]):
        app.poke("clusters", spot)
    app.keys("PgDown")
    assert float(said(app).split(" are ")[1].split()[0]) == pytest.approx(1, abs=0.03)
    app.keys("PgDown")
    assert app.result.k == 0
    app.slide(3)
    app.keys("PgDown")
    assert "You guessed 3, and this is 5." in said(app)


def test_points_glide_between_scenes_of_the_same_data_unless_motion_is_reduced(opened, start):
    other = scene("B", "plane", "cloud", {"data.preparation.scale": "standardize"})
    app = opened(lecture()[2], other, scene("C", "plane", "outlier"), still=False)
    old = app.canvas.page.panes["plane"].frame.to_page(app.result.points.values)
    app.window.lecture_tools.step(1)
    (pane,) = (p for p in app.canvas.glide.of(app.canvas.page).parts if hasattr(p, "pane"))
    assert np.allclose(pane.frame.to_page(pane.pane.marks[0].points), old)
    app.wait(lambda: not app.canvas.glide.running)
    app.breathe()
    assert not app.stale_pixels().any()
    app.window.lecture_tools.step(1)
    assert not app.canvas.glide.running
    next(a for a in app.window.actions() if a.text() == "Reduce &motion").trigger()
    app.keys("PgUp")
    app.window.lecture_tools.step(-1)
    assert not app.canvas.glide.running and start().window.stage.control.reduced_motion


def test_a_window_can_go_while_its_points_glide(tmp_path, qtbot):
    other = scene("B", "plane", "cloud", {"data.preparation.scale": "standardize"})
    save_lesson(path := tmp_path / "a.pcaviz", Document((lecture()[2], other)))
    (app := Driver(tmp_path / "settings")).drop(path)
    app.window.lecture_tools.step(1)
    assert app.canvas.glide.running
    with qtbot.captureExceptions() as errors:
        app.close()
    assert not errors


def test_the_blank_screen_and_the_pen(opened):
    def screen():
        return pixels_of(app.window.grab().toImage()).astype(int)

    def inked():
        return (np.abs(screen() - (232, 32, 42)).max(axis=2) < 5).sum()

    app = opened(*lecture()[2:4])
    app.keys("F5", "B")
    assert screen().max() == 0
    app.keys("Right")
    assert screen().max() == 255 and where(app)[0] == "Numbers"
    app.keys(".", ".", "P")
    app.drag_over(app.window.stage.pen, [QPoint(100, 200), QPoint(300, 260)])
    app.keys("P")
    assert inked() > 300 and not app.state.data.subset.edits
    app.keys("E")
    assert inked() == 0
    app.keys("P")
    app.drag_over(app.window.stage.pen, [QPoint(100, 200), QPoint(300, 260)])
    app.keys("Right")
    assert inked() == 0
    app.keys("Left")
    assert inked() > 300
    app.keys("Esc")
    assert inked() == 0
    app.keys("Shift+F5")  # the Esc was a slip
    assert inked() > 300
    app.keys("Esc", "F5")
    assert inked() == 0


def test_a_talk_starts_from_the_beginning_or_from_here_and_has_home_and_end(opened):
    app = opened(*lecture()[2:5])
    app.keys("Ctrl+PgDown", "Shift+F5")
    assert where(app)[0] == "Recipe"
    app.keys("F5")  # as a clicker may send
    assert where(app)[0] == "Recipe"
    app.keys("End")
    assert where(app) == ("Beat", False, 110)
    app.keys("Home")
    assert where(app)[0] == "Numbers"
    app.keys("End", "Esc", "F5")
    assert (where(app)[0], app.workspace.presenting) == ("Numbers", True)


def test_a_scene_is_written_in_place_and_saved_whole(start, tmp_path):
    app = start()
    app.expect("OK")
    app.keys("Ctrl+N", "F2")
    write(app, "Title", "Spread")
    write(app, "Caption", "One\n$\\lamda$ is ")
    faults = [label.text() for label in app.window.editor.findChildren(QLabel, "fault")]
    assert "$\\lamda$: There is no command \\lamda." in faults
    app.click("Quote a live number…")
    app.pick("Variance kept: 86.6%")
    app.click("Layout and steps")
    _, second, finding = app.canvas.page.stacks[0].blocks
    assert second.prose[0].spans[-1].text == "86.6%" and finding.look == "finding"
    assert app.canvas.page.parts[0].text == "Spread"
    app.click("Keep the sentence")
    assert len(app.canvas.page.stacks[0].blocks) == 2
    app.click("Keep the sentence", "Show the numbers beside it", "Ask a question")
    write(app, "Question", "Which?")
    write(app, "Choices", "a\n\n* b")
    hidden = app.find("Hidden until the answer")
    (item,) = hidden.findItems("Eigenvectors", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(
        hidden.viewport(), LEFT, pos=hidden.visualItemRect(item).topLeft() + QPoint(9, 8)
    )
    assert "arrows" not in app.state.plane.layers
    write(app, "Explanation", "So.")
    assert "arrows" in app.state.plane.layers
    write(app, "Speaker’s notes", "Smile")
    app.click("Done")
    app.keys("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+D")
    app.expect(tmp_path / "a")
    app.keys("Ctrl+S")
    first, second = read_lesson(tmp_path / "a.pcaviz").scenes
    question = Question(
        "Which?", ("a", "b"), 1, "So.", frozenset({"sentence", "plane.layers/arrows"})
    )
    assert (
        first
        == second
        == Scene(
            "Spread",
            "One\n$\\lamda$ is {kept}",
            first.state,
            None,
            None,
            question,
            (),
            True,
            notes="Smile",
        )
    )


def test_updating_a_scene_before_its_answer_keeps_what_is_hidden(opened):
    app = opened(lecture()[1])
    before = app.workspace.scene.state.plane.layers
    app.workspace.set("style.grid", False)
    app.keys("Ctrl+U")
    kept = app.workspace.scene.state
    assert (kept.plane.layers, kept.style.grid, app.state.plane.layers) == (before, False, {"mean"})
    assert not app.workspace.now.scenes[0].changed


def test_a_scene_of_a_picture_holds_no_data_and_no_file_name(start, write, tmp_path):
    app = start()
    app.drop(write("secret,b\n1,2\n3,5\n4,4"))
    Image.new("RGB", (4800, 100), (0, 200, 0)).save(photo := tmp_path / "private.png")
    app.keys("Ctrl+Shift+T")
    app.expect(photo)
    app.click("Choose a picture…")
    text_slide = pixels_of(app.window.stage.text_slide.grab().toImage())
    assert (text_slide == (0, 200, 0)).all(axis=2).sum() > 3000
    app.expect(tmp_path / "a")
    app.keys("Ctrl+S")
    with zipfile.ZipFile(tmp_path / "a.pcaviz") as archive:
        assert b"secret" not in (index := archive.read("lesson.json")) and b"private" not in index
    assert read_lesson(tmp_path / "a.pcaviz").scenes[0].picture.rgb.shape == (50, 2400, 3)
    app.click("Plane")
    assert app.canvas.isVisible() and app.result.dataset.features[0] == "secret"


def test_thumbnails_follow_their_scenes(opened):
    app = opened(lecture()[7], lecture()[2])

    def thumbnail(row):
        return pixels_of(app.find("Scenes").item(row).icon().pixmap(60, 40).toImage())

    app.wait(lambda: len(np.unique(thumbnail(1))) > 20)
    assert tuple(thumbnail(0)[24, 30]) == (200, 0, 0)
    app.keys("Ctrl+Down")
    assert tuple(thumbnail(1)[24, 30]) == (200, 0, 0)


def test_the_menu_writes_a_worksheet_and_a_web_page(opened, tmp_path):
    def form(dialog):
        app.choose("Paper", "Letter", dialog, settle=False)
        QTest.mouseClick(
            box := app.find("Worksheet", within=dialog), LEFT, pos=QPoint(8, box.height() // 2)
        )
        dialog.accept()

    app = opened(*lecture()[1:3])
    for text, answers in (("handout", (form, tmp_path / "a")), ("web page", (tmp_path / "a",))):
        app.expect(*answers)
        next(a for a in app.window.actions() if text in a.text().replace("&", "")).trigger()
        app.settle()
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/Count 1" in pdf and b"612.00 792" in pdf
    key = tmp_path / "a-key.pdf"
    assert key.read_bytes().startswith(b"%PDF")
    key.write_text("precious")
    (tmp_path / "a.pdf").unlink()
    app.expect("Save…", tmp_path / "a", "Cancel")
    app.window.exports.handouts.save_pdf()
    app.settle()
    assert key.read_text() == "precious" and not (tmp_path / "a.pdf").exists()
    assert "It keeps 86.6%." in (tmp_path / "a.html").read_text("utf-8")


TWO_DISPLAYS = """
import json, sys
from pathlib import Path
from pcaviz.ui.window.app import application
from tests.ui.driver import Driver
application()
(app := Driver(folder := Path(sys.argv[1]))).drop(folder / "talk.pcaviz")
app.keys("F5")
lectern = app.window.lecture_tools.speaker_display
seen = [app.window.screen().name(), lectern.screen().name(), lectern.notes.toPlainText()]
app.keys("Right")
app.wait(lambda: not lectern.picture.pixmap().isNull())
seen += [lectern.coming.text(), lectern.notes.toPlainText()]
app.keys("Esc")
print(json.dumps([*seen, lectern.isVisible()]))
app.close()
"""


def test_with_two_displays_the_notes_are_on_the_lecturers(tmp_path):
    save_lesson(tmp_path / "talk.pcaviz", Document(lecture()[:2]))
    screens = [
        {"name": name, "x": 1280 * n, "y": 0, "width": 1280, "height": 720}
        for n, name in enumerate(("laptop", "projector"))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    more = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    more["PYTHONPATH"] = str(Path(__file__).parents[3])
    command = [sys.executable, "-c", TWO_DISPLAYS, tmp_path]
    seen = subprocess.check_output(command, env=os.environ | more, cwd=tmp_path, timeout=120)
    assert json.loads(seen) == [
        "projector",
        "laptop",
        "Private words",
        "Next: the answer",
        "",
        False,
    ]


def test_a_new_question_is_blank_and_leaving_a_scene_hides_nothing(opened):
    app = opened(*lecture()[1:3])
    app.click("Components", "Plane")
    assert "arrows" in app.state.plane.layers
    app.keys("PgUp", "F2", "Ctrl+PgDown")
    app.click("Ask a question")
    assert (app.workspace.scene.question, app.find("Question").toPlainText()) == (Question(), "")


def test_a_stray_escape_loses_no_step_and_update_keeps_the_start(opened):
    app = opened(replace(lecture()[6], question=Question("?")))
    app.keys("F5", "Right", "Right", "Esc", "Shift+F5")
    assert where(app) == ("Scree", True, 9)
    app.keys("Esc")
    app.workspace.set("style.grid", False)
    app.keys("Ctrl+U")
    assert (app.workspace.scene.state.data.k, app.workspace.scene.state.style.grid) == (2, False)


def test_the_editor_names_unknown_numbers_and_stops_out_of_range(opened):
    app = opened(lecture()[6])
    app.keys("F2")
    write(app, "Caption", "{slider} {nought} {kept at 3}")
    app.click("Layout and steps")
    write(app, "Next stops at", "3 99")
    assert [f.text() for f in app.window.editor.findChildren(QLabel, "fault") if f.isVisible()] == [
        "This scene has no live number {nought}.",
        "The slider runs from 0 to 13.",
    ]


def test_a_ninth_choice_is_not_dropped_in_silence(start):
    app = start()
    app.expect("OK")
    app.keys("Ctrl+N", "F2")
    app.click("Ask a question")
    write(app, "Choices", "\n".join("abcdefghi"))
    faults = [own.text() for own in app.window.editor.findChildren(QLabel) if own.isVisible()]
    assert "A question has at most 8 choices." in faults


def test_a_guessed_line_is_never_more_than_a_right_angle_from_pc1(opened):
    app = opened(lecture()[1])
    app.drag("plane", (8, 7), (3, 5))  # at 161.6° from the mean, where PC1 is at 33.1°
    app.click("Show the answer")
    assert float(said(app).split("°")[0].split()[-1]) == pytest.approx(51.5, abs=0.4)
