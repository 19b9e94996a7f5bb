"""The row under a lesson that is being read: Back, any slider, the choices' letters and Next."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeySequence, QShortcut
from PySide6.QtWidgets import QProgressBar, QPushButton, QVBoxLayout, QWidget

from pcaviz.lessons.question import MOST_CHOICES
from pcaviz.lessons.scene_text import choices_as_prose, reply_prose
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.slider import Slider
from pcaviz.text.prose import Prose
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, layout_of, row, with_properties
from pcaviz.ui.window.place_mark import Place
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.stepping import guess_of, stepped

NEXT_LABELS = {
    "line": msg("Continue"),
    "choose": msg("Choose an answer"),
    "guess": msg("Make a guess"),
    "check": msg("Check my guess"),
    "answer": msg("Show the answer"),
    "step": msg("Next step"),
    "scene": msg("Next scene"),
    "finish": msg("Finish"),
}
# Next waits at these, so that one who keeps clicking it skips no question by accident.
AWAITED = ("choose", "guess")


def what_comes_next(now: Snapshot, slider: Slider | None) -> str:
    """Return the key in NEXT_LABELS of what Next would do, or of what it waits for."""
    question = now.scene.question if now.scene else None
    if now.at_summary:
        return "finish"
    if now.lines_held:
        return "line"
    if question and not now.answered:
        if guess_of(now):
            return "check"
        if question.choices:
            return "choose"
        return "guess" if question.guess else "answer"
    if stepped(now, slider, 1):
        return "step"
    return "finish" if now.position == len(now.lesson) - 1 else "scene"


@safe_overrides
class _NextButton(QPushButton):
    """Is as wide as its longest label, so that it never moves."""

    def sizeHint(self) -> QSize:
        font = self.font()
        font.setBold(True)
        metrics = QFontMetrics(font)
        widest = max(metrics.horizontalAdvance(tr(text)) for text in NEXT_LABELS.values())
        return QSize(widest + 3 * metrics.height(), round(2.4 * metrics.height()))


class ReadingFoot(QWidget):
    """Calls `step` with -1 for Back and 1 for Next, and `choose` with the index of a choice."""

    def __init__(self, step: Callable[[int], object], choose: Callable[[int], object]) -> None:
        super().__init__()
        with_properties(self, objectName="foot")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.back = button(tr("Back"), partial(step, -1), "turn")
        self.skip = button(tr("Skip to the answer"), partial(step, 1), "link")
        self.next = with_properties(_NextButton(), objectName="primary")
        self.next.clicked.connect(lambda: step(1))
        self.middle = row()  # takes the main slider
        self._progress = with_properties(
            QProgressBar(textVisible=False, maximum=1000), accessibleName=tr("Place in the lesson")
        )
        self._progress.setFixedHeight(3)
        self._position: int | None = None  # of the scene that Next's label is for
        self.letters = []
        for index, letter in enumerate(ascii_uppercase[:MOST_CHOICES]):
            self.letters.append(button(letter, partial(choose, index), "letter"))
            # A button's own shortcut clicks it late, by when the scene may have changed.
            QShortcut(QKeySequence(letter), self.letters[-1], self.letters[-1].click)
        buttons = row(self.back, self.middle, self.skip, row(*self.letters), self.next, spacing=16)
        layout_of(buttons).setContentsMargins(16, 9, 16, 10)
        layout_of(buttons).setStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._progress)
        layout.addWidget(buttons)

    def follow(self, now: Snapshot, result: ViewResult | None, waiting: bool) -> None:
        """Bring the buttons and the place up to date. `waiting` means that a result is to come."""
        slider = result.slider if result else None
        # Within a scene, the steps are not known while a result is on its way.
        if not (waiting and now.position == self._position):
            self._position, place = now.position, Place.of(now, slider)
            done = 1 if now.at_summary else (place.scene + place.share) / place.scenes
            self._progress.setValue(round(done * self._progress.maximum()))
            action = what_comes_next(now, slider)
            text = tr(NEXT_LABELS[action])
            with_properties(self.next, text=text, accessibleName=text)
            if action in AWAITED and self.next.hasFocus():  # or Qt would hand it to any button
                self.setFocus()
            self.next.setEnabled(action not in AWAITED and not now.at_summary)
            self.skip.setVisible(action in AWAITED)
        self.back.setEnabled(bool(now.position or now.at_summary or stepped(now, slider, -1, True)))
        # Next takes the focus after a choice, so a screen reader then says how it went.
        self.next.setAccessibleDescription(_words_of(reply_prose(result, now.wording)))
        asking = not (now.answered or now.lines_held or now.at_summary)
        choices = choices_as_prose(result, now.wording) if asking else []
        for index, letter in enumerate(self.letters):
            letter.setVisible(index < len(choices))
        for letter, choice in zip(self.letters, choices, strict=False):
            name = tr("Choose {letter}: {words}", letter=letter.text(), words=_words_of(choice))
            letter.setAccessibleName(name)


def _words_of(prose: Prose) -> str:
    """Return prose as plain text, for a screen reader."""
    return " ".join("".join(span.text for span in line.spans) for line in prose)
