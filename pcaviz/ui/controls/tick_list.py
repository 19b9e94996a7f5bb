"""A short list of things that can each be ticked."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcaviz.ui.controls.widgets import check_state

KEY = Qt.ItemDataRole.UserRole
MOST_ROWS = 7  # in sight at once


class TickList(QListWidget):
    """Calls `on_tick` with an item's key, and whether the user has ticked or unticked it."""

    def __init__(self, name: str, on_tick: Callable[[str, bool], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(
            lambda item: on_tick(item.data(KEY), item.checkState() == Qt.CheckState.Checked)
        )

    def show_items(self, texts: dict[str, str], is_ticked: Callable[[str], bool]) -> None:
        """List these texts by their keys. The list is made afresh only if the keys have changed."""
        with QSignalBlocker(self):
            if [self.item(n).data(KEY) for n in range(self.count())] != list(texts):
                self.clear()
                for key, text in texts.items():
                    QListWidgetItem(text, self).setData(KEY, key)
            for number, key in enumerate(texts):
                self.item(number).setCheckState(check_state(is_ticked(key)))
        rows = min(len(texts), MOST_ROWS + 0.5)  # half a row shows that there are more
        self.setFixedHeight(round(rows * self.sizeHintForRow(0)) + 2 * self.frameWidth() + 2)
