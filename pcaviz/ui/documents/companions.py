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

Outcome = tuple[TableSetup, list[str]]  # with what to tell: the first briefly, and any more in full
Work = Callable[[TableSetup, Source], Outcome]


class Companions:
    def __init__(
        self,
        workspace: Workspace,
        messages: Messages,
        queue: JobQueue,
        ask: Callable[[str], Path | None],
    ) -> None:
        self._workspace, self._messages, self._queue, self._ask = workspace, messages, queue, ask

    def ask_annotations(self) -> None:
        if path := self._ask(tr("Join annotations")):
            self.annotate(Source(path))

    def ask_new_rows(self) -> None:
        if path := self._ask(tr("Place new rows")):
            self._run(_placed, Source(path), {})

    def annotate(self, source: Source) -> None:
        self._run(_annotated, source, {})

    def _run(self, work: Work, source: Source, answer: dict[str, Any]) -> None:
        slot, old = self._workspace.state.slot, self._workspace.state.content
        if not isinstance(old, TableSetup):
            return
        if answer.keys() & READ_OPTIONS:
            source, answer = source.with_options(**answer), {}

        def arrive(outcome: Outcome) -> None:
            state, (data, (news, *notes)) = self._workspace.state, outcome
            if state.content is old:
                self._workspace.commit(replace(state, active=slot).set(slot, data).reset("zooms"))  # type: ignore[arg-type]
                self._messages.flash(news)
                self._messages.offer("\n".join(notes), {}) if notes else self._messages.hide()
            elif state.subject is old.table:  # a setting was changed meanwhile
                self._run(work, source, answer)

        def ask(problem: InputError) -> None:
            ways = problem.answers.items()
            self._messages.offer(
                str(problem), {text: partial(self._run, work, source, way) for text, way in ways}
            )

        self._queue.cancel()
        doing = tr("Opening {name}", name=shortened(source.name))
        self._queue.run(doing, lambda: work(old.answered(answer), source), arrive, ask)


def _annotated(old: TableSetup, source: Source) -> Outcome:
    data = annotated(old, source)
    count = len(data.table.joins[-1].columns)
    return data, [
        ntr("Joined {n} column.", "Joined {n} columns.", count),
        *data.table.joins[-1].notes,
    ]


def _placed(old: TableSetup, source: Source) -> Outcome:
    data = with_new_rows(old, source)
    new = all_rows_of(data).parts[PROJECTED]
    gone = (
        [tr("They take the place of the rows of {name}.", name=old.projected.name)]
        if old.projected
        else []
    )
    return data, [ntr("Placed {n} new row.", "Placed {n} new rows.", len(new)), *gone, *new.notes]
