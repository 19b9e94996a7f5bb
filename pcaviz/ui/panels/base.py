"""What every view's panel is built on."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtWidgets import QWidget

from pcaviz.drawing.theme import EM
from pcaviz.model.data.samples import SAMPLES, translated_name
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.style import STYLE
from pcaviz.model.settings.view_settings import MORE
from pcaviz.model.state.opening import samples_for, switched
from pcaviz.model.state.state import State, all_settings, settings_in
from pcaviz.model.state.views import IMPORT_PREVIEW, VIEWS
from pcaviz.support.errors import InputError
from pcaviz.support.settings import Setting
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.widgets import W
from pcaviz.ui.documents import styles
from pcaviz.ui.documents.files import Files

S = TypeVar("S", bound=ViewResult)
# The names of its settings.
PREPARATION = "transform derivative derivative_window most_variable scale divisor"


class Panel(Generic[S]):
    """A view's controls, and what the mouse does in its figure.

    It makes a control for each of the view's settings. A subclass named `ViewPanel`, in the
    view's panel.py, adds the rest.
    """

    # The settings of the preparation that are in sight. They come before the view's own, so that
    # they keep their order from tab to tab.
    PREPARATION_IN_SIGHT: ClassVar[str] = ""
    # The fold that holds those that have no control yet. None leaves them to `build`.
    PREPARATION_FOLD: ClassVar[str | None] = MORE

    def __init__(self, view: str, files: Files, canvas: Canvas) -> None:
        self.view, self.files, self.canvas = view, files, canvas
        self.workspace = files.workspace
        self.last: S | None = None  # this view's latest result, if it is of the data now open
        self.form = form = Form(self.workspace)
        self._unplaced = PREPARATION.split()  # its settings that have no control yet
        data = Bound(lambda: self.state.slot, self._choose_data)
        form.choice(tr("Data"), data, self._data_options)
        settings = settings_in(VIEWS[view].settings)
        with form.only(lambda: self.state.content and not self.state.lacks_rows):
            self._resampling_switch()  # first, so that it has one place in every view
            self.preparation_controls(self.PREPARATION_IN_SIGHT)
            for path, setting in settings.items():
                if not setting.fold:
                    self.control(path)
                if setting.button:
                    with form.only(partial(self._applies_now, setting)):
                        form.buttons({tr(setting.button): self._incrementing(path)})
            self.build(form)
            folds = [*(setting.fold for setting in settings.values()), self.PREPARATION_FOLD]
            for title in filter(None, dict.fromkeys(folds)):
                self._add_fold(title, {p: s for p, s in settings.items() if s.fold == title})
            with form.only(lambda: self.last and self.has_figure()), form.folded(tr(STYLE)):
                self._style_controls()

    @property
    def state(self) -> State:
        return self.workspace.state

    @property
    def result(self) -> S:
        """Return the view's latest result. Where there may be none yet, use `last`."""
        assert self.last is not None
        return self.last

    def in_tabs(self, tabs: str) -> bool:
        """Tell whether the tab on show is one of these, whose names are separated by spaces."""
        return self.state.mode in tabs.split()

    def build(self, form: Form) -> None:
        """Add controls that are not settings."""

    def build_fold(self, title: str, form: Form) -> None:
        """Add controls that are not settings to the fold that has this title."""

    def slider(self) -> Slider | None:
        """Return the slider to show with the figure, or None if this tab has none."""
        return self.result.slider

    def press(self, pointer: Pointer) -> Drag | None:
        """Return a drag to take over a press in the figure, or None to let it pan the pane."""
        return None

    def can_drag(self, pointer: Pointer) -> bool:
        """Tell whether there is something under the pointer to take hold of."""
        return False

    def offers(self, pointer: Pointer) -> Offers:
        """Return the view's own items for a right-click in the figure."""
        return {}

    def has_figure(self) -> bool:
        """Tell whether this tab shows a figure, and so has controls for its style."""
        return True

    def centre(self) -> QWidget | None:
        """Return a widget to show in place of the figure, or None to show the figure."""
        return None

    def adopt_widget(self, widget: W) -> W:
        """Give a centre widget a parent from the start, so that it ends with the window."""
        widget.setParent(self.canvas.parentWidget())
        widget.hide()
        return widget

    def control(self, path: str) -> None:
        """Add the control for the setting at this path. It shows only while it applies."""
        setting = all_settings()[path]

        def value() -> Any:
            """Return the value that the result uses, if known, or else the one asked for."""
            asked = self.state.get(path)
            if setting.in_use and self.last and (asked is None or self.last.state is self.state):
                return setting.in_use(self.last)
            return asked

        if setting.control != "none":
            with self.form.only(partial(self._applies_now, setting)):
                self.form.control(
                    setting, Bound(value, self.form.bound(path).set), lambda: self.last
                )

    def resetting(self, *paths: str) -> Callable[[], None]:
        """Return an action that resets these settings to their defaults."""
        return lambda: self.workspace.commit(self.state.reset(*paths))

    def attempt(self, change: Callable[[S], State]) -> None:
        """Commit the state that `change` makes from the result, or show why it cannot be made.

        Nothing happens while the result is out of date.
        """
        try:
            if self.last and self.last.state is self.state:
                self.workspace.commit(change(self.last))
        except InputError as problem:
            self.files.messages.complain(problem)

    def selection_controls(self) -> None:
        """Add the button that clears the selection."""
        clear = partial(self.workspace.set, "data.selection", None)
        self.form.occasional(tr("Clear the selection"), clear, lambda: self.state.data.selection)

    def preparation_controls(self, names: str = PREPARATION) -> None:
        """Add controls for these settings of the preparation, named with spaces between."""

        def is_offered(name: str) -> bool:
            """Offer a setting unless it is only for other data, and is not in use."""
            data = self.state.data
            if self.state.shows_matrix:  # it can only be scaled, which correlations already are
                is_settled = data.table.holds_correlations and data.preparation.standardized
                return name == "scale" and not is_settled
            if name == "derivative":
                return bool(data.preparation.derivative) or bool(
                    self.last and self.last.status.has_axis
                )
            if name == "derivative_window":
                return bool(data.preparation.derivative)
            if name != "most_variable":
                return True
            has_many = not data.subset.roles.image and len(data.subset.roles.features) > 10
            return has_many or bool(data.preparation.most_variable)

        for name in names.split():
            with self.form.only(partial(is_offered, name)):
                self.control(f"data.preparation.{name}")
        self._unplaced = [name for name in self._unplaced if name not in names.split()]

    def sample_size_control(self) -> None:
        """Add the box for the sample size, which shows only for a matrix."""
        with self.form.only(lambda: self.state.shows_matrix):
            self.control("data.subset.sample_size")

    def matrix_button(self) -> None:
        """Add a button that goes to the cells of a matrix. It shows only for a matrix."""
        self.form.occasional(
            tr("Edit the matrix"),
            lambda: self.workspace.commit(self.state.updated(IMPORT_PREVIEW)),
            lambda: self.state.shows_matrix,
        )

    def new_rows_controls(self) -> None:
        """Add a button that places new rows on the fit, or removes those that are there."""
        with self.form.only(
            lambda: self.state.data.projected is None and not self.state.shows_matrix
        ):
            self.form.buttons({tr("Place new rows…"): self.files.companions.ask_new_rows})
        with self.form.only(lambda: self.state.data.projected is not None):
            remove = partial(self.workspace.set, "data.projected", None)
            self.form.buttons({tr("Remove the new rows"): remove})

    def dragging(
        self, pointer: Pointer, change: Callable[[Pointer], State], now: bool = True
    ) -> Drag:
        """Return a drag that commits `change(pointer)` at each move, all as one step to undo.

        With `now`, the press itself counts as the first move.
        """
        gesture, subject, mode = object(), self.state.subject, self.state.mode

        def move(moved: Pointer) -> None:
            # A file may finish opening, or a key may change the tab, in the middle of a drag.
            if self.last and self.state.subject is subject and self.state.mode == mode:
                self.workspace.commit(change(moved), gesture)

        if now:
            move(pointer)
        return Drag(move)

    def picking(self, pointer: Pointer, path: str) -> Drag | None:
        """Return a drag that sets a setting to the value that the pane picks under the pointer.

        Return None for a right-click, or if the pane picks nothing.
        """
        if pointer.picked is None or pointer.secondary:
            return None
        return self.dragging(
            pointer, lambda at: self.state if at.picked is None else self.state.set(path, at.picked)
        )

    def turning(self, pointer: Pointer, path: str) -> Drag:
        """Return a drag that spins a 3D view, whose yaw and pitch are the setting at `path`."""
        yaw, pitch = self.state.get(path)

        def turned(moved: Pointer) -> State:
            across, down = (moved.page - pointer.page) * 7 / EM
            return self.state.set(
                path, (float(yaw - across) % 360, float(np.clip(pitch + down, -90, 90)))
            )

        return self.dragging(pointer, turned, now=False)

    def pinned(self, state: State, pointer: Pointer) -> State:
        """Return the state with the pane's axes fixed, so they do not slide under a drag."""
        box = tuple(map(float, pointer.placed.frame.box))
        return state.set("zooms", ((pointer.placed.pane.zoom, box),))

    def _resampling_switch(self) -> None:
        """Add the box that turns resampling on and off, in the tabs that heed it."""

        def switch(on: bool, _drag: object) -> None:
            self.workspace.set("data.bootstrap", self.state.data.usual_resamples if on else 0)

        def is_offered() -> bool:
            """Hide the switch for a matrix, which has no rows to resample, unless it is on."""
            state = self.state
            return state.tab.resamples and (bool(state.data.bootstrap) or not state.shows_matrix)

        with self.form.only(is_offered):
            is_on = Bound(lambda: bool(self.state.data.bootstrap), switch)
            self.form.check(tr("Would it come out again?"), is_on)

    def _add_fold(self, title: str, settings: dict[str, Setting]) -> None:
        """Add a fold with these settings' controls. It is hidden while none of them applies."""
        prepares = title == self.PREPARATION_FOLD

        def applies() -> bool:
            has_steps = prepares and not self.state.shows_matrix
            return has_steps or any(map(self._applies_now, settings.values()))

        with self.form.only(applies), self.form.folded(tr(title)):
            if prepares:
                self.preparation_controls(" ".join(self._unplaced))
            for path in settings:
                self.control(path)
            self.build_fold(title, self.form)

    def _style_controls(self) -> None:
        """Add the controls for the figure's style, and buttons to save, use and reset it."""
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

    def _applies_now(self, setting: Setting) -> bool:
        """Tell whether a setting has any effect in this tab, with the result on show."""
        if setting.tabs and not self.in_tabs(setting.tabs):
            return False
        if self.last is None:
            return not (setting.when or setting.offered)
        return bool(not setting.when or setting.when(self.last))

    def _incrementing(self, path: str) -> Callable[[], None]:
        """Return an action that adds 1 to a setting, such as a seed."""
        return lambda: self.workspace.set(path, self.state.get(path) + 1)

    def _data_options(self) -> dict[Any, str]:
        """Return the entries of the Data list: what is open by its slot, and other samples."""
        contents = {slot: getattr(self.state, slot) for slot in VIEWS[self.view].slots}
        opened = {
            slot: c.table if isinstance(c, TableSetup) else c for slot, c in contents.items() if c
        }
        others = [
            key
            for key in samples_for(self.view)
            if all(top.sample != key for top in opened.values())
        ]
        return {slot: translated_name(top) for slot, top in opened.items()} | {
            key: tr(SAMPLES[key].title) for key in others
        }

    def _choose_data(self, key: str, _drag: object) -> None:
        """Open the sample, or switch to the open data, that was chosen from the Data list."""
        self.files.opening.cancel()
        if key in SAMPLES:
            self.files.open_sample(key, self.view)
        elif key != "photo":
            self.workspace.commit(switched(self.state, key))
