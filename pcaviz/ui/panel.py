"""What every view's panel is built on."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtWidgets import QWidget

from pcaviz.figures.drawing.theme import EM
from pcaviz.io.samples import SAMPLES
from pcaviz.model.data import Data
from pcaviz.model.opening import samples_for, switched
from pcaviz.model.scene import Scene
from pcaviz.model.state import State
from pcaviz.model.views import VIEWS
from pcaviz.ui.form import Bound, Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.pointer import Drag, Pointer
from pcaviz.ui.widgets import W

if TYPE_CHECKING:
    from pcaviz.ui.canvas import Canvas
    from pcaviz.ui.files import Files

S = TypeVar("S", bound=Scene)
# For each mode: the name of its tab, a plain explanation, and one thing to try.
Modes = dict[str, tuple[str, str, str]]


class Panel(Generic[S]):
    """A subclass named `ViewPanel` fills in `MODES`, and whichever of the hooks it needs."""

    MODES: ClassVar[Modes]

    def __init__(self, view: str, files: "Files", canvas: "Canvas") -> None:
        self.view, self.files, self.canvas = view, files, canvas
        self.workspace = files.workspace
        self.last: S | None = None  # this view's latest scene, if it is of the data now open
        self.form = Form(self.workspace)
        self.form.choice(
            "Data", Bound(lambda: self.state.slot, self._choose_data), self._data_options
        )
        with self.form.only(lambda: self.state.content):
            self.build(self.form)

    @property
    def state(self) -> State:
        return self.workspace.state

    @property
    def scene(self) -> S:
        assert self.last is not None
        return self.last

    def has_scene(self) -> bool:
        return self.last is not None

    def build(self, form: Form) -> None:
        self.scaling_controls()

    def dial(self) -> Dial | None:
        return None

    def press(self, pointer: Pointer) -> Drag | None:
        """Take over a press in the figure, or leave it to pan the pane."""
        return None

    def can_drag(self, pointer: Pointer) -> bool:
        return False

    def centre(self) -> QWidget | None:
        """A widget to show in place of the figure."""
        return None

    def owned(self, widget: W) -> W:
        """Give a centre widget a parent from the start, so that it ends with the window."""
        widget.setParent(self.canvas.parentWidget())
        widget.hide()
        return widget

    def advancing(self, path: str) -> Callable[[], None]:
        """What a button does to count a setting up."""
        return lambda: self.workspace.set(path, self.state.get(path) + 1)

    def clearing(self, path: str) -> Callable[[], None]:
        return lambda: self.workspace.commit(self.state.reset(path))

    def selection_controls(self) -> None:
        with self.form.only(lambda: self.state.data.selection):
            clear = partial(self.workspace.set, "data.selection", None)
            self.form.buttons({"Clear the selection": clear})

    def scaling_controls(self) -> None:
        self.form.segments(
            "Scaling", "data.standardize", {True: "Standardise", False: "Centre only"}
        )
        self.form.choice("Divisor", "data.ddof", {1: "n − 1", 0: "n"})

    def axis_controls(
        self, in_use: Callable[[], tuple[int, ...]], options: Callable[[], list[str]]
    ) -> None:
        def control(axis: int, name: str, caption: str) -> None:
            path = f"{VIEWS[self.view].settings}.{name}"
            with self.form.only(lambda: axis < len(in_use())):
                self.form.choice(caption, self.form.shown_as(path, lambda: in_use()[axis]), options)

        for axis, ordinal in enumerate(("First", "Second", "Third")):
            control(axis, "xyz"[axis], f"{ordinal} axis")

    def dragging(
        self, pointer: Pointer, change: Callable[[Pointer], State], now: bool = True
    ) -> Drag:
        """A drag that is one step to undo."""
        gesture, subject, mode = object(), self.state.subject, self.state.mode

        def move(moved: Pointer) -> None:
            # A file may finish opening, or a key may turn the scene, in the middle of a drag.
            if self.last and self.state.subject is subject and self.state.mode == mode:
                self.workspace.commit(change(moved), gesture)

        if now:
            move(pointer)
        return Drag(move)

    def picking(self, pointer: Pointer, path: str) -> Drag | None:
        """A drag that sets whatever the pane says is under the pointer."""
        if pointer.picked is None:
            return None
        return self.dragging(
            pointer, lambda at: self.state if at.picked is None else self.state.set(path, at.picked)
        )

    def turning(self, pointer: Pointer, path: str) -> Drag:
        yaw, pitch = self.state.get(path)

        def turned(moved: Pointer) -> State:
            across, down = (moved.page - pointer.page) * 7 / EM
            return self.state.set(
                path, (float(yaw - across) % 360, float(np.clip(pitch + down, -90, 90)))
            )

        return self.dragging(pointer, turned, now=False)

    def pinned(self, state: State, pointer: Pointer) -> State:
        """Hold the pane's axes still, so that they do not slide about under a dragged point."""
        box = tuple(map(float, pointer.placed.frame.box))
        return state.set("zooms", ((pointer.placed.pane.zoom, box),))

    def _data_options(self) -> dict[Any, str]:
        contents = {slot: getattr(self.state, slot) for slot in VIEWS[self.view].slots}
        tops = {slot: c.table if isinstance(c, Data) else c for slot, c in contents.items() if c}
        others = [
            key for key in samples_for(self.view) if all(top.sample != key for top in tops.values())
        ]
        return {slot: top.name for slot, top in tops.items()} | {
            key: SAMPLES[key].title for key in others
        }

    def _choose_data(self, key: str, _drag: object) -> None:
        self.files.opening.cancel()
        if key in SAMPLES:
            self.files.open_sample(key, self.view)
        elif key != "photo":
            self.workspace.commit(switched(self.state, key))
