"""A saved figure as it will be, which can be changed by clicking on it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcaviz.core.vision import VISIONS, as_seen
from pcaviz.drawing.raster import image_of
from pcaviz.export.figure_files import figure_image, laid_out, units_to_an_inch
from pcaviz.pages.multi_panel import MultiPanelPage
from pcaviz.pages.page import Hit, Page
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import Paper
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.editing import Apply, Editing
from pcaviz.ui.canvas.pointer import Drag, Pointer, cursor_for
from pcaviz.ui.controls.overrides import safe_overrides

BORDER = 12


@safe_overrides
class PagePreview(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setMouseTracking(True)
        self.setMinimumSize(480, 380)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.page: Page | MultiPanelPage | None = None
        self.picture = QImage()
        self._shown: tuple[Figure, Paper, str] | None = None
        self._editing = Editing(self, apply)
        self._drag: tuple[Drag, Pointer] | None = None

    def show_figure(self, figure: Figure | None, paper: Paper, vision: str) -> None:
        """Preview a figure on this paper, as it is seen with the given kind of colour vision."""
        self._shown, self.page, self.picture = None, None, QImage()
        self.update()
        if figure:  # one that cannot be laid out leaves the preview blank
            self.page, self._shown = laid_out(figure, paper), (figure, paper, vision)

    def position_of(self, spot: np.ndarray | tuple[float, float]) -> QPointF:
        """Convert page coordinates to a position in the widget."""
        return self._page_rect.topLeft() + QPointF(*spot) * self._zoom

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#8a919e"))
            if self._shown:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self._page_rect, self._rendered_page())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Open the menu for the part of the page that was clicked, or start editing it."""
        if (found := self._hit(event)) is None:
            return
        hit, pointer = found
        corner = event.globalPosition().toPoint()
        if event.button() == Qt.MouseButton.RightButton:
            menu = self._editing.new_menu()
            self._editing.fill(menu, hit, pointer.page)
            menu.popup(corner)
        elif drag := self._editing.press(hit, pointer, corner):
            self._drag = drag, pointer

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Go on with a drag, or else show by the cursor what a click would do."""
        if self._drag and self._shown:
            self._drag[0].move(replace(self._drag[1], page=self._spot(event)))
        else:
            found = self._hit(event)
            self.setCursor(cursor_for(found[0].handle if found else None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag[0].end()

    @property
    def _page_rect(self) -> QRectF:
        """Return the rectangle that the page fills, centred in the widget."""
        assert self._shown
        size = self._shown[1].size
        dpi = int(
            min(
                (room - 2 * BORDER) / side
                for room, side in zip(self.size().toTuple(), size, strict=True)
            )
        )
        width, height = (round(side * dpi) for side in size)
        return QRectF((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    @property
    def _zoom(self) -> float:
        """Return the number of pixels to one unit of the page."""
        assert self._shown
        figure, paper, _ = self._shown
        return self._page_rect.width() / (paper.size[0] * units_to_an_inch(figure, paper))

    def _rendered_page(self) -> QImage:
        """Return the page as an image, drawing it again only if its width has changed."""
        assert self._shown
        figure, paper, vision = self._shown
        dpi = round(self._page_rect.width() * self.devicePixelRatioF() / paper.size[0])
        if self.picture.width() != round(paper.size[0] * dpi):
            self.picture = figure_image(figure, replace(paper, dpi=dpi))
            if vision != next(iter(VISIONS)):
                plain = self.picture.convertToFormat(QImage.Format.Format_RGBA8888)
                pixels = np.array(plain.constBits()).reshape(plain.height(), plain.width(), 4)
                pixels[..., :3] = as_seen(pixels[..., :3], vision)
                self.picture = image_of(pixels)
        return self.picture

    def _spot(self, event: QMouseEvent) -> np.ndarray:
        """Return the mouse's position in page coordinates."""
        return np.array((event.position() - self._page_rect.topLeft()).toTuple()) / self._zoom

    def _hit(self, event: QMouseEvent) -> tuple[Hit, Pointer] | None:
        """Return the part of the page that is under the mouse, with a Pointer there, or None."""
        if not self.page:
            return None
        spot = self._spot(event)
        if not (hit := self.page.hit(spot)):
            return None
        return hit, Pointer(hit.pane, spot, double=event.type() == QEvent.Type.MouseButtonDblClick)
