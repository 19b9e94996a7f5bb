"""A student's way through a lesson: how far they have got, and what they answered."""

from dataclasses import dataclass, field
from typing import Literal

from pcaviz.lessons.lesson import Lesson
from pcaviz.lessons.question import Question
from pcaviz.model.settings.tab import Guess

# "given" is a choice or a guess that is neither right nor wrong, and "seen" is the answer to a
# question that takes neither. An "open" question has not had its answer shown.
Outcome = Literal["right", "wrong", "given", "skipped", "seen", "open"]


@dataclass(frozen=True)
class Answer:
    """What a student had chosen or guessed when a question's answer was shown."""

    chosen: int | None = None
    guess: Guess = ()


@dataclass(eq=False)
class Attempt:
    """One reading of a lesson.

    Undo does not take an answer back, so this changes in place.
    """

    position: int = 0  # of the scene that was last read; one past the last scene is the summary
    answers: dict[int, Answer] = field(default_factory=dict)  # the first, by the scene's position

    def outcomes(self, lesson: Lesson) -> dict[int, Outcome]:
        """Return how each question went, by the position of its scene."""
        return {
            position: _outcome(scene.question, self.answers.get(position))
            for position, scene in enumerate(lesson)
            if scene.question
        }


def _outcome(question: Question, answer: Answer | None) -> Outcome:
    if answer is None:
        return "open"
    if answer.chosen is not None and question.right is not None:
        return "right" if answer.chosen == question.right else "wrong"
    if answer != Answer():
        return "given"
    return "skipped" if question.choices or question.guess else "seen"
