"""Cells such as <0.03 raise a question, and get half their limit once it is answered."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz import InputError, fit_pca
from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables import text
from pcaviz.model.data.all_rows import PROJECTED, all_rows_of
from pcaviz.model.data.corrections import with_cell
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

VALUES = np.random.default_rng(0).uniform(1, 9, (30, 3)).round(2)
HALF = {"detection_limit": "half"}


def wells(cells, values=VALUES):
    """Return a frame of the values, with these cells typed over them, by row and column."""
    names = pd.Index([f"w{n}" for n in range(len(values))], name="well")
    frame = pd.DataFrame(values, names, ["Ca", "As", "Pb"]).astype(object)
    for place, cell in cells.items():
        frame.iloc[place] = cell
    return frame


def as_workbook(frame):
    frame.to_excel(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(params=["short", "long", "semicolons", "workbook", "transposed"])
def load(request, monkeypatch, write):
    """Each case is saved in several ways. A long file's bulk goes to pandas."""
    if request.param == "long":
        monkeypatch.setattr(text, "HEAD_BYTES", 120)
        monkeypatch.setattr(text, "STRETCH", 120)

    def load(cells, **options):
        frame = wells(cells)
        if request.param == "workbook":
            path = write(as_workbook(frame), "wells.xlsx")
        elif request.param == "semicolons":
            path = write(frame.to_csv(sep=";").replace(".", ","))
        elif request.param == "transposed":
            path, options = write(frame.T.to_csv()), options | {"transpose": True}
        else:
            path = write(frame.to_csv())
        return TableSetup.of(read(Source(path, ReadOptions(**options))))

    return load


def expected(cells):
    return wells(cells).to_numpy(float)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("<0.03", 0.015),
        ("< 0.03", 0.015),
        ("≤0.03", 0.015),
        ("<=0.03", 0.015),
        ("<1", 0.5),
        ("<1e-3", 0.0005),
        (">100", 100),
        ("<LOD", np.delete(VALUES[:, 1], [0, 20]).min() / 2),
        ("bdl", np.delete(VALUES[:, 1], [0, 20]).min() / 2),
    ],
)
def test_the_first_answer_gives_the_cell_a_number(load, cell, value):
    cells = {(0, 1): cell, (20, 1): cell}
    with pytest.raises(InputError, match=r"“As” has .* 1 more like it") as asked:
        dataset_of(load(cells))
    assert next(iter(asked.value.answers.values())) == HALF
    assert_allclose(dataset_of(load(cells, **HALF)).values, expected(dict.fromkeys(cells, value)))


@pytest.mark.parametrize("row", [0, 12, 29])
def test_a_sample_with_nothing_detected_is_kept(load, row):
    limits = {(row, 0): 2, (row, 1): 0.5, (row, 2): 0.1}
    dataset = dataset_of(load({place: f"<{n}" for place, n in limits.items()}, **HALF))
    assert dataset.features == ["Ca", "As", "Pb"]
    assert_allclose(dataset.values, expected({place: n / 2 for place, n in limits.items()}))


def test_a_column_that_is_mostly_below_differing_limits_stays_a_feature(load):
    limits = {(row, 2): 1 + row % 3 for row in range(26)}
    dataset = dataset_of(load({place: f"<{n}" for place, n in limits.items()}, **HALF))
    assert_allclose(dataset.values, expected({place: n / 2 for place, n in limits.items()}))
    assert "Most values were replaced in this way in: Pb." in dataset.notes


def test_other_words_are_still_asked_about(load):
    with pytest.raises(InputError, match=r"“As” has “lost”, which is not a number\.$"):
        dataset_of(load({(3, 1): "<0.5", (9, 1): "lost"}, **HALF))


def test_a_gap_code_stays_a_gap(load):
    dataset = dataset_of(load({(3, 1): "<0.5", (9, 1): "<LOD"}, missing_codes="<LOD", **HALF))
    assert_allclose(dataset.values, np.delete(expected({(3, 1): 0.25}), 9, axis=0))


def test_groups_that_are_named_by_limits_stay_text(load):
    data = load({(row, 0): ["<30", ">30"][row % 2] for row in range(30)}, **HALF)
    assert dataset_of(data).features == ["As", "Pb"]


def test_a_corrected_cell_is_no_longer_counted(load):
    data = with_cell(load({(3, 1): "<0.5", (9, 1): "<0.5"}, **HALF), 3, 2, "4")
    note = "1 value below a detection limit was replaced by half of that limit."
    assert note in dataset_of(data).notes


@pytest.mark.parametrize("count", [1, 5])
def test_new_rows_follow_the_rule_with_the_fitted_least_value(load, write, count):
    data = load({(3, 1): "<LOD"}, **HALF)
    new = wells({(0, 1): "<LOD", (0, 2): "<4"}, VALUES[:count] + 50)
    placed = all_rows_of(with_new_rows(data, Source(write(new.to_csv(), "new.csv"))))
    least = np.delete(VALUES[:, 1], 3).min()
    assert_allclose(placed.parts[PROJECTED].values[0, 1:], [least / 2, 2])
    assert any("new.csv: 1 value below" in note for note in placed.notes)


def test_new_rows_raise_the_question_if_the_fitted_ones_did_not(write):
    data = TableSetup.of(read(Source(write(wells({}).to_csv()))))
    source = Source(write(wells({(0, 2): "<4"}, VALUES[:5]).to_csv(), "new.csv"))
    with pytest.raises(InputError) as asked:
        with_new_rows(data, source)
    assert next(iter(asked.value.answers.values())) == HALF
    placed = all_rows_of(with_new_rows(data, source.with_options(**HALF)))
    assert placed.parts[PROJECTED].values[0, 2] == 2


def test_a_document_keeps_the_rule_for_itself_and_for_other_data(write, tmp_path, capsys):
    def report(*words):
        main(["pca", *map(str, words), "--json", "--methods"])
        return json.loads(capsys.readouterr().out)

    document = tmp_path / "wells.pcaviz"
    old = write(wells({(1, 1): "<0.5", (2, 1): ">9"}).to_csv(), "old.csv")
    first = report(old, "--detection-limit", "half", "--save", document)
    assert "1 value above an upper limit was replaced by that limit." in first["methods"]
    assert report(document)["methods"] == first["methods"]
    new = write(wells({(4, 0): "<1", (5, 2): "<3"}).to_csv(), "new.csv")
    second = report(document, "--data", new)
    assert "2 values below a detection limit were replaced by half" in second["methods"]
    wanted = fit_pca(expected({(4, 0): 0.5, (5, 2): 1.5}), standardize=True)
    assert_allclose(second["eigenvalues"], wanted.eigenvalues)


def test_the_rows_can_still_be_dropped(write, capsys):
    main(["pca", str(write(wells({(1, 1): "<0.5"}).to_csv())), "--missing", "drop", "--json"])
    assert json.loads(capsys.readouterr().out)["rows"] == 29
