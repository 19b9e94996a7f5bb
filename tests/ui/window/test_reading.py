"""A student takes a lesson alone."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from pcaviz.io.languages import speak
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.lessons.students_copy import save_students_copy
from pcaviz.ui.documents import attempts
from pcaviz.workspace.attempt import Answer
from tests.lecture import lecture, scene
from tests.ui.driver import cut_off

QUIZ = Question("Which?", ("This", "That", "Neither"), 1)
SCREE = {"components.mode": "scree", "data.k": 5}


def course():
    return (
        Scene("Start", "One\nTwo", None, builds=True, notes="Private words"),
        scene("Line", "plane", "cloud", question=Question("Where?", guess=True)),
        scene("First", "plane", "cloud", question=QUIZ),
        scene("Second", "plane", "cloud", {"plane.mode": "beat"}, question=QUIZ, stops=(40,)),
        Scene("Third", "", None, question=QUIZ),
    )


@pytest.fixture
def read(start, tmp_path):
    """Give a function that opens a student's copy in a new window. Scenes make a new copy."""

    def read(*scenes):
        path = tmp_path / "week 3.pcaviz"
        if scenes or not path.exists():
            save_students_copy(path, scenes or course(), None)
        (app := start()).drop(path)
        app.window.stage.control.reduced_motion = True
        return app

    return read


def go(app, item):
    app.click("Contents")
    app.pick(item)


def summary(app):
    lines = app.window.stage.summary.widget().findChildren(QAbstractButton, "answer")
    return [line.accessibleDescription() for line in lines]


def test_next_says_what_it_will_do_and_the_summary_says_how_it_went(read):
    app = read()
    window, foot = app.window, app.window.reading.foot
    places = set()
    for name in (
        *("Continue", "Next scene", None, "Check my guess", "Next scene"),
        *("Choose B: That", "Next scene", "Choose C: Neither", "Next step", "Next scene"),
        *("Skip to the answer", "Finish"),
    ):
        app.click(name) if name else app.drag("plane", (8, 7), (9, 4))
        assert foot.next.isEnabled() != (foot.skip.isVisible() or app.workspace.now.at_summary)
        parts = foot.back, foot.next, foot
        places.add(tuple(part.geometry().getRect() for part in parts))
        hidden = window.navigation, window.editor, window.stage.tabs, window.stage.controls
        assert not any(part.isVisible() for part in hidden)
    assert len(places) == 1 and not list(cut_off(window))
    assert summary(app) == [
        "Answered. You made a guess.",
        "Correct. You chose B.",
        "Incorrect. You chose C. The answer is B.",
        "Skipped.",
    ]
    assert "You got 1 of 3 right." in window.stage.summary.accessibleDescription()
    app.click("4. Second")
    assert (app.workspace.scene.title, app.workspace.now.chosen) == ("Second", 2)
    go(app, "Summary")
    app.click("Start again")
    assert (app.workspace.now.position, app.workspace.now.attempt.answers) == (0, {})


def test_back_neither_gives_an_answer_nor_takes_one_back(read):
    app = read()
    go(app, "4. Second")
    app.keys("A", "Left")
    now = app.workspace.now
    assert (now.scene.title, now.answered) == ("First", False)
    app.keys("End", "Ctrl+PgUp")
    assert (app.workspace.now.chosen, now.attempt.answers) == (0, {3: Answer(0)})


def test_a_key_that_works_on_figures_does_not_end_the_reading_of_a_text(read):
    app = read()
    app.keys("Ctrl+R", "Ctrl+Return", "Ctrl+Backspace")
    assert app.workspace.reading and app.workspace.scene.title == "Start"


def test_undo_gives_no_second_try(read):
    app = read()
    go(app, "3. First")
    app.keys("A", "Ctrl+Z", "B")
    assert app.workspace.now.attempt.answers == {2: Answer(0)}


def test_it_resumes_with_the_answers_and_leaves_the_file_alone(read, tmp_path):
    app = read()
    before = (tmp_path / "week 3.pcaviz").read_bytes()
    go(app, "2. Line")
    app.drag("plane", (8, 7), (9, 4))
    app.click("Check my guess")
    guess = app.workspace.now.guess
    app.keys("Right", "C")
    app = read()
    assert (app.workspace.scene.title, app.workspace.now.chosen) == ("First", 2)
    app.click("Back")
    assert app.workspace.now.answered and app.workspace.now.guess == guess != ()
    assert (tmp_path / "week 3.pcaviz").read_bytes() == before
    changed = read(*course()[:2], replace(course()[2], question=replace(QUIZ, right=2)))
    assert (changed.workspace.now.position, changed.workspace.now.attempt.answers) == (0, {})


def test_guesses_that_are_made_with_the_slider_come_back(read):
    guess = Question("?", guess=True)
    app = read(
        scene("Count", "components", "wine", SCREE, question=guess),
        scene("Angle", "plane", "cloud", {"plane.mode": "beat"}, question=guess),
    )
    app.slide(3)
    app.click("Check my guess", "Next scene")
    app.slide(60)
    app.click("Check my guess")
    app = read()
    assert (app.state.plane.angle, app.workspace.now.guess) == (60, (60,))
    app.click("Back")
    assert (app.result.k, app.workspace.now.guess) == (5, (3,))


def test_a_sample_resumes_in_another_language_and_leads_to_the_next(start):
    app = start()
    app.window.greet()
    app.click("PCA in a plane")
    lesson = app.workspace.now.lesson
    asking = next(n for n, own in enumerate(lesson) if own.question and own.question.choices)
    app.workspace.go_to(asking)
    while app.workspace.now.lines_held:
        app.click("Continue")
    app.keys("A")
    speak("es")
    try:
        (app := start()).window.lessons.open_bundled("plane")
        app.settle()
        now = app.workspace.now
        assert (now.position, now.chosen) == (asking, 0) and now.scene.title != lesson[asking].title
    finally:
        speak("en")
    app.keys("End", "Ctrl+PgDown")
    app.click("Next lesson: From three dimensions to many")
    assert app.workspace.reading and app.workspace.now.file.sample == "digits"


@pytest.mark.parametrize(
    "stored", [[9, []], [0, [[0, 0, []]]], [0, [[2, 7, []]]], [0, [[1, None, ["x"]]]], "what"]
)
def test_a_damaged_record_starts_afresh(read, stored):
    app = read()
    record = json.dumps({app.workspace.now.file.digest: stored})
    app.window.files.preferences.put(attempts.KEY, record)
    now = read().workspace.now
    assert (now.position, now.attempt.answers) == (0, {})


def test_only_the_latest_lessons_are_remembered(read):
    preferences = (app := read()).window.files.preferences
    preferences.put(attempts.KEY, json.dumps({str(n): [0, []] for n in range(99)}))
    app.keys("End")
    stored = list(json.loads(preferences.get(attempts.KEY)))
    assert len(stored) == attempts.MOST_LESSONS and stored[-1] == app.workspace.now.file.digest


def test_the_slider_is_there_only_if_the_scene_uses_it(read):
    app = read(
        scene("Plain", "components", "wine", SCREE),
        scene("Quoted", "components", "wine", SCREE, "It is {slider}."),
        scene("Stepped", "components", "wine", SCREE, stops=(7,)),
    )
    shown = []
    for _ in range(4):
        shown.append(app.window.stage.control.slider.isVisible())
        app.keys("Ctrl+PgDown")
    assert shown == [False, True, True, False]


def test_the_arrows_work_the_slider_once_tab_has_led_to_it(read):
    app = read(scene("Quoted", "components", "wine", SCREE, "{slider}"), *course())
    while not app.window.stage.control.slider.hasFocus():
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    app.keys("Right")
    assert (app.workspace.now.position, app.result.k) == (0, 6)


def test_what_a_student_tries_is_not_work(read):
    app = read(lecture()[2], lecture()[3])
    app.poke("plane", (10, 2), double=True)
    assert len(app.result.dataset) == 41 and not app.window.isWindowModified()
    app.keys("Ctrl+N", "Ctrl+D", "Ctrl+Del", "Ctrl+U", "Ctrl+]")
    assert app.workspace.reading and app.workspace.now.scenes_are_saved
    app.click("Edit the lesson")
    assert len(app.result.dataset) == 40 and not app.window.isWindowModified()
    assert app.window.scenes.isVisible() and not app.window.reading.foot.isVisible()
    app.click("Read it")
    app.poke("plane", (10, 2), double=True)
    assert app.window.close()


def test_play_stops_when_the_reading_does(read):
    app = read(scene("Turn", "plane", "cloud", {"plane.mode": "beat"}, "{slider}"))
    app.click("Play")
    assert app.window.stage.control.playing
    app.click("Edit the lesson")
    assert not (app.window.stage.control.playing or app.workspace.now.scenes[0].changed)


@pytest.mark.parametrize("way_out", ["view", "file", "close"])
def test_leaving_closes_the_lesson_and_offers_the_way_back(read, write, way_out):
    app = read()
    app.window.resize(1024, 700)
    go(app, "3. First")
    app.keys("B")
    app.poke("plane", (10, 2), double=True)
    if way_out == "view":
        app.keys("Ctrl+3")
    elif way_out == "file":
        app.expect(write("mine,b\n1,2\n3,5\n4,4"))
        app.click("Open your own data…")
    else:
        app.click("Close the lesson")
    assert len(app.result.dataset) == (3 if way_out == "file" else 40)
    assert app.window.navigation.isVisible() and not app.workspace.now.lesson
    assert not app.window.isWindowModified()
    assert app.window.width() == 1024
    app.click("Back to the lesson")
    assert app.workspace.reading and app.workspace.now.chosen == 1


def test_a_talk_neither_shows_nor_makes_a_students_answers(read):
    app = read()
    go(app, "3. First")
    app.keys("A", "Shift+F5")
    assert not app.workspace.now.answered and not app.window.reading.foot.isVisible()
    app.keys("Right", "Right", "Right", "Esc")
    now = app.workspace.now
    assert (now.scene.title, now.answered, app.workspace.reading) == ("Second", False, True)
    app.keys("Ctrl+Z", "Ctrl+Shift+Z")
    assert now.attempt.answers == {2: Answer(0)}


def test_an_author_reads_their_own_lesson_and_saves_a_copy_beside_it(start, tmp_path):
    save_lesson(own := tmp_path / "talk.pcaviz", Document(course()[:3]))
    (app := start()).drop(own)
    assert not app.workspace.reading
    app.keys("Ctrl+PgDown", "F6")
    assert app.workspace.reading and app.workspace.scene.title == "Line"
    app.keys("Ctrl+3")
    assert len(app.workspace.now.lesson) == 3 and app.window.scenes.isVisible()
    app.expect(tmp_path / "copy")
    next(a for a in app.window.actions() if "student" in a.text()).trigger()
    app.settle()
    copy = (tmp_path / "copy.pcaviz").read_bytes()
    app.keys("Ctrl+S")
    assert read_lesson(own).scenes[0].notes and read_lesson(own).screen.view == "components"
    assert (tmp_path / "copy.pcaviz").read_bytes() == copy
    app.drop(tmp_path / "copy.pcaviz")
    assert app.workspace.reading and not app.workspace.scene.notes
    assert app.workspace.now.file.path is None
