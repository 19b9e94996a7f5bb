"""pcaviz.show, from a script and from a real IPython kernel."""

import gc
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import QTimer

import pcaviz
from pcaviz.ui.documents import preferences
from pcaviz.ui.window.app import Program
from tests.customers import CATEGORIES, customers
from tests.ui.driver import Driver

VALUES = np.random.default_rng(0).normal(size=(40, 4)) + np.repeat([[0], [9]], 20, axis=0)


@pytest.fixture
def frame():
    index = pd.Index(np.arange(40)[::-1] * 10, name="bird")
    return pd.DataFrame(VALUES, index, ["a", "b", "c", 7]).assign(kind=[*"x" * 20, *"y" * 20])


@pytest.fixture
def show(qtbot, tmp_path, monkeypatch):
    """Shows data, and gives its result and a driver of its window."""
    monkeypatch.setattr(preferences, "Preferences", partial(preferences.Preferences, tmp_path))

    def show(*arguments, **options):
        viewer = pcaviz.show(*arguments, block=False, language="en", **options)
        return viewer, Driver(None, window=Program.running[-1].window)

    yield show
    for program in list(Program.running):
        program.window.hand_over()
        program.window.closed.emit()
    qtbot.waitUntil(lambda: not Program.running)


def lasso_the_right(app):
    _, right, bottom, top = 0.9 * np.array(app.canvas.page.panes["map"].frame.box)
    app.drag("map", (0, top), (right * 1.1, top), (right * 1.1, bottom), (0, bottom))


def test_a_correlation_matrix_has_loadings_and_no_scores(show, frame):
    correlations = frame.corr(numeric_only=True)
    viewer, _ = show(correlations)
    assert_allclose(viewer.loadings["PC1"], pcaviz.fit_pca(VALUES, True).components[0])
    for name in ("scores", "clusters"):
        with pytest.raises(ValueError, match="needs rows of data"):
            getattr(viewer, name)
    assert len(show(correlations, matrix=False)[0].scores) == 4


def test_it_blocks_until_the_window_is_closed_and_can_be_called_twice(show, frame):
    def work():
        app = Driver(None, window=Program.running[-1].window)
        lasso_the_right(app)
        app.window.close()

    before = sys.excepthook, sys.getswitchinterval(), gc.isenabled()
    for _ in range(2):
        QTimer.singleShot(0, work)
        viewer = pcaviz.show(frame, label="kind", language="en")
        assert Program.running == [] and viewer.selection.equals(frame.index[20:])
    assert before == (sys.excepthook, sys.getswitchinterval(), gc.isenabled())


def test_the_results_have_the_frame_s_own_index_and_columns(show, frame):
    frame.iloc[3, 0] = np.nan
    viewer, app = show(frame, "kind")
    whole = frame.dropna().drop(columns="kind")
    pca = pcaviz.fit_pca(whole, standardize=True)
    assert viewer.scores.index.equals(whole.index) and viewer.selection.empty
    assert_allclose(viewer.scores[["PC1", "PC2"]], pca.transform(whole, 2))
    assert_allclose(viewer.loadings.loc[["a", "b", "c", 7]], pca.components[:2].T)
    assert pd.crosstab(viewer.clusters["cluster"], frame["kind"]).to_numpy().max(1).sum() == 39
    app.click("Centre only")
    assert_allclose(viewer.scores, pcaviz.fit_pca(whole).transform(whole, 2))


def test_neither_side_sees_the_other_s_changes(show, frame):
    kept, values = frame.copy(), VALUES.copy()
    viewer, app = show(frame, view="plane")
    app.drag("plane", app.result.points.values[0], (1, -1))
    app.poke("plane", (-1, 1), double=True)
    assert frame.equals(kept) and (len(app.result.dataset), len(viewer.scores)) == (41, 40)
    other, app = show(values, frame["kind"].to_numpy())
    scores = other.scores
    values[:] = 0
    app.click("Centre only", "Standardise")
    assert other.scores.equals(scores) and app.result.colouring.groups.names == ["x", "y"]


def test_it_answers_for_its_own_data_whatever_else_is_opened(show, frame, write):
    viewer, app = show(frame)
    lasso_the_right(app)
    scores = viewer.scores
    app.click("Palette")
    app.drop(write("a,b,c\n1,2,3\n3,5,1\n4,4,9"))
    assert viewer.selection.equals(frame.index[20:]) and viewer.scores.equals(scores)


def test_a_picture_a_set_of_images_and_a_path(show, write):
    pixels = np.random.default_rng(0).integers(0, 256, (12, 9, 3), np.uint8)
    for picture in (pixels, Image.fromarray(pixels)):
        viewer, app = show(picture)
        assert app.state.view == "palette" and (app.state.photo.rgb == pixels).all()
    with pytest.raises(pcaviz.InputError, match="has rows"):
        viewer.scores  # noqa: B018
    assert show(pixels.reshape(9, 6, 6))[1].state.view == "overview"
    viewer, _ = show(str(write("name,a,b,c\nu,1,2,3\nv,3,5,1\nw,4,4,9")))
    assert viewer.scores.index.tolist() == ["u", "v", "w"]


@pytest.mark.parametrize(
    ("data", "options", "said"),
    [
        (VALUES, {"label": "kind"}, "not among the choices"),
        (VALUES, {"label": [1, 2]}, "one label for each row"),
        (VALUES, {"view": "palette"}, "It is a table"),
        (VALUES, {"view": "scree"}, "view is one of"),
        ([[1, 2], [3]], {}, "one length"),
        (np.ones((5, 3)), {}, "Nothing varies"),
        ("no such file.csv", {}, "no such file.csv"),
    ],
)
def test_what_cannot_be_shown_is_refused_before_any_window_opens(data, options, said):
    with pytest.raises(pcaviz.InputError, match=said):
        pcaviz.show(data, **options)
    assert Program.running == []


def test_naming_show_loads_no_qt():
    code = "import sys; from pcaviz import show; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


CELLS = {
    """
    import numpy as np, pandas as pd, pcaviz, time
    from pcaviz.ui.documents import preferences
    usual = preferences.Preferences
    preferences.Preferences = lambda: usual(folder)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)), list("abcdefghi"))
    first, second = pcaviz.show(frame), pcaviz.show(frame * 2)
    from PySide6.QtCore import QTimer
    from pcaviz.ui.window.app import Program
    window = Program.running[0].window
    QTimer.singleShot(50, lambda: window.stage.panel.find("c"))
    """: "len(Program.running) == 2",
    "": "list(first.selection) == ['c'] and second.selection.empty",
    "first.close(); second.close()": "not Program.running and len(first.scores) == 9",
    "third = pcaviz.show(frame)": "Program.running[0].window.updater.current is not None",
}


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # of the client, on Windows
def test_in_a_kernel_it_returns_at_once_and_the_window_stays_live(tmp_path, qtbot):
    from jupyter_client.manager import run_kernel

    def run(code, asked="True"):
        reply = client.execute_interactive(code, user_expressions={"is": asked}, timeout=90)
        assert reply["content"]["status"] == "ok", reply["content"]["evalue"]
        return reply["content"]["user_expressions"]["is"]["data"]["text/plain"] == "True"

    with run_kernel(kernel_name="python3") as client:
        run(f"from pathlib import Path; folder = Path({str(tmp_path)!r})")
        for cell, outcome in CELLS.items():
            run(cell)
            qtbot.waitUntil(partial(run, "pass", outcome), timeout=30_000)


def test_a_series_of_labels_is_matched_by_its_index(show, frame):
    shuffled = frame.drop(columns="kind").sort_values("a")
    _, app = show(shuffled, label=frame["kind"])
    assert app.result.dataset.labels.texts(slice(None)) == list(frame["kind"][shuffled.index])
    with pytest.raises(pcaviz.InputError, match="to_numpy"):
        show(shuffled, label=frame["kind"].reset_index(drop=True))


def test_it_gives_back_the_kept_groups(show, frame):
    viewer, app = show(frame)
    assert viewer.groups.empty
    lasso_the_right(app)
    app.expect("Keep")
    app.keys("Ctrl+G")
    assert viewer.groups["group"].to_dict() == dict.fromkeys(frame.index[20:], "group 1")


@pytest.mark.parametrize("from_file", [False, True])
def test_gaps_can_be_estimated_so_that_every_row_has_scores(show, frame, tmp_path, from_file):
    frame.iloc[:15, 0] = frame.iloc[15:30, 1] = np.nan
    frame.to_csv(path := tmp_path / "birds.csv", index=False)
    viewer, app = show(path if from_file else frame, missing="pca")
    assert (len(viewer.scores), app.result.dataset.estimated.sum()) == (40, 30)


def test_it_fits_the_categories_that_are_named(show, write):
    frame = customers()
    viewer, _ = show(frame, "stays", categories="plan")
    assert list(viewer.loadings.index[-3:]) == ["plan: basic", "plan: gold", "plan: plus"]
    viewer, _ = show(write(frame[CATEGORIES].to_csv()), categories=CATEGORIES)
    assert len(viewer.loadings) == 7
    with pytest.raises(pcaviz.InputError, match="label cannot also"):
        show(frame, "plan", categories=CATEGORIES)
