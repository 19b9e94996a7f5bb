"""A pointer that the keys move, so that whatever the mouse does in a figure needs no mouse."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QGraphicsView

from pcaviz.drawing.surface import Surface

Key, Button, Type = Qt.Key, Qt.MouseButton, QEvent.Type
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
DELETES = (Key.Key_Delete, Key.Key_Backspace)  # a Mac's delete key is the second
ZOOMS = {Key.Key_Plus: 0.8, Key.Key_Equal: 0.8, Key.Key_Minus: 1.25}


class KeyPointer:
    """Turns key presses into mouse events on the canvas.

    Arrows move, Space presses or releases, Return double-clicks, Delete right-clicks, and Plus and
    Minus zoom.
    """

    def __init__(self, canvas: QGraphicsView, zoom_at: Callable[[QPointF, float], object]) -> None:
        self._canvas, self._zoom_at = canvas, zoom_at
        self._position: QPointF | None = None
        self._held, self._sending = Button.NoButton, False

    def handle(self, event: QKeyEvent, stride: float) -> bool:
        """Act on a key, and return whether it was used. An arrow moves `stride` pixels."""
        key, canvas = Key(event.key()), self._canvas
        if key not in (*ARROWS, *ZOOMS, Key.Key_Space, Key.Key_Return, *DELETES):
            return False
        if self._position is None and key not in (*ARROWS, *ZOOMS):
            return False  # nothing is changed at a spot that the user cannot see
        if self._position is None:
            self._position = QPointF(canvas.rect().center())
        at = self._position
        if key in ARROWS:
            fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            at += QPointF(*ARROWS[key]) * (2 if fine else stride)
            self._position = QPointF(
                min(max(at.x(), 0), canvas.width()), min(max(at.y(), 0), canvas.height())
            )
            self._send(Type.MouseMove, Button.NoButton)
        elif key in ZOOMS:
            self._zoom_at(at, ZOOMS[key])
        elif key == Key.Key_Space:
            self._held = Button.NoButton if self._held != Button.NoButton else Button.LeftButton
            pressed = self._held != Button.NoButton
            self._send(
                Type.MouseButtonPress if pressed else Type.MouseButtonRelease, Button.LeftButton
            )
        elif self._held == Button.NoButton:
            double = key == Key.Key_Return
            button = self._held = Button.LeftButton if double else Button.RightButton
            self._send(Type.MouseButtonDblClick if double else Type.MouseButtonPress, button)
            self._held = Button.NoButton
            self._send(Type.MouseButtonRelease, button)
        canvas.viewport().update()
        return True

    def put_away(self) -> None:
        """Hide the pointer and end its drag, unless the mouse event in hand is one that it sent."""
        if self._position is not None and not self._sending:
            if self._held != Button.NoButton:
                self._held = Button.NoButton
                self._send(Type.MouseButtonRelease, Button.LeftButton)
            self._position = None
            self._canvas.viewport().update()

    def paint(self, surface: Surface) -> None:
        """Draw the pointer as a ring, which is thicker while it holds something."""
        if self._position is not None:
            surface.stroke("ink", 2 if self._held == Button.NoButton else 5)
            surface.painter.drawEllipse(self._position, 9, 9)

    def _send(self, kind: QEvent.Type, button: Qt.MouseButton) -> None:
        """Send the canvas a mouse event at the pointer's position."""
        assert self._position is not None
        viewport = self._canvas.viewport()
        plain = Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(
            kind, self._position, viewport.mapToGlobal(self._position), button, self._held, plain
        )
        self._sending = True
        QApplication.sendEvent(viewport, event)
        self._sending = False
