"""Finds the header and the start of the numbers among the first rows of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import plain
from pcaviz.core.wording import counted
from pcaviz.io.source import ReadOptions
from pcaviz.io.tables.cells import Cell, Kind, kind_of, value_of

Row = Sequence[Cell]

CELL_BUDGET = 6000
COMMENT = re.compile(r"\s*(?:#(?![A-Z/0]+[!?]|N/?A|NV)|//|%)")
UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[%°‰-].?|\S+/\S+|[kcmµμndM]?(?:[gmsLlVAWNJK]|Hz|Pa|mol)[²³]?|[kcm]m[23]"
    r"|years?|yrs?|days?|h|min|sec|ppm|USD|EUR|lbs?|in|ft|deg\w*"
)


@dataclass(frozen=True)
class Layout:
    header: int | None  # rows are counted from 0
    start: int
    names: tuple[str, ...] | None
    width: int
    notes: tuple[str, ...]


def text_of(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else plain(cell)


def first_rows(rows: Sequence[Row], skip: int = 0) -> Sequence[Row]:
    """Enough rows to judge a table by, however wide it is."""
    cells = 0
    for count, row in enumerate(rows[skip : skip + 1000]):
        cells += len(row)
        if cells > CELL_BUDGET and count >= 12:
            return rows[: skip + count]
    return rows[: skip + 1000]


def find_layout(rows: Sequence[Row], options: ReadOptions) -> Layout:
    """Where the table's parts are, taking what the user has said as settled."""
    top = (options.header or 0) + (options.skip_rows or 0)
    block = _Block(first_rows(rows, top), top)
    header: int | None
    if options.header is None:
        header = block.find_header()
    else:
        header = options.header - 1 if options.header else None
    if options.header is not None and options.skip_rows is not None:
        start = top
    else:
        start = block.find_start(header)
    notes = []
    skipped = [n for n in range(start) if n != header and any(map(text_of, rows[n]))]
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'row')} of text above the numbers.")
    if header is None and options.header is None and options.separator == ",":
        _refuse_split_decimals(rows[max(start - 1, 0) : start + 50])
    if header is None:
        return Layout(None, start, None, block.width, tuple(notes))
    if options.header is None and block.numbers(header) > block.words(header):
        notes.append(f"Row {header + 1} holds numbers, but they look like column names.")
    names = block.names(header)
    return Layout(header, start, names, max(block.width, len(names)), tuple(notes))


def _refuse_split_decimals(rows: Sequence[Row]) -> None:
    """One name over pairs such as 1,5 may be one column, or a title over two."""
    pairs = all(len(row) == 2 and text_of(row[1]).isdigit() for row in rows[1:])
    if len(rows[0]) == 1 and pairs and not any("." in text_of(row[0]) for row in rows[1:]):
        raise InputError(
            "It could be one column with decimal commas, or two columns under a title.",
            {"One column": {"separator": ";", "decimal": ","}, "Two columns": {"header": 0}},
        )


class _Block:
    """The first rows, and which of their columns hold numbers."""

    def __init__(self, rows: Sequence[Row], top: int) -> None:
        self.rows, self.top = rows, top
        kinds = [[kind_of(cell) for cell in row] for row in rows]
        self.commented = [bool(row) and bool(COMMENT.match(text_of(row[0]))) for row in rows]
        numbered = [n for n in range(top, len(rows)) if Kind.NUMBER in kinds[n]]
        numbered = [n for n in numbered if not self.commented[n]] or numbered
        if not numbered:
            raise InputError("No numbers were found in it.")
        # Counting cells, not rows, keeps a long list of settings from outvoting the table.
        votes: Counter[int] = Counter()
        for n in reversed(numbered):
            votes[len(rows[n])] += len(rows[n]) ** 0.5
        self.width = votes.most_common(1)[0][0]
        self.kinds = np.zeros((len(rows), self.width), np.uint8)
        for n, row_kinds in enumerate(kinds):
            self.kinds[n, : len(row_kinds)] = row_kinds[: self.width]
        self.body = [n for n in numbered if len(rows[n]) == self.width]
        numbers = (self.kinds[self.body] == Kind.NUMBER).sum(axis=0)
        words = (self.kinds[self.body] == Kind.WORD).sum(axis=0)
        self.numeric = np.flatnonzero((numbers >= words) & (numbers > 0))
        full = np.median([self.numbers(n) for n in self.body])
        self.first = next(
            (n for n in self.body if self.numbers(n) > max(full / 2, self.words(n))), self.body[0]
        )

    def numbers(self, row: int) -> int:
        return int((self.kinds[row, self.numeric] == Kind.NUMBER).sum())

    def words(self, row: int) -> int:
        return int((self.kinds[row, self.numeric] == Kind.WORD).sum())

    def find_header(self) -> int | None:
        if self._numbers_are_names(self.first):
            return self.first
        # In a narrow table, a setting such as "Year,2020" looks like data above the header.
        for n in range(self.first + 1, min(self.first + 20, self.body[-1])):
            if self._is_wordy(n) and not self.numbers(n) and self._only_settings_above(n):
                self.first = next(row for row in self.body if row > n)
                break
        wordy = [n for n in range(self.top, self.first) if self._is_wordy(n)]
        wordy = [n for n in wordy if not self.commented[n]] or wordy
        if not wordy:
            return None
        # Under the names there may be rows of units or descriptions.
        adjacent = [n for place, n in enumerate(reversed(wordy)) if n == wordy[-1] - place]
        return next((n for n in adjacent if self._could_be_names(n)), wordy[-1])

    def find_start(self, header: int | None) -> int:
        """Rows with gaps may come before the first full one; titles and units are not data."""
        floor = self.top if header is None else max(self.top, header + 1)
        for n in range(floor, self.first):
            cells = self.kinds[n, self.numeric]
            if header is not None:
                is_data = self.numbers(n) or (not self.words(n) and (cells == Kind.MISSING).any())
            else:
                whole = len(self.rows[n]) == self.width
                is_data = whole and self.numbers(n) > (
                    self.numeric[0] == 0 and cells[0] == Kind.NUMBER
                )
                is_data = is_data or (whole and (cells == Kind.MISSING).any())
            if is_data and not self.commented[n]:
                return n
        return max(floor, self.first)

    def names(self, header: int) -> tuple[str, ...]:
        names = self._header_cells(header)
        used = int(np.flatnonzero(self.kinds[self.body].any(axis=0))[-1]) + 1
        if len(names) == self.width - 1 and not any(names[used - 1 :]):
            names = names[: used - 1]  # every row ends with a separator
        if len(names) >= used:
            return tuple(names)
        firsts = [self.rows[n][0] for n in self.body if n > header]
        if len(names) == used - 1 and len(set(firsts)) == len(firsts):
            return ("", *names)  # as R writes row names
        raise InputError(
            f"Row {header + 1} has {counted(len(names), 'name')}, but the rows below it have"
            f" {used} cells. Decimal commas need quotes or another separator.",
            {f"Row {header + 1} is not a header": {"header": 0, "skip_rows": header + 1}},
        )

    def _header_cells(self, row: int) -> list[str]:
        names = [text_of(cell) for cell in self.rows[row]]
        if self.commented[row] and len(names) > self.width and not names[0].strip("#/%"):
            return names[1:]  # "# x y", as NumPy writes it
        if self.commented[row]:
            names[0] = names[0].lstrip("#/ ") or names[0]
        return names

    def _is_wordy(self, row: int) -> bool:
        """Whether the row could name the numeric columns."""
        names = self._header_cells(row)
        if self.commented[row] and len(names) != self.width:
            return False
        filled = sum(map(bool, names))
        spaced_title = len(names) > self.width and all(names[self.width :])
        if filled < min(2, len(self.numeric)) or (spaced_title and len(names) > self.width + 1):
            return False
        if filled == 1 and self.width > 1 and not self.words(row):
            return False
        kinds = Counter(map(kind_of, names))
        if not self.words(row) and len(names) == self.width:
            # "Na" and "ND" are marks for missing values, but a column may be called so.
            return not self.numbers(row) and len(set(names)) == len(names) and row == self.top
        fractions = any(value_of(name) % 1 > 0 for name in names)
        named = kinds[Kind.WORD] >= kinds[Kind.NUMBER] and not (fractions and row in self.body)
        return named and filled > len(self.numeric) / 2 - (filled == len(names))

    def _only_settings_above(self, row: int) -> bool:
        above = [n for n in range(self.first, row) if self.kinds[n].any()]
        narrow = all((self.kinds[n] != Kind.EMPTY).sum() <= 2 for n in above)
        named = all(self.kinds[n, 0] == Kind.WORD for n in above)
        return narrow and named and not self.commented[row] and self.words(row) == len(self.numeric)

    def _could_be_names(self, row: int) -> bool:
        names = [name for name in self._header_cells(row) if name]
        units = sum(bool(UNIT.fullmatch(name)) for name in names)
        return len(set(names)) == len(names) >= max(len(self.numeric) - 1, 2 * units)

    def _numbers_are_names(self, row: int) -> bool:
        """Years, wavelengths or 0, 1, 2...: an orderly run that the rows below do not share."""
        below = [n for n in self.body if n > row][:20]
        columns = [c for c in self.numeric.tolist() if self.kinds[row, c] == Kind.NUMBER]
        if not below or len(columns) < 2:
            return False
        values = np.array([[value_of(self.rows[n][c]) for c in columns] for n in [row, *below]])
        run, rest = values[0], values[1:]
        steps = np.diff(values)
        ordered = np.abs(np.sign(steps).sum(axis=1)) == len(run) - 1
        whole = not (run % 1).any()
        if not ordered[0]:
            return False
        if whole and run.min() >= 1700 and run.max() <= 2200:
            yearlike = ((rest >= 1700) & (rest <= 2200) & (rest % 1 == 0)).all(axis=1)
            return bool((yearlike & ordered[1:]).mean() < 0.5 and abs(steps[0]).max() <= 25)
        if any(self._is_wordy(n) and not self.commented[n] for n in range(self.top, row)):
            return False
        even = np.ptp(steps, axis=1) <= 0.02 * np.abs(steps).max(axis=1)
        # A header's first cell may be empty, above row names or row numbers.
        own, under = self.kinds[row, 0], self.kinds[below[0], 0]
        corner = own == Kind.EMPTY and under == Kind.WORD
        indexed = own in (Kind.EMPTY, Kind.WORD) and under == Kind.NUMBER
        if len(run) >= 8:
            return bool(ordered[1:].mean() < 0.5 or (even[0] and not even[1:].any()))
        counting = bool((steps[0] == 1).all()) and run[0] in (0, 1)
        fractions = (rest % 1 > 0).mean() > 0.5 and (len(run) > 2 or run[0] == 0)
        return bool(whole and ((corner and even[0]) or (counting and (fractions or indexed))))
