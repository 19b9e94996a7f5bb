"""Controls that are bound to the state: each shows a setting, and changes it when used."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_origin

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QWidget,
)

from pcaviz.support.settings import Setting
from pcaviz.text.wording import fixed, tr, written
from pcaviz.ui.controls.widgets import (
    W,
    button,
    check_box,
    column,
    combo,
    label,
    layout_of,
    row,
    set_shown,
    with_properties,
)
from pcaviz.workspace.workspace import Workspace

Options = dict[Any, str] | Sequence[str]  # texts by value; in a sequence, the values are positions
CAPTION_WIDTH = 92  # at least


@dataclass(frozen=True)
class Bound:
    """How to read and write a control's value, where a path in the state will not do.

    `set` also takes a gesture. Changes with the same gesture are undone together.
    """

    get: Callable[[], Any]
    set: Callable[[Any, Hashable], object]


class Form:
    """Builds a column of controls, and keeps them in step with the workspace's state."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.widget = column(spacing=8)
        self._container = self.widget
        self._updates: list[Callable[[], object]] = []
        self._captions: list[QWidget] = []
        self._drag = object()  # identifies the present drag of a slider, which is one undo step

    def refresh(self) -> None:
        """Bring the controls up to date with the state."""
        for update in self._updates:
            update()

    def drop_typing(self) -> None:
        """Take back what was typed and not yet entered."""
        for box in self.widget.findChildren(QLineEdit):
            while box.isModified() and box.isUndoAvailable():
                box.undo()

    def bound(self, setting: str | Bound) -> Bound:
        """Return a Bound for a path in the state. A Bound is returned as it is."""
        if isinstance(setting, Bound):
            return setting
        workspace = self.workspace
        return Bound(
            lambda: workspace.state.get(setting),
            lambda value, drag: workspace.set(setting, value, drag),
        )

    @contextmanager
    def only(self, when: str | Callable[[], object]) -> Iterator[None]:
        """Show the controls that are added in this block only some of the time.

        `when` is the names of tabs with spaces between, or a function that says whether to show
        them.
        """
        outer, outer_updates = self._container, self._updates
        self._container, self._updates = self.add(column(spacing=8)), []
        group, updates = self._container, self._updates
        yield
        self._container, self._updates = outer, outer_updates

        def update() -> None:
            wanted = self.workspace.state.mode in when.split() if isinstance(when, str) else when()
            set_shown(group, bool(wanted))
            if wanted:
                for inner in updates:
                    inner()

        self._updates.append(update)

    @contextmanager
    def folded(self, title: str) -> Iterator[None]:
        """Put the controls that are added in this block under a heading that folds them away."""
        with self.only(self.fold_toggle(title).isChecked):
            yield

    def fold_toggle(self, title: str) -> QPushButton:
        """Add and return the heading of a fold, which is checked while the fold is open."""
        toggle = self.add(button(title, self.refresh, "fold"))
        toggle.setCheckable(True)
        self.watch(lambda: toggle.setText(f"{'▼' if toggle.isChecked() else '►'} {title}"))
        return toggle

    def watch(self, update: Callable[[], object]) -> None:
        """Call `update` at each refresh, while the enclosing `only` blocks are shown."""
        self._updates.append(update)

    def add(self, widget: W, caption: str = "") -> W:
        """Append a widget, with any caption to its left, and return the widget."""
        whole: QWidget = widget
        if caption:
            widget.setAccessibleName(caption)
            name = label(caption)
            self._captions.append(name)
            widest = max(CAPTION_WIDTH, *(other.sizeHint().width() for other in self._captions))
            for other in self._captions:
                other.setFixedWidth(widest)
            whole = row(name, widget)
        layout_of(self._container).addWidget(whole)
        return widget

    def text(self, text: str | Callable[[], str], kind: str = "quiet") -> None:
        """Add a paragraph. If `text` is a function, it is called at each refresh."""
        note = self.add(label(text if isinstance(text, str) else "", kind, wrap=True))
        if not isinstance(text, str):
            self.watch(lambda: note.setText(text()))

    def buttons(self, actions: dict[str, Callable[[], object]]) -> None:
        """Add a row of buttons, from their texts and actions."""
        self.add(row(*(button(text, action) for text, action in actions.items())))

    def occasional(
        self, text: str, action: Callable[[], object], when: Callable[[], object]
    ) -> None:
        """Add a button that appears when it is first of use.

        After that it is only greyed out, until the tab or the data changes. If it vanished at a
        click, another control would slide under the pointer and take the next one.
        """
        with self.only(self.once_of_use(when)):
            self.button(text, action, when)

    def once_of_use(self, when: Callable[[], object]) -> Callable[[], bool]:
        """Return a test that holds from when `when` first does, until the tab or data changes."""
        of_use_in: object = None

        def is_shown() -> bool:
            nonlocal of_use_in
            state = self.workspace.state
            occasion = state.mode, id(state.subject)
            if when():
                of_use_in = occasion
            return of_use_in == occasion

        return is_shown

    def button(self, text: str, action: Callable[[], object], when: Callable[[], object]) -> None:
        """Add a button that keeps its place, and is greyed out unless `when` holds."""
        made = self.add(button(text, action))
        self.watch(lambda: made.setEnabled(bool(when())))

    def check(self, text: str, setting: str | Bound) -> None:
        """Add a check box for a setting."""
        bound = self.bound(setting)
        box = self.add(check_box(text))
        box.toggled.connect(lambda on: bound.set(on, None))
        self._watch_silently(box, lambda: box.setChecked(bool(bound.get())))

    def entry(self, caption: str, setting: str | Bound, example: str) -> None:
        """Add a line of text for a setting, which changes when editing is finished."""
        hint = tr("such as {example}", example=example)  # alone, it would pass for the value
        bound, box = self.bound(setting), self.add(QLineEdit(placeholderText=hint), caption)

        def finish() -> None:
            if box.isModified():
                box.setModified(False)
                bound.set(box.text(), None)

        def update() -> None:
            if not box.isModified() and box.text() != bound.get():
                box.setText(bound.get())
                box.setCursorPosition(0)

        box.editingFinished.connect(finish)
        self._watch_silently(box, update)

    def choice(
        self, caption: str, setting: str | Bound, options: Options | Callable[[], Options]
    ) -> None:
        """Add a drop-down list for a setting.

        If `options` is a function, it is called at each refresh.
        """
        bound, box = self.bound(setting), self.add(combo(caption), caption)
        listed: Options = {}
        values: list[Any] = []

        def update() -> None:
            nonlocal listed
            now = options() if callable(options) else options
            if now != listed:
                listed = now
                values[:] = now if isinstance(now, dict) else range(len(now))
                box.clear()
                box.addItems(list(now.values() if isinstance(now, dict) else now))
            value = bound.get()
            box.setCurrentIndex(values.index(value) if value in values else -1)

        box.currentIndexChanged.connect(lambda index: bound.set(values[index], None))
        self._watch_silently(box, update)

    def segments(self, name: str, setting: str | Bound, options: dict[Any, str]) -> None:
        """Add a row of buttons, one for each of a setting's few choices."""
        bound, values = self.bound(setting), list(options)
        buttons = [
            with_properties(
                QPushButton(text), checkable=True, objectName="segment", accessibleName=text
            )
            for text in options.values()
        ]
        box = self.add(row(*buttons, spacing=2))
        group = QButtonGroup(box)
        box.setAccessibleName(name)
        for number, segment in enumerate(buttons):
            group.addButton(segment, number)
        group.idClicked.connect(lambda number: bound.set(values[number], None))
        self.watch(lambda: buttons[values.index(bound.get())].setChecked(True))

    def number(
        self,
        caption: str,
        setting: str | Bound,
        low: int,
        high: int | Callable[[], int],
        zero: str = "",
    ) -> None:
        """Add a spin box for a whole number.

        `zero` is any text to show in place of the lowest value.
        """
        bound = self.bound(setting)
        box = self.add(
            with_properties(QSpinBox(), keyboardTracking=False, specialValueText=zero), caption
        )
        box.setGroupSeparatorShown(box.locale().toString(10_000) == fixed(10_000))
        # Otherwise Qt would make it wide enough for its upper bound, which may be very long.
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.valueChanged.connect(lambda value: bound.set(value, None))

        def update() -> None:
            box.setRange(low, high() if callable(high) else high)
            value = bound.get() or low
            if box.value() != value:
                box.setValue(value)

        self._watch_silently(box, update)

    def slider(
        self, caption: str, setting: str | Bound, low: float, high: float, step: float, form: str
    ) -> None:
        """Add a slider for a setting, with its value beside it in the number format `form`."""
        bound = self.bound(setting)
        slider = with_properties(QSlider(Qt.Orientation.Horizontal), accessibleName=caption)
        slider.setRange(round(low / step), round(high / step))
        shown = label(kind="figure")
        shown.setFixedSize(shown.fontMetrics().horizontalAdvance("−0.000"), 20)
        shown.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.add(row(slider, shown), caption).setAccessibleName("")
        slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        slider.valueChanged.connect(
            lambda n: bound.set(round(n * step, 9), self._drag if slider.isSliderDown() else None)
        )
        self._watch_silently(slider, lambda: slider.setValue(round(bound.get() / step)))
        self.watch(lambda: shown.setText(written(bound.get(), form)))

    def control(self, setting: Setting, bound: Bound, result: Callable[[], Any]) -> None:
        """Add the control that suits a setting's declaration.

        `result` returns the result on show, for settings whose choices depend on it.
        """
        name, offered = tr(setting.label), setting.offered
        choices = {value: tr(text) for value, text in (setting.choices or {}).items()}
        low, high = setting.between or (0, 0)
        if setting.control == "segments":
            self.segments(name, bound, choices)
        elif get_origin(setting.kind) is frozenset:
            for value, text in choices.items():
                self.check(text, _membership(bound, value))
        elif offered and choices:
            self.choice(name, bound, lambda: {v: choices[v] for v in offered(result())})
        elif offered:
            self.choice(name, bound, lambda: offered(result()))
        elif choices:
            self.choice(name, bound, choices)
        elif setting.kind is bool:
            self.check(name, bound)
        elif setting.kind is int:
            self.number(name, bound, int(low), int(high), tr(setting.zero))
        else:
            self.slider(name, bound, low, high, setting.step, setting.form)

    def _watch_silently(self, widget: QWidget, show: Callable[[], object]) -> None:
        """Call `show` at each refresh, with the widget's signals blocked."""

        def update() -> None:
            with QSignalBlocker(widget):  # showing a setting must not count as changing it
                show()

        self._updates.append(update)


def _membership(bound: Bound, value: str) -> Bound:
    """Return a Bound for whether `value` is in a set. Writing to it toggles the value."""
    return Bound(
        lambda: value in bound.get(), lambda _, drag: bound.set(bound.get() ^ {value}, drag)
    )
