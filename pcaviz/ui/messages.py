"""The bar that tells of a problem or makes an offer, without ever blocking the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from pcaviz.core.errors import InputError
from pcaviz.ui.widgets import button, clear, having, label, layout_of, row

Offers = dict[str, Callable[[], object]]


class Messages(QWidget):
    flashed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        having(self, objectName="messages", accessibleName="Message")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.text, self._buttons = label(wrap=True), row()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 8, 14, 8)
        layout.addWidget(self.text)
        layout.addWidget(self._buttons)
        self.hide()

    def offer(self, text: str, offers: Offers) -> None:
        self.text.setText(text)
        clear(buttons := layout_of(self._buttons))
        for name, action in offers.items():
            buttons.addWidget(made := button(name, partial(self._take, action)))
            made.setMinimumWidth(40)
        buttons.addStretch(1)
        buttons.addWidget(button("Dismiss", self.hide))
        self.show()

    def complain(self, problem: InputError) -> None:
        self.offer(str(problem), {})

    def flash(self, text: str) -> None:
        """Say briefly, in the status bar, that something has worked."""
        self.flashed.emit(text)

    def _take(self, action: Callable[[], object]) -> None:
        self.hide()
        action()
