"""Paces a drag to its figure. A change at every move would cancel each result before it showed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from pcaviz.model.state.state import State
from pcaviz.ui.work.updater import ResultUpdater

REST_MS = 100


class Pacer(QObject):
    def __init__(self, updater: ResultUpdater) -> None:
        super().__init__(updater)
        self._updater = updater
        self._held: tuple[Callable[[], object], State] | None = None
        self._moving = QTimer(self, singleShot=True, interval=REST_MS)
        self._moving.timeout.connect(self._follow)
        updater.changed.connect(self._follow)
        updater.stopping.connect(self._forget)

    def offer(self, move: Callable[[], object], at_rest: bool = False) -> None:
        """Make the move now or, if a figure is on its way, after it, unless a newer one comes."""
        self._held = (move, self._updater.workspace.state)
        if at_rest:
            self._moving.start()
        elif not self._updater.waiting:
            self.catch_up()

    def catch_up(self) -> None:
        held, self._held = self._held, None
        # Undo, Cancel or a turn of the page in the meantime has the last word.
        if held and held[1] is self._updater.workspace.state:
            held[0]()

    def _forget(self) -> None:
        self._held = None

    def _follow(self) -> None:
        if self._held and not (self._updater.waiting or self._moving.isActive()):
            QTimer.singleShot(0, self, self.catch_up)  # once this frame has been painted
