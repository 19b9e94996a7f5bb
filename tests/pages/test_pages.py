"""What a page adds to a figure stands where it belongs."""

from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.drawing.marks import InfiniteLine
from pcaviz.export.figure_files import figure_file, laid_out
from pcaviz.lessons.lesson import MultiPanelSetup
from pcaviz.lessons.scene_text import page_text_of
from pcaviz.lessons.steps import figure_of
from pcaviz.reports.multi_panel import MultiPanel
from pcaviz.reports.paper import Paper
from tests.lecture import lecture, scene

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_guessed_line_is_drawn_at_its_angle_through_the_mean():
    asks = lecture()[1]
    page = laid_out(figure_of(asks, False), Paper(wording=page_text_of(asks, False, (30.0,))))
    (line,) = (mark for mark in page.panes["plane"].pane.marks if isinstance(mark, InfiniteLine))
    assert_allclose(line.through, page.result.dataset.values.mean(axis=0))
    assert line.along[1] / line.along[0] == pytest.approx(np.tan(np.radians(30)))


def test_each_panel_has_its_own_letter_and_title():
    scenes = (
        scene("Flowers", "components", "iris", panel=""),
        scene("Bottles", "components", "wine", panel=""),
    )
    svg = figure_file(MultiPanel.of(scenes, MultiPanelSetup(titles=True)), Paper(), "svg")
    wanted = ["A", "Flowers", "PC1 (73.0%)", "B", "Bottles", "PC1 (36.2%)"]
    texts = [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]
    assert [text for text in texts if text in wanted] == wanted
