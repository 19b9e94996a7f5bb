"""A scene's Markdown as HTML, with a place for each live number."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from pcaviz.drawing.theme import THEMES, in_palette
from pcaviz.export.web.formulas import formula_html
from pcaviz.export.web.tags import Html, joined, tag
from pcaviz.text.prose import Line, Prose, Span, prose_of


@dataclass(frozen=True)
class Writer:
    """Writes the texts of one scene."""

    # The live numbers that the scene opens with, under "asked" and "answered".
    numbers: dict[str, dict[str, str]] = field(default_factory=dict)
    palette: str = ""  # of the scene's figure, whose colours words can take

    def text(self, source: str) -> Html:
        """Return some Markdown as paragraphs and lists."""
        return joined(*self._blocks(prose_of(source)))

    def spans(self, line: Line) -> Html:
        """Return the words of one line, with no paragraph round them."""
        return joined(*(self._span(span, line.displayed) for span in line.spans))

    def _blocks(self, prose: Prose) -> Iterator[Html]:
        """Yield a list for each run of items, and a paragraph for each other line with words."""
        for are_items, lines in groupby(prose, key=lambda line: bool(line.marker)):
            if are_items:
                yield tag("ul", "items", *map(self._item, lines))
                continue
            for line in lines:
                if line.spans:
                    yield tag("p", "displayed" if line.displayed else "", self.spans(line))

    def _item(self, line: Line) -> Html:
        """Return an item of a list, with the author's own number or else a bullet."""
        is_bullet = not line.marker[0].isdigit()
        marker = tag("span", "marker", line.marker, aria_hidden="true" if is_bullet else None)
        return tag("li", "", marker, self.spans(line), aria_level=line.depth + 1)

    def _span(self, span: Span, displayed: bool) -> str:
        """Return a span with its emphasis and colour."""
        content = span.text
        if span.kind == "formula":
            content = formula_html(span.text, displayed)
        elif span.kind == "number":
            content = self._number(span.text)
        for name, wanted in (("code", span.kind == "code"), ("em", span.italic), ("b", span.bold)):
            if wanted:
                content = tag(name, "", content)
        if not span.colour:
            return content
        light, dark = (
            in_palette(THEMES[theme], self.palette).legible(span.colour)
            for theme in ("light", "dark")
        )
        return tag("span", "", content, style=f"color:light-dark({light},{dark})")

    def _number(self, name: str) -> str:
        """Return a live number as it reads before the answer and after. The script updates each."""
        as_typed = f"{{{name}}}"
        places = (
            tag("span", when, numbers.get(name, as_typed), data_number=name)
            for when, numbers in self.numbers.items()
        )
        return joined(*places) or as_typed
