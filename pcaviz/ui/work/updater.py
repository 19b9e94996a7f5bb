"""Keeps a result on show for the present state: at once if it is quick, or else from a thread."""

from itertools import islice
from typing import NoReturn

from PySide6.QtCore import QObject, Signal

from pcaviz.lessons.scene_text import results_for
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
    """Computes the result of the workspace's state, and signals `changed` as either changes."""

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
        """Return the latest result if it is for the present state, or else None."""
        return self.result if self.result and self.result.state is self.workspace.state else None

    @property
    def waiting(self) -> bool:
        """Tell whether the present state has neither a result nor a problem yet."""
        return self.current is None and self.problem is None

    @property
    def has_figure(self) -> bool:
        """Tell whether the present state has a figure, even one that is still being worked out."""
        return self.problem is None and not missing_sample(self.workspace.state)

    def is_relevant(self, result: ViewResult | None) -> bool:
        """Tell whether an older result may stay on show while the next one is computed.

        It may if it is of the same data, view and tab.
        """
        if result is None:
            return False
        then, now = result.state, self.workspace.state
        same = then.subject is now.subject and not missing_sample(now)
        return same and (then.view, then.mode) == (now.view, now.mode)

    def refresh(self) -> None:
        """Start on the present state's result if the state is new, and signal `changed`."""
        state = self.workspace.state
        if state is not self._asked:
            self._asked, self.problem = state, None
            self.queue.cancel()
            self.ahead.cancel()
            self._compute(state)
        self.changed.emit()
        self._prepare_next_scene()

    def resume(self) -> None:
        """Compute the present state's result again, as after its work was cancelled."""
        self._asked = None
        self.refresh()

    def cancel(self) -> None:
        """Stop the work, and go back to what was last on show if nothing newer is."""
        waiting = self.waiting
        self.queue.cancel()
        if waiting and self.result:
            self._asked = self.result.state
            self.workspace.revert_to(self._last_shown)
        elif waiting:
            self._fail(InputError(tr("Cancelled. Choose a view or a sample to go on.")))
        self.ahead.cancel()

    def stop(self) -> None:
        """Cancel all work for good, and wait for the threads to end."""
        self.stopping.emit()
        self.queue.cancel()
        self.ahead.cancel()
        self.ahead.join()
        self.queue.join()

    def _compute(self, state: State) -> None:
        """Compute a state's results here until they reach slow work, and the rest on a thread.

        If the state has no data yet, load the view's sample instead.
        """
        if key := missing_sample(state):
            self.queue.run(
                tr("Loading {name}", name=tr(SAMPLES[key].title)),
                lambda: default_sample(key),
                lambda content: self.workspace.amend(placed(state, content)),
                self._fail,
            )
            return
        made, scene = 0, self.workspace.scene
        try:
            with watched_by(_interrupt_at_checkpoint):
                for result in results_for(state, scene):
                    self.result, made = result, made + 1
        except Interrupted:  # slow work lies ahead; a thread starts over, and finds the rest cached
            rest = islice(results_for(state, scene), made, None)
            self.queue.stream(tr("Working"), rest, self._show, self._fail, after_paint=made > 0)
        except InputError as problem:
            self.problem = problem

    def _show(self, result: ViewResult) -> None:
        """Take a result from the background thread, and signal `changed`."""
        self.result = result
        self.changed.emit()

    def _note_shown(self) -> None:
        """Remember the last snapshot that had a result, for Cancel to go back to."""
        if self.current:
            self._last_shown = self.workspace.now

    def _fail(self, problem: InputError) -> None:
        """Record why the present state has no result, and signal `changed`."""
        self.problem = problem
        self.changed.emit()

    def _prepare_next_scene(self) -> None:
        """Compute the next scene's result while the window is idle, so that it is in the caches."""
        now = self.workspace.now
        if self.current and not self.queue.jobs and now.position is not None:
            state = next((s.state for s in now.lesson[now.position + 1 :] if s.state), None)
            if state and state is not self._prepared:
                self._prepared = state
                self.ahead.run("", lambda: next(results_of(state)), lambda _: 0, lambda _: 0)


def _interrupt_at_checkpoint(done: float | None) -> NoReturn:
    raise Interrupted
