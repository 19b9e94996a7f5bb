"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject, QTimer

from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import ENDING, save_lesson
from pcaviz.support.errors import about
from pcaviz.text.wording import tr
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.lessons import Lessons
from pcaviz.ui.work.jobs import JobQueue

DELAY_MS = 2000


class Recovery(QObject):
    """Keeps a recovery copy of unsaved work.

    Each running program has a file and a lock. A file whose lock is free was left by a crash.
    """

    def __init__(self, files: Files, lessons: Lessons) -> None:
        super().__init__(files)
        self._files, self._lessons = files, lessons
        self._folder = files.preferences.folder / "recovery"
        self._path = self._folder / f"{secrets.token_hex(8)}{ENDING}"
        self._lock, self._claimed = _lock_for(self._path), list[QLockFile]()
        self._kept: Document | None = None
        self._superseded: list[Path] = []
        self.queue = JobQueue(self)
        self.bar = Messages()  # of its own, so that no other message takes the offer away
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.keep)
        files.workspace.subscribe(self._schedule)

    def offer(self) -> bool:
        """Offer to restore work that a crash left, and return whether there is any.

        Its lock is kept, so that no other window offers the same work.
        """
        for path in self._folder.glob(f"*{ENDING}"):
            if (lock := _lock_for(path)).tryLock(0):
                self._claimed.append(lock)
                offers: Offers = {
                    tr("Restore it"): partial(self._restore, path),
                    tr("Delete it"): partial(path.unlink, True),
                }
                self.bar.offer(
                    tr("pcaviz did not close properly, and there was unsaved work."), offers
                )
                return True
        return False

    def keep(self) -> None:
        """Bring the recovery copy up to date in the background, or delete it if all is saved."""
        now = self._files.workspace.now
        document = now.with_scenes_of(now.left_out_of_save()).document if now.unsaved else None
        if document != self._kept:
            self._kept = document
            self.queue.cancel()
            self.queue.run("", lambda: self._write(document), self._adjust_delay, lambda _: None)

    def finish(self) -> None:
        """Delete the recovery copy and release the locks, as the window closes."""
        self._timer.stop()
        self.queue.cancel()
        self.queue.join()
        self._write(None)
        for lock in (self._lock, *self._claimed):
            lock.unlock()

    def _schedule(self) -> None:
        """Start the wait for the next copy. Further changes do not put it off."""
        if not self._timer.isActive():
            self._timer.start()

    def _write(self, document: Document | None) -> float:
        """Write the recovery copy, or delete it for None. Return the seconds that this took."""
        start = perf_counter()
        if document:
            with about(self._folder.name):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.tryLock(0)
            save_lesson(self._path, document)
        # A restored copy goes only once its work is safe elsewhere, or has been given up.
        stale = self._superseded if document else [*self._superseded, self._path]
        for path in stale:
            if path.exists():
                path.unlink()
        return perf_counter() - start

    def _adjust_delay(self, seconds: float) -> None:
        """Copy large data less often, so as to spend at most a twentieth of the time on it."""
        self._timer.setInterval(max(DELAY_MS, round(20_000 * seconds)))

    def _restore(self, path: Path) -> None:
        """Open a recovery copy as an unsaved lesson."""
        self._lessons.open(path, users_file=False, recovered=lambda: self._superseded.append(path))


def _lock_for(path: Path) -> QLockFile:
    """Return the lock of a recovery copy, not yet taken."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only a dead process frees it, never its age
    return lock
