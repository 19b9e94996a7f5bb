"""Loadings as a chart of contributions."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.cli import main
from pcaviz.drawing.marks import Bars, InfiniteLine


@pytest.mark.parametrize("rotation", ["None", "Varimax"])
def test_the_bars_add_up_to_100_beside_the_line_of_an_even_share(start, rotation):
    app = start("components", "iris", {"data.k": 2})
    app.tab("Loadings")
    app.choose("Rotation", rotation)
    app.click("Contributions")
    assert "even share, 25.00% for each" in app.result.sentence
    for placed, loadings in zip(app.canvas.page.panes.values(), app.result.loadings.T, strict=True):
        marks = placed.pane.marks
        (bars,) = (mark for mark in marks if isinstance(mark, Bars))
        (line,) = (mark for mark in marks if isinstance(mark, InfiniteLine) and mark.dashed)
        assert_allclose(sorted(bars.boxes[:, 1]), sorted(100 * loadings**2 / sum(loadings**2)))
        assert (line.through[0], line.along) == (25, (0, 1))
    app.keys("Ctrl+Z")
    assert "even share" not in app.result.sentence


def test_the_option_saves_the_chart_with_its_numbers(qapp, tmp_path):
    words = "figure components sample:wine --mode loadings --contributions --numbers"
    assert main([*words.split(), "-o", str(tmp_path / "a.svg")]) == 0
    assert "contribution (%)" in (tmp_path / "a.svg").read_text("utf-8")
    numbers = pd.read_csv(tmp_path / "a-contributions.csv", index_col="feature")
    assert numbers.sum().to_dict() == pytest.approx({"PC1 (%)": 100, "PC2 (%)": 100})
