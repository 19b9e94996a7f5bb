"""Slides in the window: clicking a choice, lines that build, and scenes that are slow to come."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from pcaviz.drawing.theme import EM
from pcaviz.lessons import scene_text
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.support.progress import checkpoint
from pcaviz.ui.work import updater
from tests.lecture import lecture, scene
from tests.pixels import pixels_of
from tests.ui.driver import LEFT

ASKED = Question("Which?", ("One", "Two"), 1, "Since.", replies=("Too few.", "Just so."))


@pytest.fixture
def opened(start, tmp_path):
    def open_lesson(*scenes):
        save_lesson(path := tmp_path / "talk.pcaviz", Document(scenes))
        (app := start()).drop(path)
        app.window.stage.control.reduced_motion = True
        return app

    return open_lesson


def slide_of(app):
    """Return the widget that shows the scene, its stack of words, and its pixels to a unit."""
    if app.workspace.now.shows_text_slide:
        view = app.window.stage.text_slide
        return view, view.page.stacks[-1], view.zoom
    return app.canvas.viewport(), app.canvas.page.stacks[-1], app.canvas.text_pixels / EM


def said(app):
    blocks = (block for block in slide_of(app)[1].blocks if block.shown)
    return ["".join(span.text for line in own.prose for span in line.spans) for own in blocks]


@pytest.mark.parametrize("with_figure", [True, False])
def test_a_click_on_a_choice_marks_it_and_brings_its_reply(opened, with_figure):
    asks = scene("T", "plane", "cloud", question=ASKED, sentence=False)
    app = opened(asks if with_figure else replace(asks, state=None))
    app.keys("F5")
    widget, stack, zoom = slide_of(app)
    QTest.mouseClick(widget, LEFT, pos=(QPointF(*stack.choices[0].middle) * zoom).toPoint())
    app.settle()
    assert said(app) == ["Which?", "One", "Two", "Not quite. Too few.", "Since."]
    assert [block.look for block in slide_of(app)[1].blocks[1:3]] == ["wrong", "right"]
    app.keys("Left")
    assert said(app) == ["Which?", "One", "Two"]


def test_lines_come_one_at_a_time_before_the_question_and_go_back_the_same_way(opened):
    builds = Scene("T", "First\n\n- second\n$$x$$", None, builds=True, question=ASKED)
    app = opened(builds, lecture()[2])
    assert len(said(app)) == 6  # its author sees it all
    app.keys("F5")
    counts = [len(said(app))]
    for _ in range(3):
        app.keys("Right")
        counts.append(len(said(app)))
    assert counts == [1, 2, 6, 7]
    app.keys("Right")
    for count in counts[::-1]:
        app.keys("Left")
        assert len(said(app)) == count
    app.keys("Esc")
    assert len(said(app)) == 6


def test_a_slow_scene_shows_its_words_and_is_not_skipped(opened, monkeypatch):
    ready = threading.Event()

    def slowly(state, scene):
        while scene and scene.title == "Slow" and not ready.wait(0.01):
            checkpoint()
        yield from scene_text.results_for(state, scene)

    monkeypatch.setattr(updater, "results_for", slowly)
    slow = scene("Slow", "components", "wine", caption="It keeps {shown}.")
    app = opened(lecture()[0], slow, lecture()[2])
    app.keys("F5")
    for _ in range(3):
        app.window.lecture_tools.step(1)
        app.breathe()
    inked = pixels_of(app.canvas.grab().toImage()).max(axis=2) < 100
    rows, columns = inked.shape
    assert inked[: rows // 4, : columns // 3].any()  # the title
    ready.set()
    app.settle()
    assert app.workspace.scene.title == "Slow" and "It keeps 55.4%." in said(app)


def test_the_slider_is_slim_while_presenting_and_the_figure_keeps_its_size(opened):
    app = opened(lecture()[2], lecture()[5])
    app.keys("F5")
    size = app.canvas.size()
    app.keys("Right")
    assert app.window.stage.control.slider.isVisible() and app.canvas.size() == size
    assert size.height() > 0.93 * app.window.height()


def test_the_editor_writes_replies_colours_and_tied_numbers(opened, tmp_path):
    app = opened(lecture()[6])
    app.keys("F2")
    caption = app.find("Caption")
    assert caption.width() > 380
    caption.setFocus()
    QTest.keyClicks(caption, "curve")
    app.click("Colour the words…")
    app.pick("Data")
    app.click("Ask a question")
    (choices := app.find("Choices")).setFocus()
    choices.insertPlainText("* a\nb\n  Only ")
    app.click("Quote a live number…")
    app.pick("Variance kept: 55.4%")
    app.click("Layout and steps", "One line at a time", "Figure under the words")
    app.keys("Ctrl+S")
    (saved,) = read_lesson(tmp_path / "talk.pcaviz").scenes
    assert (saved.caption, saved.builds, saved.wide) == ("[curve]{.data}", True, True)
    assert saved.question.replies == ("", "Only {kept at 2}")
