"""Where each kind of mark puts its ink, on the screen and in a file."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from scipy.ndimage import binary_dilation

from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.fonts import install_font
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.marks import Arrow, Bars, InfiniteLine, Line, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import Surface, text_width
from pcaviz.drawing.theme import EM, THEMES
from pcaviz.drawing.words import Text, Tooltip
from tests.pixels import pixels_of

SIDE = 300
UPRIGHT = (0, 10, 0, 10)  # so (x, y) is 30x pixels from the left, and 30y from the bottom
RED, BLUE = (255, 0, 0), (0, 0, 255)
DOWN, ACROSS = np.mgrid[:SIDE, :SIDE] + 0.5


@pytest.fixture(params=[True, False], ids=["screen", "file"])
def paint(request, qapp):
    def paint(mark, box=UPRIGHT):
        install_font()
        (image := QImage(SIDE, SIDE, QImage.Format.Format_RGB32)).fill("white")
        with QPainter(image) as painter:
            surface = Surface(painter, THEMES["light"], 1, on_screen=request.param)
            mark.paint(surface, Frame(Area(0, 0, SIDE, SIDE), box))
        return pixels_of(image)

    return paint


def ink(pixels):
    return pixels.min(axis=2) < 200


def extent(pixels):
    """The left, right, top and bottom of the ink."""
    return [end(places[ink(pixels)]) for places in (ACROSS, DOWN) for end in (np.min, np.max)]


def stroke(start, end, width):
    """The pixels of a straight stroke between two spots of the page."""
    (run, rise), x, y = np.subtract(end, start), ACROSS - start[0], DOWN - start[1]
    along = ((x * run + y * rise) / (run**2 + rise**2)).clip(0, 1)
    return np.hypot(x - along * run, y - along * rise) <= width / 2


def coincide(one, other, within=3):
    return not any(
        (this & ~binary_dilation(that, iterations=within)).any()
        for this, that in ((one, other), (other, one))
    )


def test_a_line_joins_its_points(paint):
    pixels = paint(Line(np.array([[1, 1], [5, 9], [9, 4]]), RED, 4))
    assert coincide(ink(pixels), stroke((30, 270), (150, 30), 4) | stroke((150, 30), (270, 180), 4))
    assert tuple(pixels[150, 90]) == RED


def test_a_line_can_be_filled(paint):
    pixels = paint(Line(np.array([[2, 2], [8, 2], [8, 8], [2, 2]]), RED, fill=0.5))
    assert pixels[200, 200] == pytest.approx([255, 127, 127], abs=2)
    assert pixels[100, 100].tolist() == [255] * 3


@pytest.mark.parametrize("copies", [1, 200])
def test_segments_are_not_joined(paint, copies):
    starts, ends = np.tile([[[1, 1], [6, 2]], [[3, 9], [9, 2]]], (1, copies, 1))
    expected = stroke((30, 270), (90, 30), 2) | stroke((180, 240), (270, 240), 2)
    assert coincide(ink(paint(Segments(starts, ends, RED, 2))), expected)


def test_dashes_leave_gaps(paint):
    pixels = paint(Segments(np.array([[0, 5]]), np.array([[10, 5]]), RED, 4, dashed=True))
    assert ink(pixels)[150].mean() == pytest.approx(3.5 / 6, abs=0.05)


def test_a_rule_crosses_the_whole_frame(paint):
    pixels = paint(InfiniteLine((100, 52), (2, 1), RED, 3))
    assert coincide(ink(pixels), stroke((0, 240), (300, 90), 3))


def test_an_arrow_has_its_head_at_its_end(paint):
    pixels = paint(Arrow((1, 5), (9, 5), RED, 4))
    thickness = ink(pixels).sum(axis=0)
    assert extent(pixels)[:2] == pytest.approx([30, 270], abs=2)
    assert set(thickness[32:250]) == {4}
    assert thickness[254] > 12 > thickness[262] > thickness[268]


def test_bars_fill_their_boxes(paint):
    expected = np.full((SIDE, SIDE, 3), 255)
    expected[120:270, 30:90], expected[30:60, 150:300] = RED, BLUE
    assert np.array_equal(
        paint(Bars(np.array([[1, 3, 1, 6], [5, 10, 8, 9]]), [RED, BLUE])), expected
    )


@pytest.mark.parametrize("copies", [1, 3])
def test_dots_lie_on_their_points_in_their_colours(paint, copies):
    points, codes = np.tile([[2, 3], [7, 9]], (copies, 1)), np.tile([1, 0], copies)
    pixels = paint(Dots(points, (RED, BLUE), codes, size=14, opacity=1))
    discs = [np.hypot(ACROSS - x, DOWN - y) < 6 for x, y in ((60, 210), (210, 30))]
    assert coincide(ink(pixels), discs[0] | discs[1], within=2)
    assert (tuple(pixels[210, 60]), tuple(pixels[30, 210])) == (BLUE, RED)


@pytest.mark.parametrize("count", [MOST_SYMBOLS, MOST_SYMBOLS + 1])
def test_a_crowd_covers_the_same_ground_as_symbols_or_as_a_density(paint, count):
    points = np.random.default_rng(0).uniform([2, 6], [5, 8], (count, 2))
    assert extent(paint(Dots(points, (RED,)))) == pytest.approx([60, 150, 60, 120], abs=4)


def test_a_raster_is_upright_and_in_its_colours(paint):
    picture = np.random.default_rng(0).integers(0, 256, (3, 3, 3), np.uint8)
    assert np.array_equal(paint(Raster(picture), (0, 3, 3, 0))[50::100, 50::100], picture)


def test_a_raster_can_be_indices_into_a_table(paint):
    table = np.array([[*RED, 255], [*BLUE, 255]], np.uint8)
    indices = np.array([[0, 1], [1, 1]], np.uint8)
    pixels = paint(Raster(indices, table=table), (0, 2, 2, 0))
    assert np.array_equal(pixels[75::150, 75::150], table[indices, :3])


@pytest.mark.parametrize("align", [0, 0.5, 1])
def test_text_is_aligned_on_its_spot(paint, align):
    left, right, top, bottom = extent(paint(Text((5, 7), "HHHH", align=align)))
    width = text_width("HHHH")
    assert (left, right) == pytest.approx([150 - align * width, 150 + (1 - align) * width], abs=3)
    assert ((top + bottom) / 2, bottom - top) == pytest.approx([90, 0.7 * EM], abs=2.5)


@pytest.mark.parametrize(("x", "side"), [(2, 1), (9.5, -1)])
def test_a_tip_is_a_card_with_words_beside_its_spot(paint, x, side):
    pixels = paint(Tooltip((x, 5), ["Heading", "and a line"]))
    left, right, top, bottom = map(int, extent(pixels))
    assert (left if side > 0 else right, bottom) == pytest.approx(
        [30 * x + side * EM, 150 - EM], abs=2
    )
    lines = ink(pixels[top + 4 : bottom - 4, left + 4 : right - 4]).any(axis=1)
    assert np.count_nonzero(np.diff(lines, prepend=False) & lines) == 2


def test_a_tip_shows_its_picture(paint):
    pixels = paint(Tooltip((2, 2), ["Heading"], np.full((4, 4, 3), RED, np.uint8)))
    assert (pixels == RED).all(axis=2).sum() == pytest.approx((6 * EM) ** 2, rel=0.05)


def test_a_name_stands_beside_its_spot_on_the_side_that_it_prefers(paint):
    left, right, top, bottom = extent(paint(Names([Name((5, 5), "HHHH", away=(-1, 0))])))
    assert (right, right - left) == pytest.approx([140, text_width("HHHH")], abs=4)
    assert (top + bottom) / 2 == pytest.approx(150, abs=2)


def test_two_names_of_one_spot_both_get_a_place(paint):
    one, two = (
        ink(paint(Names([Name((5, 5), "HHHH", pointing=False)] * count))).sum() for count in (1, 2)
    )
    assert two == pytest.approx(2 * one, rel=0.2)
    assert one > 100
