"""A scene of words or a picture alone."""

from pcaviz.core.prose import plain
from pcaviz.figures.aside import Saying, Stack, sayings_of
from pcaviz.figures.drawing.area import GAP, Area
from pcaviz.figures.drawing.frame import Frame
from pcaviz.figures.drawing.prose import Passage, fitting
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.surface import Surface
from pcaviz.figures.drawing.theme import EM, Colour
from pcaviz.model.output.paper import Wording
from pcaviz.model.output.plate import Board
from pcaviz.model.output.telling import told

TITLE_WORDS = 120  # letters; with no more than this under it, a title stands in the middle


class BoardPage:
    def __init__(self, board: Board, width: float, height: float, wording: Wording) -> None:
        area = Area(0, 0, width, height).inset(0.05 * width, 0.05 * height, 0.05 * width, GAP)
        caption, size = told(wording.caption, None, wording), min(1.6, width / (30 * EM))
        self._picture, self._frame, self._stack = board.picture, area, None
        self._passages: list[tuple[Passage, float, float, Colour]] = []
        bare = not any(line.marker or line.displayed for line in caption)
        if bare and len(wording.caption) < TITLE_WORDS and not (board.picture or wording.question):
            title = fitting(plain(wording.title, True), area.width, height / 3, 1.7 * size, True)
            under = fitting(caption, area.width, height / 3, size, True)
            top = 0.46 * height - (title.height + under.height) / 2
            self._passages = [
                (title, area.left, top, "ink"),
                (under, area.left, top + title.height + EM, "muted"),
            ]
            return
        title = fitting(plain(wording.title, True), area.width, height / 4, 1.2 * size)
        self._passages = [(title, area.left, area.top, "ink")]
        area = area.inset(top=title.height + size * EM * bool(title.height))
        sayings = [Saying(caption)] * bool(caption) + sayings_of(None, wording)
        if board.picture and sayings:
            size = min(size, 1.25)
            if len(wording.caption) < TITLE_WORDS and not wording.question:
                depth = Stack(sayings, {}, area.width, area.height / 3, size).height
                self._frame, area = area.with_footer(depth)
            else:
                self._frame, area = area.parts(3, 2)
        elif board.picture:
            self._frame = area
        self._stack = Stack(sayings, {}, area.width, area.height + 1, size).put(area)

    def paint(self, surface: Surface) -> None:
        for passage, x, y, colour in self._passages:
            passage.paint(surface, x, y, colour)
        if picture := self._picture:
            rows, columns = picture.rgb.shape[:2]
            frame = Frame(self._frame.fitted(columns / rows), (0, columns, rows, 0))
            Raster(picture.rgb, alpha=picture.alpha).paint(surface, frame)
        if self._stack:
            self._stack.paint(surface)
