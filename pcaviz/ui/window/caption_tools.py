"""Two menus that write a scene's special markup for its author: live numbers and colours."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QWidget

from pcaviz.drawing.theme import THEMES, in_palette
from pcaviz.lessons.scene_text import quotable
from pcaviz.model.results.base import Readouts, ViewResult
from pcaviz.text.prose import COLOURS
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.form import Form
from pcaviz.ui.controls.widgets import button, menu_item, row
from pcaviz.ui.window.scene_fields import SceneFields

MARKS = {
    "data": msg("Data"),
    "rebuilt": msg("Reconstruction"),
    "error": msg("Error"),
    "pc1": msg("First component"),
    "pc2": msg("Second component"),
    "other": msg("A guess or a rival"),
}
GROUPS_OFFERED = 4


class CaptionTools:
    """Links that write into whichever of the `boxes` has the cursor, or else into the first."""

    def __init__(self, fields: SceneFields) -> None:
        self._fields = fields
        self.boxes: Sequence[QPlainTextEdit] = ()

    def add_links(self, form: Form) -> None:
        """Add the row of links. A scene with no figure has no numbers to quote."""
        quote = self._link(tr("Quote a live number…"), self._offer_numbers)
        form.add(row(quote, self._link(tr("Colour the words…"), self._offer_colours), None))
        form.watch(lambda: quote.setVisible(self._fields.scene.state is not None))

    def _link(self, text: str, fill: Callable[[QMenu, QPlainTextEdit], None]) -> QWidget:
        """Return a link that pops up a menu, which `fill` fills for the field in use."""

        def offer() -> None:
            focus = QApplication.focusWidget()
            menu.clear()
            fill(menu, next((box for box in self.boxes if box is focus), self.boxes[0]))
            menu.popup(link.mapToGlobal(link.rect().bottomLeft()))

        link = button(text, offer, "link")
        link.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in its field
        menu = QMenu(link)
        return link

    def _offer_numbers(self, menu: QMenu, box: QPlainTextEdit) -> None:
        """Offer each number as it is at the slider's present value, and as the slider moves."""
        if (result := self._fields.result) is None:
            return
        numbers = quotable(result, self._fields.scene.digits)
        if slider := result.slider:
            tied = {key: number for key, number in numbers.items() if key != "slider"}
            _add_numbers(menu, box, tied, f" at {round(slider.value)}")
            menu.addSeparator()
            menu = menu.addMenu(tr("Following the slider"))
        _add_numbers(menu, box, numbers, "")

    def _offer_colours(self, menu: QMenu, box: QPlainTextEdit) -> None:
        """Offer the colour of each kind of mark, and those of the first few groups."""
        names = {key: tr(name) for key, name in MARKS.items()}
        names |= {f"group{n}": tr("Group {n}", n=n) for n in range(1, GROUPS_OFFERED + 1)}
        for key, name in names.items():
            item = menu_item(menu, name, partial(_colour_selection, box, key))
            item.setIcon(_swatch(key, self._fields.result))


def _add_numbers(menu: QMenu, box: QPlainTextEdit, numbers: Readouts, tie: str) -> None:
    """Add an item for each number, which writes its key and the `tie` into the field."""

    def quote(key: str) -> None:
        box.insertPlainText(f"{{{key}{tie}}}")
        box.setFocus()

    for key, (name, value) in numbers.items():
        menu_item(menu, f"{name}: {' '.join(value.split())}", partial(quote, key))


def _colour_selection(box: QPlainTextEdit, colour: str) -> None:
    """Mark the selected words, or else the word at the cursor, with a colour's name."""
    cursor = box.textCursor()
    if not cursor.hasSelection():
        cursor.select(cursor.SelectionType.WordUnderCursor)
    if words := cursor.selectedText():
        cursor.insertText(f"[{words}]{{.{colour}}}")
    box.setFocus()


def _swatch(colour: str, result: ViewResult | None) -> QIcon:
    """Return a square of a colour, as the figure's palette has it."""
    theme = in_palette(THEMES["light"], result.state.style.palette if result else "")
    square = QPixmap(12, 12)
    square.fill(QColor(theme.hex(COLOURS[colour])))
    return QIcon(square)
