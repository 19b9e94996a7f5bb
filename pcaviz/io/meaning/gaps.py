"""Finds numbers that stand for a missing value, such as 9999 among answers from 1 to 5."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.io.table import Table
from pcaviz.support.errors import InputError
from pcaviz.text.lists import comma_joined, comma_separated
from pcaviz.text.phrase import Phrase, nphrase, phrase
from pcaviz.text.wording import listed, ntr, shortened, tr

NUMBER = r"[-+]?\d*\.?\d+(?:e[-+]?\d+)?"
IN_ONE_COLUMN = re.compile(rf"({NUMBER}) in (.+)")
USUAL_CODE = re.compile(
    r"9{2,}(?:\.9+)?|9+[78]|7{2,}|8{2,}|-[789]+(?:\.9+)?|-\d0{2,}|-?3276[78]|65535|-?[\d.]+e\+\d+"
)
FAR, VERY_FAR = 3, 20  # times the range of the other values; the second is for unusual codes
LEAST_ROWS = 5
ZERO_FAR = 4  # standard deviations of the other values, between zero and the least of them
MOST_WITH_ZEROS = 200  # at most this many columns with zeros are looked at
MOST_NAMED = 20  # an answer names at most this many columns, as in "0 in Glucose"
MOST_SEARCHED = 10**8  # a table with more values is not searched for codes


def with_gaps(table: Table, codes: str | None) -> Table:
    """Return the table with the gap `codes` that the user gave, or else ask about any suspects."""
    if codes is None:
        _ask_about(table, suspects_in(table))
        _ask_about_zeros(table)
        return table
    table = replace(table, understood=replace(table.understood, missing_codes=codes))
    given = {code.replace("−", "-") for code in comma_separated(codes)} - {"", "none"}
    for found in filter(None, map(IN_ONE_COLUMN.fullmatch, sorted(given))):
        table = _blanked_in(table, found[2], float(found[1]))
    values = sorted(float(code) for code in given if re.fullmatch(NUMBER, code))
    if table.numbers.dtype == np.float32:
        values = np.array(values, np.float32).tolist()
    strays = {c: stray for c, stray in table.strays.items() if not _are_coded(table, c, given)}
    return replace(table, strays=strays, gap_codes=tuple(values))


def without_far_codes(values: np.ndarray, codes: tuple[float, ...]) -> np.ndarray:
    """Return a column that is no feature, with gaps only for the codes that cannot be its values.

    So 9999 is still a gap in a supplementary age, while 0 is a value among doses.
    """
    far = [code for code in codes if code in _far_values(values, code)]
    if 0 in codes and _distance_of_zero(values) > ZERO_FAR:
        far.append(0)
    return np.where(np.isin(values, far), np.nan, values) if far else values


def _blanked_in(table: Table, name: str, code: float) -> Table:
    """Return the table with a gap for each `code` in the named column, and a note about it.

    A missing column is only noted, because new rows are read with the same codes and may lack it.
    """
    if name not in table.columns or not table.is_numeric(table.columns.index(name)):
        return replace(table, notes=(*table.notes, phrase("It has no column “{name}”.", name=name)))
    column = table.columns.index(name)
    gaps, numbers = table.values(column) == code, table.numbers.astype(np.float64)
    numbers[gaps, table.positions[column]] = np.nan
    note = note_on_codes(int(gaps.sum()), [tr("{code} in {name}", code=plain(code), name=name)])
    return replace(table, numbers=numbers, notes=(*table.notes, note))


def note_on_codes(count: int, codes: list[str]) -> Phrase:
    """Return the note that `count` cells with these codes were taken as missing."""
    return nphrase(
        "Took {n} cell of {codes} as missing.",
        "Took {n} cells of {codes} as missing.",
        count,
        codes=listed(codes),
    )


def suspects_in(table: Table) -> dict[float, int]:
    """Return each value that repeats far from all the others, with a column in which it does."""
    numbers = table.numbers
    features = np.array([*table.roles.features, *table.roles.undecided], int)
    if not _is_searched(table):
        return {}
    gaps = np.isnan(numbers)
    if gaps.any():  # R's NA is a signalling NaN, which fmax does not skip
        numbers = np.where(gaps, np.nan, numbers)
    positions = table.positions[features]
    ends = np.array([_extremes(numbers, np.fmin), _extremes(numbers, np.fmax)])[:, positions]
    values, columns = np.unique(ends[np.isfinite(ends)], return_counts=True)
    shared = {*values[:1][columns[:1] > 1].tolist(), *values[-1:][columns[-1:] > 1].tolist()} - {0}
    found: dict[float, int] = {}
    for value in (v for v in values.tolist() if v in shared or _is_usual_code(v)):
        holders = np.flatnonzero((ends == value).any(axis=0))
        # In a large table of counts, 99 is far by chance here and there, and often exceeded.
        if ((ends[0] < value) & (value < ends[1])).sum() > 2 * len(holders) + 3:
            continue
        far, where = Counter[float](), dict[float, int]()
        for place in holders[:200].tolist():
            far_in_column = _far_values(numbers[:, positions[place]], value)
            far.update(far_in_column)
            where = dict.fromkeys(far_in_column, int(features[place])) | where
        if far[value] > 1:
            found = where | found
    return found


def _is_searched(table: Table) -> bool:
    """Tell whether to look for gap codes: not in pictures, nor in a tiny or a huge table."""
    small_enough = 0 < table.numbers.size <= MOST_SEARCHED
    return small_enough and len(table) >= LEAST_ROWS and not table.roles.image


def _ask_about_zeros(table: Table) -> None:
    """Ask whether zeros are gaps, if they lie far below all the other values of their columns."""
    if not _is_searched(table):
        return
    features = np.array(table.roles.features, int)
    zeros = np.count_nonzero(table.numbers == 0, axis=0)[table.positions[features]]
    holders = features[zeros > 0][:MOST_WITH_ZEROS].tolist()
    distances = {column: _distance_of_zero(table.values(column)) for column in holders}
    far = [column for column in holders if distances[column] > ZERO_FAR]
    ordinary = [column for column in holders if distances[column] < 1]
    # Among many counts, a few are either absent or plentiful by chance.
    if len(holders) > MOST_NAMED and len(far) < len(holders) / 2:
        return
    if sum(np.count_nonzero(table.values(column) == 0) for column in far) < 2:
        return
    in_their_columns = ordinary and len(far) <= MOST_NAMED
    codes = [f"0 in {table.columns[column]}" for column in far] if in_their_columns else ["0"]
    _ask_about(table, {0.0: far[0]}, comma_joined(codes))


def _distance_of_zero(column: np.ndarray) -> float:
    """Return how far zero lies below a column's other values, in their standard deviations."""
    sample = column[:: 1 + len(column) // 20_000]
    others = sample[np.isfinite(sample) & (sample != 0)].astype(np.float64)
    if len(others) < LEAST_ROWS or others.min() < 0 or len(np.unique(others[:1000])) < LEAST_ROWS:
        return 0
    return float(others.min() / others.std())


def _extremes(numbers: np.ndarray, pick: np.ufunc) -> np.ndarray:
    """Return each column's least or greatest value, as `pick` is np.fmin or np.fmax.

    NumPy is slow to reduce many short rows, so they are first laid end to end in hundreds.
    """
    whole = len(numbers) // 100 * 100
    if whole and numbers.flags.c_contiguous and numbers.shape[1] < 100:
        folded = pick.reduce(numbers[:whole].reshape(whole // 100, -1)).reshape(100, -1)
        numbers = np.vstack([folded, numbers[whole:]])
    return pick.reduce(numbers)


def _is_usual_code(value: float) -> bool:
    """Tell whether a value is a customary code for a gap, such as 999 or -9."""
    return bool(USUAL_CODE.fullmatch(f"{value:.7g}" if abs(value) < 1e6 else plain(value)))


def _far_values(column: np.ndarray, end: float) -> dict[float, int]:
    """Return the values that lie far from the rest of a column, with their counts.

    The rest is what remains without the suspect `end` and any usual codes at the extremes. A column
    may have several codes, as for "refused" and "not asked".
    """
    values, counts = np.unique(column[np.isfinite(column)].astype(np.float64), return_counts=True)
    codes, usual = values == end, _is_usual_code(end)
    for place in {*range(len(values))[:3], *range(len(values))[-3:]}:
        codes[place] |= _is_usual_code(float(values[place]))
    rest = values[~codes]
    if len(rest) < (2 if usual else 3):
        return {}
    reach = (FAR if usual else VERY_FAR) * (rest[-1] - rest[0])
    far = (values < rest[0] - reach) | (values > rest[-1] + reach)
    if usual:  # a long code need not be so far off, nor the only value below zero
        far |= codes & ((values < 0) & (rest[0] >= 0))
        far |= codes & (values >= 999) & (values > 2 * rest[-1] - rest[0])
    return dict(zip(values[far].tolist(), counts[far].tolist(), strict=True))


def _ask_about(table: Table, suspects: dict[float, int], codes: str = "") -> None:
    """Ask the user whether the suspects, if any, are codes for gaps, by raising InputError.

    A yes stores `codes`, or else the suspects themselves, as the option `missing_codes`. A no
    stores "none".
    """
    if not suspects:
        return
    code, column = next(iter(suspects.items()))
    values = table.values(column)
    first = max(int(np.argmax(values == code)) - 2, 0)
    codes = codes or ",".join(map(plain, suspects))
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
    """Tell whether every word among the column's numbers is one of the codes."""
    folded, text = {code.lower() for code in codes}, table.texts[column]
    coded = np.array([name.lower() in folded for name in text.names])[text.codes]
    unread = np.isnan(table.values(column))
    return int((coded & unread).sum()) >= table.strays[column].count
