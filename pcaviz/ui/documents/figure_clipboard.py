"""Puts a figure on the clipboard in several forms, for a program to take the best it knows."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from pcaviz.export.figure_files import figure_file, figure_image
from pcaviz.model.results.base import ViewResult
from pcaviz.reports.paper import Paper

# The clipboard's name for each file format, the best first.
MIME_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}
MAC_TYPES = {"pdf": "com.adobe.pdf", "svg": "public.svg-image", "png": "public.png"}


class CopiedFigure(NamedTuple):
    """A figure's files by the clipboard's names for them, and its image unless that is a file."""

    files: Mapping[str, bytes]
    image: QImage | None


def rendered(result: ViewResult, paper: Paper) -> CopiedFigure:
    """Paint a figure in every form that this system's clipboard takes. Any thread may do this."""
    on_mac = QGuiApplication.platformName() == "cocoa"
    types = MAC_TYPES if on_mac else MIME_TYPES
    files = {name: figure_file(result, paper, form) for form, name in types.items()}
    return CopiedFigure(files, None if on_mac else figure_image(result, paper))


def put_on_clipboard(figure: CopiedFigure) -> None:
    if figure.image is None:
        _put_on_pasteboard(figure.files)
        return
    content = QMimeData()
    for name, file in figure.files.items():
        content.setData(name, file)
    content.setImageData(figure.image)
    QGuiApplication.clipboard().setMimeData(content)


def _put_on_pasteboard(files: Mapping[str, bytes]) -> None:
    """Write to a Mac's clipboard directly, since Qt would give the vectors private names."""
    from AppKit import NSData, NSPasteboard

    board = NSPasteboard.generalPasteboard()
    board.declareTypes_owner_(list(files), None)
    for name, file in files.items():
        board.setData_forType_(NSData.dataWithBytes_length_(file, len(file)), name)
