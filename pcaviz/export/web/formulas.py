"""A formula in a page: outlines for the eye, and MathML for a screen reader.

Browsers draw MathML well only with a font of mathematics, which many phones lack.
"""

import re
from xml.etree.ElementTree import Element, fromstring

from pcaviz.drawing.lettering import outline_of
from pcaviz.drawing.prose import GROWN
from pcaviz.export.web.tags import Html, tag
from pcaviz.text.formulas.formula import typeset

# Only these are passed on, since LaTeX can ask for links, styles and classes too.
ELEMENTS = frozenset(
    "math menclose mfrac mi mn mo mover mphantom mroot mrow mspace msqrt msub msubsup msup mtable"
    " mtd mtext mtr munder munderover".split()
)
ATTRIBUTES = ("accent", "display", "linethickness", "mathvariant", "notation")
SHAPE_ATTRIBUTES = frozenset(
    "cx cy d fill height rx ry stroke stroke-dasharray stroke-width transform width x y".split()
)
SHAPES = frozenset(("ellipse", "g", "path", "rect"))
SECOND_DECIMAL = re.compile(r"(?<=\.\d)\d+")  # it is a ten-thousandth of a letter's height


def formula_html(source: str, displayed: bool) -> str:
    """Return a formula in the colour of the text around it, or its source if it has a fault."""
    from pcaviz.text.formulas.latex import mathml_of  # slow to import

    formula = typeset(source, displayed, outline_of)
    if formula.fault:
        return f"${source}$"
    drawing = fromstring(formula.svg("currentColor"))
    outlines = tag(
        "svg",
        "",
        *map(_shape, drawing),
        aria_hidden="true",
        viewBox=drawing.get("viewBox"),
        style=f"width:{GROWN * formula.width:.3f}em;"
        f"vertical-align:{-GROWN * formula.descent:.3f}em",
    )
    spoken = tag("span", "unseen", _mathml(mathml_of(source, displayed)))
    return tag("span", "formula", outlines, spoken)


def _shape(element: Element) -> Html:
    """Return a part of a formula's drawing. Anything but a plain shape becomes a group."""
    name = element.tag.rpartition("}")[2]
    kept = {key: value for key, value in element.items() if key in SHAPE_ATTRIBUTES}
    if "d" in kept:
        kept["d"] = SECOND_DECIMAL.sub("", kept["d"])
    return tag(name if name in SHAPES else "g", "", *map(_shape, element), **kept)


def _mathml(element: Element) -> Html:
    """Return an element of MathML with only what bears on its meaning."""
    name = element.tag if element.tag in ELEMENTS else "mrow"
    kept = {key: element.get(key) for key in ATTRIBUTES}
    return tag(name, "", element.text or "", *map(_mathml, element), **kept)
