"""A lesson as a PDF: each step of each scene, or a worksheet and its answer key."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPainter

from pcaviz.drawing.area import Area
from pcaviz.drawing.surface import Surface, rect_of, text_width
from pcaviz.drawing.theme import EM, THEMES
from pcaviz.export.figure_files import paint_figure, pdf_of
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Lesson, Scene, TextSlide
from pcaviz.lessons.scene_text import PageText, page_text_of
from pcaviz.lessons.steps import every_step, figure_of
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import Handout, Paper, key_path
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

POINTS = 8  # the size of the page numbers
UNITS = 72 * EM / POINTS  # page units in an inch
MARGIN = 0.6 * UNITS
RULES, RULED = 4, 0.3 * UNITS  # the most lines to write an answer on, and the space between them
NAME_ROOM, NAME_WIDTH = 0.45 * UNITS, 3.6 * UNITS  # of the line for a student's name


@dataclass(frozen=True)
class _Cell:
    """One figure or text slide of a handout, with its words."""

    figure: Figure | TextSlide
    wording: PageText
    ruled: bool = False  # whether it has lines under it to write on


def save_handout(path: Path, lesson: Lesson, paper: Paper, form: Handout) -> None:
    """Save a lesson as a PDF. A worksheet's answer key goes beside it, at `key_path`."""
    content = handout(lesson, paper, form)
    if form.worksheet:
        write_bytes(key_path(path), _pdf(list(_answers(lesson)), paper, form))
    write_bytes(path, content)


def handout(lesson: Lesson, paper: Paper, form: Handout = Handout()) -> bytes:
    """Return a lesson as a PDF, with the paper and the layout that `form` asks for.

    A worksheet has only the questions, since the other scenes tend to answer them.
    """
    if not form.worksheet:
        steps = [cell for scene in lesson for cell in _steps(scene, page_text_of(scene))]
        return _pdf(steps, paper, form)
    if not any(scene.question for scene in lesson):
        raise InputError(tr("The lesson has no questions to make a worksheet of."))
    return _pdf(list(_questions(lesson)), paper, form)


def _pdf(cells: list[_Cell], paper: Paper, form: Handout) -> bytes:
    """Return a PDF of the cells, with as many on a sheet as `form` asks for."""
    paper = replace(paper, size=form.size or paper.size, panel="")
    paper.check("pdf")
    across, down = form.grid
    per_sheet = across * down
    sheets = [cells[n : n + per_sheet] for n in range(0, len(cells), per_sheet)]
    paint = partial(_paint_sheet, paper, form)
    return pdf_of(
        paper.size,
        [
            partial(paint, sheet, n / len(sheets), f"{n + 1} / {len(sheets)}")
            for n, sheet in enumerate(sheets)
        ],
    )


def _questions(lesson: Lesson) -> Iterator[_Cell]:
    """Yield the cells of a worksheet: each scene that has a question, unanswered."""
    for number, scene in enumerate((scene for scene in lesson if scene.question), 1):
        title = tr("Question {n}. {title}", n=number, title=scene.title)
        asked = replace(page_text_of(scene, answered=False), title=title, guess=None)
        yield _Cell(figure_of(scene, answered=False), asked, ruled=True)


def _answers(lesson: Lesson) -> Iterator[_Cell]:
    """Yield the cells of the answer key: the steps of each scene that has a question."""
    for number, scene in enumerate((scene for scene in lesson if scene.question), 1):
        title = tr("Answer {n}. {title}", n=number, title=scene.title)
        yield from _steps(scene, replace(page_text_of(scene), title=title, caption=""))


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
    if cells[0].ruled:
        _paint_name_line(surface, room)
        room = room.inset(top=NAME_ROOM)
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


def _paint_name_line(surface: Surface, room: Area) -> None:
    """Paint a line for the student's name, at the top of the room on a sheet."""
    words, size = tr("Name:"), 1.3
    with surface.scaled(size, room.left + EM, room.top + NAME_ROOM / 2):
        surface.text(0, 0, words)
        start = text_width(words) + 0.5 * EM
        surface.rules("muted", [(start, 0.5 * EM, start + NAME_WIDTH / size, 0.5 * EM)])
