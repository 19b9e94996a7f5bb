"""The fields of a scene's question: its words, and what it keeps back until the answer."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit

from pcaviz.lessons.choices import choices_in, typed_choices
from pcaviz.lessons.question import LABELS, MOST_CHOICES, SENTENCE, Question, guess_kind, layers_of
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.page import pane_names
from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.tick_list import TickList
from pcaviz.ui.controls.widgets import label
from pcaviz.ui.window.scene_fields import SceneFields, add_warnings


class QuestionEditor:
    def __init__(self, fields: SceneFields) -> None:
        self._fields = fields

    @property
    def question(self) -> Question:
        """Return the scene's question, or an empty one if it has none."""
        return self._fields.scene.question or Question()

    def add_words(self, form: Form) -> list[QPlainTextEdit]:
        """Add the question's text, its choices and its explanation, and return those fields."""
        fields = self._fields
        text = fields.box(
            form, tr("Question"), lambda: self.question.text, lambda t: self._change(text=t), 2
        )
        choices = fields.box(
            form, tr("Choices"), lambda: typed_choices(self.question), self._set_choices, 6
        )
        choices.setPlaceholderText(
            tr("One on each line\n  Indent a reply to it\n* A star marks the right one")
        )
        too_many = tr("A question has at most {most} choices.", most=MOST_CHOICES)
        add_warnings(
            form, lambda: [too_many] if choices_in(choices.toPlainText())[MOST_CHOICES:] else []
        )
        choices.textChanged.connect(lambda: form.refresh())
        explanation = fields.box(
            form,
            tr("Explanation"),
            lambda: self.question.explanation,
            lambda typed: self._change(True, explanation=typed),
            3,
        )
        add_warnings(form, lambda: fields.faults_in(*fields.scene.texts[1:]))
        return [text, choices, explanation]

    def add_options(self, form: Form) -> None:
        """Add the controls for a guess in the figure, and for what is hidden until the answer."""
        with form.only(lambda: (state := self._fields.scene.state) and guess_kind(state)):
            guess = Bound(lambda: self.question.guess, lambda on, _: self._change(False, guess=on))
            form.check(tr("Guess in the figure"), guess)

        def hide(key: str, hidden: bool) -> None:
            self._fields.change(False, question=self.question.hiding(key, hidden))

        def update() -> None:
            if result := self._fields.result:
                parts.show_items(_hideable(result), self.question.hides)

        heading = tr("Hidden until the answer")
        form.add(label(heading))
        parts = form.add(TickList(heading, hide))
        form.watch(update)

    def _change(self, answered: bool | None = None, **changes: Any) -> None:
        self._fields.change(answered, question=replace(self.question, **changes))

    def _set_choices(self, text: str) -> None:
        """Store the typed choices with their replies. The first with a star is the right one."""
        typed = choices_in(text)[:MOST_CHOICES]
        replies = tuple(choice.reply for choice in typed)
        self._change(
            choices=tuple(choice.text for choice in typed),
            replies=replies if any(replies) else (),
            right=next((n for n, choice in enumerate(typed) if choice.starred), None),
        )


def _hideable(result: ViewResult) -> dict[str, str]:
    """Return the name of each part of a figure that a question can hide, by its key."""
    panes = pane_names(result)
    return {
        SENTENCE: tr("The sentence"),
        LABELS: tr("Numbers in the figure’s labels"),
        **layers_of(result.state),
        **{
            f"pane/{key}": tr("Panel: {name}", name=name)
            if len(panes) > 1
            else tr("The whole figure")
            for key, name in panes.items()
        },
        **{
            f"number/{key}": tr("Number: {name}", name=name)
            for key, (name, _) in result.readouts.items()
        },
    }
