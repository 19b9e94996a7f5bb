"""What a slide says, as blocks of text: its caption, its question, its numbers and its finding."""

from dataclasses import replace

from pcaviz.drawing.surface import FIGURES
from pcaviz.lessons.guesses import prompt, verdict
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import (
    PageText,
    choices_as_prose,
    in_bold,
    reply_prose,
    rows_of,
    scene_prose,
    sentence_of,
    visible_readouts,
)
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.text_stack import Look, TextBlock
from pcaviz.text.prose import Line, Prose, Span, plain

EMPTY_LINE = 0.4  # the room that it adds between two lines of a caption, in ems
LONGER_IF_WRONG = 4  # "Not quite." has so many more letters than "Right."


def caption_blocks(result: ViewResult | None, wording: PageText, space: float) -> list[TextBlock]:
    """Return a block for each line of the caption, `space` ems apart or more."""
    blocks, gap = [], space
    for line in scene_prose(wording.caption, result, wording):
        if line.spans:
            blocks.append(TextBlock((line,), space=gap))
        gap = space if line.spans else space + EMPTY_LINE
    count = len(blocks) - wording.lines_held
    return blocks[:count] + _held_back(blocks[count:])


def question_blocks(result: ViewResult | None, wording: PageText) -> list[TextBlock]:
    """Return the blocks of a scene's question: its text, its choices, any reply, and the answer.

    If it asks for a guess, the prompt or the verdict comes last.
    """
    if not (question := wording.question):
        return []
    blocks = [TextBlock(in_bold(scene_prose(question.text, result, wording)), space=1)]
    for number, choice in enumerate(choices_as_prose(result, wording)):
        look = _look_of(number, wording)
        passed_over = wording.answered and question.right is not None and look == "choice"
        colour = "muted" if passed_over else "ink"
        blocks.append(TextBlock(choice, colour, 0.3 if number else 0.55, look, number))
    if wording.answered:
        blocks.append(TextBlock(reply_prose(result, wording)))
        blocks.append(TextBlock(scene_prose(question.explanation, result, wording), space=0.6))
    if question.guess and result and wording.guess is not None:
        about_guess = verdict(result, wording.guess) if wording.answered else prompt(result)
        blocks.append(TextBlock(plain(about_guess), "other", 0.6))
    blocks = [block for block in blocks if block.prose]
    return _held_back(blocks) if wording.lines_held else blocks


def result_blocks(result: ViewResult | None, wording: PageText, lines: int) -> list[TextBlock]:
    """Return the blocks of the read-outs and of the view's own sentence, if the scene has them.

    At least so many `lines` are kept for the sentence.
    """
    blocks = []
    if result and wording.numbers and result.readouts:
        blocks.append(TextBlock(numbers=rows_of(visible_readouts(result, wording)), space=1))
    if result and wording.sentence:
        finding = _with_numbers_in_bold(sentence_of(result, wording.digits))
        least = max(lines, wording.least_lines, result.least_lines)
        shown = not wording.hides(SENTENCE)
        blocks.append(TextBlock(finding, space=1, look="finding", least_lines=least, shown=shown))
    return blocks


def at_its_fullest(wording: PageText) -> PageText:
    """Return the wording with its answer shown, and the longest reply that a click could bring."""
    question = wording.question
    if question is None or wording.guess is None or not question.choices:
        return replace(wording, answered=True)

    def length(choice: int) -> int:
        """Return how long a choice's reply is, allowing for the longer mark of a wrong one."""
        letters = len(question.reply_to(choice))
        return letters if choice == question.right else letters + LONGER_IF_WRONG

    return replace(wording, answered=True, chosen=max(range(len(question.choices)), key=length))


def _look_of(choice: int, wording: PageText) -> Look:
    """Return how a choice is marked: not at all, until a question with a right one is answered."""
    right = wording.question.right if wording.question and wording.answered else None
    if right is None:
        return "choice"
    if choice == right:
        return "right"
    return "wrong" if choice == wording.chosen else "choice"


def _held_back(blocks: list[TextBlock]) -> list[TextBlock]:
    return [replace(block, shown=False) for block in blocks]


def _with_numbers_in_bold(sentence: str) -> Prose:
    """Wrap a sentence as prose, without reading it as Markdown, and set its numbers in bold."""
    spans, start = list[Span](), 0
    for found in FIGURES.finditer(sentence):
        spans += [Span(sentence[start : found.start()]), Span(found[0], bold=True)]
        start = found.end()
    return (Line((*spans, Span(sentence[start:]))),)
