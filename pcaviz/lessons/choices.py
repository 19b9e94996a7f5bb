"""A question's choices as an author types them: one a line, with its reply indented below."""

import re
from typing import NamedTuple

from pcaviz.lessons.question import Question

STAR = re.compile(r"\*\s+")  # it marks the right choice


class TypedChoice(NamedTuple):
    text: str
    starred: bool
    reply: str = ""


def choices_in(text: str) -> list[TypedChoice]:
    """Read typed choices. A line that is indented further than the first is part of a reply."""
    lines = [line for line in text.split("\n") if line.strip()]
    choices: list[TypedChoice] = []
    for line in lines:
        words = line.strip()
        if _indent(line) > _indent(lines[0]):
            last = choices.pop()
            choices.append(last._replace(reply=f"{last.reply}\n{words}".strip()))
        elif star := STAR.match(words):
            choices.append(TypedChoice(words[star.end() :], True))
        else:
            choices.append(TypedChoice(words, False))
    return choices


def typed_choices(question: Question) -> str:
    """Return the text that `choices_in` reads as this question's choices and replies."""
    lines = []
    for number, choice in enumerate(question.choices):
        lines.append(f"* {choice}" if number == question.right else choice)
        lines += [f"    {line}" for line in question.reply_to(number).splitlines()]
    return "\n".join(lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
