"""What a scene says, before or after its answer. The screen, handouts and web pages all use it."""

from dataclasses import dataclass
from string import ascii_uppercase

from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.question import Question
from pcaviz.model.results.base import Readouts, ViewResult
from pcaviz.text.prose import Prose, Span, prose_of, quoting

UNTOLD = "?"
Rows = list[tuple[str, list[str]]]  # a read-out's name stands in its first row alone


@dataclass(frozen=True)
class PageText:
    title: str = ""
    caption: str = ""
    sentence: bool = True
    least_lines: int = 0  # of the sentence, so that the panes stay put as its numbers change
    steps: bool = True  # any line on how the data was prepared
    numbers: bool = False
    question: Question | None = None
    answered: bool = True
    guess: tuple[float, ...] | None = ()  # None where no guess can be made, as on paper
    aside: bool = True  # the question and the numbers are on the page, and not somewhere else

    def hides(self, key: str) -> bool:
        return bool(self.question and not self.answered and self.question.hides(key))


def page_text_of(
    scene: Scene | None, answered: bool = True, guess: tuple[float, ...] = ()
) -> PageText:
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
    """The read-outs, and the value of the main slider."""
    slider = result.slider
    own = {"slider": (slider.name, str(round(slider.value)))} if slider else {}
    return result.readouts | own


def readouts_told(result: ViewResult, wording: PageText) -> Readouts:
    def untold(value: str) -> str:
        return "\n".join("\t".join(UNTOLD for _ in row.split("\t")) for row in value.split("\n"))

    return {
        key: (name, untold(value) if wording.hides(f"number/{key}") else value)
        for key, (name, value) in result.readouts.items()
    }


def rows_of(readouts: Readouts) -> Rows:
    return [
        ("" if number else name, row.split("\t"))
        for name, value in readouts.values()
        for number, row in enumerate(value.split("\n"))
    ]


def told(source: str, result: ViewResult | None, wording: PageText) -> Prose:
    if not source:
        return ()
    readouts = quotable(result) | readouts_told(result, wording) if result else {}
    numbers = {k: v.replace("\t", ", ").replace("\n", "; ") for k, (_, v) in readouts.items()}
    return quoting(prose_of(source), numbers)


def choices_told(result: ViewResult | None, wording: PageText) -> list[Prose]:
    """Each is one line, behind its letter."""
    choices = wording.question.choices if wording.question else ()
    lines: list[Prose] = []
    for letter, choice in zip(ascii_uppercase, choices, strict=False):
        first, *_ = (*told(choice, result, wording), *prose_of(UNTOLD))
        typed = (Span(f"{first.marker} "),) * bool(first.marker)  # such as "2." or "- 1"
        lines.append((first._replace(spans=typed + first.spans, marker=letter, displayed=False),))
    return lines


def in_bold(prose: Prose) -> Prose:
    return tuple(
        line._replace(spans=tuple(span._replace(bold=True) for span in line.spans))
        for line in prose
    )
