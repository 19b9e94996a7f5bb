"""What a scene says, before or after its answer. The screen, handouts and web pages all use it."""

from dataclasses import dataclass
from string import ascii_uppercase

from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.question import Question
from pcaviz.model.results.base import Readouts, ViewResult
from pcaviz.text.phrase import HIDDEN_NUMBER
from pcaviz.text.prose import Prose, Span, prose_of, with_live_numbers

# The name and cells of each row; a read-out's name is only in its first row.
Rows = list[tuple[str, list[str]]]


@dataclass(frozen=True)
class PageText:
    """The words that go on a page with a figure, and which of its optional parts are shown."""

    title: str = ""
    caption: str = ""
    sentence: bool = True  # whether the view's own sentence is shown
    # Lines kept for the sentence, so that the panes stay put as its numbers change.
    least_lines: int = 0
    steps: bool = True  # whether the line on how the data was prepared is shown
    numbers: bool = False  # whether the read-outs are shown
    question: Question | None = None
    answered: bool = True
    guess: tuple[float, ...] | None = ()  # None where no guess can be made, as on paper
    # Whether the question and the numbers are on the page, and not somewhere else.
    aside: bool = True

    def hides(self, key: str) -> bool:
        """Tell whether an unanswered question keeps back the part of the page with this key."""
        return bool(self.question and not self.answered and self.question.hides(key))


def page_text_of(
    scene: Scene | None, answered: bool = True, guess: tuple[float, ...] = ()
) -> PageText:
    """Return a scene's words for its page, or the defaults if there is no scene."""
    if scene is None:
        return PageText()
    return PageText(
        scene.title,
        scene.caption,
        sentence=scene.sentence,
        numbers=scene.numbers,
        question=scene.question,
        answered=answered,
        guess=guess,
    )


def quotable(result: ViewResult) -> Readouts:
    """Return the numbers that a caption can quote: the read-outs and the main slider's value."""
    slider = result.slider
    of_slider = {"slider": (slider.name, str(round(slider.value)))} if slider else {}
    return result.readouts | of_slider


def visible_readouts(result: ViewResult, wording: PageText) -> Readouts:
    """Return the read-outs, with a question mark for each number that the question hides."""

    def untold(value: str) -> str:
        """Replace each cell of a read-out by a question mark, keeping its rows and columns."""
        return "\n".join(
            "\t".join(HIDDEN_NUMBER for _ in row.split("\t")) for row in value.split("\n")
        )

    return {
        key: (name, untold(value) if wording.hides(f"number/{key}") else value)
        for key, (name, value) in result.readouts.items()
    }


def rows_of(readouts: Readouts) -> Rows:
    """Split read-outs into the rows and cells of a table, at their line breaks and tabs."""
    return [
        ("" if number else name, row.split("\t"))
        for name, value in readouts.values()
        for number, row in enumerate(value.split("\n"))
    ]


def scene_prose(source: str, result: ViewResult | None, wording: PageText) -> Prose:
    """Read a scene's Markdown and fill in its live numbers, with "?" for any that are hidden."""
    if not source:
        return ()
    readouts = quotable(result) | visible_readouts(result, wording) if result else {}
    numbers = {k: v.replace("\t", ", ").replace("\n", "; ") for k, (_, v) in readouts.items()}
    return with_live_numbers(prose_of(source), numbers)


def choices_as_prose(result: ViewResult | None, wording: PageText) -> list[Prose]:
    """Return the question's choices as prose: the first line of each, marked A, B, C and so on."""
    choices = wording.question.choices if wording.question else ()
    lines: list[Prose] = []
    for letter, choice in zip(ascii_uppercase, choices, strict=False):
        prose = scene_prose(choice, result, wording) or prose_of(HIDDEN_NUMBER)
        first = prose[0]
        spans = first.spans
        if first.marker:  # a choice such as "2. or so" was read as an item of a list
            spans = (Span(f"{first.marker} "), *spans)
        lines.append((first._replace(spans=spans, marker=letter, displayed=False),))
    return lines


def in_bold(prose: Prose) -> Prose:
    return tuple(
        line._replace(spans=tuple(span._replace(bold=True) for span in line.spans))
        for line in prose
    )
