"""The bar that tells of a problem or makes an offer, without ever blocking the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.widgets import button, clear, label, with_properties

Offers = dict[str, Callable[[], object]]
ACROSS = 3  # buttons in a row


class Messages(QWidget):
    flashed = Signal(str)
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_properties(self, objectName="messages", accessibleName=tr("Message"))
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.text, self._buttons = label(wrap=True), QGridLayout()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._buttons.setColumnStretch(ACROSS, 1)
        layout = QGridLayout(self)
        layout.setContentsMargins(14, 8, 10, 8)
        layout.addWidget(self.text, 0, 0)
        layout.addWidget(
            button(tr("Dismiss"), self._dismiss, "link"), 0, 1, Qt.AlignmentFlag.AlignTop
        )
        layout.addLayout(self._buttons, 1, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        self.hide()

    def offer(self, text: str, offers: Offers, urging: bool = False) -> None:
        """Show a message, with a button for each offer.

        With `urging`, the first button stands out.
        """
        self.text.setText(text)
        clear(self._buttons)
        for place, (name, action) in enumerate(offers.items()):
            kind = "primary" if urging and not place else ""
            self._buttons.addWidget(
                button(shortened(name, 32), partial(self._accept_offer, action), kind),
                *divmod(place, ACROSS),
            )
        self.show()

    def complain(self, problem: InputError) -> None:
        """Show an error's message, with no offers."""
        self.offer(str(problem), {})

    def flash(self, text: str) -> None:
        """Say briefly, in the status bar, that something has worked."""
        self.flashed.emit(text)

    def _accept_offer(self, action: Callable[[], object]) -> None:
        """Hide the bar, and run the action of the offer that was clicked."""
        self._dismiss()
        action()

    def _dismiss(self) -> None:
        self.dismissed.emit()
        self.hide()
