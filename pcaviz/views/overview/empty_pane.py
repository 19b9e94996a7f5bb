"""The pane of a tab that has nothing to draw."""

from pcaviz.drawing.area import Area
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.words import Text


def empty_pane(name: str, area: Area, text: str) -> Pane:
    """Return a pane with a few words in its middle. The tab's sentence gives the reason."""
    return Pane(name, area, (-1, 1, -1, 1), [Text((0, 0), text, "muted")], label=text)
