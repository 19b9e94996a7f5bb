"""The table in the Data view: what was understood, roles, and typing."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.state.views import VIEWS

VALUES = np.random.default_rng(0).integers(1, 6, (12, 6))
ROWS = "".join(f"g{n},{','.join(map(str, row))}\n" for n, row in enumerate(VALUES))
TABLE = "name,a1,a2,a3,b1,b2,b3\n" + ROWS


def test_the_status_line_says_what_was_understood_and_leads_to_the_table(start, write):
    app = start()
    app.drop(write(TABLE.replace("\n", "\nClass,x,x,x,y,y,y\n", 1)))
    app.click("Components")
    assert "6 samples in columns · 12 features · grouped by Class" in app.window.status.line.text()
    app.click("What is open")
    assert app.find("Table preview").model().rowCount() == 6


def test_roles_are_set_for_selected_or_found_columns_and_undone(start, write):
    app = start()
    app.drop(write(TABLE))
    app.click("Data")
    app.header_click(1, 0.25)
    app.header_click(2, 0.25, Qt.KeyboardModifier.ShiftModifier)
    app.set_role(2, "Left out")
    assert app.result.dataset.features == ["a3", "b1", "b2", "b3"]
    app.keys("Ctrl+Z")
    app.type("Find columns", "B")
    app.set_role(None, "Left out")
    app.set_role(2, "Label")
    assert (app.result.dataset.features, app.result.dataset.labels[0]) == (
        ["a1", "a2", "a3"],
        str(VALUES[0, 5]),
    )


def test_an_import_setting_keeps_the_roles_that_still_apply(start, write):
    app = start()
    app.drop(write(TABLE))
    app.click("Data")
    app.set_role(1, "Label")
    app.set_role(3, "Left out")
    app.click("Import settings")
    app.type("Then skip", "2")
    data = app.result.dataset
    assert (len(data), data.features, data.labels[0]) == (
        10,
        ["a2", "b1", "b2", "b3"],
        str(VALUES[2, 0]),
    )


def test_a_question_about_a_code_is_answered_by_a_button_and_changed_later(start, write):
    app = start()
    app.drop(write(TABLE + "x,9999,1,1,1,1,1\ny,9999,2,2,2,2,2\n"))
    assert "9999, 9999" in app.message
    app.click("Yes, it is missing")
    assert len(app.result.dataset) == 12
    app.click("Data", "Import settings")
    app.type("Gap codes", "none")
    assert len(app.result.dataset) == 14


def test_the_coding_of_answers_is_shown_and_can_be_changed(start, write):
    app = start()
    app.drop(write("a,b\nNever,Often\nSometimes,Never\nOften,Often\n"))
    app.click("What is open", "Import settings")
    assert app.find("Table preview").model().index(0, 1).data() == "Often = 3"
    assert app.find("Coding").text() == "never=1, sometimes=2, often=3"
    app.type("Coding", "never=0, sometimes=1, often=5")
    assert app.result.dataset.values.tolist() == [[0, 5], [1, 0], [5, 5]]


def test_a_textbook_table_is_typed_analysed_and_saved(start, tmp_path):
    app = start()
    app.keys("Ctrl+Shift+N")
    app.type_cells(0, 0, "1", "2", "3,5")
    app.type_cells(0, 1, "2", "-1", "4")
    app.type_cells(0, 2, "a", "b", "a")
    app.type_cells(1, 1, "oops")
    assert "not a number" in app.message
    app.click("Plane")
    assert app.result.dataset.values.tolist() == [[1, 2], [2, -1], [3.5, 4]]
    assert app.result.dataset.labels.texts(slice(None)) == [*"aba"]
    app.expect("Save", path := tmp_path / "a.pcaviz")
    app.window.close()
    app.settle()
    assert read_lesson(path).screen.data.table.numbers[2].tolist() == [3.5, 4]


@pytest.mark.parametrize("view", [view for view in VIEWS if "table" in VIEWS[view].slots])
def test_an_empty_table_only_gets_a_message(start, view):
    app = start()
    app.keys("Ctrl+Shift+N")
    app.workspace.set("view", view)
    app.settle()
    assert app.window.updater.problem


def test_a_correction_fills_a_gap_is_undone_and_never_reaches_the_file(start, write):
    app = start()
    app.drop(path := write(content := TABLE + "last,,1,1,1,1,1\n"))
    app.click("Data")
    app.type_cells(12, 1, "2.5")
    app.type_cells(0, 0, "first")
    data = app.result.dataset
    assert (data.values[12, 0], data.name_of(0), path.read_text()) == (2.5, "first", content)
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert len(app.result.dataset) == 12


def test_a_stray_word_can_be_corrected_before_the_file_opens(start, write):
    app = start()
    app.drop(write(TABLE + "last,2x,1,1,1,1,1\n"))
    app.click("Import preview")
    app.type_cells(12, 1, "2")
    assert (app.state.pending, app.result.dataset.values[12, 0]) == (None, 2)


def test_an_array_can_be_declared_not_a_photo(start, tmp_path):
    np.save(path := tmp_path / "a.npy", VALUES.reshape(12, 2, 3))
    app = start()
    app.drop(path)
    app.click("It is not a photo")
    assert app.result.dataset.values.tolist() == VALUES.tolist()


def test_numbers_are_pasted_into_a_grid_and_cleared_together(start):
    app = start()
    app.keys("Ctrl+Shift+N")
    app.type_cells(0, 0, "1", "2", "4", "1,250")
    assert "decimals or thousands" in app.message
    app.type_cells(0, 1)
    QApplication.clipboard().setText("5\t1\n7\t0\n6\t1\n")
    app.keys("Ctrl+V")
    assert app.result.dataset.values.tolist() == [[1, 5, 1], [2, 7, 0], [4, 6, 1]]
    app.keys("Shift+Right", "Delete")
    assert np.isnan(app.state.data.table.numbers[0]).tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("view", "key", "slot"), [("palette", "cat", "photo"), ("plane", "iris", "images")]
)
def test_a_stack_is_a_photo_only_in_palette(start, tmp_path, view, key, slot):
    first, *others = map(Image.fromarray, VALUES.astype(np.uint8).reshape(3, 4, 6))
    first.save(path := tmp_path / "a.tif", save_all=True, append_images=others)
    app = start(view, key)
    app.drop(path)
    assert (app.state.slot, app.state.subject.name) == (slot, "a.tif")


def test_correcting_a_mistyped_answer_settles_its_column(start, write):
    answers = ["Never", "Sometimes", "Often"] * 4
    rows = [
        f"{a},{b},{a}" for a, b in zip(answers, [*answers[:10], "Don't know", "Oftn"], strict=True)
    ]
    app = start()
    app.drop(write("\n".join(["a,b,c", *rows])))
    app.click("Import preview")
    app.type_cells(11, 1, "Often")
    assert (app.state.pending, len(app.result.dataset)) == (None, 11)


@pytest.mark.parametrize("kind", ["table", "photo"])
def test_a_half_typed_cell_never_lands_in_the_next_file(start, write, tmp_path, kind):
    app = start()
    app.drop(write(TABLE))
    app.click("Data")
    app.type_cells(0, 1)
    QTest.keyClick(app.window.focusWidget(), "9")
    if kind == "table":
        np.save(path := tmp_path / "next.npy", VALUES)
        app.window.files.open_path(path, "components")
    else:
        Image.fromarray(VALUES.astype(np.uint8)).save(path := tmp_path / "next.png")
        app.drop(path)
    app.settle()
    assert app.state.subject.name == path.name
    assert app.state.table.table.numbers.tolist() == VALUES.tolist()


@pytest.mark.parametrize("name", ["next.csv", "table.csv"])
@pytest.mark.parametrize("field", ["Gap codes", "Then skip"])
def test_a_half_typed_setting_is_not_used_on_the_next_file(start, write, tmp_path, field, name):
    app = start()
    app.drop(write(TABLE))
    app.click("Data")
    app.click("Import settings")
    app.window.activateWindow()
    app.breathe()
    (box := app.find(field)).setFocus()
    box.selectAll()
    QTest.keyClick(box, "3")
    (tmp_path / "later").mkdir()
    (path := tmp_path / "later" / name).write_text(TABLE)
    app.window.files.open_path(path, "components")
    app.settle()
    assert app.state.data.table.source.path == path
    assert app.state.data.table.measured.tolist() == VALUES.tolist()
    assert "missing" not in app.message


def everyday(**more):
    measured = np.random.default_rng(0).normal(10, 2, (40, 4)).round(2)
    return pd.DataFrame(more).join(pd.DataFrame(measured, columns=[*"abcd"])).to_csv(index=False)


def test_the_first_screen_names_what_was_set_aside_and_one_click_fits_it(start, write):
    app = start()
    app.drop(write(everyday(Meadow=range(1, 41), year=[2001, 2005, 2003, 2009] * 10)))
    assert app.message.endswith("measurements: Meadow (codes), year (dates).")
    app.click("Fit “year”")
    assert app.result.dataset.features == ["year", *"abcd"]
    assert app.message.endswith("a measurement: Meadow (codes).")
    app.keys("Ctrl+Z")
    assert app.result.dataset.features == [*"abcd"]


@pytest.mark.parametrize(("answer", "features"), [("Fit it", "zabcd"), ("Set it aside", "abcd")])
def test_a_column_in_doubt_is_asked_about_once(start, write, answer, features):
    app = start()
    app.drop(write(everyday(z=np.random.default_rng(0).integers(1, 6, 40))))
    assert "Is it a measurement" in app.message
    app.click(answer, "Data", "Import settings")
    app.type("Gap codes", "-1")
    assert (app.state.pending, app.result.dataset.features) == (None, [*features])


@pytest.mark.parametrize(
    ("dates", "first_tick"),
    [
        ([2001, 2005, 2003, 2009] * 10, "2002"),
        (["13/01/2024", "02/02/2024"] * 20, "2024-01-13"),
        ([20240113, 20240202] * 20, "2024-01-13"),
        (pd.date_range("2024-01-13", periods=40), "2024-01-13"),
    ],
)
def test_dates_colour_along_a_scale(start, write, dates, first_tick):
    app = start()
    app.drop(write(everyday(when=dates)))
    app.click("Components")
    pane = app.canvas.page.panes["scores"].pane
    assert (pane.legend, pane.bar.title, pane.bar.ticks[0][1]) == ([], "when", first_tick)


def test_rows_with_no_label_are_grey_and_come_last(start, write):
    app = start()
    app.drop(write(everyday(kind=["y", "", "x", "x"] * 10)))
    app.click("Components")
    keys = [(str(key.text), key.colour) for key in app.canvas.page.panes["scores"].pane.legend[1:]]
    assert keys == [("x", "class 0"), ("y", "class 1"), ("(none)", "faint")]
