"""The figure command on a lesson: a handout, a web page, a folder or a page of panels."""

import argparse
from dataclasses import replace
from pathlib import Path

from pcaviz.cli import lesson_options
from pcaviz.cli.arguments import refuse_to_replace
from pcaviz.cli.options import flag_of, value_of
from pcaviz.cli.qt import start_without_window
from pcaviz.cli.saving import check_output, paper_of, save, tell
from pcaviz.export.scene_beats import beats_of_scene
from pcaviz.io.write import write_bytes
from pcaviz.lessons.course import bundled_title
from pcaviz.lessons.lesson import Document, Lesson, MultiPanelSetup, notes_on_changes
from pcaviz.lessons.lesson_file import ENDING
from pcaviz.lessons.scene_text import page_text_of
from pcaviz.lessons.students_copy import save_students_copy
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import ANIMATIONS, FORMATS, JOURNAL_SIZES, SIZES, Handout, key_path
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
    heeded: set[str] = set()
    one_page = form in FORMATS and form != "pdf"
    if form == ENDING[1:]:
        _save_for_students(lesson, given)
    elif given.scene is not None:
        _save_scene(lesson, given, form)
        heeded = lesson_options.ONE_SCENE
    elif form in ANIMATIONS and (document.scenes or given.panels):
        raise InputError(tr("An animation is of one scene. Choose it with --scene."))
    elif given.panels or (one_page and any(s.panel is not None for s in lesson)):
        _save_panels(lesson, document.multi_panel, given, form)
        heeded = lesson_options.PANELS
    elif (one_page or form in ANIMATIONS) and not document.scenes and lesson and lesson[0].state:
        check_output(given, form)
        save(result_of(lesson[0].state), given, paper_of(given, form), form)
        heeded = lesson_options.ONE_FIGURE
    elif one_page or form in ANIMATIONS:
        raise InputError(
            tr(
                "A lesson is saved as a .pdf or .html file, into a folder with --format, or with"
                " --panels."
            )
        )
    elif form in ("html", "htm"):
        _save_web_page(lesson, given)
        heeded = lesson_options.WEB_PAGE
    else:
        _save_pages(lesson, given, form)
        heeded = lesson_options.FOLDER
        if form == "pdf":
            heeded = lesson_options.heeded_by_handout(_handout_layout(given))
    tell(notes_on_changes(lesson), lesson_options.unheeded_by_lesson(given, heeded, form))


def _save_for_students(lesson: Lesson, given: argparse.Namespace) -> None:
    """Save a student's copy of the lesson."""
    if given.save and given.save.resolve() == given.output.resolve():
        raise InputError(tr("Give the student’s copy and --save different names."))
    refuse_to_replace([given.output], given.force)
    save_students_copy(given.output, lesson, Path(given.file or given.view))
    tell([tr("{name} is a student’s copy, without the speaker’s notes.", name=given.output.name)])


def _save_scene(lesson: Lesson, given: argparse.Namespace, form: str) -> None:
    """Save the scene that --scene numbers, with its words: as a figure, or its steps animated."""
    if given.panels:
        raise InputError(tr("Give --scene or --panels, and not both."))
    check_output(given, form)
    (scene,) = _as_panels(lesson, str(given.scene))
    sentence = scene.sentence if given.sentence is None else given.sentence
    scene = replace(scene, title=given.title or scene.title, sentence=sentence)
    paper = replace(paper_of(given, form), wording=page_text_of(scene))
    opening = scene.opening(answered=True)
    assert opening
    beats = beats_of_scene(scene) if form in ANIMATIONS else None
    save(result_of(opening), given, paper, form, beats)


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


def _save_web_page(lesson: Lesson, given: argparse.Namespace) -> None:
    """Save a web page. Its title is the one typed, or a sample lesson's own, or else its name."""
    refuse_to_replace([given.output], given.force)
    start_without_window()
    from pcaviz.export.web.page import web_page

    title = given.title or bundled_title(Path(given.file or given.view)) or given.output.stem
    notes: list[str] = []
    write_bytes(given.output, web_page(lesson, title, notes.append))
    tell(notes)


def _save_pages(lesson: Lesson, given: argparse.Namespace, form: str) -> None:
    """Save every scene: in a PDF handout, or as figures in a folder."""
    paper = paper_of(given, "pdf" if form == "pdf" else given.format)
    start_without_window()
    from pcaviz.export.handout import save_handout
    from pcaviz.export.series import figure_paths, notes_on_pages, save_figures

    if form == "pdf":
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
