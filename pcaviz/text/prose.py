"""The Markdown of captions: emphasis, colour, code, lists, LaTeX formulas, and live numbers.

Nothing else is read, so HTML, links and pictures stay as they were typed.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

MOST_LETTERS_SHOWN, MOST_LINES_SHOWN = 10_000, 200  # far more than can be read on one page
DISPLAYED = re.compile(
    r"""
      \$\$ (?P<dollars>.+?) \$\$
    | \\\[ (?P<brackets>.+?) \\\]
    | ^[ \t]* (?P<bare> \\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\}
                        .+? \\end\{(?P=name)\} )
    | \\. | `[^`\n]+`  # these two are only stepped over
    """,
    re.S | re.M | re.X,
)
IN_DOLLARS = re.compile(r"\$((?:\\.|[^\\$])+)\$")
IN_BRACKETS = re.compile(r"\\\(((?:\\.|[^\\])+?)\\\)")
ITEM = re.compile(r"( *)([-*+]|\d{1,3}[.)]) +")
NUMBER = re.compile(r"\{(\w+(?: at \d{1,9})?)\}")
COLOURED = re.compile(r"\[((?:\\.|[^\[\]\\])+)\]\{\.(\w+)\}")  # as in Pandoc: [words]{.pc1}
# The theme's colour for each name that an author can give to words.
COLOURS = {
    **{name: name for name in ("data", "rebuilt", "error", "pc1", "pc2", "other")},
    **{f"group{number + 1}": f"class {number}" for number in range(10)},
}
SPECIAL = re.compile(r"[\\*_`${]|^[-+]|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))[.)](?= )", re.M)


class Span(NamedTuple):
    """A stretch of a line that is of one kind and style. A "number" names a live read-out."""

    text: str
    kind: Literal["text", "code", "formula", "number"] = "text"
    bold: bool = False
    italic: bool = False
    colour: str = ""  # a value of COLOURS, or empty for that of the text around it


class Line(NamedTuple):
    """One line of a caption, before it is wrapped."""

    spans: tuple[Span, ...]
    marker: str = ""  # the bullet or number, if it is an item in a list
    depth: int = 0  # how deeply that item is nested
    displayed: bool = False  # it is one formula, set apart


Prose = tuple[Line, ...]


@lru_cache(maxsize=256)
def prose_of(source: str) -> Prose:
    """Read a caption into its lines."""
    source = shown_part(source).strip("\n")
    lines: list[Line] = []
    start = 0
    for found in DISPLAYED.finditer(source):
        formula = found["dollars"] or found["brackets"] or found["bare"]
        if formula:
            before = source[start : found.start()].rstrip(" \t").removesuffix("\n")
            lines += _lines(before, start > 0)
            lines.append(Line((Span(formula.strip(), "formula"),), displayed=True))
            start = found.end()
    return (*lines, *_lines(source[start:], start > 0))


def shown_part(source: str) -> str:
    """Cut a text short if it is too long to lay out quickly."""
    part = "\n".join(source[:MOST_LETTERS_SHOWN].split("\n")[:MOST_LINES_SHOWN])
    return source if part == source else part + "…"


def plain(text: str, bold: bool = False) -> Prose:
    """Wrap a text as prose, without reading it as Markdown."""
    return (Line((Span(text, bold=bold),)),) if text else ()


def live_numbers_in(prose: Prose) -> list[str]:
    """List the live numbers that are quoted, such as "kept" or "kept at 2"."""
    return [span.text for line in prose for span in line.spans if span.kind == "number"]


def with_live_numbers(prose: Prose, numbers: Mapping[str, str]) -> Prose:
    """Fill in the live numbers, such as {k}. A name that is not in `numbers` stays as typed."""

    def filled(span: Span) -> Span:
        """Replace a live number's span by its value. Return any other span as it is."""
        if span.kind != "number":
            return span
        return span._replace(text=numbers.get(span.text, f"{{{span.text}}}"), kind="text")

    return tuple(line._replace(spans=tuple(map(filled, line.spans))) for line in prose)


def escaped(text: str) -> str:
    """Put backslashes in a text so that `prose_of` reads none of it as Markdown or a formula."""
    return SPECIAL.sub(r"\\\g<0>", text)


def _lines(text: str, after_formula: bool) -> list[Line]:
    """Read the text between displayed formulas, whose own line breaks make no empty line."""
    if after_formula:
        text = text.lstrip(" \t").removeprefix("\n")
    return list(map(_line, text.split("\n"))) if text else []


def _line(text: str) -> Line:
    """Read one line, which may be an item in a list."""
    if not (item := ITEM.match(text)):
        return Line(tuple(_spans(text.strip())))
    marker = item[2] if item[2][0].isdigit() else "•"
    return Line(tuple(_spans(text[item.end() :])), marker, min(len(item[1]) // 2, 3))


def _spans(text: str) -> Iterator[Span]:
    """Split a line's Markdown into spans of text, code, formulas and live numbers."""
    bold = italic = 0
    for token in _parser().parseInline(text)[0].children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        span = Span(token.content, bold=bool(bold), italic=bool(italic))
        if token.type == "coloured":
            for inner in _spans(token.content):
                yield inner._replace(
                    bold=True, italic=inner.italic or span.italic, colour=token.info
                )
        elif token.type == "math_inline":
            yield span._replace(kind="formula")
        elif token.type == "code_inline":
            yield span._replace(kind="code")
        else:
            for number, part in enumerate(NUMBER.split(token.content)):
                if part:
                    yield span._replace(text=part, kind="number" if number % 2 else "text")


@cache
def _parser() -> "MarkdownIt":
    """Return a Markdown parser that knows only emphasis, colour, code, escapes and formulas."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
    parser.disable("text_join")  # so that an escaped brace starts no live number
    parser.inline.ruler.before("escape", "math_inline", _read_formula)
    parser.inline.ruler.before("escape", "coloured", _read_coloured)
    return parser


def _read_coloured(state: "StateInline", silent: bool) -> bool:
    """Take words in a mark's colour, if some start here. This is a rule for markdown-it."""
    found = COLOURED.match(state.src, state.pos)
    if not found or found[2].lower() not in COLOURS:
        return False
    if not silent:
        token = state.push("coloured", "span", 0)
        token.content, token.info = found[1], COLOURS[found[2].lower()]
    state.pos = found.end()
    return True


def _read_formula(state: "StateInline", silent: bool) -> bool:
    """Take a formula in the line, if one starts here. This is a rule for markdown-it."""
    found = IN_BRACKETS.match(state.src, state.pos) or IN_DOLLARS.match(state.src, state.pos)
    if not found or (found.re is IN_DOLLARS and _is_money(found)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def _is_money(found: re.Match[str]) -> bool:
    """Tell whether either of two dollars belongs to a price, as in "$5 or $6" or "5$, 6$"."""
    before, inside, after = found.string[: found.start()], found[1], found.string[found.end() :]
    if inside != inside.strip():
        return True
    if inside[0].isdigit() and re.match(r"\\[a-zA-Z]", after):  # "$5 for 2$\sigma$"
        return True
    beside_digit = before[-1:].isdigit() or after[:1].isdigit()
    return beside_digit and not re.match(r"[\\^_a-zA-Zα-ωΑ-Ω]", inside)
