"""Writes files in the background, and says how it went."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from pcaviz.model.results.base import result_of
from pcaviz.text.wording import counted, shortened, tr
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.workspace import Workspace


class Saver:
    def __init__(
        self, window: QWidget, workspace: Workspace, messages: Messages, preferences: Preferences
    ) -> None:
        self.window, self.workspace = window, workspace
        self.messages, self.preferences = messages, preferences
        self.queue = JobQueue(window)

    def save(
        self,
        path: Path | None,
        work: Callable[[Path], object],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Run `work(path)` in the background, report the file's size, and call `then`.

        A path of None, from a dialog that was cancelled, does nothing.
        """

        def saved(_: object) -> None:
            assert path
            size = counted(path.stat().st_size, "byte") if path.is_file() else tr("a folder")
            self.messages.flash(tr("Saved {name} ({size}).", name=name, size=size))
            then()

        if path is not None:
            name = shortened(path.name)
            self.queue.run(
                tr("Saving {name}", name=name), lambda: work(path), saved, self.messages.complain
            )

    def tell(self, notes: list[str]) -> None:
        """Show any notes in the message bar."""
        if notes:
            self.messages.offer(" ".join(notes), {})

    def from_finished_result(
        self, work: Callable[[Any], object], then: Callable[[Any], object]
    ) -> None:
        """Run `work` on the finished result in the background, and pass what it returns to `then`.

        Exports use this because what is on show may be a rough preview, or not there yet.
        """
        state = self.workspace.state
        self.queue.run(tr("Working"), lambda: work(result_of(state)), then, self.messages.complain)

    def ask_save(self, title: str, suffix: str, kinds: dict[str, str]) -> Path | None:
        """Ask where to save, suggesting the name of the data on show followed by `suffix`."""
        return self.preferences.ask_save(self.window, title, self.suggested_name(suffix), kinds)

    def suggested_name(self, suffix: str) -> str:
        """Return the name of the data on show, followed by `suffix`."""
        subject = self.workspace.state.subject
        name = "pcaviz" if subject is None else subject.name
        return f"{Path(name).stem}-{suffix}"
