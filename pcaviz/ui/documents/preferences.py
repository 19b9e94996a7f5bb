"""What is remembered from one run to the next, and the file dialogs that use it."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from pcaviz.reports.paper import form_of
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import choose

MOST_RECENT = 10


class Preferences:
    def __init__(self, folder: Path | None = None) -> None:
        places = QStandardPaths.StandardLocation
        self.folder = (
            folder or Path(QStandardPaths.writableLocation(places.GenericDataLocation)) / "pcaviz"
        )
        self._settings = QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any = "") -> Any:
        return self._settings.value(key, default, type(default))

    def put(self, key: str, value: Any) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()  # a script may end with no further turn of the event loop

    def recent(self) -> list[Path]:
        return [Path(name) for name in self.get("recent", []) if name]

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent()])
        self.put("recent", list(map(str, paths))[:MOST_RECENT])

    def ask_open(self, parent: QWidget, title: str, kinds: str | None) -> Path | None:
        """A file of these kinds or, with none, a folder."""
        start = self.get("folders/open")
        if kinds is None:
            name = QFileDialog.getExistingDirectory(parent, title, start)
        else:
            name, _ = QFileDialog.getOpenFileName(parent, title, start, kinds)
        return self._chosen("folders/open", name)

    def ask_save(
        self, parent: QWidget, title: str, name: str, kinds: dict[str, str]
    ) -> Path | None:
        """A name with one of these endings. The dialog adds it, so it can warn before replacing."""
        dialog = QFileDialog(parent, title, self.get("folders/save"))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        endings = {f"{text} (*.{ending})": ending for ending, text in kinds.items()}
        dialog.setNameFilters(list(endings))
        dialog.setDefaultSuffix(first := next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
        dialog.selectFile(f"{name}.{first}")
        chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
        ending = dialog.defaultSuffix()
        dialog.deleteLater()
        if chosen and form_of(Path(chosen)) not in kinds:  # Qt takes ".1" for an ending
            chosen = f"{chosen.rstrip('.')}.{ending}"
            exists = tr("“{name}” already exists.", name=Path(chosen).name)
            if Path(chosen).exists() and not choose(parent, title, exists, tr("Replace it")):
                return None
        return self._chosen("folders/save", chosen)

    def _chosen(self, key: str, name: str) -> Path | None:
        if name:
            self.put(key, str(Path(name).parent))
        return Path(name) if name else None
