"""LaTeX, typeset as outlines."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pcaviz.core.prose import Prose
from pcaviz.core.wording import msg, shortened, tr

SIZE, MARGIN = 100, 5  # of the SVG's text
MOST_LETTERS, MOST_EMS = 1000, 200
INK = "#010203"  # stands for the colour of the text around it
MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def)(?![a-zA-Z])")
HAT = re.compile(r"\\hat(?![a-zA-Z])")  # ziamath would stretch it, as it does \widehat
UNKNOWN = re.compile(r"<m[io][^>]*>(\\\w+)<")
FAULTS = {  # by the name of the error
    "ExtraLeftOrMissingRightError": msg("Each \\left needs a \\right."),
    "MissingSuperScriptOrSubscriptError": msg("Something must follow ^ or _."),
    "DoubleSubscriptsError": msg("It has two subscripts in a row."),
    "DoubleSuperscriptsError": msg("It has two superscripts in a row."),
    "MissingEndError": msg("Each \\begin needs an \\end."),
}


@dataclass(frozen=True)
class Formula:
    """Its sizes are in ems."""

    outlines: str = ""
    width: float = 0
    height: float = 0
    descent: float = 0
    fault: str = ""  # why it could not be typeset

    def svg(self, colour: str) -> bytes:
        return self.outlines.replace(INK, colour).encode()


@lru_cache(maxsize=512)
def typeset(source: str, displayed: bool = False) -> Formula:
    import ziamath
    from ziamath.zmath import tex2mml

    ziamath.config.svg2 = False  # Qt cannot draw symbols
    ziamath.config.math.color = INK
    if fault := _plain_fault(source):
        return Formula(fault=fault)
    try:
        if unknown := UNKNOWN.search(tex2mml(source)):
            return Formula(fault=tr("There is no command {name}.", name=unknown[1]))
        source = HAT.sub(r"\\overset{\\Large ˆ}", source)
        math = ziamath.Latex(source, size=SIZE, inline=not displayed, margin=MARGIN)
        width, height = ((side + 2 * MARGIN) / SIZE for side in math.getsize())
        if not (0 < width < MOST_EMS and 0 < height < MOST_EMS):
            return Formula(fault=tr("It is empty, or too large."))
        return Formula(math.svg(), width, height, (MARGIN - math.getyofst()) / SIZE)
    except Exception as error:  # the typesetter fails in any way on what it cannot read
        usual = msg("A part of it is missing, or out of place.")
        return Formula(fault=tr(FAULTS.get(type(error).__name__, usual)))


def faults_in(prose: Prose) -> list[str]:
    formulas = [
        (s.text, line.displayed) for line in prose for s in line.spans if s.kind == "formula"
    ]
    return [
        tr("${source}$: {fault}", source=shortened(source, 60), fault=fault)
        for source, displayed in formulas
        if (fault := typeset(source, displayed).fault)
    ]


def _plain_fault(source: str) -> str:
    braces = re.sub(r"\\.", "", source)
    if len(source) > MOST_LETTERS:
        return tr("It has more than {most} characters.", most=MOST_LETTERS)
    if MACRO.search(source):
        return tr("New commands cannot be defined.")
    if braces.count("{") != braces.count("}"):
        return tr("Its braces do not pair up.")
    return ""
