"""In the window, a revised file or a corrected cell reaches every scene, and Undo takes it back."""

import os

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel

from pcaviz.model.results.base import result_of
from tests.revisions import HEADER, csv, revised_study, study
from tests.ui.documents.test_keeping_work import reopened, save_as
from tests.ui.driver import RIGHT
from tests.ui.window.test_lecturing import add_scene


@pytest.fixture
def app(start, write):
    """Give a window with s7 left out, and with scenes of the scores and of the scree plot."""
    app = start()
    app.drop(write(csv(study())))
    app.click("Components")
    app.poke("scores", app.result.points.values[6], RIGHT)
    app.pick("Leave out s7")
    add_scene(app, "Scores")
    app.tab("Scree")
    add_scene(app, "Scree")
    app.keys("PgUp")
    return app


def rows_by_scene(app):
    return [len(result_of(scene.state).dataset) for scene in app.workspace.now.scenes]


def reading(seen, then="Replace"):
    """Return an answer that notes the dialog's text in `seen`, and then clicks a button."""

    def answer(dialog):
        seen.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
        next(b for b in dialog.findChildren(QAbstractButton) if b.text() == then).click()

    return answer


def test_replacing_reaches_every_scene_glides_and_is_one_step_to_undo(app, write, monkeypatch):
    before, seen, glides = app.workspace.now, [], []
    monkeypatch.setattr(app.canvas.glide._clock, "start", lambda: glides.append(True))
    app.expect(write(csv(revised_study()), "new.csv"), reading(seen))
    app.keys("Ctrl+Shift+L")
    assert "Replace “table.csv” with “new.csv” in 2 scenes?" in seen[0]
    assert "5 rows are added" in seen[0]
    assert (rows_by_scene(app), len(app.result.dataset), len(glides)) == ([27, 27], 27, 1)
    assert [scene.changed for scene in app.workspace.now.scenes] == [None, None]
    app.keys("Ctrl+Z")
    assert app.workspace.now is before and len(glides) == 2


@pytest.mark.parametrize("name", ["table.csv", "other name.csv"])
@pytest.mark.parametrize(("answer", "rows"), [("Replace", 27), ("Open it separately", 23)])
def test_opening_a_file_like_the_data_offers_to_replace_it(app, write, name, answer, rows):
    app.expect(answer)
    app.drop(write(csv(revised_study()), name))
    assert (rows_by_scene(app), len(app.state.data.table)) == ([rows, rows], 28)


def test_another_file_of_the_same_name_just_opens(app, write):
    app.drop(write("p,q,r\n1,2,3\n3,5,1\n4,4,9"))
    assert (rows_by_scene(app), app.state.data.table.columns) == ([23, 23], ("p", "q", "r"))


def test_a_renamed_column_is_matched_in_the_dialog(app, write):
    def answer(dialog):
        (box,) = dialog.findChildren(QComboBox)
        assert (box.accessibleName(), box.currentText()) == ("a", "mass")
        dialog.accept()

    app.expect(write(csv(study(), ["id", "kind", "mass", *HEADER[3:]]), "new.csv"), answer)
    app.keys("Ctrl+Shift+L")
    assert app.result.dataset.features == ["mass", "b", "c", "d"]


def test_a_file_that_cannot_be_fitted_changes_nothing_until_it_is_answered(app, write):
    rows, before = study(), app.workspace.now
    rows[0][2] = "lost"
    app.expect(write(csv(rows), "new.csv"), "Replace")
    app.keys("Ctrl+Shift+L")
    assert app.workspace.now is before and "“lost”, which is not a number" in app.message
    app.click("Treat it as missing")
    assert rows_by_scene(app) == [22, 22]


def test_a_corrected_cell_and_a_joined_sheet_reach_every_scene(app, write):
    app.click("Data")
    app.tab("Table")
    app.type_cells(0, 2, "99")
    app.tab("Prepare")
    app.expect(write("id,site\ns1,p\ns2,q\n", "sheet.csv"))
    app.click("Join annotations…")
    assert {scene.state.data.table for scene in app.workspace.now.scenes} == {app.state.data.table}
    app.keys("PgUp")
    assert (app.result.dataset.values[0, 0], app.state.data.table.columns[-1]) == (99, "site")


def test_an_import_setting_reaches_every_scene(app):
    app.click("Data")
    app.tab("Table")
    app.unfold()
    app.type("Gap codes", study()[0][2])
    assert rows_by_scene(app) == [22, 22]


@pytest.mark.parametrize("changed", [True, False])
def test_a_document_notices_another_file_beside_it(app, start, write, tmp_path, changed):
    save_as(app, path := tmp_path / "paper.pcaviz")
    assert os.fsencode(tmp_path) not in path.read_bytes()
    os.utime(write(csv(revised_study() if changed else study())), (1, 1))
    again = reopened(start, path)
    again.wait(lambda: again.window.watch._seen and not again.busy)
    assert ("is not the one its data came from" in again.message) == changed
    if changed:
        again.expect("Replace")
        again.click("See what differs…")
        assert rows_by_scene(again) == [27, 27] and again.window.isWindowModified()


def test_a_closed_window_no_longer_looks_at_the_file_beside_its_document(app, start, tmp_path):
    save_as(app, path := tmp_path / "paper.pcaviz")
    window = reopened(start, path).window
    window.watch._seen.clear()
    window.stop_work()
    window.watch._look()
    assert window.files.opening.jobs == []


@pytest.mark.parametrize("work", ["left out", "transform", "sheet", "nothing"])
def test_an_unsaved_analysis_is_never_dropped_unasked(start, write, work):
    app = start()
    app.drop(write(csv(study())))
    app.click("Data")
    app.tab("Prepare")
    if work == "sheet":
        app.expect(write("id,site\ns1,p\ns2,q\n", "sheet.csv"))
        app.click("Join annotations…")
    elif work == "transform":
        app.workspace.set("data.preparation.transform", "log")
    elif work == "left out":
        app.click("Components")
        app.poke("scores", app.result.points.values[6], RIGHT)
        app.pick("Leave out s7")
    app.settle()
    analysis = app.state.data
    app.drop(write("p,q,r\n1,2,3\n3,5,1\n4,4,9", "other.csv"))
    if work == "nothing":
        assert app.window.close()
        return
    app.expect("Cancel")
    assert not app.window.close()
    app.click("Bring it back")
    assert app.state.data == analysis
