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
    text: str
    on_result: Callable[[Any], object]
    on_problem: Callable[[InputError], object]
    done: float | None = None
    cancelled: bool = False

    def watch(self, done: float | None) -> None:
        if self.cancelled:
            raise Interrupted
        self.done = done


class JobQueue(QObject):
    """One thread for one kind of job. Its work must touch no widget."""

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
        self.stream(text, (step() for step in [work]), on_result, on_problem)

    def stream(
        self,
        text: str,
        results: Iterable[Any],
        on_result: Callable[[Any], object],
        on_problem: Callable[[InputError], object],
        after_paint: bool = False,
    ) -> None:
        """Run a generator, and hand over each thing that it yields."""

        def start() -> None:
            if not job.cancelled:
                self._pool.submit(self._work, job, results)

        self.jobs.append(job := Job(text, on_result, on_problem))
        if after_paint:  # or the work would compete with it
            QTimer.singleShot(0, self, start)
        else:
            start()
        self.changed.emit()

    def cancel(self) -> None:
        if self.jobs:
            for job in self.jobs:
                job.cancelled = True
            self.jobs = []
            self.changed.emit()

    def join(self) -> None:
        self._pool.shutdown()

    def _work(self, job: Job, results: Iterable[Any]) -> None:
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
