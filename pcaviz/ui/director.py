"""Keeps a scene on show for the present state: at once if it is quick, or else from a thread."""

from itertools import islice
from typing import NoReturn

from PySide6.QtCore import QObject, Signal

from pcaviz.core.errors import InputError
from pcaviz.core.progress import Interrupted, watched_by
from pcaviz.io.samples import SAMPLES
from pcaviz.model.opening import missing_sample, placed, stand_in
from pcaviz.model.scene import Scene, scenes_of
from pcaviz.model.state import State
from pcaviz.model.workspace import Workspace
from pcaviz.ui.ahead import Ahead
from pcaviz.ui.jobs import Lane


class Director(QObject):
    changed = Signal()
    stopping = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.lane = Lane(self)
        self.ahead = Ahead(self)
        self.scene: Scene | None = None  # the last that was made, perhaps for an earlier state
        self.problem: InputError | None = None
        self._asked: State | None = None
        self._last_shown = workspace.now
        workspace.subscribe(self.refresh)
        self.changed.connect(self._note_shown)
        self.lane.changed.connect(self._look_ahead)

    @property
    def current(self) -> Scene | None:
        return self.scene if self.scene and self.scene.state is self.workspace.state else None

    @property
    def waiting(self) -> bool:
        return self.current is None and self.problem is None

    @property
    def has_figure(self) -> bool:
        """Whether the present state has one, even if it is still being worked out."""
        return self.problem is None and not missing_sample(self.workspace.state)

    def is_relevant(self, scene: Scene | None) -> bool:
        """Whether an older scene may stay on show for the moment that the next one takes."""
        if scene is None:
            return False
        then, now = scene.state, self.workspace.state
        same = then.subject is now.subject and not missing_sample(now)
        return same and (then.view, then.mode) == (now.view, now.mode)

    def refresh(self) -> None:
        state = self.workspace.state
        if state is not self._asked:
            self._asked, self.problem = state, None
            self.lane.cancel()
            self.ahead.cancel()
            self._derive(state)
        self.changed.emit()
        self._look_ahead()

    def resume(self) -> None:
        self._asked = None
        self.refresh()

    def cancel(self) -> None:
        """Stop the work, and go back to what was last on show if nothing newer is."""
        waiting = self.waiting
        self.lane.cancel()
        if waiting and self.scene:
            self._asked = self.scene.state
            self.workspace.retreat(self._last_shown)
        elif waiting:
            self._fail(InputError("Cancelled. Choose a view or a sample to go on."))
        self.ahead.cancel()

    def stop(self) -> None:
        self.stopping.emit()
        self.lane.cancel()
        self.ahead.stop()
        self.lane.join()

    def _derive(self, state: State) -> None:
        if key := missing_sample(state):
            self.lane.run(
                f"Loading {SAMPLES[key].title}",
                lambda: stand_in(key),
                lambda content: self.workspace.amend(placed(state, content)),
                self._fail,
            )
            return
        made = 0
        try:
            with watched_by(_refuse):
                for scene in scenes_of(state):
                    self.scene, made = scene, made + 1
        except Interrupted:  # slow work lies ahead; a thread starts over, and finds the rest cached
            rest = islice(scenes_of(state), made, None)
            self.lane.stream("Working", rest, self._show, self._fail, after_paint=made > 0)
        except InputError as problem:
            self.problem = problem

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self.changed.emit()

    def _note_shown(self) -> None:
        if self.current:
            self._last_shown = self.workspace.now

    def _fail(self, problem: InputError) -> None:
        self.problem = problem
        self.changed.emit()

    def _look_ahead(self) -> None:
        if scene := self.current:
            self.ahead.plan(self.workspace.now, None if self.lane.jobs else scene)


def _refuse(done: float | None) -> NoReturn:
    raise Interrupted
