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
from pcaviz.text.wording import fixed, tr
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import button, label, menu_item, row


@safe_overrides
class Sample(QWidget):
    """The words as a figure will paint them."""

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
    field = QLineEdit(source, maxLength=300)
    field.setMinimumWidth(400)
    field.selectAll()

    def put(before: str, after: str | None = None) -> None:
        field.insert(before if after is None else before + field.selectedText() + after)
        field.setFocus()

    greek = button(tr("Greek"), lambda: None)
    greek.setMenu(letters := QMenu(greek))
    for title, capital in ((tr("Small"), False), (tr("Capital"), True)):
        some = letters.addMenu(title)
        for name in (name for name in GREEK if name[0].isupper() == capital):
            menu_item(some, GREEK[name], partial(put, GREEK[name]))
    marks = {tr("Italic"): ("*", "*"), tr("Subscript"): ("_{", "}"), tr("Superscript"): ("^{", "}")}
    tools = [button(name, partial(put, *ends)) for name, ends in marks.items()]
    reset = [button(tr("As it was"), partial(field.setText, original), "link")] * (
        original not in (source, "")
    )
    fields = {tr("Words"): field, "": row(*tools, greek, None, *reset), tr("Reads"): Sample(field)}
    if "{share}" in original:
        fields[" "] = label(
            tr("{mark} stands for the share of the variance.", mark="{share}"), "quiet"
        )
    return field.text().strip() if ask(parent, tr("Reword"), fields, tr("OK")) else None


def _limit_in(text: str) -> float | None:
    """1,500 is read as a tick would be. Any other comma is a decimal mark."""
    as_tick = number_in(text, ".") if "," in fixed(1000) else None
    return number_in(text.replace(",", "."), ".") if as_tick is None else as_tick


def ask_limits(parent: QWidget, box: Box, free: tuple[bool, bool]) -> tuple[bool, Box | None]:
    """Whether it was accepted, and the limits, unless they are to be automatic."""
    spans = [abs(box[1] - box[0])] * 2 + [abs(box[3] - box[2])] * 2
    rounded = [
        round(float(edge), 2 - math.floor(math.log10(span)))
        for edge, span in zip(box, spans, strict=True)
    ]
    edges, automatic = (
        [QLineEdit(f"{edge + 0:.15g}") for edge in rounded],
        QCheckBox(tr("Automatic")),
    )
    for edge, name in zip(edges, (tr("Left"), tr("Right"), tr("Bottom"), tr("Top")), strict=True):
        edge.setAccessibleName(name)

    def typed() -> Box | None:
        values = [_limit_in(edge.text()) for edge in edges]
        left, right, bottom, top = (math.nan if value is None else value for value in values)
        rising = (left < right or not free[0]) and (bottom < top or not free[1])
        return (
            (left, right, bottom, top)
            if rising and are_limits((left, right, bottom, top))
            else None
        )

    def follow() -> None:
        for edge in edges:
            edge.setEnabled(not automatic.isChecked())
        if buttons := automatic.window().findChild(QDialogButtonBox):
            next(b for b in buttons.buttons() if b.property("default")).setEnabled(
                bool(automatic.isChecked() or typed())
            )

    # A field that is not shown has no parent, and a connection would keep it for ever.
    shown = edges[:2] * free[0] + edges[2:] * free[1]
    for signal in (automatic.toggled, *(edge.textChanged for edge in shown)):
        signal.connect(follow)
    fields = {tr("Horizontal"): row(*edges[:2])} if free[0] else {}
    fields |= {tr("Vertical"): row(*edges[2:])} if free[1] else {}
    accepted = ask(parent, tr("Axis limits"), fields | {"": automatic}, tr("OK"))
    return accepted, None if automatic.isChecked() else typed()
