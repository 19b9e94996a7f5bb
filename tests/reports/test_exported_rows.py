"""Exported rows line up with their source, and have clusters only if the user asked for them."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.cli import main
from pcaviz.io import results
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.setup import PointEdits
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.tables import OF_ROWS, table_of

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(size=(20, 3)),
    pd.Index([f"s{n}" for n in range(20)], name="name"),
    [*"abc"],
).assign(kind=["x", "x", "x", "y"] * 5)
FRAME.loc["s1", "a"] = np.nan
read_excel = partial(pd.read_excel, engine="openpyxl")
CHOICES = ["--classes", "x", "--first", "10", "--leave-out", "s2", "--keep", "2"]
USES = ["fitted", "gaps", "left out", "another class", "fitted"]


@pytest.fixture
def source(tmp_path):
    FRAME.to_csv(path := tmp_path / "source.csv")
    return path


def pca(*words):
    assert main(["pca", *map(str, words), "--force"]) == 0


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", OF_ROWS)
def test_line_n_is_row_n_and_says_why_it_is_blank(source, tmp_path, kind, ending):
    read = pd.read_csv if ending == "csv" else read_excel
    pca(source, *CHOICES, f"--{kind}", path := tmp_path / f"out.{ending}")
    found = read(path)
    assert found["name"].tolist() == FRAME.index.tolist()
    assert found["kind"].tolist() == FRAME["kind"].tolist()
    assert found["use"].tolist()[:5] == USES and found["use"][18] == "beyond the first 10"
    places_all = kind in ("scores", "row-table", "completed")
    placed = ["fitted", "left out"] if places_all else ["fitted"]
    first_numbers = found.drop(columns="estimated", errors="ignore").iloc[:, 3]
    assert first_numbers.notna().tolist() == found["use"].isin(placed).tolist()
    fitted = found["use"] == "fitted"
    FRAME[fitted.to_numpy()].to_csv(alone := tmp_path / "alone.csv")
    pca(alone, "--keep", "2", f"--{kind}", path)
    assert_allclose(found.iloc[:, -1][fitted], read(path).iloc[:, -1])


def test_new_rows_follow_with_their_own_blanks(source, tmp_path):
    FRAME[:3].rename(index=str.upper).to_csv(new := tmp_path / "new.csv")
    pca(source, "--project", new, "--scores", path := tmp_path / "out.csv")
    found = pd.read_csv(path)[20:]
    assert found["name"].tolist() == ["S0", "S1", "S2"]
    assert found["use"].tolist() == ["projected", "new, gaps", "projected"]
    assert found["PC1"].isna().tolist() == [False, True, False]


def test_an_archive_has_only_the_rows_with_numbers_and_their_lines(source, tmp_path):
    for ending in ("npz", "csv"):
        pca(source, *CHOICES, "--scores", tmp_path / f"out.{ending}")
    arrays, lines = np.load(tmp_path / "out.npz"), pd.read_csv(tmp_path / "out.csv")
    assert len(arrays["data"]) == 10
    assert_allclose(arrays["data"], lines[["PC1", "PC2"]].to_numpy()[arrays["source_rows"]])


def test_a_sheet_with_no_room_for_the_blanks_goes_without(source, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "SHEET_SIZE", (15, 100))
    pca(source, *CHOICES, "--scores", path := tmp_path / "out.xlsx")
    assert read_excel(path)["PC1"].notna().tolist() == [True] * 10


def test_rows_that_were_not_saved_take_no_other_rows_words(source):
    state = shown(State(), open_source(Source(source)), "results")
    state = state.set("data.subset.edits", PointEdits().delete(4))
    assert table_of(result_of(state), "scores", 2).beside["use"](slice(4, 5)) == ["deleted"]
    saved = without_unused(Document(screen=state)).screen
    unlabelled = replace(saved, table=saved.data.with_role([4], "none"))
    for one, extra in ((saved, []), (unlabelled, [4])):
        table = table_of(result_of(one), "scores", 2, extra)
        assert [texts(slice(3, 5)) for texts in table.beside.values()] == [
            ["s3", ""],
            ["y", ""],
            ["fitted", "not saved"],
        ]


@pytest.mark.parametrize("asked", [[], ["--cluster-count", "2"]])
def test_a_command_reports_clusters_only_if_asked(source, tmp_path, asked):
    pca(source, *asked, "--workbook", path := tmp_path / "all.xlsx")
    sheets = read_excel(path, None)
    said = "K-means" in " ".join(sheets["Methods"]["methods"])
    assert ["Clusters" in sheets, "cluster" in sheets["Rows"], said] == [bool(asked)] * 3


def test_the_cluster_column_is_that_of_the_cluster_numbers(source, tmp_path):
    paths = tmp_path / "scores.csv", tmp_path / "clusters.csv"
    pca(source, *CHOICES, "--scores", paths[0], "--clusters", paths[1])
    scores, clusters = (pd.read_csv(path, dtype=str)["cluster"].fillna("") for path in paths)
    assert scores.tolist() == clusters.tolist() and set(scores) == {"", "1", "2", "3"}
    reopened = open_source(Source(paths[0]).with_options(transpose=False))
    data = getattr(reopened, "data", reopened)
    assert [data.table.columns[c] for c in data.subset.roles.features] == ["PC1", "PC2"]
