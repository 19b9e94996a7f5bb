"""The figure command on a lesson: a handout, a web page, a folder or a page of panels."""

import argparse
from dataclasses import replace
from pathlib import Path

from pcaviz.cli.arguments import refuse_to_replace
from pcaviz.cli.options import flag_of, value_of
from pcaviz.cli.qt import start_without_window
from pcaviz.cli.saving import check_output, paper_of, save, tell
from pcaviz.cli.view_options import unheeded
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Document, Lesson, MultiPanelSetup, notes_on_changes
from pcaviz.lessons.lesson_file import ENDING
from pcaviz.lessons.students_copy import save_students_copy
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import FORMATS, JOURNAL_SIZES, SIZES, Handout, key_path
from pcaviz.reports.style_file import read_style
from pcaviz.support.errors import InputError
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import tr


def export_lesson(document: Document, given: argparse.Namespace, form: str) -> None:
    """Save a lesson as a page of panels, a PDF, a web page, a folder or a student's copy.

    `form` is the ending of the output's name.
    """
    lesson = document.pages
    if given.style:
        style = read_style(given.style)
        lesson = tuple(scene.mapped(style.applied) for scene in lesson)
    one_page = form in FORMATS and form != "pdf"
    if form == ENDING[1:]:
        _save_for_students(lesson, given)
    elif given.panels or (one_page and any(s.panel is not None for s in lesson)):
        _save_panels(lesson, document.multi_panel, given, form)
    elif (one_page or form == "gif") and not document.scenes and lesson and lesson[0].state:
        check_output(given, form)
        save(result_of(lesson[0].state), given, paper_of(given, form), form)
    elif one_page or form == "gif":
        raise InputError(
            tr(
                "A lesson is saved as a .pdf or .html file, into a folder with --format, or with"
                " --panels."
            )
        )
    else:
        _save_pages(lesson, given, form)
    tell(notes_on_changes(lesson), unheeded(given, None))


def _save_for_students(lesson: Lesson, given: argparse.Namespace) -> None:
    """Save a student's copy of the lesson."""
    if given.save and given.save.resolve() == given.output.resolve():
        raise InputError(tr("Give the student’s copy and --save different names."))
    refuse_to_replace([given.output], given.force)
    save_students_copy(given.output, lesson, Path(given.file or given.view))
    tell([tr("{name} is a student’s copy, without the speaker’s notes.", name=given.output.name)])


def _save_panels(
    lesson: Lesson, setup: MultiPanelSetup, given: argparse.Namespace, form: str
) -> None:
    """Save a page of panels, as the document has set it up except where the options differ."""
    check_output(given, form)
    start_without_window()
    from pcaviz.pages.page_height import page_of

    if given.across is not None:
        setup = replace(setup, across=given.across)
    size = SIZES.get(given.size, given.size) or setup.size
    if given.size in JOURNAL_SIZES:  # a column's name says nothing of the height
        size = size[0], None
    multi_panel, inches = page_of(_as_panels(lesson, given.panels), replace(setup, size=size))
    save(multi_panel, given, paper_of(given, form, inches), form)


def _as_panels(lesson: Lesson, text: str | None) -> Lesson:
    """Return the scenes that --panels numbers, marked as panels.

    With no numbers, or "saved", return the lesson as it is, with its own choice of panels.
    """
    if text in (None, "saved"):
        return lesson
    numbers = [f"{n + 1}" for n in range(len(lesson))]
    try:
        chosen = [lesson[n] for n in positions_named(numbers, text or "")]
    except InputError:
        raise InputError(
            tr("Its scenes are numbered from 1 to {last}.", last=len(lesson))
        ) from None
    if text_slide := next((scene for scene in chosen if scene.state is None), None):
        raise InputError(tr("The scene “{title}” has no figure.", title=text_slide.title))
    return tuple(replace(scene, panel=scene.panel or "") for scene in chosen)


def _save_pages(lesson: Lesson, given: argparse.Namespace, form: str) -> None:
    """Save every scene: in a web page, in a PDF handout, or as figures in a folder."""
    paper = paper_of(given, "pdf" if form == "pdf" else given.format)
    start_without_window()
    from pcaviz.export.handout import save_handout
    from pcaviz.export.series import figure_paths, notes_on_pages, save_figures
    from pcaviz.export.web import web_page

    if form in ("html", "htm"):
        refuse_to_replace([given.output], given.force)
        write_bytes(given.output, web_page(lesson, given.title or given.output.stem))
    elif form == "pdf":
        layout = _handout_layout(given)
        refuse_to_replace(layout.paths(given.output), given.force)
        save_handout(given.output, lesson, paper, layout)
        if layout.worksheet:
            tell([tr("The answer key is in {name}.", name=key_path(given.output).name)])
    else:
        refuse_to_replace(figure_paths(lesson, given.output, given.format), given.force)
        save_figures(lesson, paper, given.output, given.format)
    tell(notes_on_pages(lesson, paper))


def _handout_layout(given: argparse.Namespace) -> Handout:
    """Return the handout's layout from the options.

    Giving --per-page makes A4 the default paper.
    """
    chosen = {
        path: value_of(flag_of(path), setting, typed)
        for path, setting in settings_of(Handout).items()
        if (typed := getattr(given, flag_of(path))) is not None
    }
    return replace(Handout("a4" if "per_page" in chosen else Handout.paper), **chosen)
