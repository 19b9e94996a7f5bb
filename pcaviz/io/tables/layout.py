"""Finds the header and the start of the numbers among the first rows of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pcaviz.io.meaning.categories import hold_categories, starts_with_levels
from pcaviz.io.meaning.scales import is_on_a_scale
from pcaviz.io.source import ReadOptions
from pcaviz.io.tables.cells import Kind, Row, is_below_limit, kind_of, text_of, value_of
from pcaviz.io.tables.headers import are_years, is_second_axis, joined_names, numbers_are_names
from pcaviz.support.errors import InputError
from pcaviz.text.phrase import AnyText, nphrase, phrase
from pcaviz.text.wording import listed, ntr, tr

CELL_BUDGET = 6000
# Not "#N/A", "#1" or "# of seeds". After % or //, only a row that lacks numbers is a comment.
COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/?A|NV| of )")
REMARK = re.compile(r"#|%|//")
COLUMN_NUMBER = re.compile(r"\(\d+\)|")


@dataclass(frozen=True)
class Layout:
    """Says where a table's header and data are, and what its columns are called."""

    header: int | None  # rows are counted from 0
    start: int  # the first row of data
    names: tuple[str, ...] | None
    width: int
    notes: tuple[AnyText, ...]


def first_rows(rows: Sequence[Row], skip: int = 0) -> Sequence[Row]:
    """Return the first `skip` rows and enough more to judge a table by, however wide it is."""
    cells = 0
    for count, row in enumerate(rows[skip : skip + 1000]):
        cells += len(row)
        if cells > CELL_BUDGET and count >= 12:
            return rows[: skip + count]
    return rows[: skip + 1000]


def find_layout(rows: Sequence[Row], options: ReadOptions) -> Layout:
    """Find the header and the first row of data, taking what the user has said as settled."""
    if options.annotations and options.header is None and rows and _heads_row_numbers(rows[0]):
        options = replace(options, header=1)
    top = (options.header or 0) + (options.skip_rows or 0)
    if options.header is None:
        top = _past_header_block(rows, _past_preamble(rows, top))
    if layout := _layout_without_numbers(first_rows(rows, top), top, options):
        return layout
    block = _FirstRows(first_rows(rows, top), top)
    if options.header is None:
        header = block.find_header()
    else:
        header = options.header - 1 if options.header else None
    start = top if None not in (options.header, options.skip_rows) else block.find_start(header)
    if header is not None and options.skip_rows is None and is_second_axis(block.rows[start:]):
        start += 1
    skipped = [
        n + 1 for n in range(min(start, len(rows))) if n != header and any(map(text_of, rows[n]))
    ]
    notes = []
    if skipped:
        notes.append(
            nphrase(
                "Skipped {n} row above the data: {rows}.",
                "Skipped {n} rows above the data: {rows}.",
                len(skipped),
                rows=listed(skipped),
            )
        )
    if header is None:
        if options.header is None and options.separator == ",":
            _refuse_split_decimals(rows[max(start - 1, 0) : start + 50])
        return Layout(None, start, None, block.width, tuple(notes))
    if options.header is None and block.numbers(header) > block.words(header):
        notes.append(
            phrase("Row {row} holds numbers, but they look like column names.", row=header + 1)
        )
    names = joined_names(rows[max(header - 1, 0) : start][:3]) or block.names(header)
    return Layout(header, start, names, max(block.width, len(names)), tuple(notes))


def _heads_row_numbers(row: Row) -> bool:
    """Tell whether the row is a blank and a word: the header of a sheet of one annotation."""
    return list(map(kind_of, row)) == [Kind.EMPTY, Kind.WORD]


def _past_preamble(rows: Sequence[Row], top: int) -> int:
    """Return the first row from `top` that is past any comments and settings such as "Gain,2"."""
    while top + 1 < len(rows) and all(
        row and COMMENT.match(text_of(row[0])) for row in rows[top : top + 2]
    ):
        top += 1
    settings: list[int] = []  # how many cells each has
    after_gap = False
    for n, row in enumerate(first_rows(rows, top)[top:], start=top):
        kinds = Counter(map(kind_of, row))
        filled = len(row) - kinds[Kind.EMPTY]
        if kinds[Kind.NUMBER]:
            if kind_of(row[0]) != Kind.WORD or filled > 4:
                break
            settings.append(filled)
        elif (
            settings
            and kinds[Kind.WORD] >= 2
            and (after_gap or filled > max(settings) or filled == 2)
        ):
            following = [Kind.NUMBER in map(kind_of, other) for other in rows[n + 1 : n + 5]]
            if sum(following) >= 2 and not _header_above(rows[top:n], filled):
                return n
        after_gap = not filled
    return top


def _past_header_block(rows: Sequence[Row], top: int) -> int:
    """Return the row after a line such as "Multiplier:, 1, 1, 1" above a header, or else `top`."""
    kinds = [set(map(kind_of, row[1:50])) - {Kind.EMPTY} for row in rows[top : top + 12]]
    numbered = [n for n, found in enumerate(kinds) if Kind.NUMBER in found]
    for n in numbered[:3]:
        row, later = rows[top + n], kinds[n + 1 :]
        repeats_one_value = len(row) > 2 and len(set(row[1:])) == 1
        is_setting = text_of(row[0]).endswith(":") or repeats_one_value
        if not is_setting or kind_of(row[0]) != Kind.WORD:
            break
        following = next((found for found in later if found - {Kind.MISSING}), None)
        if following == {Kind.WORD} and Kind.NUMBER in kinds[-1]:
            return top + n + 1
    return top


def _layout_without_numbers(rows: Sequence[Row], top: int, options: ReadOptions) -> Layout | None:
    """Return the layout of a survey, sample sheet or categories with no numbers, or else None.

    Unless the user has named another, the header is the first of its fullest rows.
    """
    cells = (cell for row in rows[top:] for cell in row)
    if not rows[top:] or any(kind_of(cell) == Kind.NUMBER for cell in cells):
        return None
    expected = options.coding or options.annotations
    is_survey = any(is_on_a_scale(text_of(cell)) for cell in chain(*rows[-5:]))
    if not (expected or is_survey or hold_categories(rows[top:])):
        return None
    filled = [sum(map(bool, row)) for row in rows]
    header = filled.index(max(filled[top:]), top) if options.header is None else options.header - 1
    if options.header is None and not (expected or is_survey) and starts_with_levels(rows[top:]):
        header = -1
    start = max(header + 1, top)
    if options.skip_rows is None and is_survey and not expected:  # questions in full may follow
        answered = (
            n for n in range(start, len(rows)) if any(map(is_on_a_scale, map(text_of, rows[n])))
        )
        start = next(answered, start)
    names = tuple(map(text_of, rows[header])) if header >= 0 else None
    names = joined_names(rows[max(header - 1, 0) : start][:3]) or names
    return Layout(header if names else None, start, names, max(map(len, rows[top:])), ())


def _header_above(rows: Sequence[Row], width: int) -> bool:
    """Tell whether these rows have a header of their own, and so are a table, not settings."""
    words = [sum(kind_of(cell) == Kind.WORD for cell in row) for row in rows]
    return any(count >= max(width - 1, 2) for count in words) and (
        width > 3 or len(rows) > 12 or words[0] >= width
    )


def _refuse_split_decimals(rows: Sequence[Row]) -> None:
    """Ask the user if one name over pairs such as 1,5 is one column, or a title over two."""
    if len(rows[0]) == 1 and all(
        len(row) == 2 and text_of(row[0]).lstrip("-").isdigit() and text_of(row[1]).isdigit()
        for row in rows[1:]
    ):
        raise InputError(
            tr("It could be one column with decimal commas, or two columns under a title."),
            {
                tr("One column"): {"separator": ";", "decimal": ","},
                tr("Two columns"): {"header": 0},
            },
        )


class _FirstRows:
    """Holds the first rows of a table, and finds the header and the data among them."""

    def __init__(self, rows: Sequence[Row], top: int) -> None:
        self.rows, self.top = rows, top
        kinds = [[kind_of(cell) for cell in row] for row in rows]
        self.commented = list(map(_is_comment, rows, kinds))
        numbered = [n for n in range(top, len(rows)) if Kind.NUMBER in kinds[n]]
        numbered = [n for n in numbered if not self.commented[n]] or numbered
        if not numbered:
            raise InputError(tr("No numbers were found in it."))
        # Wider rows have more say, so that a list of settings does not outvote the table.
        votes: dict[int, float] = {}
        for n in reversed(numbered):
            votes[len(rows[n])] = votes.get(len(rows[n]), 0) + len(rows[n]) ** 0.5
        self.width = max(votes, key=votes.__getitem__)
        self.kinds = np.zeros((len(rows), self.width), np.uint8)
        for n, row_kinds in enumerate(kinds):
            self.kinds[n, : len(row_kinds)] = row_kinds[: self.width]
        # The rows that have numbers and the table's own width.
        self.body = [n for n in numbered if len(rows[n]) == self.width]
        numbers = (self.kinds[self.body] == Kind.NUMBER).sum(axis=0)
        words = (self.kinds[self.body] == Kind.WORD).sum(axis=0)
        self.numeric = np.flatnonzero((numbers >= words) & (numbers > numbers.max() // 4))
        full = float(np.median([self.numbers(n) for n in self.body]))
        # The first of them that is mostly numbers.
        self.first = next(
            (n for n in self.body if self.numbers(n) > max(full / 2, self.words(n))), self.body[0]
        )

    def numbers(self, row: int) -> int:
        """Count the row's numbers in the numeric columns."""
        return int((self.kinds[row, self.numeric] == Kind.NUMBER).sum())

    def words(self, row: int) -> int:
        """Count the row's words in the numeric columns."""
        return int((self.kinds[row, self.numeric] == Kind.WORD).sum())

    def find_header(self) -> int | None:
        """Return the header's row, or None if there is none. If that is unclear, ask the user."""
        wordy = [n for n in range(self.top, self.first) if self._could_be_header(n)]
        wordy = [n for n in wordy if not self.commented[n]] or wordy
        # The names come first; under them there may be rows of units or descriptions.
        adjacent = [n for place, n in enumerate(wordy) if n == wordy[-1] - (len(wordy) - 1 - place)]
        named = next((n for n in adjacent if self._names_every_column(n)), None)
        if named is not None and wordy[-1] == self.first - 1:
            return named
        below = [self.rows[n] for n in self.body if n > self.first][:50]
        verdict = numbers_are_names(self.rows[self.first], below, self.numeric.tolist())
        if verdict is None and not wordy:
            row = self.first + 1
            raise InputError(
                tr(
                    "Row {row} could be the names of the columns, or data: {cells}.",
                    row=row,
                    cells=listed(list(map(text_of, self.rows[self.first])), 4),
                ),
                {tr("It is the header"): {"header": row}, tr("It is data"): {"header": 0}},
            )
        if verdict:
            return self.first
        if not wordy:
            return None
        return wordy[-1] if named is None else named

    def find_start(self, header: int | None) -> int:
        """Return the first row of data, which may have gaps but is no title or row of units."""
        floor = self.top if header is None else max(self.top, header + 1)
        for n in range(floor, len(self.rows)):
            cells = self.kinds[n, self.numeric]
            gaps = (cells == Kind.MISSING).any() and (self.numbers(n) or not self.words(n))
            if header is None:  # a title may be a bare number, such as a year
                in_title = 1 if self.kinds[n, 0] == Kind.NUMBER else 0
                numbers = self.numbers(n) > in_title
                is_data = len(self.rows[n]) == self.width and (numbers or gaps)
            else:
                is_data = self.numbers(n) or gaps
            is_data = is_data or self._is_undetected(n)
            numbering = n == self.first and self._numbers_the_columns(n)
            if (n >= self.first or (is_data and not self.commented[n])) and not numbering:
                return n
        return len(self.rows)

    def names(self, header: int) -> tuple[str, ...]:
        """Return the columns' names from the header, and refuse a header that has too few."""
        names = self._header_cells(header)
        used = int(np.flatnonzero(self.kinds[self.body].any(axis=0))[-1]) + 1
        if len(names) == self.width - 1 and not any(names[used - 1 :]):
            names = names[: used - 1]  # every row ends with a separator
        if len(names) >= used:
            return tuple(names)
        firsts = [self.rows[n][0] for n in self.body if n > header]
        if len(names) == used - 1 and (0 not in self.numeric or len(set(firsts)) == len(firsts)):
            return ("", *names)  # as R writes row names
        raise InputError(
            ntr(
                "Row {row} has {n} name, but the rows below it have {cells} cells. Cells that"
                " hold the separator, as decimal commas do, need quotes.",
                "Row {row} has {n} names, but the rows below it have {cells} cells. Cells that"
                " hold the separator, as decimal commas do, need quotes.",
                len(names),
                row=header + 1,
                cells=used,
            ),
            {
                tr("Row {row} is not a header", row=header + 1): {
                    "header": 0,
                    "skip_rows": header + 1,
                }
            },
        )

    def _is_undetected(self, row: int) -> bool:
        """Tell whether the row is a sample with cells such as "<0.03" in most numeric columns."""
        cells = self.rows[row]
        below = sum(is_below_limit(cells[c]) for c in self.numeric.tolist() if c < len(cells))
        return below > len(self.numeric) / 2

    def _numbers_the_columns(self, row: int) -> bool:
        """Tell whether the row is (1), (2), (3)..., as in printed tables. They read as negative."""
        cells = [self.rows[row][column] for column in self.numeric.tolist()]
        if len(cells) < 2 or not all(COLUMN_NUMBER.fullmatch(text_of(cell)) for cell in cells):
            return False
        return bool((np.diff(list(map(value_of, cells))) == -1).all())

    def _header_cells(self, row: int) -> list[str]:
        """Return a row's cells as text, without the mark that opens a comment."""
        names = [text_of(cell) for cell in self.rows[row]]
        if self.commented[row] and len(names) > self.width and not names[0].strip("#/%"):
            return names[1:]  # "# x y", as NumPy writes it
        if self.commented[row] and names[0].startswith("#"):
            names[0] = names[0].lstrip("# ") or names[0]
        return names

    def _could_be_header(self, row: int) -> bool:
        """Tell whether the row could name the numeric columns."""
        names = self._header_cells(row)
        filled, kinds = sum(map(bool, names)), Counter(map(kind_of, names))
        if len(names) == self.width - 1 > 1 and are_years(np.array(list(map(value_of, names)))):
            return True
        too_long = len(names) > self.width + 1 and all(names[self.width :])
        too_short = len(names) < self.width - 1 and row != self.first - 1
        if names and names[0].startswith('{"'):  # what a survey site needs to import it again
            return False
        if too_long or too_short or (self.commented[row] and len(names) != self.width):
            return False
        if filled < min(2, len(self.numeric)) or (filled == 1 < self.width and not self.words(row)):
            return False
        if not self.words(row) and len(names) == self.width:
            # "Na" and "ND" are marks for missing values, but a column may be called so.
            return not self.numbers(row) and len(set(names)) == len(names) and row == self.top
        fractions = row in self.body and any(
            value_of(self.rows[row][c]) % 1 > 0 for c in self.numeric.tolist()
        )
        named = kinds[Kind.WORD] >= kinds[Kind.NUMBER] and not fractions
        needed = len(self.numeric) / 2
        if filled == len(names):  # a row with no blanks may have one name fewer
            needed -= 1
        return named and filled > needed

    def _names_every_column(self, row: int) -> bool:
        """Tell whether the row has a name of its own for every numeric column."""
        cells = self._header_cells(row)
        names = [name for name in cells if name]
        cells = ["", *cells] if len(cells) == self.width - 1 else cells
        covered = len(cells) >= self.width and all(cells[c] for c in self.numeric.tolist() if c)
        return covered and len(set(names)) == len(names) and not names[0].endswith(":")


def _is_comment(row: Row, kinds: list[Kind]) -> bool:
    """Tell whether a row opens with #, % or //, and is not data with a name such as "#1"."""
    first = text_of(row[0]) if row else ""
    complete = kinds.count(Kind.NUMBER) >= max(len(row) / 2, 1)
    if not complete:
        return bool(REMARK.match(first))
    return bool(COMMENT.match(first)) and not first[1:2].isalnum()
