"""Reads LaTeX into MathML.

latex2mathml does the parsing. What it would misread in silence is first rewritten in terms
that it knows, and what it does not know is raised as a `FormulaError`.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from xml.etree.ElementTree import Element

from latex2mathml import commands
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from pcaviz.text.formulas.fault import FormulaError
from pcaviz.text.wording import msg

MOST_LETTERS = 1000
NO_COMMAND = msg("There is no command {name}.")
COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.S)
MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def)(?![a-zA-Z])")
# A percent sign starts a comment only where a new line could end it, and never after a number.
COMMENT = re.compile(r"(?<![\\\d])(?<!\d )%.*\n")
NEW_ROW = re.compile(r"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^{}]*)\}")
TEXT = r"text(?:bf|it|md|normal|rm|sf|tt|up)?|emph|mbox|hbox"
SAME_ENVIRONMENT = {
    "align": "align*",
    "aligned": "align*",
    "split": "align*",
    "eqnarray": "align*",
    "flalign": "align*",
    "gather": "displaylines",
    "gathered": "displaylines",
    "multline": "displaylines",
    "dcases": "cases",
    "equation": "",
    "displaymath": "",
}
SAME_COMMAND = {
    r"\hat": r"\overset{\Large ˆ}",  # ziamath would stretch it, as it does \widehat
    r"\sim": "∼",
    r"\perp": "⟂",
    r"\mathds": r"\mathbb",
    r"\mathbbm": r"\mathbb",
    r"\nonumber": "",
    r"\notag": "",
}
# The parser loses whatever follows the first, and doubles all that is within the second.
MISREAD = (r"\genfrac", r"\sideset")
SIGNS_IN_TEXT = {
    **{f"\\{sign}": sign for sign in "%&#_${} "},
    **dict.fromkeys((r"\,", r"\:", r"\;"), "\u2009"),
    "~": " ",
    "\n": " ",
    "-": "\u2010",  # ziamath would draw a rule
    "--": "–",
    "---": "—",
    "``": "“",
    "''": "”",
    "{": "",
    "}": "",
}
ACCENTS = {
    "'": "\u0301",
    "`": "\u0300",
    "^": "\u0302",
    "~": "\u0303",
    '"': "\u0308",
    "c": "\u0327",
}
ACCENTED = re.compile(r"""\\(['`^~"]|c(?![a-zA-Z]))\s*(?:\{(\w)\}|(\w))""")
PIECE_OF_TEXT = re.compile(rf"\$[^$]+\$|\\\(.+?\\\)|{COMMAND.pattern}|-{{1,3}}|``|''|.", re.S)


def mathml_of(source: str, displayed: bool) -> Element:
    """Parse a formula. Tags and the names of operators are text, marked with a `class`."""
    _check_source(source)
    math = convert_to_element(_rewritten(source), display="block" if displayed else "inline")
    del math.attrib["xmlns"]  # ziamath looks for tags without it
    for element in math.iter():
        text = element.text or ""
        if element.get("minsize") and convert_symbol(text):  # as after \big
            text = f"&#x{convert_symbol(text)};"
        # The parser passes on whatever it does not know as if it were a letter.
        if unknown := COMMAND.search(text):
            raise FormulaError(NO_COMMAND, name=unknown[0])
        if element.tag == "mi" and text == "&":
            raise FormulaError(
                msg("& only separates columns, as in a matrix. For the sign, type \\&.")
            )
        element.text = html.unescape(text)
    return math


def _check_source(source: str) -> None:
    """Raise a `FormulaError` if a formula is too long, defines commands or has unpaired braces."""
    if len(source) > MOST_LETTERS:
        raise FormulaError(msg("It has more than {most} characters."), most=MOST_LETTERS)
    if MACRO.search(source):
        raise FormulaError(msg("New commands cannot be defined."))
    braces = COMMAND.sub("", source)
    if braces.count("{") != braces.count("}") or _closing_brace(source, 0) < len(source):
        raise FormulaError(msg("Its braces do not pair up."))


def _rewritten(source: str) -> str:
    """Rewrite the LaTeX that latex2mathml would misread, in terms that it knows."""
    source = COMMENT.sub("\n", NEW_ROW.sub(r"\\\\ ", source))
    source = _replace_commands("label", source, lambda _name, _argument: "")
    source = _replace_commands(r"operatorname\*?", source, _rewrite_operator)
    source = _replace_commands(r"tag\*?", source, _rewrite_tag)
    source = _replace_commands(TEXT, source, _rewrite_text)
    if "{eqnarray" in source:  # it has a column for the sign, and align does not
        source = re.sub(r"&([^&]*)&", r"&\1 ", source)
    source = ENVIRONMENT.sub(_rewrite_environment, source)
    source = COMMAND.sub(_rewrite_command, source)
    source = re.sub(r"(\\[a-zA-Z]+)\s*\\nolimits", r"{\1}", source)
    source = re.sub(r"\\arg\s*\\(max|min)(?![a-zA-Z])", r"\\arg\1", source)
    source = re.sub(r"\\mathrm\{", r"\\mathrm {", source)  # or one letter would stay italic
    source = re.sub(r"(?<!\\)%", r"\\%", source)
    source = re.sub(r"(?<!\\)\|\|", r"\\|", source)
    source = re.sub(r"\\binom(\{[^{}]*\})(\{[^{}]*\})", r"\\left(\1\\atop\2\\right)", source)
    source = re.sub(r"\\not\s*=", r"\\neq ", source)
    return source.replace(":=", r"\coloneq ")


def _closing_brace(source: str, start: int) -> int:
    """Return the index of the brace that closes the group round `start`, or the source's length."""
    depth = 0
    for token in re.finditer(r"\\.|[{}]", source[start:]):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth < 0:
            return start + token.start()
    return len(source)


def _replace_commands(names: str, source: str, rewrite: Callable[[str, str], str]) -> str:
    """Replace each command that matches `names`, and its argument, by `rewrite(name, argument)`."""
    found = re.search(rf"\\({names})\s*\{{", source)
    if not found:
        return source
    end = _closing_brace(source, found.end())
    rewritten = rewrite(found[1], source[found.end() : end])
    return (
        source[: found.start()] + rewritten + _replace_commands(names, source[end + 1 :], rewrite)
    )


def _rewrite_operator(name: str, argument: str) -> str:
    """Rewrite an operatorname command as upright text, with a class that marks it for spacing."""
    kind = "limits" if name.endswith("*") else "operator"
    words = argument.replace("-", r"\text{-}")
    return rf"\class{{{kind}}}{{\mathrm{{{words}}}}}"


def _rewrite_tag(name: str, argument: str) -> str:
    """Rewrite an equation's tag as text with the class "tag", in brackets unless it is starred."""
    label = argument if name.endswith("*") else f"({argument})"
    return rf"\class{{tag}}{{\text{{{label}}}}}"


def _rewrite_text(name: str, argument: str) -> str:
    """Spell text out as character codes, since the parser reads no escapes or formulas in it."""
    name = "text" if name.endswith("box") else name
    # An inner \textbf is set as a formula between two runs of the outer text.
    argument = _replace_commands(TEXT, argument, lambda inner, words: rf"\(\{inner}{{{words}}}\)")
    argument = ACCENTED.sub(lambda found: (found[2] or found[3]) + ACCENTS[found[1]], argument)
    spelled = ""
    for piece in PIECE_OF_TEXT.findall(unicodedata.normalize("NFC", argument)):
        if piece in SIGNS_IN_TEXT or len(piece) == 1:
            spelled += "".join(f"&#{ord(sign)};" for sign in SIGNS_IN_TEXT.get(piece, piece))
        else:
            formula = re.sub(r"^(?:\$|\\\()|(?:\$|\\\))$", "", piece)
            spelled += rf"}}{{{_replace_commands(TEXT, formula, _rewrite_text)}}}\{name}{{"
    whole = rf"\{name}{{{spelled}}}"
    return whole if "}" not in spelled else f"{{{whole}}}"


def _rewrite_environment(found: re.Match[str]) -> str:
    """Put an environment in braces, so that a power or its brackets take in just the whole."""
    edge, typed = found.groups()
    name = SAME_ENVIRONMENT.get(typed.removesuffix("*"), typed)
    if name and f"\\{name}" not in commands.MATRICES:
        raise FormulaError(msg("There is no environment {name}."), name=typed)
    command = rf"\{edge}{{{name}}}" if name else ""
    return f"{{{command}" if edge == "begin" else f"{command}}}"


def _rewrite_command(found: re.Match[str]) -> str:
    """Return the parser's equivalent of a command. Raise `FormulaError` if it would be misread."""
    name = SAME_COMMAND.get(found[0], found[0])
    # The parser takes any \math… for a font, and draws one that it does not know as plain.
    known = name in commands.LOCAL_FONTS or name in commands.MATH_NON_FONT_COMMANDS
    if (name.startswith(r"\math") and not known) or name in MISREAD:
        raise FormulaError(NO_COMMAND, name=name)
    return name
