"""Writes results as CSV, xlsx or .npz, and reads the .npz form back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import IO, TypeVar

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.spelling import comma_separated
from pcaviz.io.table import FORMULA, ImageShape, Table, matrix_table
from pcaviz.io.write import atomic
from pcaviz.support.errors import InputError
from pcaviz.support.progress import blocks
from pcaviz.text.wording import tr

ENDINGS = (".csv", ".xlsx", ".npz")
NEEDS_QUOTES = re.compile(r'[",\r\n]')
SHEET_SIZE = (1_048_575, 16_384)  # Excel's most rows under a header, and its most columns

T = TypeVar("T")
Part = slice | np.ndarray  # some rows
Texts = Callable[[Part], list[str]]


@dataclass(frozen=True)
class ResultTable:
    """Describes a table to export: columns of text, then numbers, made some rows at a time."""

    length: int
    columns: list[str]
    values: Callable[[Part], np.ndarray]
    beside: dict[str, Texts]  # the columns of text, by heading; the first names the rows
    image: ImageShape | None = None
    above: Sequence[Sequence[str]] = ()  # rows of text under the header, in a transposed sheet
    # In a table that lines up with its source, a mask of the lines that have numbers.
    filled: np.ndarray | None = None
    shaded: Callable[[Part], np.ndarray] | None = None  # a mask of the numbers that a sheet marks

    def with_blanks(self, filled: np.ndarray) -> "ResultTable":
        """Return the table with NaN in the lines that are not `filled`. They are not computed."""
        lines = np.arange(self.length)

        def values(rows: Part) -> np.ndarray:
            wanted = filled[rows]
            if wanted.all():
                return self.values(rows)
            found = np.full((len(wanted), len(self.columns)), np.nan)
            if wanted.any():
                found[wanted] = self.values(lines[rows][wanted])
            return found

        return replace(self, values=values, filled=filled)

    def without_blanks(self) -> "ResultTable":
        """Return the table with only the lines that have numbers."""
        if self.filled is None or self.filled.all():
            return self
        lines = np.flatnonzero(self.filled)

        def kept(cells: Callable[[Part], T]) -> Callable[[Part], T]:
            return lambda rows: cells(lines[rows])

        beside = {heading: kept(texts) for heading, texts in self.beside.items()}
        table = ResultTable(len(lines), self.columns, kept(self.values), beside, self.image)
        return replace(table, shaded=self.shaded and kept(self.shaded))

    def written(self, rows: slice, write: Callable[[np.ndarray], list[T]], blank: T) -> list[T]:
        """Return what `write` makes of each of these lines' numbers, or `blank` if it has none."""
        if self.filled is None or self.filled[rows].all():
            return write(self.values(rows))
        filled = self.filled[rows]
        lines = iter(
            write(self.values(rows.start + np.flatnonzero(filled))) if filled.any() else ()
        )
        return [next(lines) if has_numbers else blank for has_numbers in filled.tolist()]


def check_ending(path: Path) -> None:
    """Refuse a path whose ending is not one that results can be saved with."""
    if path.suffix.lower() not in ENDINGS:
        raise InputError(tr("{name}: Results are saved as .csv, .xlsx or .npz.", name=path.name))


def save_result(path: Path, result: ResultTable) -> None:
    """Save a table as CSV, xlsx or .npz, according to the path's ending."""
    check_ending(path)
    if path.suffix.lower() == ".xlsx":
        save_workbook(path, {"Results": result})
        return
    with atomic(path) as file:
        if path.suffix.lower() == ".csv":
            _write_csv(file, result)
        else:
            _write_npz(file, result)


def save_workbook(path: Path, sheets: dict[str, ResultTable]) -> None:
    """Save tables as the named sheets of an xlsx file, or refuse one that is too large."""
    from pcaviz.io.workbook import write_workbook

    sheets = {
        name: _transposed_if_too_wide(_shortened_if_too_long(result))
        for name, result in sheets.items()
    }
    for name, result in sheets.items():
        width = len(result.columns) + len(result.beside)
        if result.length > SHEET_SIZE[0] or width > SHEET_SIZE[1]:
            raise InputError(
                tr(
                    "A sheet holds {rows} rows and {columns} columns, too few for “{name}”."
                    " Save it as CSV.",
                    rows=SHEET_SIZE[0],
                    columns=SHEET_SIZE[1],
                    name=name,
                )
            )
    with atomic(path) as file:
        write_workbook(file, sheets)


def _shortened_if_too_long(result: ResultTable) -> ResultTable:
    """Drop a table's blank lines if a sheet has no room for them, whichever way it must lie."""
    too_wide = len(result.columns) + len(result.beside) > SHEET_SIZE[1]
    most = SHEET_SIZE[1] - 1 if too_wide else SHEET_SIZE[0]
    return result.without_blanks() if result.length > most else result


def _transposed_if_too_wide(result: ResultTable) -> ResultTable:
    """Transpose a table that is too wide for a sheet, if its rows are few enough for columns."""
    too_wide = len(result.columns) + len(result.beside) > SHEET_SIZE[1]
    if not too_wide or result.length >= SHEET_SIZE[1]:
        return result
    limits.check_values((result.length, len(result.columns)))
    everything = slice(None)
    corner, *others = result.beside
    texts = [result.beside[heading](everything) for heading in others]
    return ResultTable(
        len(result.columns),
        result.beside[corner](everything),
        result.values(everything).T.__getitem__,
        {corner: Labels(np.arange(len(result.columns)), result.columns).texts},
        above=[[heading, *cells] for heading, cells in zip(others, texts, strict=True)],
        shaded=result.shaded and result.shaded(everything).T.__getitem__,
    )


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    """Save named arrays as an .npz file."""
    with atomic(path) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _write_csv(file: IO[bytes], result: ResultTable) -> None:
    header = ",".join(map(_csv_cell, (*result.beside, *result.columns)))
    file.write(f"{header}\r\n".encode("utf-8-sig", "replace"))  # Excel needs the mark
    for rows in blocks(result.length, max(1, 40_000 // (len(result.columns) + 8))):
        parts = [_csv_cells(texts(rows)) for texts in result.beside.values()]
        if result.columns:
            parts.append(result.written(rows, comma_separated, "," * (len(result.columns) - 1)))
        lines = map(",".join, zip(*parts, strict=True))
        file.write("\r\n".join([*lines, ""]).encode(errors="replace"))


def _csv_cells(texts: list[str]) -> list[str]:
    """Escape a column of texts for CSV, skipping the work if they are all letters and digits."""
    return texts if all(map(str.isalnum, texts)) else list(map(_csv_cell, texts))


@lru_cache(maxsize=4096)
def _csv_cell(text: str) -> str:
    """Escape a text for CSV, with an apostrophe in front if it would run as a formula.

    The csv module would quote the rest of the row too, since that is written already.
    """
    text = f"'{text}" if FORMULA.match(text) else text
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text


def _write_npz(file: IO[bytes], result: ResultTable) -> None:
    """Write the lines that have numbers, with their places in the source.

    Blank lines would take as much memory as the others, and break most code that takes a matrix.
    """
    extras = {} if result.filled is None else {"source_rows": np.flatnonzero(result.filled)}
    result = result.without_blanks()
    limits.check_values((result.length, len(result.columns)))
    values, labels = [], []
    for rows in blocks(result.length, max(1, 200_000 // (len(result.columns) + 8))):
        values.append(result.values(rows))
        labels.append(np.column_stack([texts(rows) for texts in result.beside.values()]))
    if shape := result.image:
        sides = [shape.height, shape.width, shape.channels]
        extras |= {"image_shape": np.array(sides), "image_order": np.array(shape.order)}
    np.savez(
        file,
        allow_pickle=False,
        data=np.concatenate(values),
        columns=np.array(result.columns, str),
        labels=np.concatenate(labels),
        label_columns=np.array(list(result.beside), str),
        **extras,
    )


def is_result(arrays: dict[str, np.ndarray]) -> bool:
    """Tell whether the arrays of an .npz file are laid out as `save_result` writes them."""
    if not {"data", "columns", "labels", "label_columns"} <= arrays.keys():
        return False
    rows, width = arrays["data"].shape[:1], arrays["label_columns"].shape
    shapes = (arrays["data"].shape, arrays["labels"].shape)
    return shapes == (rows + arrays["columns"].shape, rows + width)


def table_of_result(name: str, arrays: dict[str, np.ndarray]) -> Table:
    """Rebuild a table from the arrays that `save_result` wrote to an .npz file."""
    image = None
    if "image_shape" in arrays:
        height, width, channels = arrays["image_shape"].tolist()
        image = ImageShape(height, width, channels, arrays["image_order"].item())
    table = matrix_table(name, arrays["data"], image=image, names=arrays["columns"].tolist())
    for place, title in enumerate(arrays["label_columns"].tolist()):
        text = Labels.of_text(arrays["labels"][:, place].tolist())
        role = None if title in ("use", "estimated") else {0: "row_names", 1: "label"}.get(place)
        table = table.with_text(title, text, role)
    return table
