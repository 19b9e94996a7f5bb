"""A scene of words or a picture alone, and a scene whose figure is still being worked out."""

from dataclasses import replace

from pcaviz.drawing.area import Area
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.prose import Passage, fitted_passage
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import EM, Colour
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import PageText, scene_prose
from pcaviz.pages.paragraph import Paragraph
from pcaviz.pages.slide import Slide, TypeScale, slide_room, steady_stack
from pcaviz.pages.slide_words import caption_blocks, question_blocks
from pcaviz.pages.text_stack import TextBlock, TextStack
from pcaviz.text.prose import plain, prose_of
from pcaviz.text.wording import tr

SHORT_CAPTION = 120  # with fewer letters than this under it, a title is centred on the page
LARGER = 1.2  # than a caption beside a figure, since these words have the page to themselves
LONGEST_LINE = 36  # in ems


class TextSlidePage:
    """Lays out and paints a scene that has no figure: a title, words and perhaps a picture."""

    def __init__(
        self, text_slide: TextSlide, width: float, height: float, wording: PageText
    ) -> None:
        self._picture, page = text_slide.picture, Area(0, 0, width, height)
        self._picture_area, self._type = slide_room(page), TypeScale.across(width)
        self._centred: list[tuple[Passage, float, float, Colour]] = []
        self._title: Paragraph | None = None
        self.stacks: list[TextStack] = []
        if text_slide.picture:
            slide = Slide(None, page, wording)
            self._title, self.stacks, self._picture_area = slide.title, slide.stacks, slide.figure
        elif _is_heading(wording):
            self._put_in_middle(slide_room(page), wording)
        else:
            self._put_words(slide_room(page), wording)

    def paint(self, surface: Surface) -> None:
        for passage, x, y, colour in self._centred:
            passage.paint(surface, x, y, colour)
        if picture := self._picture:
            rows, columns = picture.rgb.shape[:2]
            frame = Frame(self._picture_area.fitted(columns / rows), (0, columns, rows, 0))
            Raster(picture.rgb, alpha=picture.alpha).paint(surface, frame)
        for part in filter(None, (self._title, *self.stacks)):
            part.paint(surface)

    def _put_in_middle(self, room: Area, wording: PageText) -> None:
        """Centre a large title on the page, with its few words under it."""
        most, sizes = room.height / 3, self._type
        title = fitted_passage(
            plain(wording.title, True), room.width, most, 1.5 * sizes.title, True
        )
        caption = scene_prose(wording.caption, None, wording)
        under = fitted_passage(caption, room.width, most, LARGER * sizes.body, True)
        top = room.top + 0.45 * (room.height - title.height - under.height)
        self._centred = [
            (title, room.left, top, "ink"),
            (under, room.left, top + title.height + EM, "muted"),
        ]

    def _put_words(self, room: Area, wording: PageText) -> None:
        """Put the title where every slide has it, and the words well spaced under it."""

        def blocks_of(wording: PageText) -> list[TextBlock]:
            return caption_blocks(None, wording, 0.95) + question_blocks(None, wording)

        size = LARGER * self._type.body
        if wording.title:
            head = room.inset(bottom=0.75 * room.height)
            self._title = Paragraph.title(
                wording.title, wording.title, head, LARGER * self._type.title
            )
            room = room.inset(top=self._title.area.height + 0.5 * size * EM)
        room = room.inset(right=max(room.width - LONGEST_LINE * size * EM, 0))
        stack, height = steady_stack(blocks_of, wording, room, size)
        lower = room.inset(top=0.25 * max(room.height - height, 0))
        self.stacks = [TextStack(stack.blocks, lower, stack.size)]


def _is_heading(wording: PageText) -> bool:
    """Tell whether a scene has only a title and a few plain words, as at the start of a part."""
    bare = not any(line.marker or line.displayed for line in prose_of(wording.caption))
    few = len(wording.caption) < SHORT_CAPTION
    return bare and few and not (wording.question or wording.lines_held)


def paint_awaited(surface: Surface, width: float, height: float, wording: PageText) -> None:
    """Paint a scene's words where they will stay, and "Working…" where its figure will be."""
    slide = Slide(None, Area(0, 0, width, height), replace(wording, awaited=True))
    for part in slide.parts:
        part.paint(surface)
    surface.text(*slide.figure.middle, tr("Working…"), "muted", 0.5)
