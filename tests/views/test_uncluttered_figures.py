"""Figures say nothing that does not apply, and no part of one hides another."""

import numpy as np
import pytest

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.axis_ends import end_lines
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Arrow, InfiniteLine, Segments
from pcaviz.drawing.names import Name, Names, NameSurroundings
from pcaviz.export.figure_files import laid_out
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from tests.states import state_of

pytestmark = pytest.mark.usefixtures("qapp")


def panes_of(state, width=900, height=600):
    panes = state.tab.panes(result_of(state), Area(0, 0, width, height))
    return {pane.name: pane for pane in panes}


@pytest.mark.parametrize("fit_on", ["training", "all", "apart"])
@pytest.mark.parametrize("scale", ["center", "standardize"])
def test_only_scaled_data_has_a_scale_in_its_formulas(scale, fit_on):
    changes = {"classify.mode": "training", "classify.fit_on": fit_on}
    result = result_of(state_of("classify", "wine", changes | {"data.preparation.scale": scale}))
    assert [r"\sigma" in line for line in result.formula] == [scale == "standardize"] * 2


def test_long_clouds_are_stacked_where_round_ones_stand_side_by_side():
    def is_stacked(scale):
        changes = {"classify.mode": "training", "data.preparation.scale": scale}
        panes = panes_of(state_of("classify", "wine", changes))
        return panes["test"].area.top > panes["training"].area.top

    assert is_stacked("center") and not is_stacked("standardize")


@pytest.mark.parametrize(
    ("view", "key", "switch", "pane"),
    [
        ("clusters", "blobs", "clusters.coordinates", "clusters"),
        ("palette", "cat", "palette.sums", "result"),
    ],
)
def test_the_numbers_under_a_figure_can_be_turned_off(view, key, switch, pane):
    state = state_of(view, key)
    assert panes_of(state)[pane].caption
    assert not panes_of(state.set(switch, False))[pane].caption


def test_the_line_at_k_leaves_its_whisker_clear():
    changes = {"components.mode": "scree", "data.k": 2, "data.bootstrap": 200}
    state = state_of("components", "wine", changes)
    low, high = result_of(state).intervals.eigenvalues[:, 1]
    marks = panes_of(state)["scree"].marks
    assert not any(isinstance(mark, InfiniteLine) and mark.colour == "ink" for mark in marks)
    (line,) = (mark for mark in marks if type(mark) is Segments and mark.colour == "ink")
    assert line.ends[0, 1] < line.starts[0, 1] < low < high < line.starts[1, 1] < line.ends[1, 1]


def test_a_remark_on_an_axis_has_no_arrow():
    def texts(*ends):
        return [text for _, _, text, _ in end_lines(Axis("PC1", ends=ends), 600, 2, FigureEdits())]

    assert texts(["less"], ["more"]) == ["←", "less", "→", "more"]
    assert texts([], ["partly chance"]) == ["partly chance"]


def test_the_name_of_a_level_takes_the_clear_side_of_its_point():
    rows = np.random.default_rng(0).uniform((0, -1), (1, 1), (300, 2))
    frame = Frame(Area(0, 0, 600, 600), (-1, 1, -1, 1))
    names = Names([Name((0, 0), "level", away=(1, 0), pointing=False, covering=True)], True)
    (placed,) = names.placed(frame, NameSurroundings(frame, [Dots(rows, obstacle=True)])).names
    assert not any(map(placed.area.holds, frame.to_page(rows)))
    assert np.hypot(*(placed.area.nearest(placed.spot) - placed.spot)) < 30


def test_arrows_whose_names_are_erased_can_be_faded():
    state = state_of("components", "wine", {"components.mode": "circle"})
    state = state.with_figure_edits(state.figure_edits.rewording(Words.of("hue"), ""))

    def pale(fades):
        result = result_of(state.set("components.fade_unnamed", fades))
        marks = laid_out(result, Paper()).panes["circle"].pane.marks
        return sum(mark.colour == "faint" for mark in marks if isinstance(mark, Arrow))

    assert (pale(False), pale(True)) == (0, 1)


@pytest.mark.parametrize("length", range(380, 900, 40))
def test_no_name_at_an_end_of_an_axis_is_broken(length):
    forms = ["more bill depth, bill length", "more bill depth"]
    pieces = end_lines(Axis("PC2 (19.3%)", ends=(forms, forms)), length, 2, FigureEdits())
    assert not any(text.endswith("bill") for _, _, text, _ in pieces)
