"""A saved workbook holds every digit and every letter, for each library that reads one."""

import numpy as np
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from pcaviz.io.results import ResultTable, save_workbook

NAMES = ["=1+1", " a <b> & c ", "_x0041_", "bell\a", "2024-01-02", "长"]


@pytest.fixture
def saved(tmp_path):
    values = np.random.default_rng(0).normal(size=(len(NAMES), 3)) * [1, 1e-200, 1e200]
    values[1, 0] = values[2, 2] = np.nan
    table = ResultTable(
        len(NAMES),
        ["a", "b", "c"],
        values.__getitem__,
        {"name": NAMES.__getitem__},
        shaded=(values > 0).__getitem__,
    )
    plain = ResultTable(
        len(NAMES), ["a", "b", "c"], values.__getitem__, {"name": NAMES.__getitem__}
    )
    save_workbook(path := tmp_path / "a.xlsx", {"Shaded": table, "Plain": plain})
    return path, values


@pytest.mark.parametrize("sheet", ["Shaded", "Plain"])
def test_numbers_are_exact_gaps_are_empty_and_text_stays_text(saved, sheet):
    path, values = saved
    heading, *rows = (
        CalamineWorkbook.from_path(path)
        .get_sheet_by_name(sheet, load_merged_cells=False)
        .to_python()
    )
    assert heading == ["name", "a", "b", "c"] and [row[0] for row in rows] == NAMES
    read = [[np.nan if cell == "" else cell for cell in row[1:]] for row in rows]
    np.testing.assert_array_equal(read, values)


def test_the_sheet_knows_its_extent_and_its_styles(saved):
    path, values = saved
    book = openpyxl.load_workbook(path, read_only=True)
    heading, *rows = book["Shaded"].rows
    assert book["Shaded"].calculate_dimension() == "A1:D7" and heading[1].font.b
    assert [[bool(cell.font.i) for cell in row[1:]] for row in rows] == (values > 0).tolist()
    assert rows[0][0].data_type == "s"
    book.close()
