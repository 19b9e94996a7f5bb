"""Files of many figures: a lesson's folder, and animations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pcaviz.export.figure_files import figure_file, gif_file, laid_out
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Lesson, TextSlide
from pcaviz.lessons.scene_text import page_text_of
from pcaviz.lessons.steps import figure_of
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import Paper
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr


def figure_in(figure: Figure, paper: Paper, form: str) -> bytes:
    if form == "gif" and isinstance(figure, ViewResult):
        return animation(figure, paper)
    return figure_file(figure, paper, form)


def figure_paths(lesson: Lesson, folder: Path, form: str) -> list[Path]:
    names = ("-".join(re.findall(r"\w+", scene.title.lower()))[:50] for scene in lesson)
    return [folder / f"{f'{n + 1:02}-{name}'.strip('-')}.{form}" for n, name in enumerate(names)]


def save_figures(lesson: Lesson, paper: Paper, folder: Path, form: str) -> None:
    contents = [figure_file(*page, form) for page in _pages(lesson, paper)]
    with about(folder.name):
        folder.mkdir(exist_ok=True)
    for path, content in zip(figure_paths(lesson, folder, form), contents, strict=True):
        write_bytes(path, content)


def notes_on_pages(lesson: Lesson, paper: Paper) -> list[str]:
    return [
        tr("Scene {number}: {note}", number=number, note=note)
        for number, (figure, own) in enumerate(_pages(lesson, paper), 1)
        if not isinstance(figure, TextSlide)
        for note in laid_out(figure, own).notes
    ]


def animation(result: ViewResult, paper: Paper) -> bytes:
    motion = result.motion
    if motion is None:
        raise InputError(tr("This figure has no animation. Those with a Play button have one."))
    paper.check("gif")
    motion = motion.thinned()
    results = (result_of(result.state.set(motion.path, value)) for value in motion.values)
    pauses = [max(motion.milliseconds, 20)] * (len(motion.values) - 1) + [1500]
    return gif_file(
        results,
        pauses,
        replace(paper, background="dark" if paper.background == "dark" else "white"),
    )


def _pages(lesson: Lesson, paper: Paper) -> Iterator[tuple[ViewResult | TextSlide, Paper]]:
    for scene in lesson:
        yield figure_of(scene), replace(paper, wording=page_text_of(scene), panel="")
