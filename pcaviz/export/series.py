"""A lesson's figures, as a folder of files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pcaviz.export.figure_files import figure_file, laid_out
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Lesson, TextSlide
from pcaviz.lessons.scene_text import page_text_of
from pcaviz.lessons.steps import figure_of
from pcaviz.model.results.base import ViewResult
from pcaviz.reports.paper import Paper
from pcaviz.support.errors import about
from pcaviz.text.wording import tr


def figure_paths(lesson: Lesson, folder: Path, form: str) -> list[Path]:
    """Return a path in the folder for each scene's figure, made of its number and title."""
    names = ("-".join(re.findall(r"\w+", scene.title.lower()))[:50] for scene in lesson)
    return [folder / f"{f'{n + 1:02}-{name}'.strip('-')}.{form}" for n, name in enumerate(names)]


def save_figures(lesson: Lesson, paper: Paper, folder: Path, form: str) -> None:
    """Save each scene as a file in a folder. Nothing is written until all have been painted."""
    contents = [figure_file(*page, form) for page in _pages(lesson, paper)]
    with about(folder.name):
        folder.mkdir(exist_ok=True)
    for path, content in zip(figure_paths(lesson, folder, form), contents, strict=True):
        write_bytes(path, content)


def notes_on_pages(lesson: Lesson, paper: Paper) -> list[str]:
    """Return warnings about what each scene's figure leaves out when it is on this paper."""
    return [
        tr("Scene {number}: {note}", number=number, note=note)
        for number, (figure, scene_paper) in enumerate(_pages(lesson, paper), 1)
        if not isinstance(figure, TextSlide)
        for note in laid_out(figure, scene_paper).notes
    ]


def _pages(lesson: Lesson, paper: Paper) -> Iterator[tuple[ViewResult | TextSlide, Paper]]:
    """Yield each scene's figure, and the paper with that scene's words on it."""
    for scene in lesson:
        yield figure_of(scene), replace(paper, wording=page_text_of(scene), panel="")
