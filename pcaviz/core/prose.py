"""The Markdown of captions: emphasis, code, lists, formulas between dollars, and live numbers.

Nothing else is read, so HTML, links and pictures stay as they were typed.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

DISPLAYED = re.compile(r"[ \t]*\n?(?<!\\)\$\$(.+?)\$\$[ \t]*\n?", re.S)
ITEM = re.compile(r"( *)([-*+]|\d{1,3}[.)]) +")
NUMBER = re.compile(r"\{(\w+)\}")
SPECIAL = re.compile(r"[\\*_`${]|^[-+]|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))[.)](?= )", re.M)


class Span(NamedTuple):
    text: str
    kind: Literal["text", "code", "formula", "number"] = "text"
    bold: bool = False
    italic: bool = False


class Line(NamedTuple):
    spans: tuple[Span, ...]
    marker: str = ""  # of an item in a list
    depth: int = 0
    displayed: bool = False  # it is one formula, set apart


Prose = tuple[Line, ...]


@lru_cache(maxsize=256)
def prose_of(source: str) -> Prose:
    lines: list[Line] = []
    for number, part in enumerate(DISPLAYED.split(source.strip("\n"))):
        if number % 2:
            lines.append(Line((Span(part.strip(), "formula"),), displayed=True))
        elif part:
            lines += map(_line, part.split("\n"))
    return tuple(lines)


def plain(text: str, bold: bool = False) -> Prose:
    """Text that is not to be read as Markdown."""
    return (Line((Span(text, bold=bold),)),) if text else ()


def quoting(prose: Prose, numbers: Mapping[str, str]) -> Prose:
    """With the live numbers filled in. A name that is none of them stays as it was typed."""

    def filled(span: Span) -> Span:
        if span.kind != "number":
            return span
        return span._replace(text=numbers.get(span.text, f"{{{span.text}}}"), kind="text")

    return tuple(line._replace(spans=tuple(map(filled, line.spans))) for line in prose)


def escaped(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)


def _line(text: str) -> Line:
    if not (item := ITEM.match(text)):
        return Line(tuple(_spans(text.strip())))
    marker = item[2] if item[2][0].isdigit() else "•"
    return Line(tuple(_spans(text[item.end() :])), marker, min(len(item[1]) // 2, 3))


def _spans(text: str) -> Iterator[Span]:
    bold = italic = 0
    for token in _parser().parseInline(text)[0].children or ():
        bold += token.nesting * (token.tag == "strong")
        italic += token.nesting * (token.tag == "em")
        span = Span(token.content, bold=bool(bold), italic=bool(italic))
        if token.type == "math_inline":
            yield span._replace(kind="formula")
        elif token.type == "code_inline":
            yield span._replace(kind="code")
        else:
            for number, part in enumerate(NUMBER.split(token.content)):
                if part:
                    yield span._replace(text=part, kind="number" if number % 2 else "text")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
    parser.disable("text_join")  # so that an escaped brace starts no live number
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)  # "$5 or $6"
