"""Background work, with progress and cancelling. Results arrive on the GUI thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pcaviz.support.errors import InputError
from pcaviz.support.progress import Interrupted, watched_by
from pcaviz.text.wording import tr


@dataclass(eq=False)
class Job:
    """One piece of background work. `text` tells the user what it is."""

    text: str
    on_result: Callable[[Any], object]
    on_problem: Callable[[InputError], object]
    done: float | None = None  # the share of the work, where that is known
    cancelled: bool = False

    def watch(self, done: float | None) -> None:
        """Record the progress at a checkpoint, or raise Interrupted if the job is cancelled."""
        if self.cancelled:
            raise Interrupted
        self.done = done


class JobQueue(QObject):
    """Runs jobs in order on one thread. Their work must touch no widget."""

    changed = Signal()
    _arrived = Signal(object, str, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs: list[Job] = []
        self._pool = ThreadPoolExecutor(1, "pcaviz")
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        text: str,
        work: Callable[[], Any],
        on_result: Callable[[Any], object],
        on_problem: Callable[[InputError], object],
    ) -> None:
        """Call `work` in the background, and pass what it returns to `on_result` on the GUI thread.

        An InputError goes to `on_problem`.
        """
        self.stream(text, (step() for step in [work]), on_result, on_problem)

    def stream(
        self,
        text: str,
        results: Iterable[Any],
        on_result: Callable[[Any], object],
        on_problem: Callable[[InputError], object],
        after_paint: bool = False,
    ) -> None:
        """Run a generator in the background, and pass each thing that it yields to `on_result`."""

        def start() -> None:
            if not job.cancelled:
                self._pool.submit(self._work, job, results)

        job = Job(text, on_result, on_problem)
        self.jobs.append(job)
        if after_paint:  # so that the work does not compete with painting the window
            QTimer.singleShot(0, self, start)
        else:
            start()
        self.changed.emit()

    def cancel(self) -> None:
        """Drop every job.

        One that is running stops at its next checkpoint, and delivers nothing.
        """
        if self.jobs:
            for job in self.jobs:
                job.cancelled = True
            self.jobs = []
            self.changed.emit()

    def join(self) -> None:
        """Wait for the thread to end. No job can be run afterwards."""
        self._pool.shutdown()

    def _work(self, job: Job, results: Iterable[Any]) -> None:
        """Run a job on the background thread. Signal each result, then its end or its error."""
        try:
            with watched_by(job.watch):
                job.watch(None)
                for result in results:
                    self._arrived.emit(job, "result", result)
            self._arrived.emit(job, "end", None)
        except Interrupted:
            pass
        except MemoryError:
            self._arrived.emit(
                job, "error", InputError(tr("There is not enough free memory for that."))
            )
        except Exception as error:
            self._arrived.emit(job, "error", error)

    def _deliver(self, job: Job, kind: str, payload: Any) -> None:
        """Pass a job's result or problem to its callback on the GUI thread.

        Raise any other error.
        """
        if job.cancelled:  # judged here, on the GUI thread, so that nothing stale slips through
            return
        if kind == "result":
            job.on_result(payload)
            return
        self.jobs.remove(job)
        self.changed.emit()
        if isinstance(payload, InputError):
            job.on_problem(payload)
        elif payload is not None:
            raise payload
