"""The samples, as cards to click."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from pcaviz.core.wording import tr
from pcaviz.io.bundled import resource
from pcaviz.model.data.samples import SAMPLES
from pcaviz.ui.controls.widgets import having


class Gallery(QListWidget):
    def __init__(self, on_choice: Callable[[str], object]) -> None:
        super().__init__()
        having(self, objectName="gallery", accessibleName=tr("Samples"))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMovement(QListView.Movement.Static)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setIconSize(QSize(144, 90))
        self.setSpacing(4)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        texts = [tr(text) for sample in SAMPLES.values() for text in (sample.title, sample.blurb)]
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        for key, sample in SAMPLES.items():
            icon = QIcon(str(resource(f"thumbnails/{key}.png")))
            item = QListWidgetItem(icon, f"{tr(sample.title)}\n{tr(sample.blurb)}", self)
            item.setSizeHint(QSize(max(192, widest + 16), 144))
            item.setData(Qt.ItemDataRole.UserRole, key)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: on_choice(item.data(Qt.ItemDataRole.UserRole)))
