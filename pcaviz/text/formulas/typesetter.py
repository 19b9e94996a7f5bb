"""Lays out MathML with ziamath, in reasonable time and with letters that its font lacks."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import ziamath
from ziafont.fonttypes import BBox
from ziamath.nodes import Mnode, Mrow
from ziamath.operators import get_params
from ziamath.zmath import loadedfonts

from pcaviz.text.formulas.fault import FormulaError
from pcaviz.text.formulas.outline import UNITS, OutlineFinder
from pcaviz.text.wording import msg


def laid_out(
    math: Element, size: float, margin: float, lettering: OutlineFinder | None
) -> ziamath.Math:
    """Lay out a formula. Raise a `FormulaError` if no font has one of its characters."""
    for token in list(math.iter()):
        if not all(map(_is_in_font, token.text or "")):
            _borrow_letters(token, lettering)
    return ziamath.Math(math, size=size, margin=margin)


def _is_in_font(character: str) -> bool:
    return bool(loadedfonts["default"].glyphindex(character))


def _borrow_letters(token: Element, lettering: OutlineFinder | None) -> None:
    """Convert a token into a row of its own letters and of outlines from another font."""
    for in_font, letters in groupby(token.text or "", _is_in_font):
        text = "".join(letters)
        if in_font:
            SubElement(token, token.tag).text = text
            continue
        bold = "bold" in token.get("mathvariant", "")
        outline = lettering(text, bold) if lettering else None
        if outline is None:
            raise FormulaError(msg("No font on this computer has “{text}”."), text=text)
        SubElement(token, "outline", {key: str(value) for key, value in outline._asdict().items()})
    token.tag, token.text = "mrow", None


class _Borrowed(Mnode, tag="outline"):
    """Draws an `Outline`. ziamath finds this class by its tag."""

    def __init__(self, element: Element, parent: Mnode, **kwargs: Any) -> None:
        super().__init__(element, parent, **kwargs)
        self._hidden = kwargs.get("phantom", False)
        self._scale = self.glyphsize / UNITS
        width, height, depth = (
            float(element.attrib[side]) * self._scale for side in ("width", "height", "depth")
        )
        self.bbox = BBox(0, width, -depth, height)

    def draw(self, x: float, y: float, svg: Element) -> tuple[float, float]:
        """Add the outline to the SVG at this position, and return the position where it ends."""
        if not self._hidden:
            place = f"translate({x:.2f} {y:.2f}) scale({self._scale:.5f})"
            path = self.element.attrib["path"]
            SubElement(svg, "path", d=path, transform=place, fill=self.style.mathcolor)
        return x + self.bbox.xmax, y


def _height_for_brackets(row: Mrow, line: list[Element], **kwargs: Any) -> tuple[float, float]:
    """Measure a row only if it has brackets to stretch, and is not itself being measured.

    ziamath lays out every row once more to measure it, which doubles the time at each level of
    nesting. A measurement leaves stretched brackets out, so it needs none of inner rows.
    """
    if kwargs.get("nostretch") or not any(map(_stretches, line)):
        return 0, 0
    return _measure(row, line, **kwargs)


def _stretches(element: Element) -> bool:
    """Tell whether an element is a bracket that grows with what it encloses."""
    usual = get_params(element.text or "", element.get("form", "infix")) | element.attrib
    return usual.get("stretchy", "false") != "false" and "minsize" not in usual


_measure = Mrow._get_height_nostretch
Mrow._get_height_nostretch = _height_for_brackets  # type: ignore[method-assign, assignment]
ziamath.config.svg2 = False  # Qt cannot draw symbols
