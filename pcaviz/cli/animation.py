"""The figure command's animations: of what Play does, or of a scene's steps."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pcaviz.cli.qt import start_without_window
from pcaviz.reports.animation import Beat, latex_line
from pcaviz.reports.paper import Paper, file_format_of
from pcaviz.support.errors import InputError
from pcaviz.support.progress import watched_by
from pcaviz.text.wording import percent, tr

FRAMES_BY_ENDING = {"pdf": "pdf-frames", "": "png-frames"}


def output_form(given: argparse.Namespace) -> str:
    """Return the output's format. --animate makes frames of a PDF, or of a name with no ending."""
    ending = file_format_of(given.output)
    if not given.animate or ending in ("gif", "mp4"):
        return ending
    if ending not in FRAMES_BY_ENDING:
        raise InputError(
            tr(
                "{name}: An animation's name must end in .gif, .mp4 or .pdf, or have no ending for"
                " a folder of frames.",
                name=given.output.name,
            )
        )
    return FRAMES_BY_ENDING[ending]


def save_beats(beats: list[Beat], given: argparse.Namespace, paper: Paper, form: str) -> None:
    """Save an animation. For frames, print the line that plays them in LaTeX."""
    start_without_window()
    from pcaviz.export.animation_files import save_animation

    with _progress_shown():
        save_animation(given.output, beats, paper, form)
    if line := latex_line(given.output, beats, form):
        print(line)


@contextmanager
def _progress_shown() -> Iterator[None]:
    """Keep the share of the work that is done on the last line of a terminal."""

    def show(text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            print(f"\r{text:8}\r", end="", file=sys.stderr, flush=True)

    try:
        with watched_by(lambda done: show("" if done is None else percent(done))):
            yield
    finally:
        show("")
