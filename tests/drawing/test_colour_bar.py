import numpy as np

from pcaviz.drawing.theme import EM
from pcaviz.export.figure_files import figure_image, laid_out
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from tests.pixels import pixels_of
from tests.states import state_of


def test_the_top_of_a_colour_bar_has_the_colour_of_the_highest_point(qapp):
    changes = {"components.colour": "contribution", "style.palette": "grey"}
    result, paper = result_of(state_of("components", "iris", changes)), Paper(dpi=100)
    frame = laid_out(result, paper).panes["scores"].frame
    greys = pixels_of(figure_image(result, paper))[..., 0].astype(int)
    zoom = paper.points(result) / 72 * paper.dpi / EM
    codes = result.colouring.shade.codes
    ends = frame.to_page(result.points.values[[codes.argmax(), codes.argmin()]]) * zoom
    highest, lowest = (greys[round(y), round(x)] for x, y in ends)
    column = greys[:, round((frame.area.right + EM) * zoom)]
    bar = column[round(frame.area.top * zoom) : round(frame.area.bottom * zoom)]
    top, bottom = bar[bar < 255][[3, -4]]
    assert min(abs(highest - lowest), abs(top - bottom)) > 60
    assert np.sign(top - bottom) == np.sign(highest - lowest)
