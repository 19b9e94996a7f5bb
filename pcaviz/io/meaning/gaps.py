"""Numbers that stand for a missing value, such as 9999 among answers from 1 to 5."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels, plain
from pcaviz.core.wording import listed, ntr, shortened, tr
from pcaviz.io.meaning.roles import is_few_valued
from pcaviz.io.table import Table

USUAL_CODE = re.compile(
    r"9{2,}(?:\.9+)?|9+[78]|7{2,}|8{2,}|-[789]+(?:\.9+)?|-\d0{2,}|-?3276[78]|65535|-?[\d.]+e\+\d+"
)
FAR, VERY_FAR = 3, 20  # times the range of the other values; the second is for unusual codes
LEAST_ROWS = 5
MOST_CLASSED = 2000  # columns
MOST_SEARCHED = 10**8  # values


def with_gaps(table: Table, codes: str | None) -> Table:
    """Blank the `codes` that the user gave. If they have not said, ask about any suspects."""
    if codes is None:
        _ask_about(table, suspects_in(table))
        return table
    table = replace(table, understood=replace(table.understood, missing_codes=codes))
    given = {code.strip().replace("−", "-") for code in codes.split(",")} - {"", "none"}
    values = [float(code) for code in given if re.fullmatch(r"[-+]?\d*\.?\d+(?:e[-+]?\d+)?", code)]
    if table.numbers.dtype == np.float32:
        values = np.float32(values).tolist()  # type: ignore[arg-type, assignment]
    gaps = np.isin(table.numbers, values)
    # An id or a class keeps its number.
    gaps[:, np.setdiff1d(range(gaps.shape[1]), table.positions[list(table.roles.features)])] = False
    strays = {c: stray for c, stray in table.strays.items() if not _are_coded(table, c, given)}
    if count := int(gaps.sum()):
        note = ntr(
            "Took {n} cell of {codes} as missing.",
            "Took {n} cells of {codes} as missing.",
            count,
            codes=listed(sorted(given)),
        )
        numbers = np.where(gaps, np.nan, table.numbers)
        texts = _as_classes(table, np.asarray(gaps.any(axis=0))) | table.texts
        table = replace(table, numbers=numbers, texts=texts, notes=(*table.notes, note))
    return replace(table, strays=strays)


def _as_classes(table: Table, blanked: np.ndarray) -> dict[int, Labels]:
    """If a column of a few whole numbers is made the label, each is a class, the code too."""
    columns = (c for c in table.roles.features[:MOST_CLASSED] if blanked[table.positions[c]])
    return {
        c: table.labels(c) for c in columns if not table.roles.image and is_few_valued(table, c)
    }


def suspects_in(table: Table) -> dict[float, int]:
    """Each value that repeats far from all the others, with a column in which it does."""
    numbers, features = table.numbers, np.array(table.roles.features, int)
    if table.roles.image or len(table) < LEAST_ROWS or not 0 < numbers.size <= MOST_SEARCHED:
        return {}
    positions = table.positions[features]
    ends = np.array([_extremes(numbers, np.fmin), _extremes(numbers, np.fmax)])[:, positions]
    values, columns = np.unique(ends[np.isfinite(ends)], return_counts=True)
    shared = {*values[:1][columns[:1] > 1].tolist(), *values[-1:][columns[-1:] > 1].tolist()} - {0}
    found: dict[float, int] = {}
    for value in (v for v in values.tolist() if v in shared or _is_usual(v)):
        holders = np.flatnonzero((ends == value).any(axis=0))
        # In a large table of counts, 99 is far by chance here and there, and often exceeded.
        if ((ends[0] < value) & (value < ends[1])).sum() > 2 * len(holders) + 3:
            continue
        far, where = Counter[float](), dict[float, int]()
        for place in holders[:200].tolist():
            far.update(own := _far_values(numbers[:, positions[place]], value))
            where = dict.fromkeys(own, int(features[place])) | where
        if far[value] > 1:
            found = where | found
    return found


def _extremes(numbers: np.ndarray, pick: np.ufunc) -> np.ndarray:
    """NumPy is slow to reduce many short rows, so they are first laid end to end in hundreds."""
    whole = len(numbers) // 100 * 100
    if whole and numbers.flags.c_contiguous and numbers.shape[1] < 100:
        folded = pick.reduce(numbers[:whole].reshape(whole // 100, -1)).reshape(100, -1)
        numbers = np.vstack([folded, numbers[whole:]])
    return pick.reduce(numbers)


def _is_usual(value: float) -> bool:
    return bool(USUAL_CODE.fullmatch(f"{value:.7g}" if abs(value) < 1e6 else plain(value)))


def _far_values(column: np.ndarray, end: float) -> dict[float, int]:
    """With their counts. A column may have several codes, as for "refused" and "not asked"."""
    values, counts = np.unique(column[np.isfinite(column)].astype(np.float64), return_counts=True)
    codes, usual = values == end, _is_usual(end)
    for place in {*range(len(values))[:3], *range(len(values))[-3:]}:
        codes[place] |= _is_usual(float(values[place]))
    if len(rest := values[~codes]) < (2 if usual else 3):
        return {}
    reach = (FAR if usual else VERY_FAR) * (rest[-1] - rest[0])
    far = (values < rest[0] - reach) | (values > rest[-1] + reach)
    if usual:  # a long code need not be so far off, nor the only value below zero
        far |= codes & ((values < 0) & (rest[0] >= 0))
        far |= codes & (values >= 999) & (values > 2 * rest[-1] - rest[0])
    return dict(zip(values[far].tolist(), counts[far].tolist(), strict=True))


def _ask_about(table: Table, suspects: dict[float, int]) -> None:
    if not suspects:
        return
    code, column = next(iter(suspects.items()))
    values = table.values(column)
    first = max(int(np.argmax(values == code)) - 2, 0)
    codes = ",".join(map(plain, suspects))
    raise InputError(
        ntr(
            "{codes} repeats, far from the other values. “{name}” has: {cells}. Is it a code for"
            " a gap?",
            "{codes} repeat, far from the other values. “{name}” has: {cells}. Are they codes for"
            " gaps?",
            len(suspects),
            codes=listed(list(map(plain, suspects))),
            name=shortened(table.columns[column]),
            cells=listed([plain(value) or "–" for value in values[first : first + 5].tolist()]),
        ),
        {
            tr("Yes, it is missing"): {"missing_codes": codes},
            tr("No, it is a value"): {"missing_codes": "none"},
        },
    )


def _are_coded(table: Table, column: int, codes: set[str]) -> bool:
    """Whether every word among the column's numbers is one of the codes."""
    folded, text = {code.lower() for code in codes}, table.texts[column]
    coded = np.array([name.lower() in folded for name in text.names])[text.codes]
    unread = np.isnan(table.values(column))
    return int((coded & unread).sum()) >= table.strays[column].count
