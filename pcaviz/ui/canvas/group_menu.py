"""What a click on a legend's symbol offers: a colour, a shape, another place, or hiding."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QMenu

from pcaviz.drawing.dots import Symbols
from pcaviz.drawing.handles import Handle
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import THEMES, Theme, in_palette
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.model.state.state import State
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.widgets import menu_item

SHAPES = (
    msg("Dot"),
    msg("Square"),
    msg("Triangle"),
    msg("Diamond"),
    msg("Plus"),
    msg("Triangle, down"),
    msg("Cross"),
)
SIDE = 40  # of an icon, in pixels


def fill_group_menu(
    menu: QMenu,
    handle: Handle,
    state: State,
    apply_edit: Callable[[Callable[[FigureEdits], FigureEdits]], object],
) -> None:
    """Add the items that change one group of a legend. Each passes its change to `apply_edit`."""
    assert handle.words
    column, name, order = handle.words.column, handle.words.key, list(handle.order)
    theme = in_palette(THEMES["light"], state.style.palette)

    def change(**changes: Any) -> Callable[[], object]:
        """Return a menu action that makes these changes to the group."""
        return partial(
            apply_edit, lambda figure_edits: figure_edits.with_group(column, name, **changes)
        )

    def other_colour() -> None:
        """Ask for any colour, and give it to the group."""
        start = QColor(theme.hex(state.figure_edits.group(column, name).colour or "data"))
        if (colour := QColorDialog.getColor(start, menu.parentWidget(), tr("Colour"))).isValid():
            change(colour=colour.name())()

    if "colour" in handle.shows:
        colours = menu.addMenu(tr("Colour"))
        for n, code in enumerate(theme.classes.split()):
            menu_item(colours, code, change(colour=f"class {n}")).setIcon(_icon(theme, code, 0))
        menu_item(colours, tr("Another…"), other_colour)
    if "shape" in handle.shows:
        shapes = menu.addMenu(tr("Shape"))
        for n, title in enumerate(SHAPES):
            menu_item(shapes, tr(title), change(shape=n)).setIcon(_icon(theme, "muted", n))
    for text, by in ((tr("Move earlier"), -1), (tr("Move later"), 1)):
        place = order.index(name) + by
        if 0 <= place < len(order):
            moved = [other for other in order if other != name]
            moved.insert(place, name)
            menu_item(
                menu,
                text,
                partial(apply_edit, partial(FigureEdits.ordered, column=column, names=moved)),
            )
    if "hidden" in handle.shows:
        menu_item(menu, tr("Hide"), change(hidden=True))


def _icon(theme: Theme, colour: str, shape: int) -> QIcon:
    """Draw a point symbol as a menu icon."""
    picture = QPixmap(SIDE, SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        symbols = Symbols((colour,), 0.75 * SIDE, (shape,), rim=None)
        symbols.paint(Surface(painter, theme, 1, on_screen=False), 0, SIDE / 2, SIDE / 2)
    return QIcon(picture)
