"""A scene of words or a picture alone."""

from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.prose import Passage, fitted_passage
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import EM, Colour
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import PageText, scene_prose
from pcaviz.pages.aside import TextBlock, TextStack, question_blocks
from pcaviz.text.prose import plain

SHORT_CAPTION = 120  # with fewer letters than this under it, a title is centred on the page


class TextSlidePage:
    """Lays out and paints a scene that has no figure: a title, words and perhaps a picture."""

    def __init__(
        self, text_slide: TextSlide, width: float, height: float, wording: PageText
    ) -> None:
        area = Area(0, 0, width, height).inset(0.05 * width, 0.05 * height, 0.05 * width, GAP)
        caption, size = scene_prose(wording.caption, None, wording), min(1.6, width / (30 * EM))
        self._picture, self._picture_area, self._stack = text_slide.picture, area, None
        self._passages: list[tuple[Passage, float, float, Colour]] = []
        bare = not any(line.marker or line.displayed for line in caption)
        if (
            bare
            and len(wording.caption) < SHORT_CAPTION
            and not (text_slide.picture or wording.question)
        ):
            title = fitted_passage(
                plain(wording.title, True), area.width, height / 3, 1.7 * size, True
            )
            under = fitted_passage(caption, area.width, height / 3, size, True)
            top = 0.46 * height - (title.height + under.height) / 2
            self._passages = [
                (title, area.left, top, "ink"),
                (under, area.left, top + title.height + EM, "muted"),
            ]
            return
        title = fitted_passage(plain(wording.title, True), area.width, height / 4, 1.2 * size)
        self._passages = [(title, area.left, area.top, "ink")]
        gap = size * EM if title.height else 0
        area = area.inset(top=title.height + gap)
        text_blocks = [TextBlock(caption)] if caption else []
        text_blocks += question_blocks(None, wording)
        if text_slide.picture and text_blocks:
            size = min(size, 1.25)
            if len(wording.caption) < SHORT_CAPTION and not wording.question:
                depth = TextStack(text_blocks, {}, area.width, area.height / 3, size).height
                self._picture_area, area = area.with_footer(depth)
            else:
                self._picture_area, area = area.parts(3, 2)
        elif text_slide.picture:
            self._picture_area = area
        self._stack = TextStack(text_blocks, {}, area.width, area.height + 1, size).put(area)

    def paint(self, surface: Surface) -> None:
        for passage, x, y, colour in self._passages:
            passage.paint(surface, x, y, colour)
        if picture := self._picture:
            rows, columns = picture.rgb.shape[:2]
            frame = Frame(self._picture_area.fitted(columns / rows), (0, columns, rows, 0))
            Raster(picture.rgb, alpha=picture.alpha).paint(surface, frame)
        if self._stack:
            self._stack.paint(surface)
