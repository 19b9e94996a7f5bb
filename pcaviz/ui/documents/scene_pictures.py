"""Choosing the picture of a scene."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Picture
from pcaviz.lessons.checks import MOST_PIXELS
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.documents.files import KINDS, Files


def ask_picture(files: Files, then: Callable[[Picture], object]) -> None:
    """Ask for a picture file, read it in the background, and pass it to `then`."""
    kinds = tr("Photos") + f" ({KINDS['Photos']})"
    if path := files.preferences.ask_open(files.window, tr("Choose a picture"), kinds):
        text = tr("Opening {name}", name=shortened(path.name))
        files.opening.run(text, lambda: _picture_in(path), then, files.messages.complain)


def _picture_in(path: Path) -> Picture:
    """Read a picture for a lesson, without its name, and shrunk to what a screen can show."""
    from PIL import Image

    picture = read(Source(path, ReadOptions(photo=True)))
    if not isinstance(picture, Picture):
        raise InputError(tr("{name} is not a picture.", name=shortened(path.name)))

    def shrunk(pixels: np.ndarray) -> np.ndarray:
        image = Image.fromarray(pixels)
        image.thumbnail((MOST_PIXELS, MOST_PIXELS))
        return np.array(image)

    return Picture(
        "", shrunk(picture.rgb), None if picture.alpha is None else shrunk(picture.alpha)
    )
