"""The widget that shows a figure."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.surface import LINE, Surface, paragraph
from pcaviz.drawing.theme import EM, THEMES, Theme
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.page import Hit, Page
from pcaviz.pages.slide import choice_at
from pcaviz.pages.text_slide import paint_awaited
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.glide import Glide
from pcaviz.ui.canvas.key_pointer import KeyPointer
from pcaviz.ui.canvas.pointer import Drag, Pointer, cursor_for
from pcaviz.ui.canvas.zooming import Zooming
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.style import text_pixels_in

VEIL_AFTER_MS = 200  # how long a stale figure stays before "Working…" covers it
# In pixels. An edge exactly between two pixels would round either way from paint to paint.
NUDGE = 0.0137


@safe_overrides
class Canvas(pg.GraphicsView):
    """Paints a result, and turns the mouse and keys into hovering, drags and zooming."""

    zoomed = Signal(str, object)
    veiled = Signal()
    painted = Signal()
    chose = Signal(int)  # the index of a question's choice that was clicked

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setAccessibleName(tr("Figure"))
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.on_press: Callable[[Hit, Pointer], Drag | None] = lambda hit, pointer: None
        self.editable = True
        self.can_drag: Callable[[Pointer], bool] = lambda pointer: False
        self.shown: ViewResult | None = None
        self.spotlight: QPointF | None = None
        self.overlay: dict[str, list[Mark]] = {}
        self._wording, self._message = PageText(), ""
        self.theme = THEMES["light"]
        self._least_text = 0.0
        self._text_scale = 1.0
        self._page: Page | None = None
        self._picture: QPixmap | None = None
        self._drag: tuple[Drag, Pointer] | None = None
        self._zooming = Zooming(self, self.zoomed.emit)
        self.glide = Glide(self.viewport())
        self._keys = KeyPointer(self, self.zoom_at)
        self._veil = QTimer(self, singleShot=True, interval=VEIL_AFTER_MS)
        self._veil.timeout.connect(self._draw_veil)
        self._veiled = self._painted_before = False
        self._coming: PageText | None = None  # the words of a scene whose figure is awaited

    def show_result(
        self, result: ViewResult | None, wording: PageText, message: str = "", gliding: bool = False
    ) -> None:
        """Show a result, or else a message in its place.

        With `gliding`, points move to their new places.
        """
        self._veil.stop()
        self._coming = None
        if wording.title == self._wording.title:  # another scene may need fewer
            wording = replace(wording, least_lines=self._wording.least_lines)
        uncovered = not (self._veiled or self._message or self.overlay)
        if not self._veiled and (result, wording, message) == (
            self.shown,
            self._wording,
            self._message,
        ):
            return
        before = self._page if uncovered and self.isVisible() else None
        earlier = before  # if the layout stays, only what differs from this page is repainted
        if not (result and self.shown and _layout_of(result) == _layout_of(self.shown)):
            wording, earlier = replace(wording, least_lines=0), None
            self._keys.put_away()
        self.shown = result
        self._wording = wording
        self._message = message
        self._veiled = False
        description = result.sentence if result else message
        self.setAccessibleDescription("" if wording.hides(SENTENCE) else description)
        self._invalidate(earlier)
        if gliding and before and self.page:
            self.glide.start(before, self.page)

    def await_result(self, coming: PageText | None = None) -> None:
        """Cover the figure, which is out of date, unless the next result comes at once.

        If that is another scene's, the cover has the `coming` words.
        """
        self._coming = coming
        if self._veiled or (coming and not (self.shown and self.isVisible())):
            self._draw_veil()
        elif not self._veil.isActive():
            self._veil.start()

    def set_look(self, theme: Theme, least_text: float, text_scale: float) -> None:
        """Set the theme, the least height of text in pixels, and the user's scale for text."""
        self.theme = theme
        self._least_text = least_text
        self._text_scale = text_scale
        self._wording = replace(self._wording, least_lines=0)
        self._invalidate()

    @property
    def text_pixels(self) -> float:
        """Return the height in pixels of the smallest text, which grows with the widget."""
        return self.text_pixels_in(self) * (self.shown.state.style.text_size if self.shown else 1)

    def text_pixels_in(self, widget: QWidget) -> float:
        """Return the height of the smallest text for a page that fills `widget`."""
        return max(text_pixels_in(widget), self._least_text) * self._text_scale

    @property
    def page(self) -> Page | None:
        """Return the result laid out to fill the widget, or None if there is no result."""
        if self._page is None and self.shown:
            zoom = self.text_pixels / EM
            self._page = Page.filling(
                self.shown, self.width() / zoom, self.height() / zoom, self._wording
            )
            self._wording = replace(self._wording, least_lines=self._page.sentence_lines)
        return self._page

    def position_of(self, pane: str, spot: np.ndarray | tuple[float, float]) -> QPointF:
        """Return the place in the widget of a point in a pane's data coordinates."""
        assert self.page
        return QPointF(*self.page.panes[pane].frame.to_page(spot) * self.text_pixels / EM)

    def set_overlay(self, overlay: dict[str, list[Mark]]) -> None:
        """Set the passing marks that are painted over the figure, by the name of their pane."""
        if overlay or self.overlay:
            self.overlay = overlay
            self.viewport().update()

    def toggle_spotlight(self) -> None:
        """Dim all of the figure but a circle around the pointer, or stop doing so."""
        self.spotlight = (
            QPointF(self.mapFromGlobal(QCursor.pos())) if self.spotlight is None else None
        )
        self.viewport().update()

    def zoom_at(self, position: QPointF, factor: float) -> None:
        """Multiply the axis ranges of the pane at `position` by `factor`, if it can be zoomed."""
        if (pointer := self._pointer_at(position)) and pointer.placed.pane.zoom:
            self._place_zoom_boxes()
            self._zooming.scale(pointer.pane, pointer.spot, factor)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the page, from a stored picture of it where that can be reused."""
        # A figure that is painted twice is being hovered over, and is worth keeping as a picture.
        if self._picture is None and self._painted_before and not self.glide.running:
            self._picture = QPixmap(self.size() * self.devicePixelRatioF())
            self._picture.setDevicePixelRatio(self.devicePixelRatioF())
            with QPainter(self._picture) as painter:
                self._paint_page(painter, QRegion(self.rect()))
        self._painted_before = True
        with QPainter(self.viewport()) as painter:
            if self._picture:
                painter.drawPixmap(0, 0, self._picture)
            else:
                self._paint_page(painter, event.region())
            painter.resetTransform()
            self._paint_over_page(painter)
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Have the page laid out afresh for the new size."""
        super().resizeEvent(event)
        if hasattr(self, "_keys"):  # pyqtgraph resizes before this object is set up
            self._wording = replace(self._wording, least_lines=0)
            self._invalidate()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Offer the press to the figure. If nothing takes it, let it start a pan."""
        choice = self._choice_at(event.position())
        if choice is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chose.emit(choice)
        elif not self._offer_press(event):
            self._place_zoom_boxes()
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Offer the double click to the figure. If nothing takes it, treat it as any press."""
        if not self._offer_press(event):
            self._place_zoom_boxes()
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Move the spotlight, and go on with a drag or a pan, or else hover."""
        self._keys.put_away()
        if self.spotlight is not None:
            self.spotlight = event.position()
            self.viewport().update()
        if self._drag:
            drag, start = self._drag
            drag.move(replace(start, page=self._on_page(event.position())))
            return
        panning = event.buttons() != Qt.MouseButton.NoButton
        if panning:
            self._place_zoom_boxes()
        super().mouseMoveEvent(event)
        if not panning:
            self._hover(self._pointer_at(event.position()))
            self._show_editing_cursor(event.position())
            if self._choice_at(event.position()) is not None:
                self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End the drag or the pan that is under way."""
        if self._drag:
            drag, _ = self._drag
            self._drag = None
            drag.end()
        else:
            super().mouseReleaseEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Line pyqtgraph's zoom boxes up with the panes, and let it zoom the one pointed at."""
        self._place_zoom_boxes()
        super().wheelEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        """Take away any hover marks when the pointer leaves, unless it is dragging."""
        if not self._drag:
            self._hover(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Put away the keyboard's pointer."""
        self._keys.put_away()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass the key to the keyboard's pointer, which may use it."""
        event.setAccepted(self._keys.handle(event, self.text_pixels))

    def _offer_press(self, event: QMouseEvent) -> bool:
        """Offer a press to `on_press`, which may start a drag.

        Return False if it is left for panning.
        """
        spot = self._on_page(event.position())
        hit = self.page.hit(spot) if self.page else None
        if hit and not self._drag and not self._veiled:
            pointer = Pointer(
                hit.pane,
                spot,
                secondary=event.button() == Qt.MouseButton.RightButton,
                shift=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
                double=event.type() == QEvent.Type.MouseButtonDblClick,
            )
            if drag := self.on_press(hit, pointer):
                self._drag = (drag, pointer)
                self.set_overlay({})
        return bool(self._drag) or event.button() == Qt.MouseButton.RightButton

    def _hover(self, pointer: Pointer | None) -> None:
        """Show the hover marks and the cursor for this pointer, or clear them for None."""
        hover = pointer.placed.pane.hover if pointer else None
        self.set_overlay(hover(pointer.spot, pointer.reaches) if pointer and hover else {})
        active = pointer is not None and (pointer.picked is not None or self.can_drag(pointer))
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if active else Qt.CursorShape.ArrowCursor
        )

    def _show_editing_cursor(self, position: QPointF) -> None:
        """Show that the part under the mouse can be edited, unless the view has set a cursor."""
        if not (self.page and self.editable):
            return
        hit = self.page.hit(self._on_page(position))
        if hit and hit.handle and self.viewport().cursor().shape() == Qt.CursorShape.ArrowCursor:
            self.viewport().setCursor(cursor_for(hit.handle))

    def _choice_at(self, position: QPointF) -> int | None:
        """Return the index of the choice at a position, unless its scene is on its way out."""
        if self.page is None or self._coming or self._veiled:
            return None
        return choice_at(self.page.stacks, self._on_page(position))

    def _on_page(self, position: QPointF) -> np.ndarray:
        """Convert a position in the widget to page coordinates."""
        return np.array([position.x(), position.y()]) * EM / self.text_pixels

    def _pointer_at(self, position: QPointF) -> Pointer | None:
        """Return a Pointer in the pane whose plot holds this position, if there is one."""
        spot = self._on_page(position)
        panes = self.page.panes.values() if self.page else ()
        return next((Pointer(placed, spot) for placed in panes if placed.frame.holds(spot)), None)

    def _place_zoom_boxes(self) -> None:
        """Line up pyqtgraph's view boxes with the page, before they get a pan or a zoom."""
        if self.page:
            self._zooming.place(self.page, self.text_pixels / EM)

    def _invalidate(self, earlier: Page | None = None) -> None:
        """Drop the laid-out page, and repaint all of it or just what differs from `earlier`."""
        self.glide.stop()
        self._page, self._picture, self._painted_before = None, None, False
        if not self._drag:
            self.overlay = {}
        changes = self.page.changes_from(earlier) if earlier and self.page else None
        for rect in [self.rect()] if changes is None else map(self._pixels_of, changes):
            self.viewport().update(rect)

    def _pixels_of(self, area: Area) -> QRect:
        """Convert an area of the page to pixels. Areas that only touch get no pixel in common."""
        zoom = self.text_pixels / EM
        edges = (area.left, area.top, area.right, area.bottom)
        left, top, right, bottom = (round(edge * zoom + NUDGE) for edge in edges)
        return QRect(left, top, right - left, bottom - top)

    def _draw_veil(self) -> None:
        """Cover the stale figure with "Working…"."""
        self._veiled = True
        self.veiled.emit()
        self.viewport().update()

    def _surface(self, painter: QPainter) -> Surface:
        """Scale the painter to page coordinates, and return a Surface that draws with it."""
        zoom = self.text_pixels / EM
        painter.translate(NUDGE, NUDGE)
        painter.scale(zoom, zoom)
        return Surface(painter, self.theme, zoom * self.devicePixelRatioF(), on_screen=True)

    def _paint_page(self, painter: QPainter, region: QRegion) -> None:
        """Paint the background, and the parts of the page that touch `region`."""
        painter.fillRect(self.rect(), self.theme.paper)
        if page := self.page:
            self.glide.of(page).paint(
                self._surface(painter), lambda part: region.intersects(self._pixels_of(part))
            )

    def _paint_over_page(self, painter: QPainter) -> None:
        """Paint the overlay, veil, message, spotlight and key pointer over the figure."""
        surface = self._surface(painter)
        for name, marks in self.overlay.items():
            if self.page and (placed := self.page.panes.get(name)):
                placed.paint_marks(surface, marks)
        if self._veiled:
            self._paint_veil(surface)
        elif self._message:
            self._paint_message(surface, self._message)
        painter.resetTransform()
        if self.spotlight is not None:
            shade, radius = QPainterPath(), 0.16 * self.height()
            shade.addRect(self.rect())
            shade.addEllipse(self.spotlight, radius, radius)
            painter.fillPath(shade, surface.colour((0, 0, 0), 0.6))
        self._keys.paint(surface)

    def _paint_veil(self, surface: Surface) -> None:
        """Dim the stale figure, or paint over it the words of the scene that is coming."""
        painter = surface.painter
        whole = painter.transform().inverted()[0].mapRect(QRectF(self.rect()))
        painter.fillRect(whole, surface.colour("paper", 1 if self._coming else 0.88))
        if self._coming:
            paint_awaited(surface, whole.width(), whole.height(), self._coming)
        else:
            self._paint_message(surface, tr("Working…"))

    def _paint_message(self, surface: Surface, text: str) -> None:
        """Paint a paragraph of muted text in the middle of the widget."""
        width, height = np.array([self.width(), self.height()]) * EM / self.text_pixels
        layout = paragraph(text, 0.7 * width, 1.25)
        widest = max(layout.lineAt(n).naturalTextWidth() for n in range(layout.lineCount()))
        surface.paragraph(
            (width - widest) / 2, (height - layout.lineCount() * 1.25 * LINE) / 2, layout, "muted"
        )


def _layout_of(result: ViewResult) -> tuple[str, str, float]:
    """Return what two results must share for their pages to be compared part by part."""
    return result.state.view, result.state.mode, result.state.style.text_size
