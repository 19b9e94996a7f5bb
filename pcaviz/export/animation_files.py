"""Saves an animation: as a GIF, an MP4, a PDF with a page for each frame, or numbered PNG files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage, QPainter

from pcaviz.export.figure_files import (
    as_pillow,
    figure_file,
    paint_page,
    painted_image,
    pdf_of,
    png_file,
)
from pcaviz.export.gif import write_gif
from pcaviz.export.shots import Shot, shots_of
from pcaviz.io.write import atomic, atomic_folder, write_bytes
from pcaviz.model.results.base import result_of
from pcaviz.reports.animation import FRAME_MS, Beat, check_length
from pcaviz.reports.paper import Paper
from pcaviz.support.errors import InputError
from pcaviz.support.progress import as_one_step
from pcaviz.text.wording import tr

FRAME_NAME = re.compile(r"frame-\d{4}\.png")
MOST_PDF_MEGABYTES = 300  # a PDF is made in memory


def save_animation(path: Path, beats: list[Beat], paper: Paper, form: str) -> None:
    """Save the beats in one of the formats of ANIMATIONS. A failure leaves `path` as it was."""
    paper.check(form)
    check_length(beats)
    if form in ("gif", "mp4") and paper.background == "transparent":
        paper = replace(paper, background="white")
    if form == "pdf-frames":
        write_bytes(path, _pdf_file(beats, paper))
        return
    images = ((_image(shot, paper), shot.frames) for shot in shots_of(beats, paper))
    if form == "png-frames":
        _save_frames(path, images, paper.dpi)
        return
    with atomic(path) as file:
        if form == "gif":
            write_gif(file, ((as_pillow(image), count * FRAME_MS) for image, count in images))
        else:
            from pcaviz.export.video import write_mp4

            write_mp4(file, paper.pixels, ((as_pillow(image), count) for image, count in images))


def _paint(shot: Shot, paper: Paper, painter: QPainter, dpi: float) -> None:
    with as_one_step(shot.done):
        paint_page(painter, shot.page, shot.page.result, paper, dpi)


def _image(shot: Shot, paper: Paper) -> QImage:
    return painted_image(paper, partial(_paint, shot, paper))


def _pdf_file(beats: list[Beat], paper: Paper) -> bytes:
    """Return a PDF with a page for each frame, unless its last page shows that it would be huge."""
    last = figure_file(result_of(beats[-1].state), replace(paper, wording=beats[-1].wording), "pdf")
    if len(last) * sum(beat.frames for beat in beats) > MOST_PDF_MEGABYTES * 10**6:
        raise InputError(
            tr(
                "A PDF of these frames could take more than {most} MB. Choose another format.",
                most=MOST_PDF_MEGABYTES,
            )
        )
    shots = shots_of(beats, paper)
    return pdf_of(paper.size, (partial(_paint, s, paper) for s in shots for _ in range(s.frames)))


def _save_frames(folder: Path, images: Iterator[tuple[QImage, int]], dpi: int) -> None:
    """Save a file for each frame, numbered from 0, in a folder that holds nothing else."""
    with atomic_folder(folder, FRAME_NAME) as pending:
        number = 0
        for image, count in images:
            content = png_file(image, dpi)
            for _ in range(count):
                (pending / f"frame-{number:04}.png").write_bytes(content)
                number += 1
