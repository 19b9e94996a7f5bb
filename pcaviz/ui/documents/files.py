"""Opening files and samples, with the questions that a file may raise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pcaviz.io.source import ARRAY_ENDINGS, Source
from pcaviz.io.table import Table
from pcaviz.io.tables.symmetric import READ_AS_ROWS, could_be_matrix
from pcaviz.lessons.lesson import subject_of
from pcaviz.lessons.lesson_file import ENDING, is_lesson
from pcaviz.model.data.categories import categories_to_offer, offer_answers, offer_sentence
from pcaviz.model.data.corrections import new_matrix, new_table
from pcaviz.model.data.replacement import has_columns_of
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.set_aside import columns_set_aside, fit_offer, set_aside_sentence
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state import opening
from pcaviz.model.state.opening import Opened
from pcaviz.model.state.state import PendingFile, State, with_path
from pcaviz.model.state.views import IMPORT_PREVIEW, IMPORT_VIEW, PHOTO_VIEW, VIEWS
from pcaviz.support.errors import InputError
from pcaviz.text.wording import msg, shortened, tr
from pcaviz.ui.controls.messages import Messages, Offers
from pcaviz.ui.documents.companions import Companions
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.documents.replacing import Replacing
from pcaviz.ui.documents.saver import Saver
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.workspace.workspace import Workspace

MOST_OFFERED = 6  # columns; the table has the role of any other
GRID_ENDINGS = ("", ".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".xlsx", ".xls", ".ods")
OTHER_TABLES = (".gz", ".arff", ".soft", ".parquet", ".feather")
KINDS = {
    msg("All files"): "*",
    msg("Tables"): " ".join(f"*{end}" for end in (*GRID_ENDINGS[1:], *OTHER_TABLES)),
    msg("SPSS, Stata, SAS and R"): "*.sav *.zsav *.dta *.sas7bdat *.xpt *.rds *.rda *.RData",
    msg("Arrays"): "*.mat *.npy *.npz *-ubyte *.gz",
    msg("Photos"): "*.png *.jpg *.jpeg *.tif *.tiff *.webp *.bmp *.gif *.pgm *.ppm *.heic *.avif",
    msg("Documents and lessons"): f"*{ENDING}",
}


def _pasted_text(data: TableSetup | None) -> bytes | None:
    return data.table.source.pasted if data and data.table.source else None


class Files(QObject):
    """Opens data in the background, and puts it on show or asks what its file leaves unclear."""

    lesson_asked = Signal(object)

    def __init__(
        self, window: QWidget, workspace: Workspace, messages: Messages, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.window, self.workspace = window, workspace
        self.messages, self.preferences = messages, preferences
        self.opening = JobQueue(self)
        self.saver = Saver(window, workspace, messages, preferences)
        self.companions = Companions(workspace, messages, self.opening, self._ask_path)
        self.replacing = Replacing(window, workspace, messages, self.opening, self._ask_path)
        self._pending: PendingFile | None = None
        workspace.subscribe(self._follow_pending)

    def ask_file(self) -> None:
        if path := self._ask_path(tr("Open")):
            self.open_path(path)

    def ask_folder(self) -> None:
        if path := self.preferences.ask_open(self.window, tr("Open a folder of pictures"), None):
            self.open_path(path)

    def open_path(self, path: Path, view: str | None = None) -> None:
        if is_lesson(path):
            self.lesson_asked.emit(path)
        else:
            as_photo = (view or self.workspace.state.view) == PHOTO_VIEW
            self.open_source(Source(path).with_options(photo=as_photo or None), view)

    def open_source(self, source: Source, view: str | None = None) -> None:
        """Open a file or pasted cells. If it is like data in use, offer to replace that data."""
        work = partial(opening.open_source, source)
        separate = source.pasted is not None or self.workspace.reading
        in_use = [] if separate else self.replacing.worked_on()

        def arrive(opened: Opened) -> None:
            show = partial(self._show_opened, opened, view, source)
            data = opened.data if isinstance(opened, PendingFile) else opened
            alike = (
                old
                for old in in_use
                if isinstance(data, TableSetup) and has_columns_of(data.table, old)
            )
            if old := next(alike, None):
                self.replacing.start(old, source, show)
            else:
                show()

        if namesake := next((old for old in in_use if old.name == source.name), None):
            self.replacing.start(
                namesake, source, partial(self.open_with, source.name, work, view, source)
            )
        else:
            self._read(source.name, work, arrive)

    def read_again(self, source: Source, old: TableSetup | None) -> None:
        """Read a file with other import settings. The user stays in the import preview."""
        self.open_with(source.name, lambda: opening.open_source(source, old), IMPORT_VIEW, source)

    def start_table(self) -> None:
        """Open a blank table to type into."""
        self.opening.cancel()
        self._show_opened(new_table(), IMPORT_VIEW, None)

    def start_matrix(self) -> None:
        """Open a blank covariance matrix to type into."""
        self.opening.cancel()
        self._show_opened(new_matrix(), IMPORT_VIEW, None)

    def open_sample(self, key: str, view: str | None = None) -> None:
        self.open_with(
            tr(SAMPLES[key].title), lambda: opening.open_sample(key), view or SAMPLES[key].view
        )

    def check_pending(self, pending: PendingFile) -> None:
        """Try a pending file again, after the user has changed its roles."""
        self.open_with(
            pending.source.name, lambda: opening.answered(pending, {}), IMPORT_VIEW, pending.source
        )

    def commit_replacing(self, state: State) -> None:
        """Commit a state with other data in it. The same paste, read again, displaces nothing."""
        old, new = self.workspace.state.table, state.table
        pasted = _pasted_text(old)
        if old and pasted and pasted is _pasted_text(new) and not old.subset.edits:
            self.workspace.commit(state)
        else:
            self.workspace.commit_replacing(state)

    def open_with(
        self, name: str, work: Callable[[], Opened], view: str | None, source: Source | None = None
    ) -> None:
        """Run `work` in the background, and show what it opens in this view or the usual one."""
        self._read(name, work, lambda opened: self._show_opened(opened, view, source))

    def tell_what_is_set_aside(self, data: TableSetup) -> None:
        """Name the columns that are not fitted but might be, and offer to fit them after all."""

        def fit(answer: dict[str, Any]) -> None:
            state = self.workspace.state
            now = getattr(state, data.slot)
            if now and now.table is data.table:
                now = now.answered(answer)
                self.workspace.commit(state.set(data.slot, now).reset("zooms"))
                self.tell_what_is_set_aside(now)

        table, roles = data.table, data.subset.roles
        sentences, answers = [], dict[str, dict[str, Any]]()
        if categories := categories_to_offer(table, roles):
            sentences.append(offer_sentence(categories))
            answers |= offer_answers(categories)
        if data.slot == "table" and (columns := columns_set_aside(table, roles)):
            sentences.append(set_aside_sentence(table, columns))
            names = [table.columns[column] for column in columns[:MOST_OFFERED]]
            answers |= {fit_offer(name): {"include": (name,)} for name in names}
        if sentences:
            offers: Offers = {text: partial(fit, answer) for text, answer in answers.items()}
            self.messages.offer(" ".join(sentences), offers)

    def _read(
        self, name: str, work: Callable[[], Opened], then: Callable[[Opened], object]
    ) -> None:
        """Stop opening anything else, run `work` in the background, and pass its outcome on."""
        self.opening.cancel()
        doing = tr("Opening {name}", name=shortened(name))
        self.opening.run(doing, work, then, self.messages.complain)

    def _ask_path(self, title: str) -> Path | None:
        kinds = ";;".join(f"{tr(name)} ({endings})" for name, endings in KINDS.items())
        return self.preferences.ask_open(self.window, title, kinds)

    def _show_opened(self, opened: Opened, view: str | None, source: Source | None) -> None:
        """Put newly opened data on show, or ask its question if it is pending."""
        if isinstance(opened, PendingFile):
            self._ask_about(opened, view)
            return
        self.messages.hide()
        self.workspace.leave_reading()
        slot = opened.slot if isinstance(opened, TableSetup) else "photo"
        state = self.workspace.state
        try:
            state = opening.shown(state, opened, view)
        except InputError as mismatch:
            state = opening.shown(state, opened)
            if view != IMPORT_VIEW:
                self.messages.complain(mismatch)
        if subject_of(opened).sample and slot in VIEWS[state.view].slots:  # it leaves the tab alone
            section = VIEWS[IMPORT_VIEW].settings
            state = with_path(state, section, self.workspace.state.get(section))
        self.commit_replacing(state)
        if isinstance(opened, TableSetup) and not opened.table.sample:
            self.tell_what_is_set_aside(opened)
            self._tell_of_matrix(opened.table, view)
        if source and source.pasted is None:
            self.preferences.remember(source.path)
            if slot == "photo" and source.path.suffix.lower() in ARRAY_ENDINGS:
                other = partial(self.open_source, source.with_options(photo=False))
                self.messages.offer(
                    tr("This array has the shape of a photo, and is shown as one."),
                    {tr("It is not a photo"): other},
                )

    def _tell_of_matrix(self, table: Table, view: str | None) -> None:
        """Say that a table was taken for a matrix, or could be, and offer the other reading."""
        source = table.source
        if source is None or source.options.matrix is not None:
            return
        other = source.with_options(matrix=not table.is_matrix)
        reread = partial(
            self.open_with, source.name, partial(opening.open_source, other), view, other
        )
        if table.is_matrix:
            text = tr("It was read as a covariance matrix, and is not standardised.")
            if table.holds_correlations:
                text = tr("It was read as a correlation matrix.")
            self.messages.offer(text, {tr("These are rows of data"): reread})
        elif could_be_matrix(table):
            self.messages.offer(tr(READ_AS_ROWS), {tr("It is a covariance matrix"): reread})

    def _ask_about(self, pending: PendingFile, view: str | None) -> None:
        """Show a pending file's problem, in the import preview if the user is already there."""

        def preview() -> None:
            self.workspace.leave_reading()
            changes = {"pending": pending, **IMPORT_PREVIEW}
            self.workspace.commit(self.workspace.state.updated(changes))

        path, state = pending.source.path, self.workspace.state
        is_text = path.is_file() and path.suffix.lower() in GRID_ENDINGS and path.stat().st_size
        previewable = pending.data or pending.source.pasted or is_text
        if previewable and state.view == IMPORT_VIEW and (view == IMPORT_VIEW or state.pending):
            preview()
        else:
            extra: Offers = {tr("Import preview"): preview} if previewable else {}
            named = isinstance(state.content, TableSetup) and state.data.has_names
            if named and previewable and not pending.problem.answers:  # it may be a sample sheet
                extra[tr("Join it as annotations")] = partial(
                    self.companions.annotate, pending.source
                )
            self.messages.offer(str(pending.problem), self._answers(pending, view) | extra)

    def _answers(self, pending: PendingFile, view: str | None) -> Offers:
        source, answers = pending.source, pending.problem.answers
        return {
            text: partial(
                self.open_with,
                source.name,
                partial(opening.answered, pending, changes),
                view,
                source,
            )
            for text, changes in answers.items()
        }

    def _follow_pending(self) -> None:
        """Show a pending file's question while the state has that file, through Undo too."""
        old, pending = self._pending, self.workspace.state.pending
        self._pending = pending
        if pending and pending is not old:
            self.messages.offer(str(pending.problem), self._answers(pending, IMPORT_VIEW))
        elif old and not pending and self.messages.text.text() == str(old.problem):
            self.messages.hide()
