import csv
import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from pcaviz import fit_pca
from pcaviz.io.bundled import resource
from tests.states import sample

TABLE = "name,kind,a,b,c\n=1+1,<b>,1,5,2\n-x,@u,2,3,\nz,-3,4,4,1\nw,@u,8,1,7\n"
COMPLETE = [[1, 5, 2], [4, 4, 1], [8, 1, 7]]


def test_pca_reports_what_it_used_and_what_it_left_out(run, write):
    report = run(
        "pca", write(TABLE), "--json", "--keep", "1", "--scale", "center", "--divisor", "n"
    )
    assert (report["rows"], report["features"], report["k"]) == (3, ["a", "b", "c"], 1)
    assert report["eigenvalues"] == pytest.approx(fit_pca(COMPLETE, ddof=0).eigenvalues)
    assert report["notes"] == [
        "Not features: name (row names), kind (label).",
        "Left out 1 row with missing values.",
    ]


def test_filling_in_means_and_choosing_columns(run, write):
    report = run("pca", write(TABLE), "--json", "--missing", "mean", "--columns", "A,5")
    filled = [[1, 2], [2, 10 / 3], [4, 1], [8, 7]]
    assert report["eigenvalues"] == pytest.approx(fit_pca(filled, standardize=True).eigenvalues)


@pytest.mark.parametrize(
    ("keep", "k"), [("0.99", 3), ("99%", 3), ("0.5", 1), ("1.0", 4), ("0", 0), ("12", 4)]
)
def test_keep_is_a_count_or_a_share(run, keep, k):
    assert run("pca", "sample:iris", "--json", "--keep", keep)["k"] == k


def test_a_filled_constant_column_stays_constant(run, write):
    report = run("pca", write("a,b\n0.1,1\n0.1,2\n0.1,4\n,9"), "--missing", "mean", "--json")
    assert (report["eigenvalues"], report["notes"][-1]) == (
        pytest.approx([1]),
        "1 feature is constant: a.",
    )


def test_results_are_saved_exactly_and_labels_stay_text(run, write, tmp_path):
    names = ["scores.csv", "loadings.csv", "variance.csv", "reconstruction.npz", "clusters.csv"]
    options = [word for name in names for word in (f"--{name.split('.')[0]}", tmp_path / name)]
    run("pca", write(TABLE), "--keep", "2", "--cluster-count", 3, *options)
    pca = fit_pca(COMPLETE, standardize=True)
    scores, loadings, variance, clusters = (
        list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        for name in names
        if "csv" in name
    )
    assert [row[:2] for row in scores] == [
        ["name", "kind"],
        ["'=1+1", "<b>"],
        ["'-x", "'@u"],
        ["z", "-3"],
        ["w", "'@u"],
    ]
    assert scores.pop(2)[2:] == ["gaps", "", "", ""]
    assert scores[0][2:4] == ["use", "cluster"]
    assert_allclose(np.array(scores)[1:, 4:].astype(float), pca.transform(COMPLETE, 2), rtol=1e-13)
    assert_allclose(np.array(loadings)[1:, 1:].astype(float), pca.components.T, rtol=1e-13)
    assert float(variance[1][1]) == pytest.approx(pca.eigenvalues[0])
    assert sorted(row[3] for row in clusters[1:]) == ["", "1", "2", "3"]
    with np.load(tmp_path / "reconstruction.npz") as saved:
        assert_allclose(saved["data"], COMPLETE)
        assert saved["labels"][0].tolist() == ["=1+1", "<b>", "fitted"]


def test_a_flag_has_three_colours_and_no_error(run, tmp_path):
    flag = np.repeat(
        np.array([[[0, 85, 164], [255, 255, 255], [239, 65, 53]]], np.uint8), 10, axis=1
    ).repeat(20, axis=0)
    Image.fromarray(flag).save(tmp_path / "flag.png")
    report = run(
        "palette",
        tmp_path / "flag.png",
        "-o",
        tmp_path / "out.png",
        "--json",
        "--swatches",
        tmp_path / "p.gpl",
    )
    assert (report["colors"], report["psnr"], report["bits_compressed"]) == (
        3,
        None,
        600 * 2 + 3 * 24,
    )
    assert report["file_bytes"] == (tmp_path / "out.png").stat().st_size
    assert "239  65  53\t#ef4135" in (tmp_path / "p.gpl").read_text()
    with Image.open(tmp_path / "out.png") as image:
        assert image.mode == "P"
        assert np.array_equal(image.convert("RGB"), flag)


def test_a_result_that_is_larger_than_its_source_says_so(run, tmp_path):
    Image.fromarray(np.arange(256, dtype=np.uint8).reshape(16, 16)).save(tmp_path / "ramp.png")
    assert "larger than its source" in run(
        "palette", tmp_path / "ramp.png", "-k", 256, "-o", tmp_path / "out.png"
    )


@pytest.mark.parametrize(
    "words",
    [
        ["palette", "sample:cat", "-o", "a.png"],
        ["figure", "plane", "-o", "a.svg"],
        ["pca", "sample:iris", "--scores", "a.csv"],
    ],
)
def test_a_file_is_replaced_only_with_force(run, write, words):
    path = write("precious", words[-1])
    assert "--force" in run(*words[:-1], path, status=1)
    assert path.read_text() == "precious"
    run(*words[:-1], path, "--force")
    assert path.stat().st_size > 1000


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("pca missing.csv", 1, "missing.csv: No such file"),
        ("pca sample:cat", 1, "one photo"),
        ("pca sample:iris --keep lots", 1, "a count"),
        ("pca sample:iris --columns nope", 1, "no column “nope”"),
        ("pca sample:iris --columns species", 1, "--categories species"),
        ("pca sample:iris --classes rose", 1, "labelled rose"),
        ("pca sample:iris --image-shape 3x3", 1, "9 values"),
        ("pca sample:iris --scale big", 2, "one of standardize, center"),
        ("palette sample:iris", 1, "not a photo"),
        ("palette sample:cat -k 999", 2, "1 to 256"),
        ("palette sample:cat -o no/such/folder.png", 1, "No such file"),
        ("figure plane -o a.doc", 1, ".png, .svg"),
        ("figure nowhere -o a.png", 1, "no view"),
        ("figure plane sample:cat -o a.png", 1, "It is a photo"),
        ("figure plane -o a.png --mode sideways", 2, "one of explore"),
        ("figure plane -o a.png --dither", 1, "not a setting"),
        ("figure plane -o a.png --dpi 99999", 1, "dpi"),
        ("figure plane -o a.gif", 1, "no animation"),
        ("figure plane -o a.png --panel nope", 1, "panels plane"),
    ],
)
def test_an_error_is_one_line(run, words, status, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in run(*words.split(), status=status)
    assert not list(tmp_path.iterdir())


def test_an_ambiguity_names_the_options_that_settle_it(run, write):
    path = write("a;b\n1.234;5\n2.500;7")
    assert "Decimal comma: --decimal ," in run("pca", path, status=1)
    assert run("pca", path, "--decimal", ",", "--json")["rows"] == 2


def test_figure_takes_a_views_settings(run, tmp_path):
    run(
        "figure",
        "plane",
        "sample:iris",
        "--x",
        "3",
        "--y",
        "petal width (cm)",
        "--mode",
        "beat",
        "--angle",
        45,
        "-o",
        path := tmp_path / "a.svg",
    )
    svg = path.read_text(encoding="utf-8")
    assert "petal length (cm), standardised" in svg
    assert "keeps variance 1.963" in svg


def test_a_lesson_as_a_handout_and_as_a_folder(run, tmp_path):
    lesson = resource("lessons/plane.pcaviz")
    run("figure", lesson, "-o", tmp_path / "handout.pdf")
    run("figure", lesson, "-o", tmp_path / "figures", "--format", "svg")
    assert b"/Count 23" in (tmp_path / "handout.pdf").read_bytes()  # 14 scenes, and 9 more steps
    assert sorted((tmp_path / "figures").iterdir())[0].name == "01-pca-in-a-plane.svg"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_a_figure_saves_and_the_window_says_why_it_cannot_open(tmp_path):
    bare = {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }

    def start(*words):
        return subprocess.run(
            [sys.executable, "-m", "pcaviz", *words],
            env=bare,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    assert start("figure", "plane", "-o", "a.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "no display" in start().stderr


def test_other_columns_are_written_only_on_request(run, write, tmp_path):
    path = write("name,kind,email,a,b\nx,u,x@x,1,5\ny,v,y@y,2,3\nz,v,z@z,4,4")
    run("pca", path, "--keep", 1, "--scores", tmp_path / "a.csv")
    run("pca", path, "--keep", 1, "--scores", tmp_path / "b.csv", "--with", "email,a")
    headers = [(tmp_path / name).read_text("utf-8-sig").split()[0] for name in ("a.csv", "b.csv")]
    assert headers == ["name,kind,PC1", "name,kind,email,a,PC1"]


def test_the_workbook_and_the_figures_cannot_share_a_file(run, tmp_path):
    path = tmp_path / "a.pdf"
    said = run("pca", "sample:iris", "--workbook", path, "--figures", path, status=1)
    assert "a file of its own" in said and not path.exists()


def test_an_error_says_its_units(run, tmp_path):
    said = run("pca", "sample:iris", "--keep", 2, "--variance", path := tmp_path / "a.csv")
    iris = sample("iris").table.numbers
    gaps = iris - fit_pca(iris, standardize=True).reconstruct(iris, 2)
    scaled, own = ((part**2).sum(axis=1).mean() for part in (gaps / iris.std(axis=0, ddof=1), gaps))
    assert f"{scaled:.5f} in standardised units ({own:.5f} in original units)." in said
    assert (
        path.read_text("utf-8-sig")
        .splitlines()[0]
        .endswith("error in standardised units,error in original units")
    )


WITH_A_BROKEN_QT = """
import sys
from pcaviz.cli import main
sys.modules["PySide6.QtGui"] = sys.modules["PySide6.QtWidgets"] = None  # importing them now fails
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("command", "draws"),
    [
        ("figure components -o a.png", True),
        ("pca sample:iris --figures a.pdf", True),
        ("pca sample:iris --methods --workbook a.xlsx", False),
    ],
)
def test_only_drawing_needs_qt_and_says_so_if_it_cannot_load(tmp_path, command, draws):
    done = subprocess.run(
        [sys.executable, "-c", WITH_A_BROKEN_QT, *command.split()],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert "Traceback" not in done.stderr
    assert (done.returncode, "Qt cannot start" in done.stderr) == (int(draws), draws)
