"""Paces a drag to its figure. A change at every move would cancel each result before it showed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from pcaviz.ui.director import Director


class Pacer(QObject):
    def __init__(self, director: Director) -> None:
        super().__init__(director)
        self._director = director
        self._held: Callable[[], object] | None = None
        director.changed.connect(self._follow)

    def offer(self, move: Callable[[], object]) -> None:
        """Make the move now or, if a figure is on its way, after it, unless a newer one comes."""
        self._held = move
        if not self._director.waiting:
            self.catch_up()

    def catch_up(self) -> None:
        move, self._held = self._held, None
        if move:
            move()

    def forget(self) -> None:
        self._held = None

    def _follow(self) -> None:
        if self._held and not self._director.waiting:
            QTimer.singleShot(0, self, self.catch_up)  # once this frame has been painted
