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
        if notes:
            self.messages.offer(" ".join(notes), {})

    def from_finished_result(
        self, work: Callable[[Any], object], then: Callable[[Any], object]
    ) -> None:
        """What is on show may be a preview, or not there yet. What leaves the program is not."""
        state = self.workspace.state
        self.queue.run(tr("Working"), lambda: work(result_of(state)), then, self.messages.complain)

    def ask_save(self, title: str, suffix: str, kinds: dict[str, str]) -> Path | None:
        """Offer a name made from that of the data on show."""
        subject = self.workspace.state.subject
        name = "pcaviz" if subject is None else subject.name
        return self.preferences.ask_save(self.window, title, f"{Path(name).stem}-{suffix}", kinds)
