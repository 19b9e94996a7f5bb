"""The samples, as cards to click."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from pcaviz.io.bundled import resource
from pcaviz.model.data.samples import SAMPLES
from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.widgets import with_properties

SPACING = 3  # pixels between the cards
TEXT_HEIGHT = 54  # pixels of height for the words under a picture
PICTURE = QSize(288, 180)


@safe_overrides
class Gallery(QListWidget):
    """A card for each sample. A click on one passes its key to `on_choice`."""

    def __init__(self, on_choice: Callable[[str], object]) -> None:
        super().__init__()
        with_properties(self, objectName="gallery", accessibleName=tr("Samples"))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMovement(QListView.Movement.Static)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setSpacing(SPACING)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        texts = [tr(text) for sample in SAMPLES.values() for text in (sample.title, sample.blurb)]
        self._narrowest = max(map(self.fontMetrics().horizontalAdvance, texts)) + 8
        for key, sample in SAMPLES.items():
            icon = QIcon(str(resource(f"thumbnails/{key}.png")))
            item = QListWidgetItem(icon, f"{tr(sample.title)}\n{tr(sample.blurb)}", self)
            item.setData(Qt.ItemDataRole.UserRole, key)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: on_choice(item.data(Qt.ItemDataRole.UserRole)))

    def set_current_sample(self, sample: str | None) -> None:
        """Make the arrow keys start from this sample's card, or else from the first."""
        self.setCurrentRow(list(SAMPLES).index(sample) if sample in SAMPLES else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Make the cards as large as they can be while all are in sight."""
        room = self.width() - 14  # with or without a scroll bar, so that it cannot flicker
        for across in range(1, max(room // (self._narrowest + 2 * SPACING), 1) + 1):
            width = room // across - 2 * SPACING
            picture = PICTURE * min((width - 16) / PICTURE.width(), 1)
            card = QSize(width, picture.height() + TEXT_HEIGHT)
            if math.ceil(self.count() / across) * (card.height() + 2 * SPACING) < self.height():
                break
        else:  # they must be scrolled, so small pictures serve best
            picture = PICTURE / 2
            card = QSize(width, picture.height() + TEXT_HEIGHT)
        self.setIconSize(picture)
        for number in range(self.count()):
            self.item(number).setSizeHint(card)
        super().resizeEvent(event)
