"""Saves one figure for a command, with its numbers and its notes."""

import argparse
from collections.abc import Sequence
from itertools import chain

from pcaviz.cli.arguments import refuse_to_replace
from pcaviz.cli.qt import start_without_window
from pcaviz.core.errors import InputError
from pcaviz.core.wording import tr
from pcaviz.io.results import save_result
from pcaviz.io.write import write_bytes
from pcaviz.model.output.paper import FORMATS, Paper, Wording, usual_dpi
from pcaviz.model.output.plate import Figure, Plate


def paper_of(given: argparse.Namespace, form: str, usual: tuple[float, float]) -> Paper:
    size, wording = given.size or usual, Wording(given.title, sentence=not given.no_sentence)
    dpi = usual_dpi(form, size) if given.dpi is None else given.dpi
    paper = Paper(size, dpi, given.background, wording, given.panel)
    paper.check(form)
    return paper


def check_output(given: argparse.Namespace, form: str) -> None:
    if form not in (*FORMATS, "gif"):
        raise InputError(
            tr(
                "{name}: A figure's name must end in .png, .svg, .pdf, .tiff or .gif.",
                name=given.output.name,
            )
        )
    refuse_to_replace([given.output], given.force)


def save(figure: Figure, given: argparse.Namespace, paper: Paper, form: str) -> None:
    start_without_window()
    from pcaviz.figures.documents import figure_in
    from pcaviz.figures.export import laid_out

    tables = {}
    if given.numbers:
        from pcaviz.model.output.numbers import numbers_beside

        refuse_to_replace(list(tables := numbers_beside(figure, given.output)), given.force)
    write_bytes(given.output, figure_in(figure, paper, form))
    for path, table in tables.items():
        save_result(path, table)
    page = laid_out(figure, paper)
    tell(() if isinstance(figure, Plate) else figure.status.notes, page.notes)
    if given.caption:
        from pcaviz.model.output.caption import caption_of

        print(caption_of(figure, paper.panel), *page.cut_off)


def tell(*notes: Sequence[str]) -> None:
    for note in chain(*notes):
        print(tr("Note: {note}", note=note))
