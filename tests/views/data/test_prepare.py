"""Prepare, and gaps from the file to the figure, the exported table and the copied code."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from openpyxl import load_workbook
from PySide6.QtWidgets import QComboBox, QSpinBox

from pcaviz.cli import main
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.unused import without_unused
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.script import script_of
from tests.copied_code import Run, assert_agrees

RANDOM = np.random.default_rng(0)
WHOLE = 20 + RANDOM.normal(size=(40, 2)) @ RANDOM.normal(size=(2, 6))
WHOLE = (WHOLE + 0.1 * RANDOM.normal(size=WHOLE.shape)).round(3)
GAPS = np.zeros(WHOLE.shape, bool)
GAPS[range(12), np.arange(12) % 6] = GAPS[3, :4] = True
FRAME = pd.DataFrame(WHOLE, [f"s{n}" for n in range(40)], [*"abcde", "f, g"]).mask(GAPS)


@pytest.fixture
def source(write):
    return write(FRAME.rename_axis("name").to_csv())


def lists_in_sight(app):
    boxes = app.window.findChildren(QComboBox)
    return {box.accessibleName() for box in boxes if box.isVisible()} - {"Data"}


def test_prepare_shows_only_the_steps_in_use_until_the_others_are_asked_for(start):
    app = start("data", "iris")
    app.tab("Prepare")
    assert lists_in_sight(app) == set()
    app.click("Other steps")
    assert lists_in_sight(app) == {"Gaps", "Transform", "Divisor"}
    app.choose("Transform", "Logarithm")
    app.click("Other steps")
    assert lists_in_sight(app) == {"Transform"}


def test_gaps_are_shown_estimated_marked_and_exported(start, source, tmp_path):
    app = start()
    app.drop(source)
    app.click("Data")
    app.tab("Prepare")
    assert app.result.sentence.startswith("15 values (6.25%) are missing, in 12 of 40 rows. A row")
    assert len(app.canvas.page.panes["gaps"].pane.marks[-1].boxes) == 15
    app.choose("Gaps", "Estimate by PCA")
    assert app.result.sentence.endswith("by 2 components.")
    assert app.canvas.page.panes["filled"].pane.marks[-1].codes.sum() == 15
    app.find("Components", QSpinBox).setValue(1)
    app.settle()
    assert app.result.sentence.endswith("by 1 component.")
    app.keys("Ctrl+Z")
    app.expect(lambda dialog: dialog.accept(), path := tmp_path / "completed.csv")
    app.keys("Ctrl+Shift+E")
    assert_allclose(pd.read_csv(path)[FRAME.columns], WHOLE, atol=0.6)
    app.click("Show scaling")
    assert set(app.canvas.page.panes) == {"given", "scaled"}
    app.click("Overview")
    pane = app.canvas.page.panes[app.result.ROW_PANE].pane
    assert [str(key.text) for key in pane.legend] == ["mostly estimated"]
    (box,) = (mark for mark in pane.marks if getattr(mark, "hollow", False))
    assert_array_equal(box.points, app.result.points.values[[3]])
    assert "Boxed points" in caption_of(app.result)


def test_the_completed_table_marks_its_estimates_and_opens_again(source, tmp_path):
    for ending in ("csv", "xlsx"):
        words = [source, "--missing", "pca", "--transform", "log", "--leave-out", "s1"]
        assert main(["pca", *map(str, words), "--completed", str(tmp_path / f"a.{ending}")]) == 0
    found = pd.read_csv(tmp_path / "a.csv", keep_default_na=False)
    assert found["estimated"][[1, 3, 5, 12]].tolist() == ["b", "a,b,c,d", '"f, g"', ""]
    assert_array_equal(found[FRAME.columns].to_numpy()[~GAPS], WHOLE[~GAPS])
    rows = load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2, min_col=4)
    assert_array_equal([[cell.fill.fill_type == "solid" for cell in row] for row in rows], GAPS)
    again = open_source(Source(tmp_path / "a.csv"))
    assert [again.table.columns[c] for c in again.subset.roles.features] == [*FRAME.columns]


def test_components_to_fill_by_are_refused_unless_pca_fills(source, capsys):
    assert main(["pca", str(source), "--fill-components", "2"]) == 1
    assert "--missing pca" in capsys.readouterr().err


@pytest.mark.parametrize("transform", ["none", "log", "snv"])
def test_copied_code_finds_the_same_estimates(source, transform):
    changes = {"data.subset.missing": "pca", "data.preparation.transform": transform}
    result = result_of(shown(State(), open_source(Source(source)), "components").updated(changes))
    run = Run(script_of(result).text())
    assert_agrees(run, result)
    assert run.printed["estimated cells"] == [15]
    assert run.printed["differ by at most"][0] < 1e-5


def test_a_document_keeps_the_rows_with_gaps_only_if_it_draws_them(source):
    state = shown(State(), open_source(Source(source)), "data").set("data_view.mode", "prepare")
    kept = without_unused(Document(screen=state)).screen
    assert result_of(kept).sentence == result_of(state).sentence
    scaling = without_unused(Document(screen=state.set("data_view.show", "scaling"))).screen
    assert scaling.data.table.unsaved_rows.sum() == 12


def test_ozone_has_the_shares_that_missmda_gives(outside):
    data = open_source(Source(outside / "tables" / "ozoneNA.csv")).data
    result = result_of(shown(State(), data.answered({"missing": "pca"}), "components"))
    expected = [0.59210066, 0.19669482, 0.055384596]
    assert_allclose(result.pca.explained_variance_ratio[:3], expected, atol=1e-7)


def test_a_document_estimates_the_gaps_of_its_new_data_afresh(source, write, tmp_path, capsys):
    def printed(*words):
        assert main(["pca", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["eigenvalues"]

    options = ["--missing", "pca", "--fill-components", "1"]
    before = printed(source, *options, "--save", paper := tmp_path / "paper.pcaviz")
    new = write(FRAME[2:].rename_axis("name").to_csv(), "new.csv")
    assert printed(paper, "--data", new) == printed(new, *options) != before
