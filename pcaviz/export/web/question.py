"""A scene's question in a page: its choices, what is said of each, and its answer."""

from string import ascii_uppercase

from pcaviz.export.web.tags import Html, tag
from pcaviz.export.web.words import Writer
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import choice_line
from pcaviz.text.prose import prose_of
from pcaviz.text.wording import tr


def question_html(question: Question, writer: Writer, name: str, has_slider: bool) -> Html:
    """Return a question, whose text gets the id `name`. `has_slider` says if one takes a guess.

    The style shows the answer wherever the `details` element is open, so that needs no script.
    """
    places = range(len(question.choices))
    choices = [tag("li", "", _choice(question, place, writer)) for place in places]
    summary = tag(
        "summary",
        "",
        tag("span", "asked", tr("Show the answer")),
        tag("span", "answered", tr("Ask again")),
    )
    return tag(
        "div",
        "question",
        tag("div", "asks", writer.text(question.text) or tr("Question"), id=name),
        _prompt(has_slider) if question.guess else "",
        tag("ol", "choices", *choices) if choices else "",
        tag("div", "feedback", role="status"),
        tag("details", "", summary, tag("div", "explanation", writer.text(question.explanation))),
        *(_feedback(question, place, writer) for place in places),
        role="group",
        aria_labelledby=name,
    )


def _prompt(has_slider: bool) -> Html:
    """Ask for a guess in a way that the page allows, with a script or without."""
    think = tr("Make your guess in your head first.")
    if not has_slider:
        return tag("p", "guess asked", think)
    slide = tag("span", "scripted", tr("Set your guess with the slider."))
    return tag("p", "guess asked", slide, tag("noscript", "", think))


def _choice(question: Question, place: int, writer: Writer) -> Html:
    """Return the button of a choice, with the words that mark it once the answer is shown."""
    is_right = place == question.right
    words = tag(
        "span",
        "wording",
        tag("span", "", writer.spans(choice_line(prose_of(question.choices[place])))),
        " ",
        tag("span", "mark yours", tr("Your choice")),
        " ",
        tag("span", "mark answered", tr("Right answer")) if is_right else "",
    )
    classes = "choice"
    if question.right is not None:
        classes += " right" if is_right else " wrong"
    # The script enables it.
    return tag("button", classes, tag("b", "", ascii_uppercase[place]), " ", words, disabled="")


def _feedback(question: Question, place: int, writer: Writer) -> Html:
    """Return a template of what is said to a reader who takes a choice."""
    chosen = ascii_uppercase[place]
    if question.right is None:
        verdict = tag("p", "verdict", tr("You chose {choice}.", choice=chosen))
    elif place == question.right:
        verdict = tag("p", "verdict right", tr("{choice} is right.", choice=chosen))
    else:
        right = ascii_uppercase[question.right]
        text = tr("{choice} is not right. The answer is {right}.", choice=chosen, right=right)
        verdict = tag("p", "verdict wrong", text)
    return tag("template", "", verdict, writer.text(question.reply_to(place)))
