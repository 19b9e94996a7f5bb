"""The questions that keep a save from losing work or leaking data. None stands for Cancel."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QWidget

from pcaviz.io.source import stamp_of
from pcaviz.io.table import Picture, Roles
from pcaviz.lessons.lesson import Document, is_work, subject_of
from pcaviz.lessons.lesson_file import ENDING
from pcaviz.lessons.usage import Usage, is_decided
from pcaviz.model.data.rows import row_name
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.text.wording import listed, ntr, shortened, tr
from pcaviz.ui.controls.dialogs import choose
from pcaviz.ui.documents.saver import Saver
from pcaviz.workspace.snapshot import LessonFile, Snapshot, content_of

MOST_NAMED = 12  # rows


def with_loose_data(window: QWidget, now: Snapshot, loose: list[State]) -> Snapshot | None:
    """Ask whether data that is in no scene and not on the screen is to be saved.

    Return the snapshot with a scene added for each `loose` state, or with its set-aside work
    dropped.
    """
    if not (contents := list(map(content_of, loose))):
        return now
    keep, drop = tr("Add it as a scene"), tr("Leave it out")
    names = names_of(contents)
    text = tr("The data of {names} is in no scene, and not on the screen.", names=names)
    if all(map(is_work, contents)):
        text = tr(
            "What you pasted or edited in {names} is in no scene, and not on the screen.",
            names=names,
        )
    answer = choose(window, tr("Save document"), text, keep, drop)
    if not answer:
        return None
    return now.with_scenes_of(loose) if answer == keep else replace(now, set_aside=())


def path_for(saver: Saver, file: LessonFile, rename: bool) -> Path | None:
    """Return the path to save the document to.

    Ask if it has no file yet, if `rename` is set, or if its file has been changed from outside.
    """
    if file.path and not rename:
        if stamp_of(file.path) in (file.stamp, None):
            return file.path
        text = tr(
            "“{name}” has been changed by another window or program since you opened or saved it.",
            name=shortened(file.path.name),
        )
        save_as = tr("Save as…")
        answer = choose(saver.window, tr("Save document"), text, save_as, tr("Replace it"))
        if answer != save_as:
            return file.path if answer else None
    kinds = {ENDING[1:]: tr("pcaviz document")}
    subject = saver.workspace.state.subject
    name = file.name or (Path(subject.name).stem if subject is not None else "document")
    return saver.preferences.ask_save(saver.window, tr("Save document"), name, kinds)


def with_consent(
    window: QWidget, document: Document, usages: list[Usage], saved: Document
) -> Document | None:
    """Ask whether unused rows and columns are to be saved, unless an earlier answer covers them.

    Return the document with the answer in `unused_kept`. Saving them adds the names of just these
    parts, and leaving them out empties it.
    """
    partly_used = [usage for usage in usages if usage.names]
    if all(is_decided(usage, document.unused_kept, saved) for usage in partly_used):
        return document
    keep, drop = tr("Save them too"), tr("Leave them out")
    parts = [
        tr("These parts of your data are not in use:"),
        *map(_described, partly_used),
        tr("If you save them too, whoever gets the document can read them."),
    ]
    for usage in usages:
        drawn = usage.only_drawn
        if len(drawn):
            parts.append(
                ntr(
                    "In either case, {n} row of {file} is saved, since it is placed on the fit"
                    " though not fitted: {names}.",
                    "In either case, {n} rows of {file} are saved, since they are placed on the fit"
                    " though not fitted: {names}.",
                    len(drawn),
                    file=shortened(usage.table.name),
                    names=_rows_named(usage, drawn),
                )
            )
    answer = choose(window, tr("Save document"), "\n\n".join(parts), drop, keep)
    if not answer:
        return None
    if answer == drop:
        return replace(document, unused_kept=frozenset())
    kept = document.unused_kept or frozenset()
    return replace(document, unused_kept=kept.union(*(usage.names for usage in usages)))


def names_of(work: list[TableSetup | Picture]) -> str:
    """Return the names of the data in quotation marks, as a list in words."""
    return listed(list(dict.fromkeys(f"“{shortened(subject_of(c).name, 36)}”" for c in work)))


def _described(usage: Usage) -> str:
    """Return a table's name, with a line for its unused columns and one for its unused rows."""
    lines = [shortened(usage.table.name)]
    if columns := usage.unused_columns:
        lines.append(
            ntr(
                "• {n} column: {names}",
                "• {n} columns: {names}",
                len(columns),
                names=listed(columns, 40),
            )
        )
    rows = usage.unused_rows
    if len(rows):
        names = _rows_named(usage, rows)
        lines.append(ntr("• {n} row: {names}", "• {n} rows: {names}", len(rows), names=names))
    return "\n".join(lines)


def _rows_named(usage: Usage, rows: np.ndarray) -> str:
    """Return the names of the first few of these rows, as a list in words."""
    roles = Roles((), row_names=usage.row_names)
    names = [row_name(usage.table, roles, row) for row in rows[:MOST_NAMED].tolist()]
    return listed(names, MOST_NAMED, len(rows))
