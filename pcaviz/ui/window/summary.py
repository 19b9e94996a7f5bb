"""The page after a lesson's last scene, which tells a student how their answers went."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QScrollArea, QWidget

from pcaviz.lessons.lesson import Lesson
from pcaviz.lessons.question import Question
from pcaviz.text.wording import msg, shortened, tr
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, column, label, layout_of, row, with_properties
from pcaviz.workspace.attempt import Answer, Attempt, Outcome
from pcaviz.workspace.snapshot import Snapshot

OUTCOMES: dict[Outcome, str] = {
    "right": msg("Correct"),
    "wrong": msg("Incorrect"),
    "given": msg("Answered"),
    "skipped": msg("Skipped"),
    "seen": msg("Answer seen"),
    "open": msg("Not answered yet"),
}
WIDTH = 54  # of the column, in heights of its text


@safe_overrides
class _AnswerButton(QPushButton):
    """One line of the summary: a scene, what was answered there, and how that went."""

    def __init__(
        self, title: str, detail: str, outcome: Outcome, action: Callable[[], object]
    ) -> None:
        super().__init__()
        self.clicked.connect(lambda: action())
        verdict = tr(OUTCOMES[outcome])
        with_properties(
            self,
            objectName="answer",
            accessibleName=title,
            accessibleDescription=f"{verdict}. {detail}".strip(),
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._parts = QHBoxLayout(self)
        self._parts.setContentsMargins(14, 9, 14, 9)
        self._parts.setSpacing(16)
        name = label(title, "heading")
        name.setMinimumWidth(1)
        self._parts.addWidget(name, stretch=1)
        self._parts.addWidget(label(detail, "quiet"))
        mark = label(verdict, outcome)
        mark.setProperty("verdict", True)
        mark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._parts.addWidget(mark)

    def sizeHint(self) -> QSize:
        """Return the size that the labels need, which a button does not ask them for."""
        return self._parts.sizeHint()


@safe_overrides
class Summary(QScrollArea):
    """Lists the lesson's questions with their outcomes. A click on one passes it to `go_to`."""

    def __init__(
        self, go_to: Callable[[int], object], text_pixels_in: Callable[[QWidget], float]
    ) -> None:
        """Keep `text_pixels_in`, which gives the size of text for a page that fills a widget."""
        super().__init__(widgetResizable=True)
        with_properties(
            self,
            objectName="summary",
            accessibleName=tr("Summary"),
            focusPolicy=Qt.FocusPolicy.NoFocus,
        )
        self._go_to, self._text_pixels_in = go_to, text_pixels_in
        self._verdicts: list[str] = []

    def fill(self, now: Snapshot, attempt: Attempt, offers: Offers) -> None:
        """Show how an attempt went, above a button for each offer. The first stands out."""
        outcomes = attempt.outcomes(now.lesson)
        lines = []
        for position, outcome in outcomes.items():
            scene = now.lesson[position]
            detail = _detail(scene.question, attempt.answers.get(position))
            title = numbered(position, scene.title)
            lines.append(_AnswerButton(title, detail, outcome, partial(self._go_to, position)))
        buttons = [
            button(text, action, "" if place else "primary")
            for place, (text, action) in enumerate(offers.items())
        ]
        score = _score(now.lesson, list(outcomes.values()))
        page = column(
            None,
            label(tr("Your answers") if lines else tr("The end"), "title"),
            label(score, wrap=True),
            column(*lines),
            row(*buttons, None, spacing=10),
            None,
            margin=24,
            spacing=16,
            kind="page",
        )
        self._verdicts = [tr(OUTCOMES[outcome]) for outcome in outcomes.values()]
        self._show_centred(page)
        self.fit_text()
        self.setAccessibleDescription(score)

    def fit_text(self) -> None:
        """Size the text as a slide's is, with the verdicts in a column of their own."""
        if not (around := self.widget()):
            return
        pixels, font = round(self._text_pixels_in(self)), self.font()
        font.setPixelSize(pixels)
        font.setBold(True)
        widest = max(map(QFontMetrics(font).horizontalAdvance, self._verdicts), default=0)
        around.setStyleSheet(
            f"* {{ font-size: {pixels}px; }} #title {{ font-size: {2 * pixels}px; }}"
            f" #page {{ max-width: {WIDTH * pixels}px; }}"
            f' [verdict="true"] {{ min-width: {widest}px; }}'
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_text()

    def _show_centred(self, page: QWidget) -> None:
        """Put a page in the place of the last, with equal room on either side of it."""
        around = row(None, page, None, spacing=0, kind="sheet")
        layout_of(around).setStretch(1, 100)
        if old := self.takeWidget():
            old.deleteLater()  # not at once, since one of its buttons may be in mid-click
        self.setWidget(around)


def numbered(position: int, title: str) -> str:
    """Return a scene's title on one line, after its number."""
    return f"{position + 1}. {shortened(title, 60)}"


def _score(lesson: Lesson, outcomes: list[Outcome]) -> str:
    """Say how many of the questions that can be marked were right, and how to go back to one."""
    if not outcomes:
        return tr("You have reached the end of the lesson.")
    way_back = tr("Click a question to go back to it.")
    marked = [scene for scene in lesson if scene.question and scene.question.right is not None]
    score = tr("You got {right} of {all} right.", right=outcomes.count("right"), all=len(marked))
    return f"{score} {way_back}" if marked else way_back


def _detail(question: Question | None, answer: Answer | None) -> str:
    """Say what the student chose or that they guessed, and name the right choice if they missed."""
    if not (question and answer):
        return ""
    if answer.chosen is None:
        return tr("You made a guess.") if answer.guess else ""
    chosen = ascii_uppercase[answer.chosen]
    if question.right is None or question.right == answer.chosen:
        return tr("You chose {letter}.", letter=chosen)
    right = ascii_uppercase[question.right]
    return tr("You chose {letter}. The answer is {right}.", letter=chosen, right=right)
