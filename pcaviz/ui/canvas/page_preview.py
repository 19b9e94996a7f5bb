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
        self._shown, self.page, self.picture = None, None, QImage()
        self.update()
        if figure:  # one that cannot be laid out leaves the preview blank
            self.page, self._shown = laid_out(figure, paper), (figure, paper, vision)

    def position_of(self, spot: np.ndarray | tuple[float, float]) -> QPointF:
        return self._place.topLeft() + QPointF(*spot) * self._zoom

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#8a919e"))
            if self._shown:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self._place, self._painted())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (found := self._hit(event)) is None:
            return
        (hit, pointer), corner = found, event.globalPosition().toPoint()
        if event.button() == Qt.MouseButton.RightButton:
            self._editing.fill(menu := self._editing.new_menu(), hit, pointer.page)
            menu.popup(corner)
        elif drag := self._editing.press(hit, pointer, corner):
            self._drag = drag, pointer

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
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
    def _place(self) -> QRectF:
        assert self._shown
        size = self._shown[1].size
        dots = int(
            min(
                (room - 2 * BORDER) / side
                for room, side in zip(self.size().toTuple(), size, strict=True)
            )
        )
        width, height = (round(side * dots) for side in size)
        return QRectF((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    @property
    def _zoom(self) -> float:
        assert self._shown
        figure, paper, _ = self._shown
        return self._place.width() / (paper.size[0] * units_to_an_inch(figure, paper))

    def _painted(self) -> QImage:
        assert self._shown
        figure, paper, vision = self._shown
        dpi = round(self._place.width() * self.devicePixelRatioF() / paper.size[0])
        if self.picture.width() != round(paper.size[0] * dpi):
            self.picture = figure_image(figure, replace(paper, dpi=dpi))
            if vision != next(iter(VISIONS)):
                plain = self.picture.convertToFormat(QImage.Format.Format_RGBA8888)
                pixels = np.array(plain.constBits()).reshape(plain.height(), plain.width(), 4)
                pixels[..., :3] = as_seen(pixels[..., :3], vision)
                self.picture = image_of(pixels)
        return self.picture

    def _spot(self, event: QMouseEvent) -> np.ndarray:
        return np.array((event.position() - self._place.topLeft()).toTuple()) / self._zoom

    def _hit(self, event: QMouseEvent) -> tuple[Hit, Pointer] | None:
        if not (self.page and (hit := self.page.hit(spot := self._spot(event)))):
            return None
        return hit, Pointer(hit.pane, spot, double=event.type() == QEvent.Type.MouseButtonDblClick)
