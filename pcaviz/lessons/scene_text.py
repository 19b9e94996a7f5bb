"""What a scene says, before or after its answer. The screen, handouts and web pages all use it."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.question import Question
from pcaviz.model.results.base import Readouts, ViewResult, result_of, results_of
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.phrase import HIDDEN_NUMBER
from pcaviz.text.prose import Line, Prose, Span, live_numbers_in, prose_of, with_live_numbers
from pcaviz.text.wording import rounded_to, tr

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
    chosen: int | None = None  # the index of the choice that the student took
    lines_held: int = 0  # so many of the caption's last lines, and any question, are yet to come
    digits: int | None = None  # the most significant digits of numbers, or None for their usual
    staged: bool = False  # whether it is a slide. Only a slide has a caption, question or numbers.
    awaited: bool = False  # whether the result is yet to come, so that no live number is known
    wide: bool = False  # whether a slide's figure lies under its words
    left_out: frozenset[str] = frozenset()  # the names of panes that are not drawn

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
        digits=scene.digits,
        staged=True,
        wide=scene.wide,
        left_out=scene.left_out,
    )


@cached_with_owner(size=4)
def sentence_of(result: ViewResult, digits: int | None) -> str:
    """Return a result's sentence, with its numbers to at most so many significant digits."""
    with rounded_to(digits):
        return result.state.tab.sentence(result) if digits else result.sentence


@cached_with_owner(size=4)
def _readouts_of(result: ViewResult, digits: int | None) -> Readouts:
    """Return a result's read-outs, to at most so many significant digits."""
    with rounded_to(digits):
        return result.state.tab.readouts(result) if digits else result.readouts


def quotable(result: ViewResult, digits: int | None = None) -> Readouts:
    """Return the numbers that a caption can quote: the read-outs and the main slider's value."""
    slider = result.slider
    of_slider = {"slider": (slider.name, str(round(slider.value)))} if slider else {}
    return _readouts_of(result, digits) | of_slider


@cached_with_owner(size=8)
def _quotable_at(result: ViewResult, value: int, digits: int | None) -> Readouts:
    """Return the numbers to quote with the main slider at a value, or as near as it goes."""
    slider = result.slider
    if slider is None:
        return {}
    value = clamped(value, slider.low, slider.high)
    there = result if value == slider.value else result_of(result.state.set(slider.path, value))
    return quotable(there, digits)


def live_numbers(prose: Prose, result: ViewResult, wording: PageText) -> dict[str, str]:
    """Return the value of each live number in some prose, or "?" where the question hides it.

    "kept" follows the main slider, and "kept at 2" is tied to one of its values. A name that the
    result does not have is left out.
    """
    values = {}
    for quoted in live_numbers_in(prose):
        key, _, at = quoted.partition(" at ")
        digits = wording.digits
        numbers = _quotable_at(result, int(at), digits) if at else quotable(result, digits)
        if key in numbers:
            hidden = key != "slider" and wording.hides(f"number/{key}")
            value = numbers[key][1].replace("\t", ", ").replace("\n", "; ")
            values[quoted] = HIDDEN_NUMBER if hidden else value
    return values


def results_for(state: State, scene: Scene | None) -> Iterator[ViewResult]:
    """Yield a state's results, each with what a scene says of it already worked out.

    A number that is tied to another value of the slider may be slow, and painting must not be.
    """
    for result in results_of(state):
        if scene and scene.state:
            sentence_of(result, scene.digits)
            for text in scene.texts:
                scene_prose(text, result, page_text_of(scene))
        yield result


def visible_readouts(result: ViewResult, wording: PageText) -> Readouts:
    """Return the read-outs, with a question mark for each number that the question hides."""

    def untold(value: str) -> str:
        """Replace each cell of a read-out by a question mark, keeping its rows and columns."""
        return "\n".join(
            "\t".join(HIDDEN_NUMBER for _ in row.split("\t")) for row in value.split("\n")
        )

    return {
        key: (name, untold(value) if wording.hides(f"number/{key}") else value)
        for key, (name, value) in _readouts_of(result, wording.digits).items()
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
    prose = prose_of(source)
    unknown = dict.fromkeys(live_numbers_in(prose), "…") if wording.awaited else {}
    return with_live_numbers(prose, live_numbers(prose, result, wording) if result else unknown)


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


def reply_prose(result: ViewResult | None, wording: PageText) -> Prose:
    """Return what is said of the student's choice: whether it is right, and its own reply."""
    question, chosen = wording.question, wording.chosen
    if question is None or chosen is None:
        return ()
    first, *rest = scene_prose(question.reply_to(chosen), result, wording) or [Line(())]
    if question.right is not None:
        mark = tr("Right.") if chosen == question.right else tr("Not quite.")
        first = first._replace(spans=(Span(f"{mark} ", bold=True), *first.spans))
    return (first, *rest) if first.spans else ()


def in_bold(prose: Prose) -> Prose:
    return tuple(
        line._replace(spans=tuple(span._replace(bold=True) for span in line.spans))
        for line in prose
    )
