"""What is remembered from one run to the next, and the file dialogs that use it."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from pcaviz.reports.paper import file_format_of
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
        """Return a stored value as the type of `default`, or `default` if there is none."""
        return self._settings.value(key, default, type(default))

    def put(self, key: str, value: Any) -> None:
        """Store a value, and write it to the disk at once."""
        self._settings.setValue(key, value)
        self._settings.sync()  # a script may end with no further pass of the event loop

    def recent(self) -> list[Path]:
        """Return the files that were last opened or saved, newest first."""
        return [Path(name) for name in self.get("recent", []) if name]

    def remember(self, path: Path) -> None:
        """Put a file at the top of the recent ones."""
        paths = dict.fromkeys([path.resolve(), *self.recent()])
        self.put("recent", list(map(str, paths))[:MOST_RECENT])

    def ask_open(self, parent: QWidget, title: str, kinds: str | None) -> Path | None:
        """Ask for a file that matches the filter `kinds` or, for None, a folder.

        Cancel gives None.
        """
        start = self.get("folders/open")
        if kinds is None:
            name = QFileDialog.getExistingDirectory(parent, title, start)
        else:
            name, _ = QFileDialog.getOpenFileName(parent, title, start, kinds)
        return self._remember_folder("folders/open", name)

    def ask_save(
        self, parent: QWidget, title: str, name: str, kinds: dict[str, str]
    ) -> Path | None:
        """Ask where to save, suggesting `name`. Cancel gives None.

        `kinds` maps each allowed ending to its description. The ending is added here, so that the
        user is warned before a file is replaced.
        """
        dialog = QFileDialog(parent, title, self.get("folders/save"))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        endings = {f"{text} (*.{ending})": ending for ending, text in kinds.items()}
        dialog.setNameFilters(list(endings))
        first = next(iter(kinds))
        dialog.setDefaultSuffix(first)
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
        dialog.selectFile(f"{name}.{first}")
        chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
        ending = dialog.defaultSuffix()
        dialog.deleteLater()
        if chosen and file_format_of(Path(chosen)) not in kinds:  # Qt takes ".1" for an ending
            chosen = f"{chosen.rstrip('.')}.{ending}"
            exists = tr("“{name}” already exists.", name=Path(chosen).name)
            if Path(chosen).exists() and not choose(parent, title, exists, tr("Replace it")):
                return None
        return self._remember_folder("folders/save", chosen)

    def _remember_folder(self, key: str, name: str) -> Path | None:
        """Store the chosen file's folder under `key`, and return its path, or None for no name."""
        if name:
            self.put(key, str(Path(name).parent))
        return Path(name) if name else None
