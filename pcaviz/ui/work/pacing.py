"""Paces a drag to its figure. A change at every move would cancel each result before it showed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from pcaviz.model.state.state import State
from pcaviz.ui.work.updater import ResultUpdater

REST_MS = 100


class Pacer(QObject):
    """Holds back the latest move of a drag until the figure for the one before has been shown."""

    def __init__(self, updater: ResultUpdater) -> None:
        super().__init__(updater)
        self._updater = updater
        self._held: tuple[Callable[[], object], State] | None = None
        self._moving = QTimer(self, singleShot=True, interval=REST_MS)
        self._moving.timeout.connect(self._catch_up_if_idle)
        updater.changed.connect(self._catch_up_if_idle)
        updater.stopping.connect(self._forget)

    def offer(self, move: Callable[[], object], at_rest: bool = False) -> None:
        """Make the move now or, if a figure is on its way, after it, unless a newer one comes.

        With `at_rest`, the move also waits for the mouse to pause.
        """
        self._held = (move, self._updater.workspace.state)
        if at_rest:
            self._moving.start()
        elif not self._updater.waiting:
            self.catch_up()

    def catch_up(self) -> None:
        """Make the move that is being held, unless the state has changed since it was offered."""
        if self._held is None:
            return
        move, offered_in = self._held
        self._held = None
        # Undo, Cancel or a change of scene in the meantime has the last word.
        if offered_in is self._updater.workspace.state:
            move()

    def _forget(self) -> None:
        """Drop the move that is being held."""
        self._held = None

    def _catch_up_if_idle(self) -> None:
        if self._held and not (self._updater.waiting or self._moving.isActive()):
            QTimer.singleShot(0, self, self.catch_up)  # once this frame has been painted
