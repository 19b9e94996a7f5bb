"""In every tab, the screen, the export, the command and the copied code give one result."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcaviz.cli import main
from pcaviz.core.preparation import Preparation
from pcaviz.export.figure_files import figure_image
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.views import VIEWS, entry_of
from pcaviz.reports.paper import Paper
from pcaviz.reports.script import script_of
from tests.copied_code import Run, assert_agrees
from tests.readings import numbers_in, value_of, words_of
from tests.states import EVERY_MODE, sample, small_state
from tests.ui.driver import LEFT

# Away from the defaults, as options of the command and so also as settings.
OPTIONS = {
    "data": {},
    "plane": {"angle": 40.0, "revealed": True, "step": 6},
    "space": {"slope": 20.0, "bearing": 30.0, "revealed": True, "flatten": 70},
    "reconstruct": {"held_out": True},
    "algebra": {"skewed": True},
    "components": {"parallel": True},
    "outliers": {},
    "overview": {},
    "results": {},
    "routes": {"rows": 25},
    "classify": {},
    "palette": {"k": 5, "step": 2},
    "clusters": {"k": 4},
}
CASES = [(view, mode, {}) for view, mode in EVERY_MODE] + [
    ("plane", "steps", {"step": 1}),
    ("plane", "steps", {"step": 3}),
    ("plane", "steps", {"step": 5}),
    ("space", "flatten", {"k": 1}),
    ("components", "loadings", {"contributions": True}),
    ("reconstruct", "compare", {"noise": 0.3}),
    ("reconstruct", "draw", {"strokes": (((0.2, 0.2), (0.8, 0.6)),)}),
    ("classify", "training", {"fit_on": "apart"}),
    ("classify", "overfitting", {"rows": 12, "seed": 3}),
    ("palette", "compare", {"dither": True}),
    ("clusters", "steps", {"start": "random", "step": 3}),
    ("clusters", "labels", {"start": "random", "step": 2}),
    ("clusters", "steps", {"space": "scores"}),
    ("clusters", "elbow", {"start": "kmeans++"}),
]
# Numbers that are part of a name or a formula, or are the size of a file.
NO_RESULTS = re.compile(r"^Step \d,|8×8|[\d,]+ bytes|: 1\b|best of 5|of 5 runs|n − 1|\^\{-1\}")


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Or two runs of the race could have different winners."""
    monkeypatch.setattr("pcaviz.core.routes.perf_counter", itertools.count(step=1 / 256).__next__)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("data"), np.random.default_rng(3)
    values = random.normal(size=(60, 5)) @ random.normal(size=(5, 5)) * [1, 10, 0.1, 300, 2]
    table = pd.DataFrame(
        values + np.repeat(random.normal(size=(3, 5)), 20, axis=0), columns=[*"pqrst"]
    )
    table.insert(0, "group", [*"a" * 20, *"b" * 20, *"c" * 17, "", "", ""])
    table.loc[7, "q"] = np.nan
    table.to_csv(folder / "table.csv", index=False)
    np.save(folder / "images.npy", sample("mnist").table.numbers[:50].reshape(-1, 28, 28))
    Image.fromarray(sample("cat").rgb[::5, ::5]).save(folder / "photo.png")
    return {
        "reconstruct": folder / "images.npy",
        "palette": folder / "photo.png",
        "": folder / "table.csv",
    }


def exported(app, title, path):
    """Export a table and read it back, without the lines of rows that are not fitted."""

    def choose(dialog):
        app.choose("Result", title, dialog, settle=False)
        dialog.accept()

    app.expect(choose, path)
    app.keys("Ctrl+Shift+E")
    table = pd.read_csv(path)
    if "use" not in table:
        return table
    assert len(table) == len(app.state.data.table)
    return table[table["use"] == "fitted"].reset_index(drop=True)


def assert_gives(run, result, output):
    """Each array that the code names is the result's, and no number on show goes unprinted."""
    assert_agrees(run, result)
    printed = np.array([value_of(number)[0] for number in numbers_in(output)])
    for number in numbers_in(NO_RESULTS.sub("", words_of(result))):
        value, digit = value_of(number)
        assert np.abs(printed - value).min() <= 0.501 * digit, f"the code does not print {number}"


def copied_code(app, folder):
    QApplication.clipboard().clear()
    if script_of(app.result).needs_file:
        app.expect(folder / "arrays")
    app.keys("Ctrl+Shift+C")
    return Run(QApplication.clipboard().text())


@pytest.mark.parametrize(("view", "mode", "more"), CASES)
def test_the_screen_export_command_and_code_agree(start, files, tmp_path, capsys, view, mode, more):
    path, settings = (
        files.get(view, files[""]),
        OPTIONS[view] | more | ({"mode": mode} if mode else {}),
    )
    app = start()
    app.drop(path)
    app.click(entry_of(view).title)
    app.tab(tabs_of(view)[mode or next(iter(tabs_of(view)))].title)
    changes = {"data.subset.count": 40} if view == "reconstruct" else {}
    changes |= {f"{VIEWS[view].settings}.{name}": value for name, value in settings.items()}
    app.workspace.commit(app.state.updated(changes))
    app.settle()
    result = app.result

    names = (run := copied_code(app, tmp_path)).names
    assert_gives(run, result, capsys.readouterr().out)

    if "strokes" not in more:  # only the mouse draws
        words = ["figure", view, str(path), "-o", str(tmp_path / "figure.svg")]
        for name, value in settings.items():
            words.append("-k" if name == "k" else f"--{name.replace('_', '-')}")
            words += [] if value is True else [str(value)]
        assert main(words + ["--first", "40"] * (view == "reconstruct")) == 0
        said = ElementTree.parse(tmp_path / "figure.svg").findtext("{*}desc")
        assert numbers_in(said) == numbers_in(result.sentence)

    if view == "clusters":
        clusters = exported(app, "Cluster numbers", tmp_path / "clusters.csv")["cluster"]
        assert clusters.tolist() == (result.labels.codes + 1).tolist()
        if mode != "elbow":
            assert clusters.tolist() == (names["labels"] + 1).tolist()
    elif (view, mode) == ("results", "clusters"):
        sizes = exported(app, "Table of clusters", tmp_path / "clusters.csv")["size"]
        assert sizes.tolist() == np.bincount(names["labels"]).tolist()
    elif view not in ("palette", "data"):
        scores = exported(app, "Scores", tmp_path / "scores.csv").filter(like="PC").to_numpy()
        assert_allclose(scores, names["X"] @ names["components"][: scores.shape[1]].T, atol=1e-8)


@pytest.mark.parametrize(
    ("view", "mode"), [case for case in EVERY_MODE if "table" in VIEWS[case[0]].slots]
)
def test_the_code_follows_every_step_of_a_real_analysis(view, mode, capsys):
    changes = {
        "data.preparation": Preparation(transform="log-cpm", most_variable=8, scale="pareto"),
        "data.subset.left_out": Selection(np.array([3, 70])),
        "data.rotate": "varimax",
        "data.k": 3,
    }
    state = small_state(view, mode, "wine").updated(changes)
    state = state.set("table", state.data.with_role([2], "supplementary"))
    result = result_of(state.set("data.projected", state.data.table))
    assert_gives(Run(script_of(result).text()), result, capsys.readouterr().out)


@pytest.mark.parametrize("mode", ["features", "rows"])
@pytest.mark.parametrize(
    "preparation",
    [
        Preparation(transform="log"),
        Preparation(transform="log1p", scale="center", divisor="n"),
        Preparation(transform="snv", scale="pareto"),
    ],
    ids=lambda preparation: preparation.transform,
)
def test_the_code_of_each_transform_gives_the_tables(preparation, mode, capsys):
    changes = {"data.preparation": preparation, "data.k": 3}
    result = result_of(small_state("results", mode, "wine").updated(changes))
    assert_gives(Run(script_of(result).text()), result, capsys.readouterr().out)


@pytest.mark.parametrize(
    ("view", "rows", "features"), [("routes", 25, 5), ("classify", 42, 5), ("plane", 59, 2)]
)
def test_a_view_exports_the_rows_and_features_that_it_fitted(
    start, files, tmp_path, view, rows, features
):
    app = start()
    app.drop(files[""])
    app.workspace.commit(app.state.updated({"view": view, "routes.rows": 25}))
    app.settle()
    assert f"{rows} of 60 rows" in app.window.status.line.text()
    assert len(exported(app, "Loadings", tmp_path / "loadings.csv")) == features
    clusters = exported(app, "Cluster numbers", tmp_path / "clusters.csv")
    table = pd.read_csv(files[""]).iloc[clusters["row"] - 1, 1 : 1 + features]
    scaled = ((table - table.mean()) / table.std()).to_numpy()
    means = pd.DataFrame(scaled).groupby(clusters["cluster"]).mean().to_numpy()
    nearest = ((scaled[:, None] - means) ** 2).sum(axis=2).argmin(axis=1)
    assert (len(clusters), (nearest + 1).tolist()) == (rows, clusters["cluster"].tolist())


@pytest.mark.parametrize("kind", ["reconstruct", ""])
def test_the_pca_command_writes_what_the_window_exports(start, files, tmp_path, capsys, kind):
    app = start()
    app.drop(files[kind])
    app.click("Clusters")
    assert main(["pca", str(files[kind]), "--clusters", str(tmp_path / "command.csv")]) == 0
    exported(app, "Cluster numbers", tmp_path / "window.csv")
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()
    said = "K-means ran on the first 20 PCA scores."
    assert (said in capsys.readouterr().out, said in app.message) == (bool(kind), bool(kind))


def test_the_code_of_a_fit_on_all_the_rows_gives_both_accuracies(capsys):
    state = small_state("classify", "training", "wine").set("classify.fit_on", "all")
    run = Run(script_of(result := result_of(state.set("data.k", 1))).text())
    assert len({value for _, value in result.readouts.values()}) == 2
    assert_gives(run, result, capsys.readouterr().out)


def test_there_are_no_cluster_numbers_before_the_first_step(start, tmp_path):
    app = start("clusters", "iris", {"clusters.step": 0})
    app.expect("Export…", tmp_path / "clusters.csv")
    app.keys("Ctrl+Shift+E")
    assert ("no row is in a cluster yet" in app.message, list(tmp_path.glob("*.csv"))) == (True, [])


def test_other_columns_are_exported_only_when_ticked(start, write, tmp_path):
    app = start()
    app.drop(write("name,kind,email,a,b,c\nx,u,x@x,1,5,2\ny,v,y@y,2,3,3\nz,v,z@z,4,4,1"))
    assert list(exported(app, "Scores", tmp_path / "a.csv")) == ["name", "kind", "PC1", "PC2"]

    def tick(dialog):
        extras = app.find("Also write", within=dialog)
        extras.setCurrentRow(0)
        QTest.keyClick(extras, Qt.Key.Key_Space)
        dialog.accept()

    app.expect(tick, tmp_path / "b.csv")
    app.keys("Ctrl+Shift+E")
    assert pd.read_csv(tmp_path / "b.csv")["email"].tolist() == ["x@x", "y@y", "z@z"]


def test_a_figure_that_is_copied_at_once_is_the_finished_one_at_its_resolution(start, tmp_path):
    Image.fromarray(np.tile(sample("coffee").rgb, (2, 2, 1))).save(path := tmp_path / "a.bmp")
    app = start()
    app.drop(path)
    app.workspace.set("palette.k", 7)
    app.wait(lambda: app.window.updater.current)
    QTest.keySequence(app.window, QKeySequence("Ctrl+C"))
    app.settle()
    image = QApplication.clipboard().image()
    assert image == figure_image(app.result, Paper())
    assert round(image.dotsPerMeterX() * 0.0254) == round(image.dotsPerMeterY() * 0.0254) == 200


def test_copying_does_not_wait_for_the_figure_to_be_on_show(start):
    app = start("palette", "cat")
    app.workspace.set("palette.k", 77)
    assert app.window.updater.waiting
    QTest.mouseClick(app.find("Copy hex"), LEFT)
    app.settle()
    assert len(QApplication.clipboard().text().split()) == 77
