"""Work is never lost, and a file holds only what its maker expects."""

import os
import zipfile

import numpy as np
import pytest
from PySide6.QtGui import QClipboard, QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from pcaviz.cli import main
from pcaviz.io.arrays import numpy_files
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.data.figure_edits import Words
from tests.readings import words_of
from tests.ui.driver import RIGHT
from tests.ui.window.test_lecturing import add_scene

CELLS = "a\tb\n1\t2\n3\t5\n0\t9\n"
PATIENTS = """name,group,email,a,b
p1,x,one@example.org,1,2
# Somebody withdrew consent
p2,x,two@example.org,3,5
p3,y,three@example.org,4,4
gone,y,four@example.org,7.125,1
p5,y,five@example.org,9,8
"""


def paste(app, what=CELLS):
    clipboard = QApplication.clipboard()
    clipboard.setText(what) if isinstance(what, str) else clipboard.setImage(what)
    app.keys("Ctrl+V")


def save_as(app, path, *answers):
    app.expect(path, *answers)
    app.keys("Ctrl+S")


def reopened(start, path):
    app = start()
    app.drop(path)
    return app


def listed(app):
    scenes = app.find("Scenes")
    return [scenes.item(n).text() for n in range(scenes.count())]


def two_scenes(start):
    app = start()
    add_scene(app, "One")
    app.tab("Beat PCA")
    add_scene(app, "Two")
    app.keys("PgUp")
    return app


def recovery_copies(app):
    app.window.recovery.keep()
    app.wait(lambda: not app.window.recovery.queue.jobs)
    return list(app.window.files.preferences.folder.glob("recovery/*.pcaviz"))


def whole(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize("change", ["view", "data", "k", "another view's setting"])
def test_saving_again_keeps_what_is_on_the_screen(start, write, tmp_path, change):
    app = start("components", "wine", {"components.mode": "scree"})
    save_as(app, path := tmp_path / "work.pcaviz")
    if change == "view":
        app.click("Clusters")
    elif change == "data":
        app.drop(write("a,b\n1,2\n3,5\n4,4"))
    elif change == "k":
        app.slide(7)
    else:
        app.click("Clusters")
        app.type("Clusters K", "6")
        app.click("Components")
    app.expect("Cancel")
    assert not app.window.close()
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()
    again = reopened(start, path)
    assert (words_of(again.result), again.state.clusters) == (
        words_of(app.result),
        app.state.clusters,
    )
    assert not again.window.isWindowModified()


def test_looking_at_other_data_does_not_push_an_analysis_out_of_its_file(start, write, tmp_path):
    app = start()
    app.drop(write("a,b\n1,2\n3,5\n4,4"))
    save_as(app, path := tmp_path / "work.pcaviz")
    app.click("Palette")
    app.keys("Ctrl+S")
    again = reopened(start, path)
    assert again.state.view == "palette"
    again.click("Plane")
    assert again.result.dataset.values.tolist() == [[1, 2], [3, 5], [4, 4]]


def test_a_file_that_is_open_but_not_on_show_stays_out_of_a_lesson(start, write, tmp_path):
    app = start()
    app.drop(write(PATIENTS))
    app.click("Palette")
    save_as(app, path := tmp_path / "talk.pcaviz")
    assert b"table.csv" not in whole(path)


def test_a_changed_scene_is_marked_keeps_its_change_and_is_put_back_or_updated(start):
    app = two_scenes(start)
    assert listed(app) == ["1. One", "2. Two"]
    app.poke("plane", (10, 2), double=True)
    app.keys("PgDown")
    assert (listed(app), len(app.result.dataset)) == (["1. One •", "2. Two"], 40)
    app.keys("PgUp")
    assert len(app.result.dataset) == 41
    app.click("Put back")
    assert (listed(app), len(app.result.dataset)) == (["1. One", "2. Two"], 40)
    app.keys("Ctrl+Z")
    app.click("Update")
    assert listed(app) == ["1. One", "2. Two"]
    assert app.workspace.scene.state.data.subset.edits.added == 1


def test_a_changed_scene_reopens_as_it_was_left_and_is_handed_out_as_kept(start, tmp_path, capsys):
    app = two_scenes(start)
    app.poke("plane", (10, 2), double=True)
    save_as(app, path := tmp_path / "talk.pcaviz")
    again = reopened(start, path)
    assert (listed(again), len(again.result.dataset)) == (["1. One •", "2. Two"], 41)
    assert not again.window.isWindowModified()
    assert main(["figure", str(path), "-o", str(tmp_path / "talk.pdf")]) == 0
    assert "shown as they were kept: 1." in capsys.readouterr().out


def test_turning_pages_and_changes_while_presenting_are_not_work(start, tmp_path):
    app = two_scenes(start)
    save_as(app, tmp_path / "talk.pcaviz")
    app.keys("PgDown", "PgUp", "F5")
    app.poke("plane", (10, 2), double=True)
    app.keys("PgDown")
    app.slide(20)
    app.keys("Ctrl+4", "Esc")
    assert (listed(app), app.message, recovery_copies(app)) == (["1. One", "2. Two"], "", [])
    assert app.window.close()


def test_presenting_shows_a_changed_scene_as_kept_and_loses_nothing(start):
    app = two_scenes(start)
    app.poke("plane", (10, 2), double=True)
    app.keys("PgDown", "F5", "PgUp")
    assert len(app.result.dataset) == 40
    app.keys("Esc")
    assert (len(app.result.dataset), listed(app)[0]) == (41, "1. One •")


@pytest.mark.parametrize("keys", [["PgDown"], ["F5", "PgDown", "Esc"]])
def test_pasted_cells_outlast_a_turn_of_the_page(start, tmp_path, keys):
    app = two_scenes(start)
    save_as(app, tmp_path / "talk.pcaviz")
    paste(app)
    app.keys(*keys)
    assert (len(app.result.dataset), app.window.isWindowModified()) == (40, True)
    (copy,) = recovery_copies(app)
    assert read_lesson(copy).scenes[-1].title == "Pasted cells"
    app.click("Bring it back")
    assert app.result.dataset.values.tolist() == [[1, 2], [3, 5], [0, 9]]


@pytest.mark.parametrize(("answer", "scenes"), [("Add it as a scene", 3), ("Leave it out", 2)])
def test_saving_asks_about_work_that_was_set_aside(start, tmp_path, answer, scenes):
    app = two_scenes(start)
    paste(app)
    app.keys("PgDown")
    app.expect(answer, path := tmp_path / "talk.pcaviz")
    app.keys("Ctrl+S")
    assert (len(read_lesson(path).scenes), app.window.isWindowModified()) == (scenes, False)


@pytest.mark.parametrize("work", ["cells", "point", "picture"])
def test_opening_a_lesson_asks_about_unsaved_work(start, tmp_path, work):
    app = start()
    (picture := QImage(5, 3, QImage.Format.Format_RGB32)).fill(0x102030)
    if work == "point":
        app.poke("plane", (10, 2), double=True)
    else:
        paste(app, CELLS if work == "cells" else picture)
    before = words_of(app.result)
    assert (app.window.isWindowModified(), len(recovery_copies(app))) == (True, 1)
    app.expect("Save", path := tmp_path / "kept.pcaviz")
    app.window.lessons.open_bundled("plane")
    app.settle()
    assert (app.workspace.reading, app.window.isWindowModified()) == (True, False)
    assert words_of(reopened(start, path).result) == before


def test_a_name_with_a_dot_gets_its_ending_and_a_lesson_is_known_by_its_content(start, tmp_path):
    app = start("components", "iris")
    save_as(app, tmp_path / "Lecture 3.1")
    assert app.window.windowTitle().startswith("Lecture 3.1[*]")
    app.expect("Save…", tmp_path / "Fig 3.1")
    app.keys("Ctrl+E")
    figure = tmp_path / "Fig 3.1.png"
    assert figure.read_bytes().startswith(b"\x89PNG")
    figure.write_text("precious")
    app.expect("Save…", tmp_path / "Fig 3.1", "Cancel")
    app.keys("Ctrl+E")
    assert figure.read_text() == "precious"
    bare = (tmp_path / "Lecture 3.1.pcaviz").rename(tmp_path / "Lecture 3.1")
    assert reopened(start, bare).result.sentence == app.result.sentence
    assert main(["figure", str(bare), "-o", str(tmp_path / "handout.pdf")]) == 0


def test_two_windows_do_not_overwrite_one_lesson_unasked(start, tmp_path):
    first = start("components", "iris")
    save_as(first, path := tmp_path / "talk.pcaviz")
    second = reopened(start, path)
    second.click("Clusters")
    second.keys("Ctrl+S")
    first.click("Plane")
    first.expect("Save as…", other := tmp_path / "other.pcaviz")
    first.keys("Ctrl+S")
    assert [read_lesson(file).screen.view for file in (path, other)] == ["clusters", "plane"]


def test_only_one_window_is_offered_a_recovery_copy(start):
    crashing = start()
    paste(crashing)
    recovery_copies(crashing)
    crashing.window.recovery._lock.unlock()  # as when its process dies
    windows = [start().window for _ in range(2)]
    assert [window.recovery.offer() for window in windows] == [True, False]


@pytest.mark.parametrize(("answer", "kept"), [("Leave them out", False), ("Save them too", True)])
def test_unused_rows_and_columns_are_stored_only_on_request(start, write, tmp_path, answer, kept):
    app, asked = start(), []
    app.drop(write(PATIENTS))
    app.poke("plane", app.result.points.values[3], RIGHT)

    def answering(box):
        asked.append(box.text())
        app.answer(box, answer)

    save_as(app, path := tmp_path / "talk.pcaviz", answering)
    assert "1 column: email" in asked[0] and "1 row" in asked[0]
    again = reopened(start, path)
    again.tab("Beat PCA")
    again.keys("Ctrl+S")  # and it does not ask again
    assert QApplication.activeModalWidget() is None
    content = whole(path)
    assert [secret in content for secret in (b"example.org", b"gone", b"7.125")] == [kept] * 3
    assert (np.float64(7.125).tobytes() in content, b"withdrew" in content) == (kept, False)
    again.tab("Explore")
    assert words_of(again.result) == words_of(app.result)
    assert again.result.status.line == app.result.status.line


def test_cancelling_the_question_saves_nothing(start, write, tmp_path):
    app = start()
    app.drop(write(PATIENTS))
    save_as(app, path := tmp_path / "talk.pcaviz", QMessageBox.reject)
    assert not path.exists()


@pytest.mark.parametrize("rows", [3, 5000])
def test_a_rewritten_npy_changes_nothing_on_show_and_can_be_reloaded(
    start, tmp_path, monkeypatch, rows
):
    monkeypatch.setattr(numpy_files, "MAPPED_BYTES", 10)
    old, new = (np.random.default_rng(n).normal(size=(n, 3)) for n in (4000, rows))
    np.save(path := tmp_path / "a.npy", old)
    app = start()
    app.drop(path)
    app.click("Centre only", "Components")
    np.save(path, new)
    os.utime(path, (1, 1))
    app.wait(lambda: "has changed on the disk" in app.message, seconds=10)
    app.click("Plane")
    assert np.array_equal(app.result.dataset.values, old[:, :2])
    app.expect("Replace")
    app.click("Reload it")
    assert np.array_equal(app.result.dataset.values, new[:, :2])
    assert not app.state.data.preparation.standardized


def test_pasting_from_a_clipboard_with_no_content_at_all(start, monkeypatch):
    app = start()
    monkeypatch.setattr(QClipboard, "mimeData", lambda *_: None)
    app.keys("Ctrl+V")
    assert app.message == "The clipboard holds no cells, picture or file."


SECRET = "a,secret\n1,2\n3,5\n4,4"


def test_data_leaves_a_file_with_its_last_scene(start, write, tmp_path):
    app = start("palette", "cat")
    add_scene(app, "Cat")
    app.drop(write(SECRET))
    add_scene(app, "Mine")
    save_as(app, path := tmp_path / "a.pcaviz")
    app.find("Scenes").setFocus()
    app.keys("Ctrl+Delete")
    app.click("Palette")
    app.keys("Ctrl+S")
    assert listed(app) == ["1. Cat"]
    assert b"secret" not in whole(path)


@pytest.mark.parametrize("answer", ["Leave it out", "Add it as a scene"])
def test_save_as_asks_about_data_that_is_out_of_sight(start, write, tmp_path, answer):
    app = start()
    app.drop(write(SECRET))
    save_as(app, first := tmp_path / "mine.pcaviz")
    app.click("Palette")
    app.expect(answer, copy := tmp_path / "theirs.pcaviz")
    app.keys("Ctrl+Shift+S")
    app.keys("Ctrl+S")
    assert b"secret" in whole(first)
    assert (b"secret" in whole(copy)) == (answer != "Leave it out")


def test_a_save_while_presenting_keeps_a_scenes_change(start, tmp_path):
    app = two_scenes(start)
    save_as(app, path := tmp_path / "a.pcaviz")
    app.tab("Steps")
    app.keys("F5")
    app.workspace.set("plane.mode", "regression")
    app.keys("Ctrl+S")
    assert read_lesson(path).scenes[0].changed.mode == "steps"


def test_cells_that_are_pasted_while_presenting_are_work(start):
    app = start()
    app.keys("F5")
    paste(app)
    app.keys("Esc")
    app.expect("Cancel")
    assert not app.window.close()


def test_a_second_paste_is_not_a_change_to_the_scene_of_the_first(start):
    app = start()
    paste(app)
    add_scene(app, "First")
    paste(app, "c\td\n1\t2\n3\t5\n0\t9\n")
    assert app.workspace.scene is None
    app.keys("PgUp")
    app.click("Bring it back")
    assert app.result.dataset.features == ["c", "d"]


@pytest.mark.parametrize("first", ["Save them too", "Leave them out"])
def test_an_answer_does_not_cover_another_paste(start, tmp_path, first):
    app = start()
    paste(app, PATIENTS)
    save_as(app, path := tmp_path / "a.pcaviz", first)
    paste(app, PATIENTS.replace("one@", "uno@"))
    app.click("Discard it")
    second = "Leave them out" if first == "Save them too" else "Save them too"
    app.expect(second)
    app.keys("Ctrl+S")
    assert (b"uno@" in whole(path)) == (second == "Save them too")


@pytest.mark.parametrize("view", ["plane", "classify"])
def test_each_deleted_row_is_asked_about(start, write, tmp_path, view):
    app = start()
    app.drop(
        write("name,label,a,b\n" + "".join(f"row{n}!,{n % 2},{n},{n * n % 7}\n" for n in range(20)))
    )
    app.workspace.set("view", view)
    app.workspace.set("data.subset.edits.deleted", frozenset({3}))
    save_as(app, path := tmp_path / "a.pcaviz", "Save them too")
    app.workspace.set("data.subset.edits.deleted", frozenset({3, 7}))
    app.expect("Leave them out")
    app.keys("Ctrl+S")
    assert [name in whole(path) for name in (b"row3!", b"row7!", b"row8!")] == [False, False, True]


def test_the_question_about_unused_data_and_the_file_agree(start, write, tmp_path):
    rows = [f"old{n}!,{n * n % 7},{n % 5},{n * 3 % 11}" for n in range(12)]
    app, asked = start(), []
    app.drop(write("\n".join(["name,a,b,c", *rows, "gappy!,1,,2"])))
    app.click("Components")
    app.poke("scores", app.result.points.values[4], RIGHT)
    app.pick("Leave out old4!")
    app.workspace.commit(
        app.state.with_figure_edits(app.state.figure_edits.rewording(Words("row", "gappy!"), "x"))
    )
    app.click("Outliers")
    app.expect(write("name,a,b,c\nplaced!,1,2,3\nunplaced!,7.125,,3\nalso!,2,2,5", "new.csv"))
    app.click("Place new rows…")

    def answering(box):
        asked.append(box.text())
        app.answer(box, "Leave them out")

    save_as(app, path := tmp_path / "a.pcaviz", answering)
    going, staying = asked[0].split("whoever gets the document")
    for name in ("gappy!", "unplaced!"):
        assert name in going and name.encode() not in whole(path)
    for name in ("old4!", "also!"):
        assert name in staying and name.encode() in whole(path)
    assert np.float64(7.125).tobytes() not in whole(path)
    assert words_of(reopened(start, path).result) == words_of(app.result)

    app.workspace.commit(app.state.set("table", app.state.data.with_role([0], "none")))
    app.settle()
    app.keys("Ctrl+S")
    assert b"!" not in zipfile.ZipFile(path).read("lesson.json")


def test_copy_as_code_says_that_it_holds_the_data_and_holds_only_what_is_on_show(start, write):
    app = start()
    app.drop(
        write(
            "name,a,b,c\nfar,7.125,9,9\n"
            + "".join(f"r{n},{n % 4},{n % 3},{n * n % 5}\n" for n in range(9))
        )
    )
    app.click("Components")
    app.poke("scores", app.result.points.values[0], RIGHT)
    app.pick("Leave out far")
    for tab, holds_it in (("Scores", True), ("Circle", False)):
        app.tab(tab)
        app.keys("Ctrl+Shift+C")
        code = QApplication.clipboard().text()
        assert "holds your data’s values" in app.message
        assert ["7.125" in code, "left out or new" in code, "left out" in app.message] == [
            holds_it
        ] * 3
