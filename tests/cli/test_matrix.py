"""The commands, given a correlation or covariance matrix."""

import pytest
from openpyxl import load_workbook

HOMEWORK = ",x,y\nx,5,2\ny,2,2\n"


def test_json_has_no_n_unless_it_is_given(run, write):
    path = write(HOMEWORK)
    report = run("pca", path, "--json")
    assert report["eigenvalues"] == pytest.approx([6, 1])
    unknown = {key for key, value in report.items() if value is None}
    assert unknown == {
        "rows",
        "bartlett_chi2",
        "t2_limit",
        "q_limit",
        "t2_limit_new",
        "q_limit_new",
    }
    report = run("pca", path, "--json", "--sample-size", 50, "--scale", "standardize")
    assert report["eigenvalues"] == pytest.approx([1 + 0.4**0.5, 1 - 0.4**0.5])
    assert (report["rows"], report["bartlett_chi2"]) == (50, pytest.approx(24.2642, abs=1e-4))


def test_it_can_be_read_as_rows(run, write):
    path = write(HOMEWORK)
    assert run("pca", path, "--json", "--no-matrix")["rows"] == 2
    assert "only for a correlation" in run("pca", path, "--no-matrix", "--sample-size", 9, status=1)
    distances = write(",a,b,c\na,0,3,4\nb,3,0,5\nc,4,5,0")
    assert "(These are rows of data: --no-matrix)" in run("pca", distances, status=1)


def test_what_needs_rows_is_refused_before_anything_is_saved(run, write, tmp_path):
    path, loadings = write(HOMEWORK), tmp_path / "loadings.csv"
    for words in (["--row-table", tmp_path / "rows.csv"], ["--cluster-count", 2], ["--test", "x"]):
        assert "needs rows of data" in run("pca", path, "--loadings", loadings, *words, status=1)
    assert "--sample-size N" in run("pca", path, "--keep", "parallel", status=1)
    assert not loadings.exists()


def test_the_workbook_and_the_figures_have_what_needs_no_rows(run, write, tmp_path):
    book, figures = tmp_path / "all.xlsx", tmp_path / "all.pdf"
    run("pca", write(HOMEWORK), "--workbook", book, "--figures", figures)
    assert load_workbook(book).sheetnames == ["Components", "Features", "Methods"]
    assert figures.read_bytes().startswith(b"%PDF")


def test_a_figure_is_of_a_tab_that_works_unless_another_is_asked_for(run, write, tmp_path):
    words = "figure", "components", write(HOMEWORK), "-o", tmp_path / "circle.png", "--force"
    assert run(*words, "--caption").startswith("Correlations of the features")
    assert "needs rows of data" in run(*words, "--mode", "scores", status=1)


def test_the_textbook_matrix_gives_the_published_numbers(run, outside):
    report = run("pca", outside / "questions/correlations.csv", "--json", "--sample-size", 145)
    shares = report["explained_variance_ratio"][:3]
    assert shares == pytest.approx([0.33897684, 0.087335031, 0.070525203])
    assert report["bartlett_chi2"] == pytest.approx(1545.86, abs=0.01)
