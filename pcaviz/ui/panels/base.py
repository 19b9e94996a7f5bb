"""What every view's panel is built on."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtWidgets import QWidget

from pcaviz.drawing.theme import EM
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.style import STYLE
from pcaviz.model.settings.view_settings import MORE
from pcaviz.model.state.opening import samples_for, switched
from pcaviz.model.state.state import State, all_settings, settings_in
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError
from pcaviz.support.settings import Setting
from pcaviz.text.wording import retold, tr
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.widgets import W
from pcaviz.ui.documents import styles
from pcaviz.ui.documents.files import Files

S = TypeVar("S", bound=ViewResult)


class Panel(Generic[S]):
    """It makes a control for each setting. A subclass named `ViewPanel` adds what is particular."""

    PREPARATION_FOLD: ClassVar[str | None] = MORE  # None leaves those controls to `build`

    def __init__(self, view: str, files: Files, canvas: Canvas) -> None:
        self.view, self.files, self.canvas = view, files, canvas
        self.workspace = files.workspace
        self.last: S | None = None  # this view's latest result, if it is of the data now open
        self.form = form = Form(self.workspace)
        data = Bound(lambda: self.state.slot, self._choose_data)
        form.choice(tr("Data"), data, self._data_options)
        settings = settings_in(VIEWS[view].settings)
        with form.only(lambda: self.state.content):
            for path, setting in settings.items():
                if not setting.fold:
                    self.control(path)
                if setting.button:
                    with form.only(partial(self._is_of_use, setting)):
                        form.buttons({tr(setting.button): self._advancing(path)})
            self.build(form)
            folds = [*(setting.fold for setting in settings.values()), self.PREPARATION_FOLD]
            for title in filter(None, dict.fromkeys(folds)):
                self._fold(title, {p: s for p, s in settings.items() if s.fold == title})
            with form.only(lambda: self.last and self.has_figure()), form.folded(tr(STYLE)):
                self._style_controls()

    @property
    def state(self) -> State:
        return self.workspace.state

    @property
    def result(self) -> S:
        assert self.last is not None
        return self.last

    def build(self, form: Form) -> None:
        """Add controls that are not settings."""

    def build_fold(self, title: str, form: Form) -> None:
        """The same, under one of the folds."""

    def slider(self) -> Slider | None:
        return self.result.slider

    def press(self, pointer: Pointer) -> Drag | None:
        """Take over a press in the figure, or leave it to pan the pane."""
        return None

    def can_drag(self, pointer: Pointer) -> bool:
        return False

    def offers(self, pointer: Pointer) -> Offers:
        """What a right-click in the plot can do, besides changing the figure."""
        return {}

    def has_figure(self) -> bool:
        """Whether this tab is more than a table."""
        return True

    def centre(self) -> QWidget | None:
        """A widget to show in place of the figure."""
        return None

    def owned(self, widget: W) -> W:
        """Give a centre widget a parent from the start, so that it ends with the window."""
        widget.setParent(self.canvas.parentWidget())
        widget.hide()
        return widget

    def control(self, path: str) -> None:
        setting = all_settings()[path]

        def value() -> Any:
            asked = self.state.get(path)
            current = self.last and (asked is None or self.last.state is self.state)
            return setting.in_use(self.last) if setting.in_use and current else asked

        if setting.control != "none":
            with self.form.only(partial(self._is_of_use, setting)):
                self.form.control(
                    setting, Bound(value, self.form.bound(path).set), lambda: self.last
                )

    def clearing(self, *paths: str) -> Callable[[], None]:
        return lambda: self.workspace.commit(self.state.reset(*paths))

    def attempt(self, change: Callable[[S], State]) -> None:
        try:
            if self.last and self.last.state is self.state:
                self.workspace.commit(change(self.last))
        except InputError as problem:
            self.files.messages.complain(problem)

    def selection_controls(self) -> None:
        clear = partial(self.workspace.set, "data.selection", None)
        self.form.occasional(tr("Clear the selection"), clear, lambda: self.state.data.selection)

    def preparation_controls(self, names: str = "transform most_variable scale divisor") -> None:
        def is_of_use(name: str) -> bool:
            data = self.state.data
            choosable = not data.subset.roles.image and len(data.subset.roles.features) > 10
            return name != "most_variable" or choosable or bool(data.preparation.most_variable)

        for name in names.split():
            with self.form.only(partial(is_of_use, name)):
                self.control(f"data.preparation.{name}")

    def new_rows_controls(self) -> None:
        with self.form.only(lambda: self.state.data.projected is None):
            self.form.buttons({tr("Place new rows…"): self.files.companions.ask_new_rows})
        with self.form.only(lambda: self.state.data.projected is not None):
            remove = partial(self.workspace.set, "data.projected", None)
            self.form.buttons({tr("Remove the new rows"): remove})

    def dragging(
        self, pointer: Pointer, change: Callable[[Pointer], State], now: bool = True
    ) -> Drag:
        """A drag that is one step to undo."""
        gesture, subject, mode = object(), self.state.subject, self.state.mode

        def move(moved: Pointer) -> None:
            # A file may finish opening, or a key may turn the result, in the middle of a drag.
            if self.last and self.state.subject is subject and self.state.mode == mode:
                self.workspace.commit(change(moved), gesture)

        if now:
            move(pointer)
        return Drag(move)

    def picking(self, pointer: Pointer, path: str) -> Drag | None:
        """A drag that sets whatever the pane says is under the pointer."""
        if pointer.picked is None or pointer.secondary:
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

    def _fold(self, title: str, settings: dict[str, Setting]) -> None:
        prepares = title == self.PREPARATION_FOLD
        with (
            self.form.only(lambda: prepares or any(map(self._is_of_use, settings.values()))),
            self.form.folded(tr(title)),
        ):
            if prepares:
                self.preparation_controls()
            for path in settings:
                self.control(path)
            self.build_fold(title, self.form)

    def _style_controls(self) -> None:
        saver = self.files.saver
        for path in settings_in("style"):
            self.control(path)
        self.form.text(
            tr("Double-click words to change them, drag names and legends, or right-click.")
        )
        commands = {
            tr("Save…"): styles.ask_save_style,
            tr("Use…"): styles.ask_style,
            tr("Reset"): styles.reset_style,
        }
        self.form.buttons({text: partial(command, saver) for text, command in commands.items()})

    def _is_of_use(self, setting: Setting) -> bool:
        if setting.tabs and self.state.mode not in setting.tabs.split():
            return False
        if self.last is None:
            return not (setting.when or setting.offered)
        return bool(not setting.when or setting.when(self.last))

    def _advancing(self, path: str) -> Callable[[], None]:
        return lambda: self.workspace.set(path, self.state.get(path) + 1)

    def _data_options(self) -> dict[Any, str]:
        contents = {slot: getattr(self.state, slot) for slot in VIEWS[self.view].slots}
        tops = {
            slot: c.table if isinstance(c, TableSetup) else c for slot, c in contents.items() if c
        }
        others = [
            key for key in samples_for(self.view) if all(top.sample != key for top in tops.values())
        ]
        return {slot: retold(top.name) for slot, top in tops.items()} | {
            key: tr(SAMPLES[key].title) for key in others
        }

    def _choose_data(self, key: str, _drag: object) -> None:
        self.files.opening.cancel()
        if key in SAMPLES:
            self.files.open_sample(key, self.view)
        elif key != "photo":
            self.workspace.commit(switched(self.state, key))
