"""The fields of the scene on show. They stand in the controls' place; the figure is the preview."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from pcaviz.drawing.area import Area
from pcaviz.drawing.lettering import outline_of
from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.question import (
    LABELS,
    MOST_CHOICES,
    SENTENCE,
    Question,
    guess_kind,
    layers_of,
)
from pcaviz.lessons.scene_text import quotable
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.slider import Slider
from pcaviz.pages.page import panes_of
from pcaviz.text.formulas.formula import faults_in
from pcaviz.text.prose import prose_of, shown_part
from pcaviz.text.wording import listed, tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.widgets import (
    button,
    check_state,
    column,
    label,
    menu_item,
    row,
    with_properties,
)
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.scene_pictures import ask_picture
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.snapshot import with_scene

MOST_LETTERS = 5000
KEY = Qt.ItemDataRole.UserRole
RIGHT_ANSWER = re.compile(r"\*\s+")


class SceneEditor(QScrollArea):
    toggled = Signal()

    def __init__(self, updater: ResultUpdater, files: Files) -> None:
        super().__init__(widgetResizable=True)
        with_properties(self, focusPolicy=Qt.FocusPolicy.NoFocus, accessibleName=tr("Scene editor"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._updater, self._workspace, self._files = updater, updater.workspace, files
        self._asked_for = False
        self._typed_in: QWidget | None = None  # while its text is being taken
        self.hide()
        updater.changed.connect(self._refresh)

    @property
    def scene(self) -> Scene:
        assert self._workspace.scene
        return self._workspace.scene

    @property
    def question(self) -> Question:
        """Return the scene's question, or an empty one if it has none."""
        return self.scene.question or Question()

    def open(self) -> None:
        """Show the editor, with the cursor in the scene's title."""
        self._asked_for = True
        self._refresh()
        if self.isVisible():
            self._title.setFocus()
            self._title.selectAll()

    def _close(self) -> None:
        self._asked_for = False
        self._refresh()

    def _refresh(self) -> None:
        """Show and update the editor if it was asked for, or for a text slide. Else hide it."""
        scene = self._workspace.scene
        if scene is None:
            self._asked_for = False
        wanted = bool(scene and (self._asked_for or scene.state is None))
        if wanted and not self.widget():
            self._form = Form(self._workspace)
            self._build(self._form)
        if wanted:
            self._form.refresh()
        if wanted == self.isHidden():
            self.setVisible(wanted)
            self.toggled.emit()

    def _build(self, form: Form) -> None:
        """Add all the editor's fields to `form`."""
        with form.only(lambda: self.scene.state):
            form.add(row(label(tr("This scene"), "heading"), None, button(tr("Done"), self._close)))
        self._title = self._add_line(
            tr("Title"), lambda: self.scene.title, lambda text: self._change_scene(title=text), 120
        )
        caption = self._add_text_box(
            tr("Caption"),
            5,
            lambda: self.scene.caption,
            lambda text: self._change_scene(caption=text),
        )
        caption.setPlaceholderText(tr("**bold**, *italic*, - a list, $x^2$"))
        line = caption.fontMetrics().height()
        form.watch(lambda: caption.setFixedHeight(line * (6 if self.scene.state else 14)))
        self._add_warnings(lambda: self._warnings_for(self.scene.caption))
        with form.only(lambda: self.scene.state):
            self._add_quote_button(caption)
            form.check(tr("Keep the sentence"), self._bound("sentence", self._change_scene))
            form.check(tr("Show the numbers beside it"), self._bound("numbers", self._change_scene))
            with form.only(self._slider):
                stops = self._add_line(tr("Next stops at"), self._stops_text, self._set_stops, 200)
                stops.setPlaceholderText(tr("Slider values, such as 2, 10, 50"))
                self._add_warnings(self._warnings_for_stops)
        with form.only(lambda: not self.scene.state):
            form.buttons({tr("Choose a picture…"): self._choose_picture})
            with form.only(lambda: self.scene.picture):
                form.buttons({tr("Remove the picture"): partial(self._change_scene, picture=None)})
        asks = Bound(
            lambda: self.scene.question,
            lambda on, _: self._change_scene(False, question=Question() if on else None),
        )
        form.check(tr("Ask a question"), asks)
        with form.only(lambda: self.scene.question):
            self._build_question(form)
        self._add_text_box(
            tr("Speaker’s notes"),
            4,
            lambda: self.scene.notes,
            lambda text: self._change_scene(notes=text),
        )
        self.setWidget(column(form.widget, None, margin=12, kind="scrolled"))

    def _build_question(self, form: Form) -> None:
        """Add the fields of a question: its text, choices and explanation, and what it hides."""
        self._add_text_box(
            tr("Question"),
            2,
            lambda: self.question.text,
            lambda text: self._change_question(text=text),
        )
        choices = self._add_text_box(tr("Choices"), 3, self._choices_text, self._set_choices)
        choices.setPlaceholderText(tr("One on each line\n* A star marks the right one"))
        too_many = tr("A question has at most {most} choices.", most=MOST_CHOICES)
        self._add_warnings(
            lambda: [too_many] if len(_lines(choices.toPlainText())) > MOST_CHOICES else []
        )
        choices.textChanged.connect(lambda: form.refresh())
        self._add_text_box(
            tr("Explanation"),
            3,
            lambda: self.question.explanation,
            lambda text: self._change_question(True, explanation=text),
        )
        self._add_warnings(
            lambda: self._warnings_for(
                self.question.text, *self.question.choices, self.question.explanation
            )
        )
        with form.only(lambda: self.scene.state and guess_kind(self.scene.state)):
            form.check(
                tr("Guess in the figure"),
                self._bound("guess", partial(self._change_question, False)),
            )
        with form.only(lambda: self.scene.state):
            heading = tr("Hidden until the answer")
            form.add(label(heading))
            self._hidden = form.add(with_properties(QListWidget(), accessibleName=heading))
            self._hidden.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._hidden.setFixedHeight(round(7.6 * self.fontMetrics().height()))
            self._hidden.itemChanged.connect(self._hidden_part_ticked)
            form.watch(self._list_hidden)

    def _add_line(
        self, name: str, get: Callable[[], str], put: Callable[[str], object], most: int
    ) -> QLineEdit:
        """Add a one-line field of at most `most` characters.

        `get` reads it, and `put` stores it.
        """
        field = with_properties(QLineEdit(maxLength=most), accessibleName=name)
        field.textEdited.connect(partial(self._accept_typing, field, put))
        self._add_field(name, field, get, field.setText)
        return field

    def _add_text_box(
        self, name: str, lines: int, get: Callable[[], str], put: Callable[[str], object]
    ) -> QPlainTextEdit:
        """Add a field that is `lines` tall. `get` reads its text, and `put` stores it."""
        field = with_properties(QPlainTextEdit(tabChangesFocus=True), accessibleName=name)
        field.setFixedHeight(round((lines + 0.9) * field.fontMetrics().height()))
        field.textChanged.connect(lambda: self._accept_typing(field, put, field.toPlainText()))
        self._add_field(name, field, get, field.setPlainText)
        return field

    def _accept_typing(self, field: QWidget, put: Callable[[str], object], text: str) -> None:
        """Store a field's text with `put`, or say that it is too long."""
        if len(text) > MOST_LETTERS:
            refusal = tr("That is over {most} characters, so it is not used.", most=MOST_LETTERS)
            self._files.messages.offer(refusal, {})
            return
        self._typed_in = field
        put(text)
        self._typed_in = None

    def _add_field(
        self, name: str, field: Any, get: Callable[[], str], show: Callable[[str], object]
    ) -> None:
        """Add a field under its name, and `show` the text from `get` whenever that changes.

        What is being typed is left as it is, even if the scene has a tidier form of it.
        """
        known: object = None

        def update() -> None:
            nonlocal known
            now = self._workspace.now.position, get()
            if now != known and field is not self._typed_in:
                with QSignalBlocker(field):
                    show(now[1])
            known = now

        self._form.add(column(label(name), field, spacing=2))
        self._form.watch(update)

    def _add_warnings(self, found: Callable[[], list[str]]) -> None:
        """Add a paragraph of the warnings that `found` returns, hidden while there are none."""
        with self._form.only(found):
            self._form.text(lambda: "\n".join(found()), "fault")

    def _warnings_for(self, *texts: str) -> list[str]:
        """Return warnings about bad formulas, unknown live numbers and text that is too long."""
        prose = tuple(line for text in texts for line in prose_of(text))
        result = self._updater.result
        known = quotable(result) if result and self.scene.state else {}
        names = (span.text for line in prose for span in line.spans if span.kind == "number")
        unknown = [f"{{{name}}}" for name in names if name not in known]
        faults = faults_in(prose, outline_of)
        if unknown:
            faults.append(tr("This scene has no live number {names}.", names=listed(unknown)))
        if any(shown_part(text) != text for text in texts):
            faults.append(tr("The text is too long for a page, so only its start is shown."))
        return faults

    def _warnings_for_stops(self) -> list[str]:
        """Return a warning if any of the scene's stops is outside the slider's range."""
        slider = self._slider()
        if not slider or all(slider.low <= stop <= slider.high for stop in self.scene.stops):
            return []
        return [tr("The slider runs from {low} to {high}.", low=slider.low, high=slider.high)]

    def _add_quote_button(self, field: QPlainTextEdit) -> None:
        """Add a button whose menu puts the placeholder of a live number into `field`."""

        def quote(key: str) -> None:
            field.insertPlainText(f"{{{key}}}")
            field.setFocus()

        def offer() -> None:
            menu.clear()
            result = self._updater.current
            numbers = quotable(result) if result else {}
            for key, (name, value) in numbers.items():
                menu_item(menu, f"{name}: {' '.join(value.split())}", partial(quote, key))
            menu.popup(opener.mapToGlobal(opener.rect().bottomLeft()))

        menu, opener = QMenu(self), button(tr("Quote a live number…"), offer, "link")
        self._form.add(row(opener, None))

    def _bound(self, name: str, put: Callable[..., object]) -> Bound:
        """Return a Bound for the field `name` of the scene, or else of its question."""

        def get() -> object:
            return getattr(self.scene if hasattr(self.scene, name) else self.question, name)

        return Bound(get, lambda value, _: put(**{name: value}))

    def _change_scene(self, answered: bool | None = None, **changes: Any) -> None:
        """Record changes to the fields of the scene on show.

        If the question changes, `answered` says whether to show it answered. None leaves that as it
        is.
        """
        now, scene = self._workspace.now, replace(self.scene, **changes)
        assert now.position is not None
        after = replace(now, lesson=with_scene(now.lesson, now.position, scene))
        if "question" in changes:  # start again from the figure with nothing hidden
            state = now.edited if now.only_stepped else now.state
            after = replace(after, state=state, before_presenting=None, guess=())
            after = after.at_question(now.answered if answered is None else answered)
        # A run of letters is one step to undo.
        self._workspace.record(after, (now.position, self._typed_in) if self._typed_in else None)

    def _choose_picture(self) -> None:
        def chosen(picture: Picture) -> None:
            if self._workspace.scene is scene:  # another may be on show by the time it is read
                self._change_scene(picture=picture)

        scene = self.scene
        ask_picture(self._files, chosen)

    def _change_question(self, answered: bool | None = None, **changes: Any) -> None:
        self._change_scene(answered, question=replace(self.question, **changes))

    def _slider(self) -> Slider | None:
        """Return the main slider of the latest result, if it has one."""
        return self._updater.result.slider if self._updater.result else None

    def _stops_text(self) -> str:
        """Return the slider values that Next stops at, with commas between."""
        return ", ".join(map(str, self.scene.stops))

    def _set_stops(self, text: str) -> None:
        """Store the whole numbers in `text` as the slider values that Next stops at."""
        self._change_scene(stops=tuple(map(int, re.findall(r"\d{1,9}", text))))

    def _choices_text(self) -> str:
        """Return the question's choices, one on each line, with a star before the right one."""
        question = self.question
        return "\n".join(
            f"* {choice}" if n == question.right else choice
            for n, choice in enumerate(question.choices)
        )

    def _set_choices(self, text: str) -> None:
        """Store each line as a choice. The first with a star is the right one."""
        lines = _lines(text)[:MOST_CHOICES]
        right = next((n for n, line in enumerate(lines) if RIGHT_ANSWER.match(line)), None)
        choices = tuple(line[1:].strip() if RIGHT_ANSWER.match(line) else line for line in lines)
        self._change_question(choices=choices, right=right)

    def _list_hidden(self) -> None:
        """List the parts that the question can hide, and tick those that it does."""
        if not (result := self._updater.current):
            return
        parts, box = _hideable(result), self._hidden
        with QSignalBlocker(box):
            if [box.item(n).data(KEY) for n in range(box.count())] != list(parts):
                box.clear()
                for key, text in parts.items():
                    QListWidgetItem(text, box).setData(KEY, key)
            for number, key in enumerate(parts):
                box.item(number).setCheckState(check_state(self.question.hides(key)))

    def _hidden_part_ticked(self, item: QListWidgetItem) -> None:
        """Make the question hide or show a part, to match its check box."""
        on = item.checkState() == Qt.CheckState.Checked
        self._change_scene(False, question=self.question.hiding(item.data(KEY), on))


def _lines(text: str) -> list[str]:
    """Return the lines that are not blank, stripped."""
    return [line.strip() for line in text.split("\n") if line.strip()]


def _hideable(result: ViewResult) -> dict[str, str]:
    """Return the name of each part of a figure that a question can hide, by its key."""
    panes = panes_of(result, Area(0, 0, 900, 500))
    return {
        SENTENCE: tr("The sentence"),
        LABELS: tr("Numbers in the figure’s labels"),
        **layers_of(result.state),
        **{
            f"pane/{pane.name}": tr("Panel: {name}", name=pane.label or pane.title or number)
            if len(panes) > 1
            else tr("The whole figure")
            for number, pane in enumerate(panes, 1)
        },
        **{
            f"number/{k}": tr("Number: {name}", name=name)
            for k, (name, _) in result.readouts.items()
        },
    }
