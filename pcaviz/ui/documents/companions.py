"""Files that go with the open data: a sheet of annotations, and new rows to place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pcaviz.io.source import Source
from pcaviz.model.data.all_rows import PROJECTED, all_rows_of
from pcaviz.model.data.annotations import annotated
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.support.errors import InputError
from pcaviz.text.wording import ntr, shortened, tr
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.workspace import Workspace

# The new data, and what to tell the user: first a brief report, and then any notes.
Outcome = tuple[TableSetup, list[str]]
Work = Callable[[TableSetup, Source], Outcome]


class Companions:
    """Reads a second file in the background, and adds it to the open table."""

    def __init__(
        self,
        workspace: Workspace,
        messages: Messages,
        queue: JobQueue,
        ask: Callable[[str], Path | None],
    ) -> None:
        self._workspace, self._messages, self._queue, self._ask = workspace, messages, queue, ask

    def ask_annotations(self) -> None:
        """Ask for a table, and join its columns to the open one."""
        if path := self._ask(tr("Join annotations")):
            self.annotate(Source(path))

    def ask_new_rows(self) -> None:
        """Ask for a table, and place its rows on the present fit."""
        if path := self._ask(tr("Place new rows")):
            self._run(_placed, Source(path), {})

    def annotate(self, source: Source) -> None:
        """Join the columns of this file to the open table."""
        self._run(_annotated, source, {})

    def _run(self, work: Work, source: Source, answer: dict[str, Any]) -> None:
        """Combine the open table with `source` in the background, and commit the outcome.

        If the file raises a question, its answers are offered, and this runs again with the
        `answer` that is chosen.
        """
        slot, old = self._workspace.state.slot, self._workspace.state.content
        if not isinstance(old, TableSetup):
            return
        if answer.keys() & READ_OPTIONS:
            source, answer = source.with_options(**answer), {}

        def arrive(outcome: Outcome) -> None:
            """Commit the new data, or start again if a setting was changed in the meantime."""
            state = self._workspace.state
            data, (news, *notes) = outcome
            if state.content is old:
                self._workspace.commit(replace(state, active=slot).set(slot, data).reset("zooms"))  # type: ignore[arg-type]
                self._messages.flash(news)
                if notes:
                    self._messages.offer("\n".join(notes), {})
                else:
                    self._messages.hide()
            elif state.subject is old.table:  # a setting was changed meanwhile
                self._run(work, source, answer)

        def ask(problem: InputError) -> None:
            """Show the file's problem, with a button for each answer to it."""
            ways = problem.answers.items()
            self._messages.offer(
                str(problem), {text: partial(self._run, work, source, way) for text, way in ways}
            )

        self._queue.cancel()
        doing = tr("Opening {name}", name=shortened(source.name))
        self._queue.run(doing, lambda: work(old.answered(answer), source), arrive, ask)


def _annotated(old: TableSetup, source: Source) -> Outcome:
    """Return the data with the file's columns joined, and what to tell the user."""
    data = annotated(old, source)
    count = len(data.table.joins[-1].columns)
    return data, [
        ntr("Joined {n} column.", "Joined {n} columns.", count),
        *map(str, data.table.joins[-1].notes),
    ]


def _placed(old: TableSetup, source: Source) -> Outcome:
    """Return the data with the file's rows as its new rows, and what to tell the user."""
    data = with_new_rows(old, source)
    new = all_rows_of(data).parts[PROJECTED]
    replaced = (
        [tr("They take the place of the rows of {name}.", name=old.projected.name)]
        if old.projected
        else []
    )
    return data, [
        ntr("Placed {n} new row.", "Placed {n} new rows.", len(new)),
        *replaced,
        *new.notes,
    ]
