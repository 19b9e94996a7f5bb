"""Overview's selections from the command line."""

import pandas as pd

from tests.cli.conftest import run
from tests.revisions import csv, study

__all__ = ["run"]


def test_a_selection_s_page_names_the_rows_that_it_compares(run, write, tmp_path):
    path, figure = write(csv(study())), tmp_path / "page.svg"
    run("figure", "overview", path, "--select", "s1,s2,s3", "--against", "4-8", "-o", figure)
    assert "What sets these 3 apart" in figure.read_text() and "the other 5" in figure.read_text()


def test_only_some_rows_are_fitted_and_the_others_are_exported_as_not_selected(
    run, write, tmp_path
):
    rows, scores = study(), tmp_path / "scores.csv"
    alone = run("pca", write(csv(rows)), "--only", "3-12", "--json", "--scores", scores)
    wanted = run("pca", write(csv(rows[2:12]), "part.csv"), "--json")
    assert alone["eigenvalues"] == wanted["eigenvalues"]
    uses = pd.read_csv(scores)["use"].tolist()
    assert uses == ["not selected"] * 2 + ["fitted"] * 10 + ["not selected"] * 12
