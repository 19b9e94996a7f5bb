"""The command that gives a dataset a new file, in every scene at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.lessons.lesson import Document, is_work
from pcaviz.model.data.replacement import read_like
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.data_update import DataUpdate, UpdateChoices
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.model.state.state import State
from pcaviz.reports.differences import warnings
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.ui.documents.replace_dialog import Comparison, ReplaceDialog
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.workspace import Workspace

Then = Callable[[], object]


class Replacing:
    """Reads a new file in the background, shows how it differs, and replaces the data with it."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        messages: Messages,
        queue: JobQueue,
        ask: Callable[[str], Path | None],
    ) -> None:
        self._window, self._workspace = window, workspace
        self._messages, self._queue, self._ask = messages, queue, ask

    def ask_file(self) -> None:
        """Ask for a new file for the data on show."""
        table = self._workspace.state.data.table
        if path := self._ask(tr("Replace “{name}” with", name=shortened(table.name))):
            self.start(table, Source(path))

    def worked_on(self) -> list[Table]:
        """List the user's tables that are in a scene or hold work, with the one on show first."""
        now = self._workspace.now
        in_scenes = Document(now.lesson).subjects()
        tables = (
            data.table
            for state in now.states()
            for data in state.setups.values()
            if not data.table.sample and (data.table in in_scenes or is_work(data))
        )
        return list(dict.fromkeys(tables))

    def start(self, table: Table, source: Source, open_separately: Then | None = None) -> None:
        """Read a file, and ask whether it is to replace the present version of a table.

        Give `open_separately` if the user has only opened the file. It is called if they choose
        that, or at once if the file cannot be the same data.
        """
        states = list(self._workspace.now.states())
        if (old := _present_version(states, table)) is None:
            self._messages.flash(tr("“{name}” is no longer open.", name=shortened(table.name)))
            return

        def compared(comparison: Comparison) -> None:
            if open_separately and not comparison.update.shares_a_feature:
                open_separately()
            else:
                self._confirm(comparison, open_separately)

        def failed(problem: InputError) -> None:
            if open_separately and not problem.answers:
                open_separately()
                return
            offers: Offers = {
                text: partial(self.start, table, source.with_options(**answer), open_separately)
                for text, answer in problem.answers.items()
            }
            self._messages.offer(str(problem), offers)

        def compare() -> Comparison:
            return Comparison.of(DataUpdate(states, old, read_like(old, source)))

        self._queue.cancel()
        self._queue.run(
            tr("Opening {name}", name=shortened(source.name)), compare, compared, failed
        )

    def _confirm(self, comparison: Comparison, open_separately: Then | None) -> None:
        """Show the differences, and go on as the user chooses."""
        update = comparison.update
        scenes = sum(
            update.old in Document((scene,)).subjects() for scene in self._workspace.now.lesson
        )
        dialog = ReplaceDialog(self._window, comparison, scenes, open_separately is not None)
        if dialog.exec():
            self._apply(comparison, dialog.choices)
        elif open_separately and dialog.opens_separately:
            open_separately()
        dialog.deleteLater()

    def _apply(self, comparison: Comparison, choices: UpdateChoices) -> None:
        """Fit every scene on the new table in the background, and then record it as one step."""
        now, old, fresh = self._workspace.now, comparison.update.old, comparison.update.fresh
        assert fresh.source
        source = fresh.source
        if _present_version(list(now.states()), old) is not old:  # it was corrected meanwhile
            self.start(old, source)
            return

        def work() -> tuple[Snapshot, list[str]]:
            update = comparison.update.with_choices(choices)
            unseen = [text for text in warnings(update) if text not in comparison.warnings]
            return now.mapped(update.applied), unseen

        def arrive(outcome: tuple[Snapshot, list[str]]) -> None:
            if self._workspace.now is not now:  # something was changed meanwhile
                self._apply(comparison, choices)
                return
            after, unseen = outcome
            self._messages.hide()
            self._workspace.record(after)
            self._messages.flash(tr("The data is now that of {name}.", name=shortened(fresh.name)))
            if unseen:
                self._messages.offer("\n".join(unseen), {})

        def answered(answer: dict[str, Any]) -> None:
            if answer.keys() & READ_OPTIONS:
                self.start(old, source.with_options(**answer))
            else:
                change = partial(TableSetup.answered, answer=answer)
                self._apply(comparison, replace(choices, changes=(*choices.changes, change)))

        def failed(problem: InputError) -> None:
            offers: Offers = {text: partial(answered, way) for text, way in problem.answers.items()}
            self._messages.offer(str(problem), offers)

        self._queue.run(tr("Replacing the data"), work, arrive, failed)


def _present_version(states: list[State], table: Table) -> Table | None:
    """Return the version of a dataset that these states hold, or None if they hold none."""
    tables = (data.table for state in states for data in state.setups.values())
    return next((own for own in tables if own.is_version_of(table)), None)
