"""Whole analyses by one command."""

import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz import fit_pca
from pcaviz.cli import main
from pcaviz.io.tables import text

RANDOM = np.random.default_rng(0)
VALUES = np.exp(RANDOM.normal(size=(30, 6)) @ RANDOM.normal(size=(6, 6)) / 3)
FRAME = pd.DataFrame(VALUES, pd.Index([f"s{n}" for n in range(30)], name="name"), [*"abcdef"])
SMALL = "name,a,b,c\nx,1,5,2\ny,2,3,3\nz,4,4,1\nw,8,1,7\n"


@pytest.fixture
def tables(run, tmp_path):
    def tables(*words):
        paths = tmp_path / "rows.csv", tmp_path / "features.csv"
        saving = ["--row-table", paths[0], "--feature-table", paths[1], "--force", "--json"]
        return run("pca", *words, *saving), *(pd.read_csv(path, index_col=0) for path in paths)

    return tables


@pytest.mark.parametrize("job", ["decathlon", "genes", "spectra", "survey", "pareto"])
def test_the_answers_are_those_of_r(tables, outside, monkeypatch, job):
    monkeypatch.chdir(outside)
    expected = json.loads((outside / "analysis/expected.json").read_text())[job]
    report, rows, features = tables(*expected["command"])
    for key, value in expected["json"].items():
        assert_allclose(np.ravel(report[key])[:3], value, rtol=1e-6)
    for table, part in ((rows, "rows"), (features, "features")):
        for name, cells in expected.get(part, {}).items():
            for column, value in cells.items():
                found = table.loc[name, column]
                assert found == value or abs(found) == pytest.approx(abs(value), rel=1e-5)


@pytest.mark.parametrize("transform", ["none", "log", "log-cpm", "snv"])
def test_rows_left_out_and_new_rows_fall_alike_and_have_no_say(tables, write, transform):
    steps = ["--transform", transform, "--most-variable", "4", "--scale", "pareto", "--keep", "2"]
    whole, first = write(FRAME.to_csv(), "whole.csv"), write(FRAME[:27].to_csv(), "first.csv")
    new = write(FRAME[27:].rename(columns=str.upper).iloc[:, ::-1].to_csv(sep=";"), "new.csv")
    left = tables(whole, *steps, "--leave-out", "S27, 29-30")
    placed = tables(first, *steps, "--project", new)
    assert (
        left[0]["eigenvalues"]
        == placed[0]["eigenvalues"]
        == tables(first, *steps)[0]["eigenvalues"]
    )
    assert [found[1].pop("use").tolist()[26:28] for found in (left, placed)] == [
        ["fitted", "left out"],
        ["fitted", "projected"],
    ]
    pd.testing.assert_frame_equal(left[1], placed[1])
    assert left[1]["contribution PC1"].isna().tolist() == [False] * 27 + [True] * 3
    assert left[1]["contribution PC1"].sum() == pytest.approx(100)


def test_a_supplementary_column_is_correlated_where_it_has_values_and_drops_no_row(tables, write):
    frame = FRAME.copy()
    frame.loc["s3", "f"] = np.nan
    report, rows, features = tables(write(frame.to_csv()), "--supplementary", "f", "--keep", "2")
    assert_allclose(report["eigenvalues"], fit_pca(VALUES[:, :5], True).eigenvalues)
    assert_allclose(features["correlation PC2"], frame.corrwith(rows["PC2"]))
    assert features.loc["f", ["loading PC1", "contribution PC1"]].isna().all()
    assert features.loc["f", "use"] == "supplementary"


def test_rotation_reaches_every_export(run, tables, write, tmp_path):
    words = [write(FRAME.to_csv()), "--rotate", "varimax", "--keep", "3"]
    for kind in ("scores", "loadings", "variance"):
        words += [f"--{kind}", tmp_path / f"{kind}.csv"]
    report, rows, features = tables(*words)
    scores, loadings, variance = (pd.read_csv(path, index_col=0) for path in words[-5::2])
    pd.testing.assert_frame_equal(scores, rows[["RC1", "RC2", "RC3"]])
    assert_allclose(loadings, features[["RC1", "RC2", "RC3"]])
    assert_allclose(loadings["RC2"], FRAME.corrwith(scores["RC2"]))
    assert_allclose(variance["eigenvalue"][-3:], (loadings**2).sum())
    assert_allclose(report["explained_variance_ratio"], variance["share"][:6])


@pytest.mark.parametrize("transform", ["log", "log1p", "log-cpm", "snv"])
def test_reconstructions_and_cluster_means_are_in_the_datas_own_units(
    run, write, tmp_path, transform
):
    paths = {
        kind: tmp_path / f"{kind}.csv" for kind in ("reconstruction", "clusters", "cluster-table")
    }
    saving = [word for kind, path in paths.items() for word in (f"--{kind}", path)]
    run("pca", write(FRAME.to_csv()), "--transform", transform, "--keep", "6", *saving)
    rebuilt, clusters, means = (pd.read_csv(path, index_col=0) for path in paths.values())
    assert_allclose(rebuilt, FRAME)
    assert_allclose(means[[*"abcdef"]], FRAME.groupby(clusters["cluster"]).mean())


def test_what_is_undefined_is_null(run, write):
    report = run("pca", write("a,b,c\n1,2,3\n4,6,5\n0,1,9"), "--keep", "2", "--json")
    assert [report[key] for key in ("t2_limit", "q_limit", "kmo", "bartlett_chi2")] == [None] * 4
    assert report["t2_limit_new"] == pytest.approx(4 * 199.5 * 4 / 3)


@pytest.mark.parametrize(
    ("row", "transform", "said"),
    [
        ("v,3,0,1", "log", r"“b” is 0 for “v”.*--transform log1p\)$"),
        ("v,3,-2,1", "log", r"“b” is -2 for “v”.*logarithm\.$"),
        ("v,3,-1,1", "log1p", "“b” is -1 for “v”"),
        ("v,3,-0.5,1", "log-cpm", "cannot be negative"),
        ("v,0,0,0", "log-cpm", "Every count is 0 for “v”"),
        ("v,0.1,0.1,0.1", "snv", "Every value is the same for “v”"),
    ],
)
def test_a_cell_that_cannot_be_transformed_is_named_unless_it_is_left_out(
    run, write, row, transform, said
):
    words = ["pca", write(SMALL + row), "--transform", transform]
    assert re.search(said, run(*words, status=1).strip())
    assert "not placed, since the transform fails: v." in run(*words, "--leave-out", "v")


@pytest.mark.parametrize(
    "sheet",
    [
        "id,kind\nw,4a\nx,1a\nz,3a\ny,2a",
        "Sample sheet\n\nkind;id\n4a;w\n1a;x\n\n3a;z\n2a;y\n",
        "id\tkind\tage\nW\t4a\t1.5\nx \t1a\t2\nz\t3a\t\ny\t2a\t7\ny\t2a\t7",
    ],
)
def test_annotations_are_joined_by_name(tables, write, sheet):
    report, rows, _ = tables(
        write(SMALL), "--annotations", write(sheet, "s.txt"), "--label", "kind"
    )
    assert (report["features"], rows["kind"].tolist()) == ([*"abc"], ["1a", "2a", "3a", "4a"])


def test_names_that_do_not_match_are_said(tables, write):
    sheet = write("id,kind\nx,u\nY,u\nq,v\nz,v\nz,v", "s.csv")
    report, rows, _ = tables(write(SMALL + "x,5,5,5"), "--annotations", sheet)
    assert rows["kind"].fillna("").tolist() == ["u", "u", "v", "", "u"]
    assert [note.rpartition(": ")[2] for note in report["notes"][1:6]] == [
        "w.",
        "q.",
        "y.",
        "x.",
        "z.",
    ]


@pytest.mark.parametrize(
    ("option", "content", "said"),
    [
        ("--annotations", "id,kind\nx,u\nx,v\ny,u", "repeated, with different annotations: x."),
        ("--annotations", "id,kind\np,u\nq,v", "It has p, q, and the data has x, y, z"),
        ("--project", "name,a,c\nn,1,2\nm,2,2", "no numbers for 1 fitted column: b."),
        ("--project", "a,b,c\n1,2,3\n1,oops,3\n1,2,4", "Row 3 of column “b” has “oops”"),
        ("--project", "a,b,c\n1,NA,3\n1,2,NA", "Every row has a gap"),
    ],
)
def test_a_second_file_that_does_not_fit_is_refused_by_name(run, write, option, content, said):
    error = run("pca", write(SMALL), option, write(content, "other.csv"), status=1)
    assert error.startswith("pcaviz: other.csv: ") and said in error


@pytest.mark.parametrize("new", ["402.0,400.0,401.0\n2,1,5", "nm,next\n400,1\n401,5\n402,2"])
def test_one_new_spectrum_is_placed_however_it_lies(tables, write, new):
    spectra = write(SMALL.replace("a,b,c", "400,401,402"))
    _, rows, _ = tables(spectra, "--header", "1", "--project", write(new, "new.csv"))
    assert rows["PC1"].iloc[-1] == pytest.approx(rows.loc["x", "PC1"])


def test_a_number_is_never_taken_for_a_row_whose_names_are_numbers(run, write):
    path = write("id,a,b\n11,1,5\n12,2,3\n13,4,4\n14,8,1")
    assert "out of the fit: 12." in run("pca", path, "--leave-out", "12")
    assert "It has no row “2”" in run("pca", path, "--leave-out", "2", status=1)


def test_counts_and_spectra_get_a_suggestion_and_nothing_is_applied(run, write):
    waves = np.sin(np.arange(80) / 15 + RANDOM.normal(size=(9, 1)))
    kinds = {
        "spectra": pd.DataFrame(waves, columns=[f"{400 + 2 * n} nm" for n in range(80)]),
        "counts": pd.DataFrame(
            RANDOM.poisson(np.exp(RANDOM.normal(2, 2, 200)), (9, 200))
        ).add_prefix("g"),
        "": pd.DataFrame(RANDOM.integers(1, 6, (9, 200))).add_prefix("Q"),
    }
    for kind, frame in kinds.items():
        report = run("pca", write(frame.to_csv(index=False)), "--json", "--missing-codes", "none")
        assert re.findall(r"look like (\w+)", " ".join(report["notes"])) == kind.split()
        assert_allclose(report["eigenvalues"], fit_pca(frame, True).eigenvalues)


def test_one_command_gives_the_workbook_the_figures_and_the_methods(run, write, tmp_path):
    book, figures = tmp_path / "all.xlsx", tmp_path / "all.pdf"
    words = ["--keep", "parallel", "--transform", "log", "--leave-out", "s2", "--methods", "--json"]
    path = write(FRAME.rename({"s0": "=1+1"}).to_csv())
    report = run("pca", path, *words, "--workbook", book, "--figures", figures, "--colour", "cos2")
    sheets = openpyxl.load_workbook(book)
    assert sheets.sheetnames == ["Components", "Features", "Rows", "Methods"]
    assert (sheets["Rows"]["A2"].value, sheets["Rows"]["A2"].data_type) == ("=1+1", "s")
    assert sheets["Components"]["B2"].value == pytest.approx(report["eigenvalues"][0], rel=1e-15)
    for said in (
        "29 rows and 6 features",
        "(s2) was left out",
        "natural logarithms",
        f"indicated {report['k']} comp",
    ):
        assert said in report["methods"]
    assert figures.read_bytes().count(b"/Type /Page\n") == 6


@pytest.mark.parametrize(
    "view", ["plane", "components", "outliers", "results", "routes", "classify", "clusters", "data"]
)
def test_a_saved_figure_says_how_the_data_was_prepared(run, tmp_path, view):
    steps = ["--transform", "log", "--most-variable", "5", "--scale", "pareto", "--leave-out", "1"]
    run("figure", view, "sample:wine", *steps, "--no-sentence", "-o", path := tmp_path / "a.svg")
    said = "natural logarithms · the 5 most variable features · Pareto-scaled · 1 row left out"
    assert said in path.read_text("utf-8")


@pytest.mark.parametrize("late", ["7", "2.5", "NA", "n.d.", ""])
def test_a_long_table_in_columns_reads_the_same_in_bulk(tables, write, monkeypatch, late):
    counts = RANDOM.poisson(20, (3000, 6))
    lines = [f"g{n % 2990},chr1,{n},{','.join(map(str, row))}" for n, row in enumerate(counts)]
    lines[2000] = f"odd,chr2,5,{late},1,2,3,4,5"
    lines[2500:2500] = ["", "empty,chr1,9,,,,,,"]
    path = write("\n".join(["Geneid,Chr,Length,a1,a2,a3,b1,b2,b3", "group,,,u,u,u,v,v,v", *lines]))
    words = [path, "--transpose", "--missing", "mean", "--keep", "2"]
    slow = tables(*words)
    monkeypatch.setattr(text, "HEAD_BYTES", 4000)
    if late != "n.d.":
        monkeypatch.setattr(text, "transposed_table", None)
    quick = tables(*words)
    assert (quick[0]["features"], sorted(quick[0]["notes"])) == (
        slow[0]["features"],
        sorted(slow[0]["notes"]),
    )
    pd.testing.assert_frame_equal(quick[1], slow[1])


def test_a_gap_code_spares_the_classes_of_a_label_and_of_a_sheet(tables, write):
    frame = FRAME.assign(treated=[0, 1] * 15)
    frame.loc["s3", "a"] = 0
    sheet = write(frame[["treated"]].add_prefix("un").to_csv(), "sheet.csv")
    words = [write(frame.to_csv()), "--missing-codes", "0", "--missing", "mean", "--methods"]
    report, rows, _ = tables(
        *words, "--label", "treated", "--annotations", sheet, "--with", "untreated"
    )
    assert rows["treated"].tolist() == rows["untreated"].tolist() == [0, 1] * 15
    assert "Values of 0 were taken as missing. Missing values in 1 row" in report["methods"]


def test_one_repeated_name_is_said_and_the_others_still_name_their_rows(run, write):
    said = run("pca", write(FRAME.rename({"s1": "s0"}).to_csv()), "--leave-out", "s8")
    assert "1 row name is repeated: s0." in said and "out of the fit: s8." in said


def test_uncounted_reads_are_no_genes_and_samples_are_not_headed_gene(tables, write):
    counts = FRAME.rename({"s29": "__no_feature"}).rename_axis("gene")
    report, rows, _ = tables(write(counts.to_csv()), "--transpose")
    assert (len(report["features"]), rows.index.name) == (29, "sample")


def test_a_name_with_a_comma_can_be_quoted_in_a_list(run, write):
    path = write(FRAME.rename(columns={"b": "b, total"}).to_csv())
    assert run("pca", path, "--supplementary", 'a,"b, total"', "--json")["features"] == [*"cdef"]


@pytest.mark.parametrize("genes", [40, 30_000])
@pytest.mark.parametrize("adds_up", [True, False])
def test_a_line_of_totals_under_genes_is_no_gene(write, capsys, genes, adds_up):
    counts = pd.DataFrame(
        np.random.default_rng(0).poisson(200, (genes, 6)),
        pd.Index([f"ENSG{n:011}" for n in range(genes)], name="gene_id"),
        [*"abcdef"],
    )
    counts.loc["Total"] = counts.sum() if adds_up else counts.iloc[0]
    assert main(["pca", str(write(counts.to_csv())), "--transpose", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["features"]) == genes + (not adds_up)


def test_a_share_reads_the_same_wherever_it_is_printed(run):
    printed = run("pca", "sample:wine", "--keep", "1", "--methods")
    assert printed.count("36.20%") == 4 and "36.19%" not in printed
