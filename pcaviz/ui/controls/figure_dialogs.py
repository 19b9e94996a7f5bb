"""The dialogs for a figure's words, and for its axis limits."""

import math
from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit, QMenu, QWidget

from pcaviz.drawing.surface import LINE, Surface
from pcaviz.drawing.theme import THEMES
from pcaviz.io.tables.cells import number_in
from pcaviz.model.data.figure_edits import Box, are_limits
from pcaviz.text.markup import GREEK, marked
from pcaviz.text.phrase import SHARE
from pcaviz.text.wording import fixed, tr
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, label, menu_item, row


@safe_overrides
class WordsPreview(QWidget):
    """Shows the text of a field as a figure will paint it."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__()
        self._field = field
        self.setFixedHeight(round(1.8 * LINE))
        field.textChanged.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = self.palette().color(QPalette.ColorRole.Text).name()
        with QPainter(self) as painter:
            surface = Surface(painter, THEMES["light"], 1, on_screen=True)
            surface.text(2, self.height() / 2, marked(self._field.text()), ink)


def ask_words(parent: QWidget, source: str, original: str) -> str | None:
    """Let the user edit the marked-up text `source`, and return it, or None for Cancel.

    If it differs from `original`, a button offers that back.
    """
    field = QLineEdit(source, maxLength=300)
    field.setMinimumWidth(400)
    field.selectAll()

    def insert(before: str, after: str | None = None) -> None:
        """Type `before` in place of the selection or, given `after`, put the two around it."""
        field.insert(before if after is None else before + field.selectedText() + after)
        field.setFocus()

    greek = button(tr("Greek"), lambda: None)
    letters = QMenu(greek)
    greek.setMenu(letters)
    for title, capital in ((tr("Small"), False), (tr("Capital"), True)):
        submenu = letters.addMenu(title)
        for name in (name for name in GREEK if name[0].isupper() == capital):
            menu_item(submenu, GREEK[name], partial(insert, GREEK[name]))
    marks = {tr("Italic"): ("*", "*"), tr("Subscript"): ("_{", "}"), tr("Superscript"): ("^{", "}")}
    tools = [button(name, partial(insert, *ends)) for name, ends in marks.items()]
    reset = []
    if original not in (source, ""):
        reset.append(button(tr("As it was"), partial(field.setText, original), "link"))
    fields = {
        tr("Words"): field,
        "": row(*tools, greek, None, *reset),
        tr("Reads"): WordsPreview(field),
    }
    if SHARE in original:
        fields[" "] = label(tr("{mark} stands for the share of the variance.", mark=SHARE), "quiet")
    return field.text().strip() if ask(parent, tr("Reword"), fields, tr("OK")) else None


def _limit_in(text: str) -> float | None:
    """Parse an axis limit, or return None if it is not a number.

    Where ticks are written like 1,500, so is a limit. Any other comma is a decimal mark.
    """
    as_tick = number_in(text, ".") if "," in fixed(1000) else None
    return number_in(text.replace(",", "."), ".") if as_tick is None else as_tick


def ask_limits(parent: QWidget, box: Box, free: tuple[bool, bool]) -> tuple[bool, Box | None]:
    """Ask for axis limits, starting from `box`. `free` says which of the two axes can be set.

    Return whether the dialog was accepted, and the limits, or None if they are to be automatic.
    """
    spans = [abs(box[1] - box[0])] * 2 + [abs(box[3] - box[2])] * 2
    rounded = [
        round(float(edge), 2 - math.floor(math.log10(span)))
        for edge, span in zip(box, spans, strict=True)
    ]
    edges = [QLineEdit(f"{edge + 0:.15g}") for edge in rounded]  # adding 0 makes -0 into 0
    automatic = QCheckBox(tr("Automatic"))
    for edge, name in zip(edges, (tr("Left"), tr("Right"), tr("Bottom"), tr("Top")), strict=True):
        edge.setAccessibleName(name)

    def typed() -> Box | None:
        """Return the limits in the fields, or None if they are not valid."""
        values = [_limit_in(edge.text()) for edge in edges]
        left, right, bottom, top = (math.nan if value is None else value for value in values)
        rising = (left < right or not free[0]) and (bottom < top or not free[1])
        return (
            (left, right, bottom, top)
            if rising and are_limits((left, right, bottom, top))
            else None
        )

    def enable_fields() -> None:
        """Grey out the limits if they are automatic, and OK if they are not valid."""
        for edge in edges:
            edge.setEnabled(not automatic.isChecked())
        if buttons := automatic.window().findChild(QDialogButtonBox):
            ok = next(b for b in buttons.buttons() if b.property("default"))
            ok.setEnabled(bool(automatic.isChecked() or typed()))

    fields: dict[str, QWidget] = {}
    shown = []
    if free[0]:
        fields[tr("Horizontal")] = row(*edges[:2])
        shown += edges[:2]
    if free[1]:
        fields[tr("Vertical")] = row(*edges[2:])
        shown += edges[2:]
    # A field that is not shown has no parent, and a connection would keep it for ever.
    for signal in (automatic.toggled, *(edge.textChanged for edge in shown)):
        signal.connect(enable_fields)
    accepted = ask(parent, tr("Axis limits"), fields | {"": automatic}, tr("OK"))
    return accepted, None if automatic.isChecked() else typed()
