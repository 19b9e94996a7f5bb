"""Motion in the window: what glides, what stays immediate, and saving it."""

from itertools import count

import pytest
from PIL import Image

from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.ui.canvas import glide
from tests.lecture import lecture, scene


@pytest.fixture
def talk(start, tmp_path, monkeypatch):
    """Give a function that opens some scenes, on a machine where frames take no time."""
    monkeypatch.setattr(glide, "thread_time", lambda: 0)

    def open_scenes(*scenes):
        save_lesson(path := tmp_path / "talk.pcaviz", Document(scenes))
        (app := start()).drop(path)
        return app

    return open_scenes


def glides_in(app, monkeypatch):
    """Return a list that gains the length of each glide that starts."""
    lengths, clock = [], app.canvas.glide._clock
    monkeypatch.setattr(clock, "start", lambda: lengths.append(clock.duration()))
    return lengths


def test_steps_and_answers_glide_but_a_drag_does_not_nor_anything_with_reduced_motion(
    talk, monkeypatch
):
    app = talk(lecture()[1], lecture()[5])
    glides = glides_in(app, monkeypatch)
    app.keys("PgDown", "PgDown", "PgDown", "PgUp")  # the second goes to other data
    app.window.stage.control.next.click()
    assert len(glides) == 4
    app.slide(5, 2)
    app.window.stage.control.reduced_motion = True
    app.keys("PgDown", "PgUp")
    assert len(glides) == 4


def test_play_glides_within_its_pace(talk, monkeypatch):
    app = talk(lecture()[5])
    glides = glides_in(app, monkeypatch)
    app.click("Play")
    app.wait(lambda: len(glides) >= 2)
    assert max(glides) <= app.result.motion.milliseconds


def test_presses_in_mid_motion_all_count_and_leave_a_clean_figure(talk):
    app = talk(lecture()[5])
    for _ in range(3):
        app.window.lecture_tools.step(1)
        assert app.canvas.glide.running
        app.canvas.viewport().repaint()
    assert app.result.step == 3
    app.slide(4)
    assert not app.canvas.glide.running and not app.stale_pixels().any()


def test_frames_that_take_too_long_end_in_a_cut(talk, monkeypatch):
    app = talk(lecture()[5])
    monkeypatch.setattr(glide, "thread_time", count().__next__)
    app.window.lecture_tools.step(1)
    for _ in range(glide.MOST_SLOW_FRAMES):
        assert app.canvas.glide.running
        app.canvas.viewport().repaint()
    assert not app.canvas.glide.running


def test_a_digit_builds_up_between_two_stops(talk):
    changes = {"reconstruct.mode": "one", "data.subset.count": 60, "data.k": 1}
    app = talk(scene("Digit", "reconstruct", "mnist", changes, stops=(9,)))
    app.window.lecture_tools.step(1)
    assert app.result.k == 9 and app.canvas.glide.of(app.canvas.page).result.k == 2


def test_a_scene_is_saved_as_an_animation_and_the_next_figure_keeps_its_dpi(talk, tmp_path):
    app, offered = talk(lecture()[1]), []

    def choose(text):
        def in_dialog(dialog):
            app.choose("Format", text, dialog)
            offered.append(dialog.paper().pixels)
            app.find("Dots per inch", within=dialog).setValue(30)
            dialog.accept()

        return in_dialog

    app.expect(choose("Animated GIF"), tmp_path / "line")
    app.click("Save figure…")
    with Image.open(tmp_path / "line.gif") as gif:
        assert gif.size == (400, 225) and gif.n_frames > 15
    app.expect(choose("Frames as numbered PNG files"), tmp_path)
    app.click("Save figure…")
    (folder,) = tmp_path.glob("*-plane-frames")
    assert f"{folder.name}/frame-" in app.message and (folder / "frame-0000.png").is_file()
    app.expect(choose("PNG"), tmp_path / "still")
    app.click("Save figure…")
    assert offered == [(1920, 1080), (1920, 1080), (2667, 1500)]
