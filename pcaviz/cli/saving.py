"""Saves one figure for a command, with its numbers and its notes."""

import argparse
from collections.abc import Sequence
from itertools import chain

from pcaviz.cli.animation import save_beats
from pcaviz.cli.arguments import refuse_to_replace
from pcaviz.cli.qt import start_without_window
from pcaviz.io.results import save_result
from pcaviz.io.write import write_bytes
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.reports.animation import Beat, beats_of_play
from pcaviz.reports.multi_panel import Figure, MultiPanel
from pcaviz.reports.paper import ANIMATIONS, FORMATS, SIZES, Paper, is_for_journal, usual_dpi
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr


def paper_of(
    given: argparse.Namespace, form: str, size: tuple[float, float] | None = None
) -> Paper:
    """Return the page that the options describe, checked against the file format `form`.

    A `size` takes the place of the one in the options.
    """
    size = size or SIZES.get(given.size, given.size) or Paper.size
    sentence = not is_for_journal(size) if given.sentence is None else given.sentence
    wording = PageText(given.title, sentence=sentence)
    dpi = usual_dpi(form, size) if given.dpi is None else given.dpi
    paper = Paper(size, dpi, given.background, wording, given.panel)
    paper.check(form)
    return paper


def check_output(given: argparse.Namespace, form: str) -> None:
    """Refuse an output name that is not a figure's, or that exists when --force is not given."""
    if form not in (*FORMATS, *ANIMATIONS):
        raise InputError(
            tr(
                "{name}: A figure's name must end in .png, .svg, .pdf, .tiff, .gif or .mp4.",
                name=given.output.name,
            )
        )
    refuse_to_replace([given.output], given.force)


def save(
    figure: Figure,
    given: argparse.Namespace,
    paper: Paper,
    form: str,
    beats: list[Beat] | None = None,
) -> None:
    """Write a figure and print its notes.

    If asked, also write its numbers and print its caption. An animation shows the `beats`, or
    else what Play does.
    """
    start_without_window()
    from pcaviz.export.figure_files import figure_file, laid_out

    tables = {}
    if given.numbers:
        from pcaviz.reports.numbers import numbers_beside

        tables = numbers_beside(figure, given.output)
        refuse_to_replace(list(tables), given.force)
    if form in ANIMATIONS and isinstance(figure, ViewResult):
        save_beats(beats or beats_of_play(figure, paper.wording), given, paper, form)
    else:
        write_bytes(given.output, figure_file(figure, paper, form))
    for path, table in tables.items():
        save_result(path, table)
    page = laid_out(figure, paper)
    tell(figure.notes if isinstance(figure, MultiPanel) else figure.status.notes, page.notes)
    if given.caption:
        from pcaviz.reports.caption import caption_of

        print(caption_of(figure, paper.panel), *page.cut_off)


def tell(*notes: Sequence[str]) -> None:
    """Print each note of each list on a line of its own."""
    for note in chain(*notes):
        print(tr("Note: {note}", note=note))
