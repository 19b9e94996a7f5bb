"""Keeps a result on show for the present state: at once if it is quick, or else from a thread."""

from itertools import islice
from typing import NoReturn

from PySide6.QtCore import QObject, Signal

from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.results.base import ViewResult, results_of
from pcaviz.model.state.opening import default_sample, missing_sample, placed
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.support.progress import Interrupted, watched_by
from pcaviz.text.wording import tr
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.workspace import Workspace


class ResultUpdater(QObject):
    changed = Signal()
    stopping = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.queue = JobQueue(self)
        self.ahead = JobQueue(self)
        self._prepared: State | None = None
        self.result: ViewResult | None = None  # the last made, perhaps for an earlier state
        self.problem: InputError | None = None
        self._asked: State | None = None
        self._last_shown = workspace.now
        workspace.subscribe(self.refresh)
        self.changed.connect(self._note_shown)
        self.queue.changed.connect(self._prepare_next_scene)

    @property
    def current(self) -> ViewResult | None:
        return self.result if self.result and self.result.state is self.workspace.state else None

    @property
    def waiting(self) -> bool:
        return self.current is None and self.problem is None

    @property
    def has_figure(self) -> bool:
        """Whether the present state has one, even if it is still being worked out."""
        return self.problem is None and not missing_sample(self.workspace.state)

    def is_relevant(self, result: ViewResult | None) -> bool:
        """Whether an older result may stay on show for the moment that the next one takes."""
        if result is None:
            return False
        then, now = result.state, self.workspace.state
        same = then.subject is now.subject and not missing_sample(now)
        return same and (then.view, then.mode) == (now.view, now.mode)

    def refresh(self) -> None:
        state = self.workspace.state
        if state is not self._asked:
            self._asked, self.problem = state, None
            self.queue.cancel()
            self.ahead.cancel()
            self._derive(state)
        self.changed.emit()
        self._prepare_next_scene()

    def resume(self) -> None:
        self._asked = None
        self.refresh()

    def cancel(self) -> None:
        """Stop the work, and go back to what was last on show if nothing newer is."""
        waiting = self.waiting
        self.queue.cancel()
        if waiting and self.result:
            self._asked = self.result.state
            self.workspace.retreat(self._last_shown)
        elif waiting:
            self._fail(InputError(tr("Cancelled. Choose a view or a sample to go on.")))
        self.ahead.cancel()

    def stop(self) -> None:
        self.stopping.emit()
        self.queue.cancel()
        self.ahead.cancel()
        self.ahead.join()
        self.queue.join()

    def _derive(self, state: State) -> None:
        if key := missing_sample(state):
            self.queue.run(
                tr("Loading {name}", name=tr(SAMPLES[key].title)),
                lambda: default_sample(key),
                lambda content: self.workspace.amend(placed(state, content)),
                self._fail,
            )
            return
        made = 0
        try:
            with watched_by(_refuse):
                for result in results_of(state):
                    self.result, made = result, made + 1
        except Interrupted:  # slow work lies ahead; a thread starts over, and finds the rest cached
            rest = islice(results_of(state), made, None)
            self.queue.stream(tr("Working"), rest, self._show, self._fail, after_paint=made > 0)
        except InputError as problem:
            self.problem = problem

    def _show(self, result: ViewResult) -> None:
        self.result = result
        self.changed.emit()

    def _note_shown(self) -> None:
        if self.current:
            self._last_shown = self.workspace.now

    def _fail(self, problem: InputError) -> None:
        self.problem = problem
        self.changed.emit()

    def _prepare_next_scene(self) -> None:
        """Once the window is at rest, so that Page Down finds its results in the caches."""
        now = self.workspace.now
        if self.current and not self.queue.jobs and now.position is not None:
            state = next((s.state for s in now.lesson[now.position + 1 :] if s.state), None)
            if state and state is not self._prepared:
                self._prepared = state
                self.ahead.run("", lambda: next(results_of(state)), lambda _: 0, lambda _: 0)


def _refuse(done: float | None) -> NoReturn:
    raise Interrupted
