"""A tab is one entry in its view's `TABS`, and the window, the command and lessons all follow."""

from dataclasses import MISSING, fields

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QApplication

from pcaviz import fit_pca
from pcaviz.cli import main
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.marks import Line
from pcaviz.drawing.pane import Pane
from pcaviz.io.bundled import resource
from pcaviz.model.settings.tab import Tab
from pcaviz.reports.numbers import row_table
from pcaviz.views.components.result import results
from pcaviz.views.components.script import axes_script
from pcaviz.views.components.tabs import TABS
from tests.copied_code import Run

IRIS = pd.read_csv(resource("tables/iris.csv")).select_dtypes("number").to_numpy()
RADII = np.hypot(*fit_pca(IRIS, standardize=True).transform(IRIS, 2).T)
SENTENCE = f"The farthest row lies {RADII.max():.2f} from the centre."
CAPTION = "Each row’s distance from the centre."


def radii_of(result):
    return np.linalg.norm(result.points.values, axis=1)


def radius_panes(result, area):
    radii = radii_of(result)
    line = Line(np.column_stack([np.arange(len(radii)), radii]), "other")
    box = (0, len(radii), 0, radii.max())
    return [Pane("radii", area, box, [line], x=Axis("row"), y=Axis("distance from the centre"))]


def radius_script(result):
    code = axes_script(result, draws_rows=True)
    return code.then('print("radii", np.linalg.norm(scores, axis=1))\n')


PARTS = {
    "title": "Radius",
    "explanation": "A row’s radius is its distance from the centre of the scores plot.",
    "experiment": "Try this: find the farthest row in Scores.",
    "results": results,
    "sentence": lambda r: f"The farthest row lies {radii_of(r).max():.2f} from the centre.",
    "readouts": lambda r: {"mean": ("Mean radius", f"{radii_of(r).mean():.2f}")},
    "panes": radius_panes,
    "caption": lambda _result, _pane: [CAPTION],
    "numbers": lambda r: {"radii": row_table(r, ["radius"], radii_of(r)[:, None])},
    "script": radius_script,
}


@pytest.fixture(autouse=True)
def added(monkeypatch):
    """Make the one edit. Nothing keeps a copy of the list of tabs, so no cache is cleared."""
    monkeypatch.setitem(TABS, "radius", Tab(**PARTS))


@pytest.fixture
def app(start):
    """Open Components on the irises, and click the new tab."""
    app = start("components", "iris")
    app.tab("Radius")
    return app


def assert_on_show(app):
    tabs = app.window.stage.tabs
    assert tabs.tabText(tabs.currentIndex()) == "Radius"
    assert app.result.sentence == SENTENCE
    assert app.readout("Mean radius") == f"{RADII.mean():.2f}"
    farthest, centre = (app.pixel("radii", (0, radius)) for radius in (RADII.max(), 0))
    assert farthest.y() < centre.y()


def save_figure(path, *options):
    words = ["figure", "components", "sample:iris", "--mode", "radius", "-o", str(path)]
    assert main([*words, *options]) == 0


def test_a_click_shows_it(app):
    assert_on_show(app)


def test_the_command_offers_it(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["figure", "components", "--help"])
    assert "|cloud|radius" in capsys.readouterr().out


def test_the_command_draws_it(qapp, tmp_path):
    save_figure(tmp_path / "figure.svg")
    figure = (tmp_path / "figure.svg").read_text("utf-8")
    assert SENTENCE in figure
    assert ">distance from the centre<" in figure


def test_the_command_prints_its_own_caption(qapp, tmp_path, capsys):
    save_figure(tmp_path / "figure.svg", "--caption")
    caption = capsys.readouterr().out.splitlines()[-1]
    assert caption.startswith(f"{CAPTION} The fit used 150 rows")


def test_the_command_saves_its_own_numbers(qapp, tmp_path):
    save_figure(tmp_path / "figure.svg", "--numbers")
    assert [path.name for path in tmp_path.glob("*.csv")] == ["figure-radii.csv"]
    assert_allclose(pd.read_csv(tmp_path / "figure-radii.csv")["radius"], RADII)


def test_the_copied_code_gives_its_numbers(app):
    app.keys("Ctrl+Shift+C")
    Run(QApplication.clipboard().text()).prints("radii", RADII)


def test_a_lesson_keeps_it(app, start, tmp_path):
    app.expect(lambda dialog: dialog.accept())
    app.click("Add scene…")
    app.expect(tmp_path / "talk")
    app.keys("Ctrl+S")

    reopened = start()
    reopened.drop(tmp_path / "talk.pcaviz")
    assert reopened.workspace.scene.state.mode == "radius"
    assert_on_show(reopened)


def test_it_gives_only_the_required_parts():
    assert list(PARTS) == [field.name for field in fields(Tab) if field.default is MISSING]


@pytest.mark.parametrize("omitted", PARTS)
def test_a_tab_that_omits_a_part_cannot_be_made(omitted):
    with pytest.raises(TypeError, match=f"missing 1 required .* '{omitted}'"):
        Tab(**{name: part for name, part in PARTS.items() if name != omitted})
