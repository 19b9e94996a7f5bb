"""The option --bootstrap."""

import numpy as np
import pandas as pd


def test_it_adds_intervals_to_the_tables_and_gives_the_same_each_time(run, tmp_path):
    for name in "ab":
        outputs = ("--feature-table", tmp_path / f"{name}.csv", "--variance", tmp_path / "v.csv")
        report = run("pca", "sample:iris", "--bootstrap", 200, "--json", "--force", *outputs)
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    features, variance = pd.read_csv(tmp_path / "a.csv"), pd.read_csv(tmp_path / "v.csv")
    for table, name in (
        (features, "correlation PC1"),
        (variance, "eigenvalue"),
        (variance, "share"),
    ):
        assert (table[f"{name} low"] < table[name]).all()
        assert (table[name] < table[f"{name} high"]).all()
    ends = variance[["eigenvalue low", "eigenvalue high"]]
    assert np.allclose(report["bootstrap"]["eigenvalues"], ends)


def test_without_it_nothing_is_added(run, tmp_path):
    report = run("pca", "sample:iris", "--json", "--feature-table", tmp_path / "f.csv")
    assert "bootstrap" not in report and " low" not in (tmp_path / "f.csv").read_text("utf-8")


def test_what_cannot_be_given_is_null_and_noted(run, tmp_path):
    np.save(tmp_path / "wide.npy", np.random.default_rng(0).normal(size=(12, 400)))
    report = run("pca", tmp_path / "wide.npy", "--bootstrap", 100, "--keep", 2, "--json")
    assert report["bootstrap"]["eigenvalues"][:2] == [None, None]
    assert any("too biased" in note for note in report["notes"])
    assert "at least 20 resamples" in run("pca", "sample:iris", "--bootstrap", 5)
