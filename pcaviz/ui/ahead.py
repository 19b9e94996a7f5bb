"""While the window is quiet, works out where the slider and the lesson lead. Caches keep it."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from pcaviz.core.errors import InputError
from pcaviz.model.moment import Moment
from pcaviz.model.scene import Scene, scenes_of
from pcaviz.ui.jobs import Lane

QUIET_MS = 100


class Ahead(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane, self._work = Lane(self), iter(list[object]())
        self._prepared: object = None  # the place in a lesson whose neighbours are ready
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self._start)

    @property
    def busy(self) -> bool:
        return self._quiet.isActive() or bool(self._lane.jobs)

    def plan(self, now: Moment, finished: Scene | None) -> None:
        self._work = self._steps(now, finished)
        self._quiet.start()

    def cancel(self) -> None:
        self._quiet.stop()
        self._lane.cancel()
        self._work = iter(())

    def stop(self) -> None:
        self.cancel()
        self._lane.join()

    def _start(self) -> None:
        work = self._work
        self.cancel()
        self._lane.run("", lambda: sum(1 for _ in work), lambda _: None, lambda _: None)

    def _steps(self, now: Moment, finished: Scene | None) -> Iterator[object]:
        # Only once for each place: the neighbours' results push older ones out of the caches.
        if now.position is not None and self._prepared != (now.lesson, now.position):
            for beside in (now.position + 1, now.position - 1):
                if 0 <= beside < len(now.lesson):
                    with suppress(InputError):  # it is reported when its turn comes
                        yield next(scenes_of(now.lesson[beside].state))
            self._prepared = (now.lesson, now.position)
        if finished:
            yield from finished.work_ahead()
