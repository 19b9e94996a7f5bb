"""Figures as PNG, SVG, PDF and TIFF. Each is laid out afresh for its size, on any thread."""

import base64
import io
import re
from collections.abc import Callable, Iterable

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from pcaviz.drawing.fonts import install_font
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import EM, FONT, THEMES
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.question import SENTENCE
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.multi_panel import MultiPanelPage
from pcaviz.pages.page import Page
from pcaviz.pages.text_slide import TextSlidePage
from pcaviz.reports.caption import caption_of
from pcaviz.reports.multi_panel import Figure, MultiPanel
from pcaviz.reports.paper import FORMATS, MM, Paper
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

VECTOR_DPI = 200  # the resolution of the pictures inside an SVG or PDF
SVG_SIZE = re.compile(rb'width="[\d.]+mm" height="[\d.]+mm"')
PDF_PAGE = re.compile(rb"/MediaBox \[0 0 \d+\.0{6} (\d+)\.0{6}\]")
SVG_PICTURE = re.compile(rb'(<image [^>]*base64,)[^"]*')

DrawImage = Callable[[QRectF, QImage], None]


def figure_file(figure: Figure | TextSlide, paper: Paper, form: str) -> bytes:
    """Return the bytes of a figure's file, in the format `form`: png, svg, pdf or tiff."""
    if form not in FORMATS:
        raise InputError(tr("A figure's name must end in .png, .svg, .pdf or .tiff."))
    paper.check(form)
    if form == "pdf":
        return pdf_of(paper.size, [lambda painter, dpi: paint_figure(painter, figure, paper, dpi)])
    if form == "svg":
        return _svg_file(figure, paper)
    image = figure_image(figure, paper)
    return _tiff_file(image, paper) if form == "tiff" else png_file(image, paper.dpi)


def figure_image(figure: Figure | TextSlide, paper: Paper) -> QImage:
    """Paint a figure into a new image, at the paper's size and dpi."""
    return painted_image(paper, lambda painter, dpi: paint_figure(painter, figure, paper, dpi))


def painted_image(paper: Paper, paint: Callable[[QPainter, float], None]) -> QImage:
    """Return a new image of the paper, which `paint` has painted, given the painter and its dpi."""
    image = QImage(*paper.pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint(painter, paper.dpi)
    per_metre = round(paper.dpi / 0.0254)  # so that it pastes at its size
    image.setDotsPerMeterX(per_metre)
    image.setDotsPerMeterY(per_metre)
    return image


def pdf_of(size: tuple[float, float], pages: Iterable[Callable[[QPainter, float], None]]) -> bytes:
    """Return a PDF whose pages have this size in inches.

    Each of `pages` is a function that paints one page, given the painter and its dpi.
    """
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setCreator("pcaviz")
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*size), QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    try:
        for paint in pages:
            if painter.isActive():
                writer.newPage()
            else:
                painter.begin(writer)
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            paint(painter, writer.resolution())
    finally:
        if painter.isActive():
            painter.end()
    return _exact_pages(bytes(buffer.data().data()), size)


def _svg_file(figure: Figure | TextSlide, paper: Paper) -> bytes:
    """Return a figure as SVG, with its exact size, a description and fallback fonts."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)  # or Windows would get other ends of lines
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    dpi = 100
    generator.setResolution(dpi)
    generator.setSize(QSize(*(round(side * dpi) for side in paper.size)))
    generator.setViewBox(QRectF(0, 0, paper.size[0] * dpi, paper.size[1] * dpi))
    generator.setTitle(paper.wording.title or tr("pcaviz figure"))
    description = caption_of(figure) if isinstance(figure, MultiPanel) else ""
    if isinstance(figure, ViewResult) and not paper.wording.hides(SENTENCE):
        description = figure.sentence
    generator.setDescription(description.translate(dict.fromkeys(range(32))))
    pictures: list[bytes] = []

    def set_aside(place: QRectF, image: QImage) -> None:
        """Compress a picture with Pillow, and draw one pixel to hold its place in the SVG.

        Qt would stop every other thread while it compressed the picture.
        """
        pictures.append(base64.b64encode(png_file(image, dpi)))
        painter.drawImage(place, image.copy(0, 0, 1, 1))

    with QPainter(generator) as painter:
        paint_figure(painter, figure, paper, dpi, draw_image=set_aside)
    fallbacks = f'font-family="{FONT}, Arial, Helvetica, sans-serif"'
    text = bytes(buffer.data().data()).replace(f'font-family="{FONT}"'.encode(), fallbacks.encode())
    exact = 'width="{:.6g}mm" height="{:.6g}mm"'.format(*(side / MM for side in paper.size))
    text = SVG_SIZE.sub(exact.encode(), text, 1)
    return SVG_PICTURE.sub(lambda found: found[1] + pictures.pop(0), text)


def png_file(image: QImage, dpi: int) -> bytes:
    """Encode an image as PNG, marked with this dpi."""
    file, picture = io.BytesIO(), as_pillow(image)
    picture = picture if image.hasAlphaChannel() else picture.convert("RGB")
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def as_pillow(image: QImage) -> Image.Image:
    """Copy a QImage into an RGBA Pillow image."""
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (plain.width(), plain.height()), plain.constBits())


def _tiff_file(image: QImage, paper: Paper) -> bytes:
    """Encode an image as a compressed TIFF, which is opaque unless the paper is transparent."""
    file, picture = io.BytesIO(), as_pillow(image)
    picture = picture if paper.background == "transparent" else picture.convert("RGB")
    picture.save(file, "TIFF", compression="tiff_lzw", dpi=(paper.dpi, paper.dpi))
    return file.getvalue()


def _exact_pages(pdf: bytes, size: tuple[float, float]) -> bytes:
    """Give a PDF's pages their exact size, which Qt has rounded to whole points.

    Each new box takes as many bytes as the old, so that no offset in the file changes.
    """

    def exact(box: re.Match[bytes]) -> bytes:
        """Rewrite one page's box with the exact size, padded to the same length."""
        top = float(box[1])
        edges = f"0 {top - 72 * size[1]:.2f} {72 * size[0]:.2f} {top:g}"
        return f"/MediaBox [{edges}]".encode().ljust(len(box[0]))

    return PDF_PAGE.sub(exact, pdf)


def units_to_an_inch(figure: Figure | TextSlide, paper: Paper) -> float:
    """Return how many page units make an inch, so that text has its intended size in points."""
    return 72 * EM / paper.points(figure)


def laid_out(figure: Figure, paper: Paper) -> Page | MultiPanelPage:
    """Lay a figure out as a page that fills the paper."""
    if isinstance(figure, MultiPanel):
        return MultiPanelPage(figure, *_page_size(figure, paper), paper.wording)
    return result_page(figure, paper)


def result_page(result: ViewResult, paper: Paper) -> Page:
    """Lay one result out as a page that fills the paper."""
    return Page.filling(result, *_page_size(result, paper), paper.wording, paper.panel)


def _page_size(figure: Figure | TextSlide, paper: Paper) -> tuple[float, float]:
    """Return the paper's width and height in page units, with the font ready for laying out."""
    install_font()
    units = units_to_an_inch(figure, paper)
    return paper.size[0] * units, paper.size[1] * units


def paint_figure(
    painter: QPainter,
    figure: Figure | TextSlide,
    paper: Paper,
    dpi: float,
    corner: tuple[float, float] = (0, 0),  # in inches
    draw_image: DrawImage | None = None,
) -> None:
    """Lay out and paint a figure at the paper's size, with its top left at `corner`.

    `draw_image`, if given, takes over the drawing of pictures.
    """
    page = (
        TextSlidePage(figure, *_page_size(figure, paper), paper.wording)
        if isinstance(figure, TextSlide)
        else laid_out(figure, paper)
    )
    paint_page(painter, page, figure, paper, dpi, corner, draw_image)


def paint_page(
    painter: QPainter,
    page: Page | MultiPanelPage | TextSlidePage,
    figure: Figure | TextSlide,
    paper: Paper,
    dpi: float,
    corner: tuple[float, float] = (0, 0),
    draw_image: DrawImage | None = None,
) -> None:
    """Paint a page that was laid out for this figure and paper, as `paint_figure` does."""
    units = units_to_an_inch(figure, paper)
    width, height = _page_size(figure, paper)
    painter.resetTransform()
    painter.translate(corner[0] * dpi, corner[1] * dpi)
    painter.scale(dpi / units, dpi / units)
    if not isinstance(painter.device(), QImage):  # small figures are seen from close by
        dpi = VECTOR_DPI * max(1, 14 / paper.points(figure))
    surface = Surface(painter, THEMES[paper.theme], dpi / units, on_screen=False)
    surface.draw_image = draw_image or surface.draw_image
    if paper.background != "transparent":
        painter.fillRect(QRectF(-2, -2, width + 4, height + 4), surface.colour("paper"))
    page.paint(surface)
