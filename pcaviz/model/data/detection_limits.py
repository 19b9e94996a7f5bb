"""Asks about cells such as "<0.03" among the features, and says what became of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from pcaviz.io.table import Table
from pcaviz.io.tables.censored import HALF, limits_in, stray_at, unread_limits
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, ntr, plural, shortened, tr

# By whether the cells are below their limit, and whether they give it.
SENTENCES = {
    (True, True): plural(
        "{n} value below a detection limit was replaced by half of that limit.",
        "{n} values below a detection limit were replaced by half of that limit.",
    ),
    (True, False): plural(
        "{n} value below an unstated detection limit was replaced by half of its feature’s least"
        " measurement above 0.",
        "{n} values below an unstated detection limit were replaced by half of their feature’s"
        " least measurement above 0.",
    ),
    (False, True): plural(
        "{n} value above an upper limit was replaced by that limit.",
        "{n} values above an upper limit were replaced by that limit.",
    ),
}


def ask_about_limits(table: Table, columns: Sequence[int], may_exclude: bool = True) -> None:
    """Raise an InputError that asks about these columns' cells beyond a limit, if they have any.

    Nothing is asked once the user has chosen a rule for such cells.
    """
    if table.understood.detection_limit or not table.strays:
        return
    found = {c: limits for c in columns if (limits := unread_limits(table, c))}
    if not found:
        return
    rows = {c: np.flatnonzero(np.isin(table.texts[c].codes, list(found[c]))) for c in found}
    cells = [cell for limits in found.values() for cell in limits.values()]
    column = next(iter(found))
    stray = stray_at(table, column, rows[column])
    sentences = [
        tr(
            "Row {row} of column “{name}” has “{word}”, which is beyond what could be measured.",
            row=stray.line,
            name=shortened(table.columns[column]),
            word=shortened(stray.word),
        )
    ]
    if more := sum(map(len, rows.values())) - 1:
        sentences.append(ntr("There is {n} more like it.", "There are {n} more like it.", more))
    sentences.append(tr("Treating such cells as missing biases the result."))
    below = any(cell.below for cell in cells)
    if any(cell.limit is None for cell in cells):
        sentences.append(tr("Where no limit is given, the column’s least value stands for it."))
    if below and not all(cell.below for cell in cells):
        sentences.append(tr("Cells above a limit get the limit itself."))
    first = tr("Use half the limit") if below else tr("Use the limit")
    answers: dict[str, dict[str, Any]] = {first: {"detection_limit": HALF}}
    if may_exclude and len(found) < len(columns):
        leave = tr("Leave the column out") if len(found) == 1 else tr("Leave those columns out")
        answers[leave] = {"exclude": tuple(table.columns[c] for c in found)}
    answers[tr("Treat it as missing")] = {"missing": "drop"}
    raise InputError(" ".join(sentences), answers)


def limit_sentences(table: Table, columns: Sequence[int], rows: np.ndarray) -> list[str]:
    """Say how many cells in these rows and columns were given numbers from their limits.

    The last sentence names any columns in which those are most of the cells.
    """
    if table.understood.detection_limit != HALF:
        return []
    counts, mostly = Counter[tuple[bool, bool]](), []
    for column in columns:
        if not (limits := limits_in(table, column)):
            continue
        text, numbered = table.texts[column], rows[np.isfinite(table.values(column)[rows])]
        uses = np.bincount(text.codes[numbered], minlength=len(text.names))
        for code, cell in limits.items():
            counts[cell.below, cell.limit is not None] += int(uses[code])
        if uses[list(limits)].sum() > len(rows) / 2:
            mostly.append(table.columns[column])
    sentences = [ntr(*SENTENCES[kind], counts[kind]) for kind in SENTENCES if counts[kind]]
    if mostly:
        sentences.append(
            tr("Most values were replaced in this way in: {names}.", names=listed(mostly))
        )
    return sentences
