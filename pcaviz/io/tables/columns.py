"""Reads the cells of whole columns, with one decimal mark for each."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import cast

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.tables.cells import Cell, Kind, censored_in, read_cell, text_of, unclear_among
from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks
from pcaviz.text.wording import tr

# Not a number, but too like one to pass for a label: "<0.5", "20.1 kg", "16.8 p".
MEASURED = re.compile(r"[<>≤≥~≈]? ?-?\d*[.,]\d+ ?[^\d\s]{0,4}")


class PlainColumn:
    """Holds numbers that a parser has already read, with NaN for the gaps."""

    def __init__(self, values: np.ndarray) -> None:
        self._values = values
        self.complete = not (values.dtype.kind == "f" and np.isnan(values.sum()))

    def kinds(self) -> np.ndarray:
        """Return the `Kind` of each row's cell: NUMBER, or EMPTY for a gap."""
        if self.complete:
            return np.full(len(self._values), Kind.NUMBER, np.uint8)
        known = ~np.isnan(self._values)
        return known.view(np.uint8) * np.uint8(Kind.NUMBER)

    def values(self, decimal: str) -> np.ndarray:
        """Return the numbers. The decimal mark makes no difference to them."""
        return self._values


class WrittenColumn:
    """Holds cells as they were written. Each distinct one is read with both decimal marks."""

    def __init__(self, codes: np.ndarray, cells: list[Cell]) -> None:
        # A column of names may have a million, and most are seen to be plain words at a glance.
        self.folded_text = "\0".join(map(str, cells)).lower()
        self._has_lines = "\n" in self.folded_text
        unclear = unclear_among(self.folded_text, len(cells))
        names = cast(list[str], cells.copy())
        for n in unclear:
            names[n] = text_of(cells[n])
        self.labels = Labels(codes, names)
        if any(names[n] != cells[n] for n in unclear):  # "a" and "a " are one label
            merged = Labels.of_text(names)
            self.labels = Labels(merged.codes[codes], merged.names)
            self.folded_text = "\0".join(names).lower()
        self._codes, self._cells = codes, cells
        read = np.full((len(cells), 3), [Kind.WORD, np.nan, np.nan])
        for part in blocks(len(unclear), 20_000):
            read[unclear[part]] = [read_cell(cells[n]) for n in unclear[part]]
        self._kinds = read[:, 0].astype(np.uint8)
        self._readings = {".": read[:, 1], ",": read[:, 2]}

    def kinds(self) -> np.ndarray:
        """Return the `Kind` of each row's cell."""
        return self._kinds[self._codes]

    def cells_of_several_lines(self) -> dict[int, str]:
        """Return up to 200 cells that contain a line break, by the first row that holds each."""
        cells = enumerate(self._cells if self._has_lines else ())
        found = ((code, cell) for code, cell in cells if isinstance(cell, str) and "\n" in cell)
        return {int(np.argmax(self._codes == code)): cell for code, cell in islice(found, 200)}

    def kind_at(self, row: int) -> Kind:
        return Kind(self._kinds[self._codes[row]])

    def holds_numbers(self, rows: np.ndarray | slice) -> bool:
        """Tell whether these rows make a column of numbers, even with some words among them."""
        counts = np.bincount(self._codes[rows], minlength=len(self._kinds))
        words = np.flatnonzero((self._kinds == Kind.WORD) & (counts > 0))
        values = np.fmax(*self._readings.values())[(self._kinds == Kind.NUMBER) & (counts > 0)]
        numbers = counts[self._kinds == Kind.NUMBER].sum()
        wordy = counts[words].sum()
        measured = [
            bool(MEASURED.fullmatch(text_of(self._cells[code]))) for code in words[:100].tolist()
        ]
        if 2 * sum(measured) > len(measured):
            return True
        limits = [censored_in(self._cells[code]) for code in words[:100].tolist()]
        # With no number among them, cells such as "<30" and ">30" are the names of groups.
        undetected = bool(limits) and all(cell and cell.below for cell in limits)
        if undetected or (numbers and all(limits)):
            return True
        # Tickets and model names are often whole numbers, and often not.
        are_codes = len(words) > 2 and wordy > numbers / 4 and not (values % 1).any()
        return bool(numbers >= max(wordy, 1)) and not are_codes

    def values(self, decimal: str) -> np.ndarray:
        """Return each row's number with this decimal mark, or NaN where it has none."""
        return self._readings[decimal][self._codes]

    def evidence(self, rows: np.ndarray | slice) -> "Evidence":
        """Gather what these rows show about the column's decimal mark."""
        point, comma = self._readings["."], self._readings[","]
        counts = np.bincount(self._codes[rows], minlength=len(point))
        either = np.flatnonzero((np.abs(point - comma) > 0) & (counts > 0))
        return Evidence(
            points=int(counts[~np.isnan(point) & np.isnan(comma)].sum()),
            commas=int(counts[np.isnan(point) & ~np.isnan(comma)].sum()),
            doubtful=[text_of(self._cells[code]) for code in either.tolist()],
            small_wholes=bool(counts[(point == comma) & (np.abs(point) >= 100)].any()),
        )


Column = PlainColumn | WrittenColumn


@dataclass(frozen=True)
class Evidence:
    """Counts the cells that fit one decimal mark, and lists those, like 1,234, that fit both."""

    points: int
    commas: int
    doubtful: list[str]
    small_wholes: bool  # 950 beside 1.200 hints that the point groups thousands

    @property
    def mark(self) -> str | None:
        """Return the decimal mark that the cells point to, or None if they leave it open."""
        if self.points == self.commas == 0:
            # Beside 950, or after a dollar sign, the comma in 6,698 groups thousands.
            grouped = [cell for cell in self.doubtful if "," in cell]
            return "." if any(self.small_wholes or cell[0] in "$£" for cell in grouped) else None
        return "." if self.points >= self.commas else ","


def column_of(cells: Sequence[Cell], decimal: str | None = None) -> Column:
    """Read a column. NumPy reads whole numbers at once, and others if the decimal mark is known."""
    kinds = set(map(type, cells))
    if kinds == {float}:
        return PlainColumn(np.array(cells))
    if kinds == {str}:
        joined = "\n".join(cells)  # type: ignore[arg-type]
        # NumPy would accept 1_000, nan and inf, and would misread the other decimal mark.
        unsafe = "_nN" + ".,".replace(decimal or "", "")
        if not any(character in joined for character in unsafe):
            with suppress(ValueError):
                values = np.array(joined.replace(",", ".").split("\n"), np.float64)
                # Codes such as 007, and ones too long for a float, must keep their spelling.
                coded = "\n00" in f"\n{joined}" or np.abs(values).max() > 2**53
                if len(values) == len(cells) and not coded:
                    return PlainColumn(values)
    code_of: dict[Cell, int] = {}
    codes = [code_of.setdefault(cell, len(code_of)) for cell in cells]
    return WrittenColumn(np.array(codes, np.intp), list(code_of))


def decimal_mark(name: str, column: Evidence, usual: str | None, separator: str | None) -> str:
    """Return the column's own decimal mark, or else the table's `usual` one.

    If neither is known and a cell could be read both ways, ask the user by raising InputError.
    """
    if mark := column.mark or usual:
        return mark
    ambiguous = [
        cell for cell in column.doubtful if "," in cell or separator == ";" or column.small_wholes
    ]
    if not ambiguous:
        return "."
    raise InputError(
        tr(
            "In column “{name}”, {cell} could have decimals or thousands, and no other cell"
            " settles it.",
            name=name,
            cell=ambiguous[0],
        ),
        {tr("Decimal point"): {"decimal": "."}, tr("Decimal comma"): {"decimal": ","}},
    )
