"""Notices that an open file has changed on the disk, and offers to read it again."""

from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from pcaviz.io.source import Stamp, stamp_of
from pcaviz.io.table import Table
from pcaviz.model.data.setup import TableSetup
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.documents.files import Files

QUIET_MS = 400  # a file is often written in several goes


class FileWatch(QObject):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._files, self._watcher = files, QFileSystemWatcher(self)
        self._offered: dict[Table, Stamp] = {}  # each open table, with the last stamp that was seen
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self._offer_reload)
        self._watcher.fileChanged.connect(lambda: self._quiet.start())
        files.workspace.subscribe(self._track_open_tables)

    def _data_from_files(self) -> list[TableSetup]:
        """Return the open table and set of images, where they were read from a file."""
        state = self._files.workspace.state
        return [data for data in (state.table, state.images) if data and data.table.stamp]

    def _track_open_tables(self) -> None:
        """Change which files are watched, if other tables are now open."""
        tables = [data.table for data in self._data_from_files()]
        if tables != list(self._offered):
            self._offered = {table: self._offered.get(table, table.stamp) for table in tables}
            self._watch()

    def _watch(self) -> None:
        """Watch the open tables' files afresh, since Qt loses track of a file that is replaced."""
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        for table in self._offered:
            if table.source and stamp_of(table.source.path):
                self._watcher.addPath(str(table.source.path))

    def _offer_reload(self) -> None:
        """Offer to reload each open file that has changed since it was last looked at."""
        self._watch()
        for data in self._data_from_files():
            table = data.table
            stamp = stamp_of(table.source.path) if table.source else None
            if stamp and stamp != self._offered[table]:
                self._offered[table] = stamp
                self._files.messages.offer(
                    tr(
                        "“{name}” has changed on the disk. You are looking at it as it was when"
                        " you opened it.",
                        name=shortened(table.name),
                    ),
                    {tr("Reload it"): partial(self._files.reload, data.slot)},
                )
