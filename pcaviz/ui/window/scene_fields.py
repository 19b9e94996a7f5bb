"""Fields that are typed into, and that change the scene on show letter by letter."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from pcaviz.drawing.lettering import outline_of
from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.scene_text import PageText, live_numbers
from pcaviz.model.results.base import ViewResult
from pcaviz.text.formulas.formula import faults_in
from pcaviz.text.prose import live_numbers_in, prose_of, shown_part
from pcaviz.text.wording import listed, tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.controls.widgets import column, label, with_properties
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.snapshot import with_scene

MOST_LETTERS = 5000
Get = Callable[[], str]  # reads a field's text from the scene
Put = Callable[[str], object]  # stores it there


class SceneFields:
    """Adds a scene's fields to forms, and records what is typed into them."""

    def __init__(self, updater: ResultUpdater, messages: Messages) -> None:
        self._updater, self._workspace, self._messages = updater, updater.workspace, messages
        self._typed_in: QWidget | None = None  # while its text is being taken

    @property
    def scene(self) -> Scene:
        assert self._workspace.scene
        return self._workspace.scene

    @property
    def result(self) -> ViewResult | None:
        """Return the scene's latest result, or None if it has no figure."""
        return self._updater.result if self.scene.state else None

    def change(self, answered: bool | None = None, **changes: Any) -> None:
        """Record changes to the fields of the scene on show.

        If the question changes, `answered` says whether to show it answered. None leaves that as it
        is.
        """
        now, scene = self._workspace.now, replace(self.scene, **changes)
        assert now.position is not None
        after = replace(now, lesson=with_scene(now.lesson, now.position, scene))
        if "question" in changes:  # start again from the figure with nothing hidden
            state = now.edited if now.only_stepped else now.state
            after = replace(after, state=state, before_presenting=None, guess=(), chosen=None)
            after = after.at_question(now.answered if answered is None else answered)
        # A run of letters is one step to undo.
        self._workspace.record(after, (now.position, self._typed_in) if self._typed_in else None)

    def bound(self, name: str) -> Bound:
        """Return a Bound for the scene's field of this name."""
        return Bound(
            lambda: getattr(self.scene, name), lambda value, _: self.change(**{name: value})
        )

    def text_of(self, name: str) -> tuple[Get, Put]:
        """Return the functions that read and store the scene's text of this name."""
        return lambda: getattr(self.scene, name), lambda text: self.change(**{name: text})

    def line(self, form: Form, name: str, get: Get, put: Put, most: int) -> QLineEdit:
        """Add a one-line field of at most `most` characters."""
        field = with_properties(QLineEdit(maxLength=most), accessibleName=name)
        field.textEdited.connect(partial(self._accept_typing, field, put))
        self._add(form, name, field, get, field.setText)
        return field

    def box(self, form: Form, name: str, get: Get, put: Put, lines: int) -> QPlainTextEdit:
        """Add a field that is `lines` tall."""
        field = with_properties(QPlainTextEdit(tabChangesFocus=True), accessibleName=name)
        field.setFixedHeight(round((lines + 0.9) * field.fontMetrics().height()))
        field.textChanged.connect(lambda: self._accept_typing(field, put, field.toPlainText()))
        self._add(form, name, field, get, field.setPlainText)
        return field

    def faults_in(self, *texts: str) -> list[str]:
        """Return warnings about bad formulas, unknown live numbers and text that is too long."""
        prose = tuple(line for text in texts for line in prose_of(text))
        wording = PageText(digits=self.scene.digits)
        known = live_numbers(prose, self.result, wording) if self.result else {}
        faults = faults_in(prose, outline_of)
        if unknown := [f"{{{name}}}" for name in live_numbers_in(prose) if name not in known]:
            faults.append(tr("This scene has no live number {names}.", names=listed(unknown)))
        if any(shown_part(text) != text for text in texts):
            faults.append(tr("The text is too long for a page, so only its start is shown."))
        return faults

    def _accept_typing(self, field: QWidget, put: Put, text: str) -> None:
        """Store a field's text with `put`, or say that it is too long."""
        if len(text) > MOST_LETTERS:
            refusal = tr("That is over {most} characters, so it is not used.", most=MOST_LETTERS)
            self._messages.offer(refusal, {})
            return
        self._typed_in = field
        put(text)
        self._typed_in = None

    def _add(self, form: Form, name: str, field: QWidget, get: Get, show: Put) -> None:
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

        form.add(column(label(name), field, spacing=2))
        form.watch(update)


def add_warnings(form: Form, found: Callable[[], list[str]]) -> None:
    """Add a paragraph of the warnings that `found` returns, hidden while there are none."""
    with form.only(found):
        form.text(lambda: "\n".join(found()), "fault")
