"""Rearranges the MathML of a formula, so that ziamath draws it as LaTeX would."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from PIL.ImageColor import colormap
from ziamath.operators import get_params

from pcaviz.text.formulas.fault import FormulaError
from pcaviz.text.wording import msg

MOST_DEPTH = 50  # the deepest nesting of elements; a fraction or a root takes two
BRACKET_DEPTH = 4  # what a pair of stretched brackets adds, since all within is measured again
MOST_TYPED_EMS = 300
EMS = {"in": 7.2, "cm": 2.8, "pc": 1.2, "em": 1.0}  # any other unit is under half an em
SIDES = ("width", "height", "depth", "lspace", "voffset", "linethickness")
TOKENS = ("mi", "mn", "mo", "mtext")
ROWS = ("mrow", "mtd", "mstyle")
AS_LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
SCRIPTED = (*AS_LIMITS, *AS_LIMITS.values())
WIDE_ACCENTS = {"^": "\u0302", "~": "\u0303"}  # only the combining forms can stretch
FONTS = {  # ziamath's own names for them
    "double-struck": "double",
    "monospace": "mono",
    "sans-serif": "sans",
    "bold": "bold normal",
}
RELATIONS = set("∼⟂≜⟹⟸⟺")  # ziamath gives these no room
CLOSING = set(")]}|‖⟩⌋⌉!…⋯")  # a minus after one of these subtracts
THIN, THICK = "0.167em", "thickmathspace"


def mend_mathml(math: Element) -> None:
    """Adjust MathML in place so that ziamath draws it as LaTeX would, or raise a `FormulaError`."""
    _check_drawable(math, 0)
    _check_lengths(math)
    for element in list(math.iter()):
        _mend_token(element)
        _mend_parts(element)
    for row in [element for element in math.iter() if element.tag in ROWS]:
        _break_into_lines(row)
    for table in list(math.iter("mtable")):
        _mend_table(table)
    math[0].extend(_take_tags(math))
    _place_limits(math, math.get("display") == "block")
    for row in [element for element in math.iter() if element.tag in ROWS]:
        _mend_signs(row)
        _space_operators(row)


def _check_drawable(element: Element, depth: int) -> None:
    """Raise a `FormulaError` for too deep a nesting, lines in an array, or an unknown colour."""
    if depth > MOST_DEPTH:
        raise FormulaError(msg("Its parts are nested too deeply."))
    if "columnlines" in element.attrib or "rowlines" in element.attrib:
        raise FormulaError(msg("Lines between the rows or columns of an array cannot be drawn."))
    for colour in filter(None, map(element.get, ("mathcolor", "mathbackground"))):
        if colour.lower() not in colormap and not re.fullmatch(r"#(?:[\da-fA-F]{3}){1,2}", colour):
            raise FormulaError(msg("There is no colour {name}."), name=colour)
    if element.find("*[@fence='true'][@form='prefix']") is not None:
        depth += BRACKET_DEPTH
    for child in element:
        _check_drawable(child, depth + 1)


def _check_lengths(math: Element) -> None:
    """Refuse vast spaces and rules, since a bracket round them is built piece by piece."""
    typed = " ".join(element.get(side, "") for element in math.iter() for side in SIDES)
    lengths = re.findall(r"(\d+\.?\d*)\s*([a-z]*)", typed)
    if sum(float(size) * EMS.get(unit, 0.5) for size, unit in lengths) > MOST_TYPED_EMS:
        raise FormulaError(msg("It is empty, or too large."))


def _mend_token(element: Element) -> None:
    """Correct one element's font, tag and spacing, where ziamath would draw it wrongly."""
    text = element.text or ""
    if element.get("mathvariant") in FONTS:
        element.set("mathvariant", FONTS[element.attrib["mathvariant"]])
    if element.tag in TOKENS and len(element):  # ziamath would draw nothing of \mathop{…}
        if element.tag == "mo" and not element.attrib:
            element.set("class", "limits")
        element.tag = "mrow"
    elif element.tag in (*TOKENS, "mrow") and not text and not len(element):
        element.tag = "mspace"  # ziamath gives anything else that is empty a negative height
    elif element.tag in ("mi", "mo") and _takes_limits(element):
        element.attrib |= {"class": "limits", "stretchy": "false", "lspace": "0", "rspace": "0"}
    elif element.tag == "mo" and text.isalpha() and len(text) > 1:
        element.set("class", "operator")
    elif element.tag in ("mi", "mo") and text in RELATIONS:
        element.tag = "mo"
        element.attrib |= {"lspace": THICK, "rspace": THICK}


def _mend_parts(element: Element) -> None:
    """Give scripts a single base, and wide accents a form that stretches."""
    scripts = 2 if element.tag in ("msubsup", "munderover") else 1
    if element.tag in SCRIPTED and len(element) > scripts + 1:  # as \binom and its brackets are
        element[:-scripts] = [_element_with("mrow", element[:-scripts])]
    if element.tag == "mover" and element[-1].get("stretchy") != "false":
        element[-1].text = WIDE_ACCENTS.get(element[-1].text or "", element[-1].text)


def _break_into_lines(row: Element) -> None:
    """Convert a row with line breaks in it into a table of one column."""
    if not any(child.get("linebreak") for child in row):
        return
    cells = [Element("mtd")]
    for child in row:
        if child.get("linebreak"):
            cells.append(Element("mtd"))
        else:
            cells[-1].append(child)
    lines = [_element_with("mtr", [cell]) for cell in cells if len(cell)]
    row[:] = [_element_with("mtable", lines, displaystyle="true")]


def _mend_table(table: Element) -> None:
    """Space the rows and columns, and give the equations' tags a column of their own."""
    if table.get("displaystyle"):  # it holds equations
        table.set("rowspacing", "0.4em")
        table.set("columnspacing", "0em 1.5em")
    else:
        table.attrib.setdefault("columnspacing", "0.7em")
    columns = max(map(len, table), default=0)
    for row in table:
        if tags := _take_tags(row):
            row.extend([Element("mtd") for _ in range(columns - len(row))])
            row.append(_element_with("mtd", tags, columnalign="right"))
        for cell in row:
            if not len(cell):
                cell.append(Element("mspace"))


def _take_tags(within: Element) -> list[Element]:
    """Remove the tags that have no place yet, and return each behind its space."""
    taken = []
    for parent in list(within.iter()):
        for tag in parent.findall("*[@class='tag']"):
            parent.remove(tag)
            del tag.attrib["class"]
            taken += [Element("mspace", width="1.5em"), tag]
    return taken


def _place_limits(element: Element, displayed: bool) -> None:
    """Put the limits of sums and maxima under them in display style, and beside them otherwise."""
    if element.tag in ("mstyle", "mtable"):
        inherited = str(displayed and element.tag == "mstyle").lower()
        displayed = element.get("displaystyle", inherited) == "true"
    if element.tag in AS_LIMITS and displayed and _takes_limits(element[0]):
        element.tag = AS_LIMITS[element.tag]
    for place, child in enumerate(element):
        smaller = element.tag == "mfrac" or (element.tag in SCRIPTED and place > 0)
        _place_limits(child, displayed and not smaller)
    if element.tag in ("mi", "mo") and _takes_limits(element):
        # Left to ziamath, wide limits run into their neighbours.
        element.set("movablelimits", "false")
        element.set("displaystyle", str(displayed).lower())


def _takes_limits(element: Element) -> bool:
    """Tell whether an operator, such as a sum, has its limits under and over it when displayed."""
    properties = _properties(element)
    return properties.get("class") == "limits" or properties.get("movablelimits") == "true"


def _properties(element: Element) -> dict[str, str]:
    """Return ziamath's defaults for an operator, overridden by the element's own attributes."""
    return get_params(element.text or "", "infix") | element.attrib


def _mend_signs(row: Element) -> None:
    """Stretch only the brackets that ask for it or hold a matrix, and close up a lone minus."""
    if row.find("mtable") is None:
        for child in row:
            child.attrib.setdefault("stretchy", "true" if "minsize" in child.attrib else "false")
    for before, sign in pairwise(row):
        if sign.text in ("−", "+", "±") and not _ends_an_operand(before) and before.tag == "mo":
            sign.set("form", "prefix")


def _space_operators(row: Element) -> None:
    """Keep sums, the names of operators and labelled relations apart from their neighbours."""
    spaced = row[:1]
    for before, child in pairwise(row):
        if _is_labelled_relation(before) or _is_labelled_relation(child):
            spaced.append(Element("mspace", width=THICK))
        elif (_is_named_operator(child) and _ends_an_operand(before)) or (
            _is_named_operator(before) and _starts_with_operand(child)
        ):
            spaced.append(Element("mspace", width=THIN))
        spaced.append(child)
    row[:] = spaced


def _base(element: Element) -> Element:
    """Find what an element is, under its scripts and braces."""
    wraps = element.tag == "mrow" and len(element) == 1 and "class" not in element.attrib
    return _base(element[0]) if wraps or element.tag in SCRIPTED else element


def _is_named_operator(element: Element) -> bool:
    """Tell whether an element is an operator such as sin, max or a sum, under any scripts."""
    return _base(element).get("class") in ("operator", "limits")


def _is_labelled_relation(element: Element) -> bool:
    """Tell whether an element is a relation, such as =, with something set over or under it."""
    in_braces = element.tag in ("mover", "munder") and element[0].tag == "mrow"
    return in_braces and _properties(_base(element)).get("lspace") == THICK


def _ends_an_operand(element: Element) -> bool:
    """Tell whether an element can be the end of an operand, so that a minus after it subtracts."""
    base = _base(element)
    return base.tag not in ("mo", "mspace") or base.text in CLOSING or _is_named_operator(base)


def _starts_with_operand(element: Element) -> bool:
    """Tell whether an element begins with a letter, a number, text, a norm or a named operator."""
    first = next((token for token in element.iter() if token.tag in TOKENS), None)
    return first is not None and (
        first.tag != "mo" or first.text == "‖" or _is_named_operator(first)
    )


def _element_with(tag: str, children: list[Element], **attributes: str) -> Element:
    """Make an element with these children and attributes."""
    element = Element(tag, attributes)
    element.extend(children)
    return element
