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
    answer = choose(window, tr("Save lesson"), text, keep, drop)
    return {keep: now.with_scenes_of(loose), drop: replace(now, set_aside=())}.get(answer)


def path_for(saver: Saver, file: LessonFile, rename: bool) -> Path | None:
    if file.path and not rename:
        if stamp_of(file.path) in (file.stamp, None):
            return file.path
        text = tr(
            "“{name}” has been changed by another window or program since you opened or saved it.",
            name=shortened(file.path.name),
        )
        anew = tr("Save as…")
        answer = choose(saver.window, tr("Save lesson"), text, anew, tr("Replace it"))
        if answer != anew:
            return file.path if answer else None
    kinds = {ENDING[1:]: tr("pcaviz lesson")}
    return saver.preferences.ask_save(saver.window, tr("Save lesson"), file.name or "lesson", kinds)


def with_consent(
    window: QWidget, document: Document, usages: list[Usage], saved: Document
) -> Document | None:
    """Ask whether unused data is to be saved. The question names what goes and what stays."""
    partly_used = [usage for usage in usages if usage.names]
    if all(is_decided(usage, document.unused_kept, saved) for usage in partly_used):
        return document
    keep, drop = tr("Save them too"), tr("Leave them out")
    parts = [
        tr("These parts of your data are not in use:"),
        *map(_described, partly_used),
        tr("If you save them too, whoever gets the lesson can read them."),
    ]
    for usage in usages:
        if len(drawn := usage.only_drawn):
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
    answer = choose(window, tr("Save lesson"), "\n\n".join(parts), drop, keep)
    kept = (document.unused_kept or frozenset()).union(*(usage.names for usage in usages))
    return (
        replace(document, unused_kept=kept if answer == keep else frozenset()) if answer else None
    )


def names_of(work: list[TableSetup | Picture]) -> str:
    return listed(list(dict.fromkeys(f"“{shortened(subject_of(c).name, 36)}”" for c in work)))


def _described(usage: Usage) -> str:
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
    if len(rows := usage.unused_rows):
        names = _rows_named(usage, rows)
        lines.append(ntr("• {n} row: {names}", "• {n} rows: {names}", len(rows), names=names))
    return "\n".join(lines)


def _rows_named(usage: Usage, rows: np.ndarray) -> str:
    roles = Roles((), row_names=usage.row_names)
    names = [row_name(usage.table, roles, row) for row in rows[:MOST_NAMED].tolist()]
    return listed(names, MOST_NAMED, len(rows))
