"""Figures as PNG, SVG, PDF and GIF. Each is laid out afresh for its size, on any thread."""

import base64
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from pcaviz.core.errors import InputError
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import tr
from pcaviz.figures.drawing.surface import Surface, install_font
from pcaviz.figures.drawing.theme import EM, FONT, THEMES
from pcaviz.figures.page import Page
from pcaviz.model.output.paper import FORMATS, Paper
from pcaviz.model.views.result import ViewResult

VECTOR_DPI = 200  # of the pictures inside an SVG or PDF
GIF_WIDTH = 960
SVG_PICTURE = re.compile(rb'(<image [^>]*base64,)[^"]*')


def figure_file(result: ViewResult, paper: Paper, form: str) -> bytes:
    if form not in FORMATS:
        raise InputError(tr("A figure's name must end in .png, .svg or .pdf."))
    paper.check()
    if form == "pdf":
        return pdf_file([(result, paper)])
    if form == "svg":
        return _svg_file(result, paper)
    return _png_file(figure_image(result, paper), paper.dpi)


def figure_image(result: ViewResult, paper: Paper) -> QImage:
    width, height = (round(side * paper.dpi) for side in paper.size)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _paint(_surface(painter, paper, paper.dpi, paper.dpi), result, paper)
    image.setDotsPerMeterX(per_metre := round(paper.dpi / 0.0254))  # so that it pastes at its size
    image.setDotsPerMeterY(per_metre)
    return image


def pdf_file(pages: Iterable[tuple[ViewResult, Paper]]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setCreator("pcaviz")
    try:
        for result, paper in pages:
            inches = QPageSize(
                QSizeF(*paper.size), QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch
            )
            writer.setPageSize(inches)
            writer.setPageMargins(QMarginsF())
            writer.newPage() if painter.isActive() else painter.begin(writer)
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            _paint(
                _surface(painter, paper, writer.resolution(), _picture_dpi(paper)), result, paper
            )
    finally:
        if painter.isActive():
            painter.end()
    return bytes(buffer.data().data())


def gif_file(results: Iterable[ViewResult], milliseconds: Sequence[int], paper: Paper) -> bytes:
    steady = replace(paper.wording, least_lines=2)
    small = replace(paper, dpi=round(GIF_WIDTH / paper.size[0]), wording=steady)
    frames: list[Image.Image] = []
    for result in results:
        checkpoint(len(frames) / len(milliseconds))
        frame = _as_pillow(figure_image(result, small)).convert("RGB")
        frames.append(frame.quantize(256, Image.Quantize.FASTOCTREE))
    file = io.BytesIO()
    frames[0].save(
        file, "GIF", save_all=True, append_images=frames[1:], duration=list(milliseconds), loop=0
    )
    return file.getvalue()


def _svg_file(result: ViewResult, paper: Paper) -> bytes:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(dpi := 100)
    generator.setSize(size := QSize(*(round(side * dpi) for side in paper.size)))
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(paper.wording.title or tr("pcaviz figure"))
    generator.setDescription(result.sentence.translate(dict.fromkeys(range(32))))
    pictures: list[bytes] = []

    def set_aside(place: QRectF, image: QImage) -> None:
        """Qt would stop every other thread while it compressed the picture."""
        pictures.append(base64.b64encode(_png_file(image, dpi)))
        painter.drawImage(place, image.copy(0, 0, 1, 1))

    with QPainter(generator) as painter:
        surface = _surface(painter, paper, dpi, _picture_dpi(paper))
        surface.draw_image = set_aside
        _paint(surface, result, paper)
    fallbacks = f'font-family="{FONT}, Arial, Helvetica, sans-serif"'
    text = bytes(buffer.data().data()).replace(f'font-family="{FONT}"'.encode(), fallbacks.encode())
    return SVG_PICTURE.sub(lambda found: found[1] + pictures.pop(0), text)


def _png_file(image: QImage, dpi: int) -> bytes:
    file, picture = io.BytesIO(), _as_pillow(image)
    picture = picture if image.hasAlphaChannel() else picture.convert("RGB")
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def _as_pillow(image: QImage) -> Image.Image:
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (plain.width(), plain.height()), plain.constBits())


def _picture_dpi(paper: Paper) -> float:
    return VECTOR_DPI * max(1, 14 / paper.points)  # small figures are seen from close by


def _inches_to_unit(paper: Paper) -> float:
    return paper.points / 72 / EM


def _surface(painter: QPainter, paper: Paper, dpi: float, picture_dpi: float) -> Surface:
    install_font()
    inches = _inches_to_unit(paper)
    painter.resetTransform()
    painter.scale(dpi * inches, dpi * inches)
    theme = THEMES["dark" if paper.background == "dark" else "light"]
    return Surface(painter, theme, picture_dpi * inches, on_screen=False)


def _paint(surface: Surface, result: ViewResult, paper: Paper) -> None:
    width, height = (side / _inches_to_unit(paper) for side in paper.size)
    if paper.background != "transparent":
        surface.painter.fillRect(QRectF(-2, -2, width + 4, height + 4), surface.colour("paper"))
    Page(result, width, height, paper.wording, paper.panel).paint(surface)
