"""Each tab against its stored drawing. After a change that is meant, look at what this writes:

PCAVIZ_REDRAW=1 python -m pytest tests/views/test_drawings.py

Words are compared as text with its place, and all else by pixels that may be one out of place.
So neither the shapes of a font nor antialiasing matter.
"""

import io
import itertools
import os
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter
from scipy.ndimage import maximum_filter, minimum_filter

from pcaviz.core import routes
from pcaviz.drawing import surface as surfaces
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.marks import Arrow, Bars, InfiniteLine, Line, Segments
from pcaviz.drawing.names import PlacedNames
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import Surface, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text
from pcaviz.export.figure_files import figure_file
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from pcaviz.views.classify import nearest
from tests.states import EVERY_MODE, small_state

pytestmark = pytest.mark.usefixtures("qapp")
STORED = Path(__file__).parent / "drawings"
PAPER = Paper((9.6, 5.4), 75)
SHADE, PLACE, STRAY_PIXELS = 48, 3, 12  # what may differ: levels, pixels for a word, and a count
ROUNDING_NOISE = re.compile(r"\d\.\de−1\d")
CHANGES = {
    ("plane", "steps"): {"plane.step": 4},
    ("plane", "beat"): {"plane.revealed": True},
    ("reconstruct", "compare"): {"reconstruct.residuals": True},
    ("reconstruct", "draw"): {"reconstruct.strokes": (((0.3, 0.2), (0.7, 0.2), (0.4, 0.8)),)},
    ("components", "scores"): {"style.outlines": "data"},
    ("palette", "steps"): {"palette.k": 5, "palette.step": 3},
}


@cache
def result_for(view, mode):
    with pytest.MonkeyPatch.context() as patch:
        for timed in (routes, nearest):
            patch.setattr(timed, "perf_counter", itertools.count(step=1 / 256).__next__)
        state = small_state(view, mode, fresh=True).updated(CHANGES.get((view, mode), {}))
        return result_of(state)


def draw(view, mode):
    """The figure's pixels, and each piece of its text with the box around it."""
    words, text, paragraph = [], Surface.text, Surface.paragraph

    def note(surface, box, content):
        if content:
            box = surface.painter.transform().mapRect(box).toAlignedRect()
            words.append((ROUNDING_NOISE.sub("noise", str(content)), box))

    def noted_text(surface, x, y, content, colour="ink", align=0, bold=False):
        width = text_width(content, bold)
        note(surface, QRectF(x - align * width, y - 0.6 * EM, width, 1.2 * EM), content)
        text(surface, x, y, content, colour, align, bold)

    def noted_paragraph(surface, x, y, layout, *colours):
        note(surface, layout.boundingRect().translated(x, y), layout.text())
        paragraph(surface, x, y, layout, *colours)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Surface, "text", noted_text)
        patch.setattr(Surface, "paragraph", noted_paragraph)
        content = figure_file(result_for(view, mode), PAPER, "png")
    return Image.open(io.BytesIO(content)).convert("RGB"), words


def stored(view, mode, ending):
    return STORED / f"{view}-{mode}.{ending}"


def differences(view, mode):
    image, words = draw(view, mode)
    lines = [line.split("\t") for line in stored(view, mode, "txt").read_text("utf-8").splitlines()]
    if (now := [text for text, _ in words]) != (before := [text for text, *_ in lines]):
        return [f"the words differ: {set(now) ^ set(before)}"]
    new = np.asarray(image).astype(int)
    with Image.open(stored(view, mode, "png")) as file:
        old = np.asarray(file.convert("RGB")).astype(int)
    strays, found = beyond(new, old) | beyond(old, new), []
    for (text, box), (_, x, y) in zip(words, lines, strict=True):
        near = box.adjusted(-PLACE, -PLACE, PLACE, PLACE).intersected(type(box)(0, 0, *image.size))
        window = np.s_[near.top() : near.bottom() + 1, near.left() : near.right() + 1]
        strays[window] = False
        if max(abs(box.center().x() - int(x)), abs(box.center().y() - int(y))) > PLACE:
            found.append(f"“{text}” has moved")
        if np.ptp(new[window]) < SHADE:
            found.append(f"“{text}” has no ink")
    return found + [f"{strays.sum()} pixels differ"] * bool(strays.sum() > STRAY_PIXELS)


def beyond(one, other):
    """The pixels of one picture that are unlike all those around the same spot in the other."""
    low, high = (bound(other, (3, 3, 1)) for bound in (minimum_filter, maximum_filter))
    return ((one < low - SHADE) | (one > high + SHADE)).any(axis=2)


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_a_tab_looks_like_its_stored_drawing(view, mode):
    if os.environ.get("PCAVIZ_REDRAW"):
        image, words = draw(view, mode)
        image.save(stored(view, mode, "png"), optimize=True)
        lines = (f"{text}\t{box.center().x()}\t{box.center().y()}\n" for text, box in words)
        stored(view, mode, "txt").write_text("".join(lines), "utf-8")
    assert differences(view, mode) == []


@pytest.mark.parametrize(
    ("mark", "view", "mode"),
    [
        (Line, "components", "scree"),
        (Segments, "plane", "explore"),
        (InfiniteLine, "components", "scores"),
        (Arrow, "components", "circle"),
        (Bars, "components", "loadings"),
        (Text, "clusters", "labels"),
        (PlacedNames, "components", "biplot"),
        (Dots, "clusters", "elbow"),
        (Raster, "reconstruct", "compare"),
        (Raster, "palette", "compare"),
    ],
)
def test_a_mark_that_paints_nothing_is_noticed(mark, view, mode, monkeypatch):
    monkeypatch.setattr(mark, "paint", lambda *_: None)
    assert differences(view, mode)


@pytest.mark.parametrize("view", ["plane", "reconstruct", "clusters"])
def test_other_hinting_and_antialiasing_of_text_go_unnoticed(view, monkeypatch):
    font_of, set_up = surfaces.font_of, Surface.__init__

    def jagged(*arguments):
        font = font_of(*arguments)
        font.setStyleStrategy(QFont.StyleStrategy.NoAntialias)
        return font

    def shifted(surface, painter, *arguments, **options):
        set_up(surface, painter, *arguments, **options)
        painter.setRenderHint(QPainter.RenderHint.TextAntialiasing, False)
        painter.translate(0.1, 0.1)

    monkeypatch.setattr(surfaces, "font_of", jagged)
    monkeypatch.setattr(Surface, "__init__", shifted)
    assert differences(view, next(mode for name, mode in EVERY_MODE if name == view)) == []
