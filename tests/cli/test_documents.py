"""Commands run a saved document on new data, and save their analyses as documents."""

import zipfile

import pytest

from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from tests.revisions import HEADER, csv, revised_study, study

ANALYSIS = ("--transform", "log", "--leave-out", "s7", "--exclude", "d", "--keep", "2")


@pytest.fixture
def paper(run, write, tmp_path):
    run("pca", write(csv(study())), *ANALYSIS, "--save", tmp_path / "paper.pcaviz")
    return tmp_path / "paper.pcaviz"


def numbers_and_methods(report):
    return report["eigenvalues"], report["k"], report["features"], report["methods"]


def test_a_document_reports_the_analysis_that_it_was_saved_with(run, write, paper):
    direct = run("pca", write(csv(study())), *ANALYSIS, "--json", "--methods")
    assert numbers_and_methods(run("pca", paper, "--json", "--methods")) == numbers_and_methods(
        direct
    )
    assert b'"d"' not in zipfile.ZipFile(paper).read("lesson.json")


def test_new_data_gives_what_a_fresh_analysis_would_and_changes_no_file(run, write, paper):
    before, new = paper.read_bytes(), write(csv(revised_study()), "new.csv")
    report = run("pca", paper, "--data", new, "--json", "--methods")
    direct = run("pca", new, *ANALYSIS, "--json", "--methods")
    assert numbers_and_methods(report) == numbers_and_methods(direct)
    assert "new.csv: 1 row has changed: s5." in report["notes"]
    assert paper.read_bytes() == before


def test_a_figure_of_new_data_can_be_saved_as_the_next_document(run, write, paper, tmp_path):
    new, out = write(csv(revised_study()), "new.csv"), tmp_path / "next.pcaviz"
    run("figure", paper, "--data", new, "-o", tmp_path / "a.svg", "--save", out)
    report = run("pca", out, "--json")
    assert report["rows"] == 27
    assert f"PC1 ({report['explained_variance_ratio'][0]:.1%})" in (tmp_path / "a.svg").read_text(
        "utf-8"
    )


def test_a_missing_column_is_an_error_that_names_it(run, write, paper):
    new = write(csv(study(), ["id", "kind", "mass", *HEADER[3:]]), "new.csv")
    assert "or has no numbers in it: a. Give --match" in run("pca", paper, "--data", new, status=1)
    features = [
        run("pca", paper, "--data", new, "--match", match, "--json")["features"]
        for match in ("a=mass", "a=")
    ]
    assert features == [["mass", "b", "c"], ["b", "c"]]
    assert "no column “nope”" in run("pca", paper, "--data", new, "--match", "a=nope", status=1)


def test_a_question_about_the_new_file_can_be_answered(run, write, paper):
    rows = study()
    rows[3][2] = "lost"
    new = write(csv(rows), "new.csv")
    assert "--missing drop" in run("pca", paper, "--data", new, status=1)
    assert run("pca", paper, "--data", new, "--missing", "drop", "--json")["rows"] == 22


def test_with_several_datasets_it_asks_which(run, write, tmp_path):
    states = [
        shown(State(), open_source(Source(write(csv(study(count)), name))), "components")
        for count, name in ((10, "one.csv"), (12, "two.csv"))
    ]
    document = Document(tuple(Scene.of(state, "") for state in states), states[0], 0)
    save_lesson(path := tmp_path / "a.pcaviz", document)
    new = write(csv(study(20)), "new.csv")
    assert "1, one.csv; 2, two.csv" in run("pca", path, "--data", new, status=1)
    assert run("pca", path, "--dataset", "two.csv", "--json")["rows"] == 12
    run("pca", path, "--data", new, "--dataset", "2", "--save", tmp_path / "b.pcaviz")
    scenes = read_lesson(tmp_path / "b.pcaviz").scenes
    assert [len(scene.state.data.table) for scene in scenes] == [10, 20]


def test_each_command_can_save_its_analysis(run, tmp_path):
    out = tmp_path / "a.pcaviz"
    run("figure", "clusters", "-k", "4", "-o", tmp_path / "a.png", "--save", out)
    assert read_lesson(out).screen.clusters.k == 4
    assert "already exists" in run("palette", "sample:cat", "-k", "3", "--save", out, status=1)
    run("palette", "sample:cat", "-k", "3", "--save", out, "--force")
    assert (read_lesson(out).screen.view, read_lesson(out).screen.palette.k) == ("palette", 3)
    assert "no analysis of a table" in run("pca", out, status=1)
    assert "needs a .pcaviz document" in run("pca", "sample:iris", "--data", out, status=1)
