"""LaTeX, typeset as outlines."""

import re
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from xml.etree.ElementTree import tostring

from pcaviz.text.formulas.fault import FormulaError
from pcaviz.text.formulas.outline import OutlineFinder
from pcaviz.text.prose import Prose
from pcaviz.text.wording import listed, msg, shortened, tr

SIZE, MARGIN = 100, 5  # the font size and the margin of the SVG
MOST_EMS = 200
INK = "#010203"  # stands for the colour of the text around it
# What to tell the user, by the class name of the error.
FAULTS = {
    "ExtraLeftOrMissingRightError": msg("Each \\left needs a \\right."),
    "MissingSuperScriptOrSubscriptError": msg("Something must follow ^ or _."),
    "DoubleSubscriptsError": msg("It has two subscripts in a row."),
    "DoubleSuperscriptsError": msg("It has two superscripts in a row."),
    "MissingEndError": msg("Each \\begin needs an \\end."),
    "RecursionError": msg("Its parts are nested too deeply."),
}
_FONT_IN_USE = Lock()  # ziamath has one font for all threads, and changes it as it works


@dataclass(frozen=True)
class Formula:
    """A typeset formula as SVG outlines with its sizes in ems, or else the reason it failed."""

    outlines: str = ""
    width: float = 0
    height: float = 0
    descent: float = 0  # how far it reaches below the baseline
    fault: FormulaError | None = None  # why it could not be typeset

    def svg(self, colour: str) -> bytes:
        """Return the formula as an SVG file, in this colour of text."""
        return self.outlines.replace(INK, colour).encode()


@lru_cache(maxsize=4096)  # more than a scene can show, since it is laid out at many sizes
def typeset(
    source: str, displayed: bool = False, lettering: OutlineFinder | None = None
) -> Formula:
    """Typeset a formula. `lettering` supplies what the font of mathematics lacks, like Chinese."""
    # ziamath is slow to import, and most figures have no formula.
    from pcaviz.text.formulas.latex import mathml_of
    from pcaviz.text.formulas.mathml import mend_mathml
    from pcaviz.text.formulas.typesetter import laid_out

    try:
        mathml = mathml_of(source, displayed)
        mend_mathml(mathml)
        mathml.set("mathcolor", INK)
        with _FONT_IN_USE:
            math = laid_out(mathml, SIZE, MARGIN, lettering)
            width, height = ((side + 2 * MARGIN) / SIZE for side in math.getsize())
            if not (0 < width < MOST_EMS and 0 < height < MOST_EMS):
                raise FormulaError(msg("It is empty, or too large."))
            svg = math.svgxml()
    except FormulaError as fault:
        return Formula(fault=fault.with_traceback(None))
    except Exception as error:  # the typesetter fails in any way on what it cannot read
        usual = msg("A part of it is missing, or out of place.")
        return Formula(fault=FormulaError(FAULTS.get(type(error).__name__, usual)))
    for bar in svg.findall(".//rect[@fill='black']"):
        bar.set("fill", INK)  # ziamath leaves that of \overline black in any theme
    return Formula(tostring(svg, "unicode"), width, height, (MARGIN - math.getyofst()) / SIZE)


def faults_in(prose: Prose, lettering: OutlineFinder | None = None) -> list[str]:
    """Return a warning for each formula that cannot be typeset, and for LaTeX outside formulas."""
    faults, strays = [], []
    for line in prose:
        for span in line.spans:
            if span.kind != "formula":
                continue
            if fault := typeset(span.text, line.displayed, lettering).fault:
                source = shortened(span.text, 60)
                faults.append(tr("${source}$: {fault}", source=source, fault=str(fault)))
        words = "".join(span.text if span.kind == "text" else " " for span in line.spans)
        strays += re.findall(r"(?<![\w:])\\[a-zA-Z]{2,}", words)  # but not in a file's path
    if strays:
        advice = tr(
            "LaTeX outside a formula is shown as typed: {names}. Put it between dollars, with no"
            " space just inside them.",
            names=listed(list(dict.fromkeys(strays))),
        )
        faults.append(advice)
    return faults
