"""Opening what is pasted or dropped: files, cells, a picture or a scene."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColorSpace, QImage

from pcaviz.io.pictures.photos import picture_of_array
from pcaviz.io.source import Source
from pcaviz.io.table import Picture
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.scene_clipboard import SCENE_TYPE, paste_scene


def can_open(content: QMimeData) -> bool:
    """Tell whether dragged or copied content holds a local file, text or a picture."""
    return (
        any(url.isLocalFile() for url in content.urls()) or content.hasText() or content.hasImage()
    )


def open_mime(files: Files, content: QMimeData | None) -> None:
    """Open what was dropped or pasted: a scene, a file, a picture, or else cells of text.

    Several lines of text win over a picture, since spreadsheets offer a picture of their cells too.
    """
    content = content or QMimeData()
    paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
    text = content.text()
    if content.hasFormat(SCENE_TYPE):
        paste_scene(files, content)
    elif paths:
        # Of MNIST's pair, it is the images that are opened; they bring their labels.
        files.open_path(min(paths, key=lambda path: "labels-idx" in path.name))
        if len(paths) > 1:
            files.messages.flash(
                tr("Only one file is opened at a time. For many pictures, open their folder.")
            )
    elif content.hasImage() and "\n" not in text.strip():
        image = QImage(content.imageData())
        files.open_with(tr("the picture"), lambda: _picture_of(image), None)
    elif text.strip():
        files.open_source(Source.of_text(text))
    else:
        files.messages.complain(InputError(tr("The clipboard holds no cells, picture or file.")))


def _picture_of(image: QImage) -> Picture:
    """Convert a pasted image to a Picture in sRGB."""
    with about(tr("The clipboard")):
        if image.isNull():
            raise InputError(tr("Its picture cannot be read."))
        if image.colorSpace().isValid():
            image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
        image = image.convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(
            image.height(), image.width(), 4
        )
        return replace(picture_of_array(tr("Pasted picture"), pixels.copy()), pasted=True)
