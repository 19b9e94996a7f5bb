"""Next and Back: through a scene's answer and steps, and then from scene to scene."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt

from pcaviz.lessons.steps import has_stops
from pcaviz.model.results.slider import Slider
from pcaviz.ui.window.stage import Stage
from pcaviz.workspace.stepping import at_end, stepped


class Clicker(QObject):
    """Carries out presses of Next and Back, in order.

    A press that comes before a step's result waits for it. But Next does nothing until a new scene
    is on show, so that an impatient hand skips none unseen.
    """

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage, self._control, self._updater = stage, stage.control, stage.updater
        self._workspace = stage.updater.workspace
        self._waiting = deque[Callable[[], object]]()
        self._gesture = object()
        self._updater.changed.connect(self._run_waiting, Qt.ConnectionType.QueuedConnection)
        self._updater.stopping.connect(self._waiting.clear)

    @property
    def slider(self) -> Slider | None:
        """Return the main slider of the result on show, if it is up to date and has one."""
        return result.slider if (result := self._updater.current) else None

    def press(self, by: int) -> None:
        """Go one step forward (1) or back (-1), as soon as the scene's steps are known."""
        if by > 0 and self._stage.awaits_scene:
            return
        self._waiting.append(partial(self._step, by))
        self._run_waiting()

    def _run_waiting(self) -> None:
        """Carry out the waiting presses, until one has to wait for a result."""
        while self._waiting:
            self._control.arrive()
            if not self._is_ready():
                return
            self._waiting.popleft()()

    def _is_ready(self) -> bool:
        """Tell whether the steps of the scene on show are known."""
        scene, slider = self._workspace.scene, self.slider
        if not (scene and has_stops(scene)):
            return True
        unfinished = slider and not slider.finished and self._updater.queue.jobs
        return not (self._updater.waiting or unfinished)

    def _step(self, by: int) -> None:
        """Go one step in the scene, or else to the next scene or the end of the previous one."""
        workspace, slider, self._gesture = self._workspace, self.slider, object()
        now = workspace.now
        if (after := stepped(now, slider, by, workspace.reading)) is None:
            workspace.move_by_scenes(by, self._gesture)
            if by > 0:
                self._waiting.clear()
            elif now.position:
                self._waiting.appendleft(self._go_to_last_step)
        elif slider and slider.glides and after.wording == now.wording:
            self._control.glide(
                after.state.get(slider.path), partial(self._show_value, slider.path)
            )
        else:
            workspace.record(after)

    def _show_value(self, path: str, value: float) -> None:
        """Show one value of a glide, without counting it as a change to the scene."""
        now = self._workspace.now
        self._workspace.record(now.showing(now.state.set(path, value)), self._gesture)

    def _go_to_last_step(self) -> None:
        workspace = self._workspace
        workspace.record(at_end(workspace.now, self.slider, workspace.reading), self._gesture)
