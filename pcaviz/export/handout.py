"""A lesson as a PDF: each step of each scene, or a worksheet with an answer key."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QPainter

from pcaviz.drawing.area import Area
from pcaviz.drawing.surface import Surface, rect_of
from pcaviz.drawing.theme import EM, THEMES
from pcaviz.export.figure_files import paint_figure, pdf_of
from pcaviz.lessons.lesson import Lesson, Scene, TextSlide
from pcaviz.lessons.scene_text import PageText, page_text_of
from pcaviz.lessons.steps import every_step, figure_of
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import Handout, Paper
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

POINTS = 8  # the size of the page numbers
UNITS = 72 * EM / POINTS  # page units in an inch
MARGIN = 0.6 * UNITS
RULES, RULED = 4, 0.3 * UNITS  # the most lines to write an answer on, and the space between them


@dataclass(frozen=True)
class _Cell:
    """One figure or text slide of a handout, with its words."""

    figure: Figure | TextSlide
    wording: PageText
    ruled: bool = False  # whether it has lines under it to write on


def handout(lesson: Lesson, paper: Paper, form: Handout = Handout()) -> bytes:
    """Return a lesson as a PDF, with the paper and the layout that `form` asks for."""
    paper = replace(paper, size=form.size or paper.size, panel="")
    paper.check("pdf")
    parts = [list(_cells(lesson, form.worksheet))]
    if form.worksheet:  # the answers start on a new sheet
        parts.append(list(_answers(lesson)))
    across, down = form.grid
    per_sheet = across * down
    sheets = [cells[n : n + per_sheet] for cells in parts for n in range(0, len(cells), per_sheet)]
    paint = partial(_paint_sheet, paper, form)
    return pdf_of(
        paper.size,
        [
            partial(paint, cells, n / len(sheets), f"{n + 1} / {len(sheets)}")
            for n, cells in enumerate(sheets)
        ],
    )


def _cells(lesson: Lesson, worksheet: bool) -> Iterator[_Cell]:
    """Yield a cell for each step of each scene. In a worksheet, a question gets one, unanswered."""
    for scene in lesson:
        if worksheet and scene.question:
            asked = replace(page_text_of(scene, answered=False), guess=None)
            yield _Cell(figure_of(scene, answered=False), _numbered(lesson, scene, asked), True)
        else:
            yield from _steps(scene, page_text_of(scene))


def _answers(lesson: Lesson) -> Iterator[_Cell]:
    """Yield the cells of the answer key: the steps of each scene that has a question."""
    for scene in (scene for scene in lesson if scene.question):
        yield from _steps(scene, _numbered(lesson, scene, replace(page_text_of(scene), caption="")))


def _numbered(lesson: Lesson, scene: Scene, wording: PageText) -> PageText:
    """Put "Question n." or "Answer n." before the title, counting only scenes with questions."""
    number = [other is scene for other in lesson if other.question].index(True) + 1
    if wording.answered:
        return replace(wording, title=tr("Answer {n}. {title}", n=number, title=scene.title))
    return replace(wording, title=tr("Question {n}. {title}", n=number, title=scene.title))


def _steps(scene: Scene, wording: PageText) -> Iterator[_Cell]:
    """Yield a cell for each of a scene's steps, numbered in the title if there are several."""
    figures: list[Figure | TextSlide] = [*every_step(scene)] or [TextSlide(scene.picture)]
    for number, figure in enumerate(figures, 1):
        title = tr("{title} ({n} of {all})", title=wording.title, n=number, all=len(figures))
        yield _Cell(figure, replace(wording, title=title) if len(figures) > 1 else wording)


def _paint_sheet(
    paper: Paper,
    form: Handout,
    cells: list[_Cell],
    done: float,
    number: str,
    painter: QPainter,
    dpi: float,
) -> None:
    """Paint one page of the PDF: its cells, their lines to write on, and the page `number`.

    `done` is the share of the handout that is finished, for the progress bar.
    """
    checkpoint(done)
    whole = Area(0, 0, *(side * UNITS for side in paper.size))
    room = whole.grown(-MARGIN) if form.size else whole.inset(bottom=1.4 * EM)
    surface = Surface(painter, THEMES[paper.theme], dpi / UNITS, on_screen=False)

    def in_units() -> None:
        """Set the painter to page units, measured from the sheet's corner."""
        painter.resetTransform()
        painter.scale(dpi / UNITS, dpi / UNITS)

    in_units()
    if paper.background != "transparent":
        painter.fillRect(rect_of(whole.grown(2)), surface.colour("paper"))
    for cell, area in zip(cells, room.grid(*form.grid), strict=False):
        rules, writing_room = 0, 0.0
        if cell.ruled:
            rules = min(RULES, int(area.height / 4 / RULED))
            writing_room = (rules + 0.3) * RULED
        inches = area.width / UNITS, (area.height - writing_room) / UNITS
        cell_paper = replace(paper, size=inches, wording=cell.wording)
        paint_figure(painter, cell.figure, cell_paper, dpi, (area.left / UNITS, area.top / UNITS))
        in_units()
        heights = (area.bottom - (n + 0.3) * RULED for n in range(rules))
        surface.rules("faint", [(area.left + EM, y, area.right - EM, y) for y in heights])
        if form.size:
            surface.card(area, "grid", 0)
    surface.text(room.right - EM, (room.bottom + whole.bottom) / 2 - 0.3 * EM, number, "muted", 1)
