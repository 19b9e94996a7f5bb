"""Notices that a dataset's file has changed on the disk, and offers to replace the data with it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from pcaviz.io.source import Source, Stamp, digest_of, stamp_of
from pcaviz.io.table import Table
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.documents.files import Files

QUIET_MS = 400  # a file is often written in several goes


class FileWatch(QObject):
    """Watches the file that each dataset was read from, or its namesake beside the document."""

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._files, self._watcher = files, QFileSystemWatcher(self)
        self._paths: dict[Table, Path] = {}
        self._seen: dict[tuple[object, Path], Stamp] = {}  # by the table's version and its file
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self._look)
        self._watcher.fileChanged.connect(lambda: self._quiet.start())
        files.workspace.subscribe(self._follow_datasets)

    def stop(self) -> None:
        """Stop watching, since a window that has closed can make no offer."""
        self._paths = {}
        self._watch()

    def _follow_datasets(self) -> None:
        """Change which files are watched, if other tables are now open or in scenes."""
        now = self._files.workspace.now
        tables = dict.fromkeys(
            data.table for state in now.states() for data in state.setups.values()
        )
        paths = {table: path for table in tables if (path := _file_of(table, now.file.path))}
        if paths != self._paths:
            self._paths = paths
            self._watch()
            if any(table.source is None for table in paths):
                self._quiet.start()

    def _watch(self) -> None:
        """Watch the files afresh, since Qt loses track of a file that is replaced."""
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        for path in set(self._paths.values()):
            if stamp_of(path):
                self._watcher.addPath(str(path))

    def _look(self) -> None:
        """Offer each file that has changed since the last look, and differs from its table."""
        self._watch()
        for table, path in self._paths.items():
            stamp = stamp_of(path)
            if not stamp or stamp == self._seen.get((table.version, path), table.stamp):
                continue
            self._seen[table.version, path] = stamp
            if table.source:
                self._offer_reload(table, path)
            else:
                self._files.opening.run(
                    tr("Checking {name}", name=shortened(path.name)),
                    partial(digest_of, path, stamp),
                    partial(self._offer_update, table, path),
                    self._files.messages.complain,
                )

    def _offer_reload(self, table: Table, path: Path) -> None:
        """Offer a file that has changed since it was read."""
        self._files.messages.offer(
            tr(
                "“{name}” has changed on the disk. You are looking at it as it was when you opened"
                " it.",
                name=shortened(table.name),
            ),
            {tr("Reload it"): partial(self._files.replacing.start, table, Source(path))},
        )

    def _offer_update(self, table: Table, path: Path, digest: str) -> None:
        """Offer a file beside the document, if it is not the one that the table was read from."""
        if digest and digest != table.digest:
            self._files.messages.offer(
                tr(
                    "The file “{name}” beside this document is not the one its data came from.",
                    name=shortened(table.name),
                ),
                {
                    tr("See what differs…"): partial(
                        self._files.replacing.start, table, Source(path)
                    )
                },
                urging=True,
            )


def _file_of(table: Table, document: Path | None) -> Path | None:
    """Return the file that a table was read from or, if it came in a document, its namesake."""
    if table.source:
        return table.source.path if table.stamp else None
    # A document may come from anyone, so its names must not lead out of its folder.
    is_bare = Path(table.name).name == table.name and table.name.isprintable()
    return (
        document.parent / table.name if document and table.digest is not None and is_bare else None
    )
