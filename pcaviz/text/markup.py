"""Italics, subscripts, superscripts and Greek, in the words that a user gives a figure.

Text from the data is never read as markup. Only what is passed to `marked` is.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

GREEK = {
    name: unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    for letter in (
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
        " sigma tau upsilon phi chi psi omega"
    ).split()
    for name, case in ((letter, "SMALL"), (letter.capitalize(), "CAPITAL"))
}
TOKEN = re.compile(rf"\\(?:{'|'.join(GREEK)}|[*\\_^{{}}])|[_^]\{{|.", re.S)
SPECIAL = re.compile(r"[*\\]|[_^](?=\{)")


class Run(NamedTuple):
    """A stretch of text that is all in one style."""

    text: str
    italic: bool = False
    level: int = 0  # −1 below the line, and 1 above it


@dataclass(frozen=True)
class RichText:
    """Text with italics, subscripts or superscripts in it. `str` gives its letters alone."""

    runs: tuple[Run, ...]

    def __str__(self) -> str:
        return "".join(run.text for run in self.runs)


Printable = str | RichText


def marked(source: str) -> Printable:
    """Read markup into `RichText`, or into a plain string if it has no italics or scripts.

    A star with no partner stays a star.
    """
    tokens, runs, italic, level = TOKEN.findall(source), list[Run](), False, 0
    stars = tokens.count("*") // 2 * 2
    for token in tokens:
        if token == "*" and stars:
            italic, stars = not italic, stars - 1
        elif token in ("_{", "^{"):
            level = 1 if token == "^{" else -1
        elif token == "}" and level:
            level = 0
        else:
            letter = GREEK.get(token[1:], token[-1])
            if runs and runs[-1][1:] == (italic, level):
                letter = runs.pop().text + letter
            runs.append(Run(letter, italic, level))
    text = RichText(tuple(runs))
    return text if any(run.italic or run.level for run in runs) else str(text)


def escaped(text: str) -> str:
    """Put backslashes in a text so that `marked` reads none of it as markup."""
    return SPECIAL.sub(r"\\\g<0>", text)
