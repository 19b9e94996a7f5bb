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
from pcaviz.pages.page import panes_of
from pcaviz.text.formulas.formula import faults_in
from pcaviz.text.prose import prose_of, shown_part
from pcaviz.text.wording import listed, tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.widgets import button, column, having, label, menu_item, row
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.scene_pictures import ask_picture
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.snapshot import with_scene

MOST_LETTERS = 5000
KEY = Qt.ItemDataRole.UserRole
RIGHT = re.compile(r"\*\s+")


class SceneEditor(QScrollArea):
    toggled = Signal()

    def __init__(self, updater: ResultUpdater, files: Files) -> None:
        super().__init__(widgetResizable=True)
        having(self, focusPolicy=Qt.FocusPolicy.NoFocus, accessibleName=tr("Scene editor"))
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
        return self.scene.question or Question()

    def open(self) -> None:
        self._asked_for = True
        self._refresh()
        if self.isVisible():
            self._title.setFocus()
            self._title.selectAll()

    def _close(self) -> None:
        self._asked_for = False
        self._refresh()

    def _refresh(self) -> None:
        scene = self._workspace.scene
        self._asked_for &= scene is not None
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
        with form.only(lambda: self.scene.state):
            form.add(row(label(tr("This scene"), "heading"), None, button(tr("Done"), self._close)))
        self._title = self._line(
            tr("Title"), lambda: self.scene.title, lambda t: self._set(title=t), 120
        )
        caption = self._box(
            tr("Caption"), 5, lambda: self.scene.caption, lambda t: self._set(caption=t)
        )
        caption.setPlaceholderText(tr("**bold**, *italic*, - a list, $x^2$"))
        line = caption.fontMetrics().height()
        form.watch(lambda: caption.setFixedHeight(line * (6 if self.scene.state else 14)))
        self._faults(lambda: self._faults_in(self.scene.caption))
        with form.only(lambda: self.scene.state):
            self._quote_button(caption)
            form.check(tr("Keep the sentence"), self._bound("sentence", self._set))
            form.check(tr("Show the numbers beside it"), self._bound("numbers", self._set))
            with form.only(lambda: (result := self._updater.result) and result.slider):
                stops = self._line(tr("Next stops at"), self._stops_text, self._set_stops, 200)
                stops.setPlaceholderText(tr("Slider values, such as 2, 10, 50"))
                self._faults(self._faults_in_stops)
        with form.only(lambda: not self.scene.state):
            form.buttons({tr("Choose a picture…"): self._choose_picture})
            with form.only(lambda: self.scene.picture):
                form.buttons({tr("Remove the picture"): partial(self._set, picture=None)})
        asks = Bound(
            lambda: self.scene.question,
            lambda on, _: self._set(False, question=Question() if on else None),
        )
        form.check(tr("Ask a question"), asks)
        with form.only(lambda: self.scene.question):
            self._build_question(form)
        self._box(tr("Speaker’s notes"), 4, lambda: self.scene.notes, lambda t: self._set(notes=t))
        self.setWidget(column(form.widget, None, margin=12, kind="scrolled"))

    def _build_question(self, form: Form) -> None:
        self._box(tr("Question"), 2, lambda: self.question.text, lambda t: self._reask(text=t))
        choices = self._box(tr("Choices"), 3, self._choices_text, self._set_choices)
        choices.setPlaceholderText(tr("One on each line\n* A star marks the right one"))
        too_many = tr("A question has at most {most} choices.", most=MOST_CHOICES)
        self._faults(lambda: [too_many] * (len(_lines(choices.toPlainText())) > MOST_CHOICES))
        choices.textChanged.connect(lambda: form.refresh())
        self._box(
            tr("Explanation"),
            3,
            lambda: self.question.explanation,
            lambda t: self._reask(True, explanation=t),
        )
        self._faults(
            lambda: self._faults_in(
                self.question.text, *self.question.choices, self.question.explanation
            )
        )
        with form.only(lambda: self.scene.state and guess_kind(self.scene.state)):
            form.check(tr("Guess in the figure"), self._bound("guess", partial(self._reask, False)))
        with form.only(lambda: self.scene.state):
            form.add(label(text := tr("Hidden until the answer")))
            self._hidden = form.add(having(QListWidget(), accessibleName=text))
            self._hidden.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._hidden.setFixedHeight(round(7.6 * self.fontMetrics().height()))
            self._hidden.itemChanged.connect(self._tick)
            form.watch(self._list_hidden)

    def _line(
        self, name: str, get: Callable[[], str], put: Callable[[str], object], most: int
    ) -> QLineEdit:
        field = having(QLineEdit(maxLength=most), accessibleName=name)
        field.textEdited.connect(partial(self._take, field, put))
        self._follow(name, field, get, field.setText)
        return field

    def _box(
        self, name: str, lines: int, get: Callable[[], str], put: Callable[[str], object]
    ) -> QPlainTextEdit:
        field = having(QPlainTextEdit(tabChangesFocus=True), accessibleName=name)
        field.setFixedHeight(round((lines + 0.9) * field.fontMetrics().height()))
        field.textChanged.connect(lambda: self._take(field, put, field.toPlainText()))
        self._follow(name, field, get, field.setPlainText)
        return field

    def _take(self, field: QWidget, put: Callable[[str], object], text: str) -> None:
        if len(text) > MOST_LETTERS:
            refusal = tr("That is over {most} characters, so it is not used.", most=MOST_LETTERS)
            self._files.messages.offer(refusal, {})
            return
        self._typed_in = field
        put(text)
        self._typed_in = None

    def _follow(
        self, name: str, field: Any, get: Callable[[], str], show: Callable[[str], object]
    ) -> None:
        """What is being typed is left as it is, even if the scene has a tidier form of it."""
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

    def _faults(self, found: Callable[[], list[str]]) -> None:
        with self._form.only(found):
            self._form.text(lambda: "\n".join(found()), "fault")

    def _faults_in(self, *texts: str) -> list[str]:
        prose, result = (
            tuple(line for text in texts for line in prose_of(text)),
            self._updater.result,
        )
        known = quotable(result) if result and self.scene.state else {}
        names = (span.text for line in prose for span in line.spans if span.kind == "number")
        unknown = [f"{{{name}}}" for name in names if name not in known]
        faults = faults_in(prose, outline_of)
        if unknown:
            faults.append(tr("This scene has no live number {names}.", names=listed(unknown)))
        if any(shown_part(text) != text for text in texts):
            faults.append(tr("The text is too long for a page, so only its start is shown."))
        return faults

    def _faults_in_stops(self) -> list[str]:
        slider = self._updater.result and self._updater.result.slider
        if not slider or all(slider.low <= stop <= slider.high for stop in self.scene.stops):
            return []
        return [tr("The slider runs from {low} to {high}.", low=slider.low, high=slider.high)]

    def _quote_button(self, field: QPlainTextEdit) -> None:
        def quote(key: str) -> None:
            field.insertPlainText(f"{{{key}}}")
            field.setFocus()

        def offer() -> None:
            menu.clear()
            result = self._updater.current
            for key, (name, value) in quotable(result).items() if result else ():
                menu_item(menu, f"{name}: {' '.join(value.split())}", partial(quote, key))
            menu.popup(opener.mapToGlobal(opener.rect().bottomLeft()))

        menu, opener = QMenu(self), button(tr("Quote a live number…"), offer, "link")
        self._form.add(row(opener, None))

    def _bound(self, name: str, put: Callable[..., object]) -> Bound:
        def get() -> object:
            return getattr(self.scene if hasattr(self.scene, name) else self.question, name)

        return Bound(get, lambda value, _: put(**{name: value}))

    def _set(self, answered: bool | None = None, **changes: Any) -> None:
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
                self._set(picture=picture)

        scene = self.scene
        ask_picture(self._files, chosen)

    def _reask(self, answered: bool | None = None, **changes: Any) -> None:
        self._set(answered, question=replace(self.question, **changes))

    def _stops_text(self) -> str:
        return ", ".join(map(str, self.scene.stops))

    def _set_stops(self, text: str) -> None:
        self._set(stops=tuple(map(int, re.findall(r"\d{1,9}", text))))

    def _choices_text(self) -> str:
        question = self.question
        return "\n".join("* " * (n == question.right) + c for n, c in enumerate(question.choices))

    def _set_choices(self, text: str) -> None:
        lines = _lines(text)[:MOST_CHOICES]
        right = next((n for n, line in enumerate(lines) if RIGHT.match(line)), None)
        choices = tuple(line[1:].strip() if RIGHT.match(line) else line for line in lines)
        self._reask(choices=choices, right=right)

    def _list_hidden(self) -> None:
        if not (result := self._updater.current):
            return
        parts, box = _hideable(result), self._hidden
        with QSignalBlocker(box):
            if [box.item(n).data(KEY) for n in range(box.count())] != list(parts):
                box.clear()
                for key, text in parts.items():
                    QListWidgetItem(text, box).setData(KEY, key)
            for number, key in enumerate(parts):
                box.item(number).setCheckState(Qt.CheckState(2 * self.question.hides(key)))

    def _tick(self, item: QListWidgetItem) -> None:
        on = item.checkState() == Qt.CheckState.Checked
        self._set(False, question=self.question.hiding(item.data(KEY), on))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _hideable(result: ViewResult) -> dict[str, str]:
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
