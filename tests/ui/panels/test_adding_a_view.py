"""The smallest view there can be: a figure, a panel and one line that lends it settings."""

import sys
from types import SimpleNamespace

import numpy as np

from pcaviz.cli import main
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.marks import Line
from pcaviz.figures.drawing.pane import Pane
from pcaviz.model.state.views import EITHER, VIEWS, View
from pcaviz.ui.panels.base import Panel


def panes(result, area):
    points = np.column_stack([np.arange(result.pca.rank + 1), result.pca.errors])
    marks = [Line(points, "error")]
    return [Pane("errors", area, box_around(points), marks, x=Axis("k"), y=Axis("error"))]


class ViewPanel(Panel):
    pass


def test_a_new_view_gets_navigation_undo_and_export(start, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pcaviz.figures.errors", SimpleNamespace(panes=panes))
    monkeypatch.setitem(
        sys.modules, "pcaviz.ui.panels.errors", SimpleNamespace(ViewPanel=ViewPanel)
    )
    monkeypatch.setitem(
        VIEWS, "errors", View("Errors", "PCA", EITHER, ("wine", "mnist"), "classify", results="fit")
    )
    app = start()
    app.click("Errors")
    assert app.result.sentence == "2 of 13 components keep 55.41% of the variance."
    app.click("More", "Centre only")
    assert "99.98%" in app.result.sentence
    app.keys("Ctrl+Z")
    assert "55.41%" in app.result.sentence
    assert main(["figure", "errors", "-o", str(tmp_path / "errors.svg")]) == 0
    assert "55.41%" in (tmp_path / "errors.svg").read_text(encoding="utf-8")
