"""Recognises a correlation or covariance matrix, or one triangle of it, as papers print them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np

from pcaviz.io import limits
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Table, matrix_table
from pcaviz.io.tables.cells import Cell, Kind, Row, kind_of, read_cell, text_of
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.text.wording import listed, msg, tr

HEAD = 16  # rows, which show whether the rest is worth reading
SPARE = 30  # rows or columns that a file may have besides the matrix, such as titles and notes
MOSTLY = 0.75  # of the pairs; if so many are symmetric, the others are taken for slips
READ_AS_ROWS = msg("It is square and symmetric, but was read as rows of data.")
STARS = "*∗⁎†‡"
NUMBERED = re.compile(r"\(?(\d+)(?:[.):]\s*|\s+)([^\W\d].*)")  # as in "1. Age"
NUMBER_ALONE = re.compile(r"\(?\d+[.):]?")
# Papers print these beside or under a matrix.
STATISTIC = re.compile(
    r"m|means?|sd|std(?:dev\w*)?|standarddeviations?|meansd|msd|n|α|ω|(?:cronbachs?)?(?:alpha|α)"
    r"|min\w{0,4}|max\w{0,4}|range|skew\w*|kurt\w*|m[eé]dia|dp|de|dt|均值|平均值|标准差"
)


@dataclass(frozen=True)
class _Square:
    """The cells in which rows and columns of the same names meet, each in its place."""

    names: list[str]
    cells: list[list[Cell]]
    values: np.ndarray  # with NaN for a cell that holds no number
    decimal: str
    left_out: list[str]  # the names of rows and columns of means and the like
    unmatched: tuple[int, int]  # how many rows have no column, and how many columns no row


def as_rows_answer() -> dict[str, dict[str, Any]]:
    """Return the answer with which the user says that a table is no matrix."""
    return {tr("These are rows of data"): {"matrix": False}}


def matrix_in(name: str, rows: Iterable[Row], options: ReadOptions) -> Table | None:
    """Return the matrix in some rows of cells, or None if they hold none with named rows.

    Only the first few rows are read, unless they look like the start of one.
    """
    if options.matrix is False or options.annotations:
        return None
    rest = iter(rows)
    head = list(islice(rest, HEAD))
    if max(map(len, head), default=0) > limits.SHORTER_SIDE + SPARE:
        return None
    seen = list(head)
    for top, header in enumerate(head):
        start = _square(header, head[top + 1 :], options)
        if start and (options.matrix or _is_symmetric(start.values)):
            seen += islice(rest, len(header) + SPARE)
            square = _square(header, seen[top + 1 :], options, whole=True)
            if square and _is_whole_matrix(square, options):
                return _table(name, square, options)
    return None


def as_matrix(table: Table, options: ReadOptions) -> Table:
    """Return a table that was read as rows as a matrix, if it is one, and otherwise as it is.

    Without names for its rows, only correlations are plain enough to be taken for one unasked.
    """
    if table.is_matrix or options.matrix is False or options.annotations:
        return table
    if named := _named_matrix(table, options):
        return replace(named, parts=table.parts)
    numbers = table.numbers
    if options.matrix and len(numbers) != numbers.shape[1]:
        raise InputError(tr("It is not square, so it is no matrix."), as_rows_answer())
    if not (options.matrix or could_be_matrix(table)):
        return table
    between = np.abs(numbers[~np.eye(len(numbers), dtype=bool)])
    if options.matrix or (len(numbers) > 2 and _are_correlations(numbers) and between.any()):
        names = [name for n, name in enumerate(table.columns) if table.is_numeric(n)]
        square = _Square(names, numbers.tolist(), numbers.astype(float), ".", [], (0, 0))
        understood = replace(table.understood, matrix=options.matrix)
        return replace(_table(table.name, square, understood), parts=table.parts)
    return replace(table, notes=(*table.notes, phrase(READ_AS_ROWS)))


def could_be_matrix(table: Table) -> bool:
    """Tell whether a table of rows has the shape and the symmetry of a covariance matrix."""
    numbers = table.numbers
    if table.is_matrix or table.roles.image or not 1 < len(numbers) == numbers.shape[1]:
        return False
    # The first row rules out nearly every large table, without a pass over the rest.
    mirrored = np.allclose(numbers[0], numbers[:, 0]) and np.allclose(numbers, numbers.T)
    return mirrored and bool((numbers.diagonal() > 0).all())


def _named_matrix(table: Table, options: ReadOptions) -> Table | None:
    """Return the matrix in a table that has a column of names, if there is one."""
    count = len(table.columns)
    texts = (column for column in range(count) if not table.is_numeric(column))
    names = next(texts, None) if table.roles.row_names is None else table.roles.row_names
    if names is None or table.roles.image or abs(len(table) - count) > SPARE:
        return None
    order = [names, *(column for column in range(count) if column != names)]
    rows = ([table.cell(row, column) for column in order] for row in range(len(table)))
    header = ["", *(table.columns[column] for column in order[1:])]
    options = replace(table.understood, separator=None, decimal=None, matrix=options.matrix)
    return matrix_in(table.name, chain([header], rows), options)


def _key(name: str) -> str:
    """Return a name without case and punctuation, which programs change in headings."""
    return re.sub(r"[\W_]", "", name.casefold()) or name


def _keys_of(label: str) -> list[str]:
    """Return each heading that could stand for a row: "1. Age" goes by "1" and "Age" too."""
    numbered = NUMBERED.fullmatch(label)
    return [_key(label), *map(_key, numbered.groups() if numbered else ())]


def _bare(cell: Cell) -> Cell:
    """Return a cell without the stars that mark significance."""
    return cell.strip().rstrip(STARS) if isinstance(cell, str) else cell


def _labelled(row: Row, spaced: bool) -> tuple[str, Row]:
    """Return a row's name, and its cells with those of the name blanked.

    A number may stand in a cell before the name. In `spaced` text, each word of it is a cell.
    """
    start = next((n for n, cell in enumerate(row) if text_of(cell)), len(row))
    end = start + 1
    if spaced or (row[start:end] and NUMBER_ALONE.fullmatch(text_of(row[start]))):
        while end < len(row) and kind_of(_bare(row[end])) == Kind.WORD:
            end += 1
    label = " ".join(map(text_of, row[start:end]))
    if spaced:
        return label, ["", *filter(_bare, row[end:])]
    return label, [*[""] * end, *row[end:]]


def _lined_up(header: Row, body: Sequence[Row], spaced: bool) -> tuple[Row, list[tuple[str, Row]]]:
    """Return the headings, and each row's name and cells, with every cell under its heading."""
    lines = [line for row in body if (line := _labelled(row, spaced))[0]]
    if not lines:
        return header, lines
    first, width = lines[0][0], max(_width_of_numbers(cells) for _, cells in lines)
    names_first = kind_of(first) == Kind.WORD and _key(text_of(header[0])) in _keys_of(first)
    if width == len(header) + 1 or names_first:  # R writes no cell over the names
        header = ["", *header]
    lengths = [len(cells) for _, cells in lines[:3]]
    if len(lengths) > 1 and all(above == below + 1 for above, below in pairwise(lengths)):
        # This is an upper triangle, whose blank cells have been lost.
        lines = [(name, [*[""] * (len(header) - len(cells)), *cells]) for name, cells in lines]
    return header, lines


def _width_of_numbers(cells: Row) -> int:
    """Return how many cells a row has, up to its last number."""
    from_the_end = reversed(range(len(cells)))
    return next((n + 1 for n in from_the_end if kind_of(_bare(cells[n])) == Kind.NUMBER), 0)


def _square(
    header: Row, body: Sequence[Row], options: ReadOptions, whole: bool = False
) -> _Square | None:
    """Match rows with headings by name, or return None if they do not match.

    In a `whole` table, rows and columns of numbers that have no match are kept too, since a
    triangle may lack its empty row and column.
    """
    first_headings = {_key(text_of(cell)) for cell in header[:HEAD]} - {""}
    spaced = options.separator == " "
    first_names = (_labelled(row[:HEAD], spaced)[0] for row in body[:4])
    if all(first_headings.isdisjoint(_keys_of(name)) for name in first_names):
        return None
    header, lines = _lined_up(header, body, spaced)
    headings = {place: text for place, cell in enumerate(header) if (text := text_of(cell))}
    if kind_of(header[0]) == Kind.NUMBER:
        return None
    headings.pop(0, None)
    # An exact name wins over one that differs in case or punctuation, as "x" does from "X".
    places = {_key(text): place for place, text in headings.items()}
    exact = {text: place for place, text in headings.items()}
    found: list[tuple[str, Row, int | None]] = []  # each feature's name, row and column
    left_out = []
    for name, cells in lines:
        by_key = next((places[key] for key in _keys_of(name) if key in places), None)
        place = exact.get(name, by_key)
        if place in headings:
            del headings[place]
            found.append((name, cells, place))
        elif STATISTIC.fullmatch(_key(name)):
            left_out.append(name)
        elif whole and _holds_data(name, cells, spaced):
            found.append((name, cells, None))
    without_column = sum(place is None for _, _, place in found)
    strangers = []
    for place, text in headings.items() if whole else ():
        if STATISTIC.fullmatch(_key(text)):
            left_out.append(text)
        elif any(text_of(_at(cells, place)) for _, cells in lines):
            strangers.append(place)
    if without_column > 1 or len(strangers) > 1 or not found:
        return None
    for place in strangers:
        is_first = all(own is None or place < own for _, _, own in found)
        found.insert(0 if is_first else len(found), (headings[place], [], place))
    cells_found = [[_at(cells, place) for _, _, place in found] for _, cells, _ in found]
    names = [name for name, _, _ in found]
    if all(numbered := [NUMBERED.fullmatch(name) for name in names]):
        names = [parts[2] for parts in numbered if parts]
    values, decimal = _numbers(cells_found, options)
    return _Square(names, cells_found, values, decimal, left_out, (without_column, len(strangers)))


def _holds_data(name: str, cells: Row, spaced: bool) -> bool:
    """Tell whether a row has numbers, and is no note such as "Note. N = 145. * p < .05"."""
    kinds = {kind_of(_bare(cell)) for cell in cells}
    is_note = (spaced and Kind.WORD in kinds) or re.search("[=<]", name)
    return Kind.NUMBER in kinds and not is_note


def _at(cells: Row, place: int | None) -> Cell:
    return cells[place] if place is not None and place < len(cells) else ""


def _numbers(cells: list[list[Cell]], options: ReadOptions) -> tuple[np.ndarray, str]:
    """Return the numbers in a square of cells, and the decimal mark that reads most of them."""
    both = np.empty((len(cells), len(cells), 2))
    for number, row in enumerate(cells):
        if len(cells) > HEAD:
            checkpoint(number / len(cells))
        both[number] = [read_cell(_bare(cell))[1:] for cell in row]
    with_point, with_comma = np.isfinite(both).sum(axis=(0, 1))
    has_comma = with_comma > with_point or (with_comma == with_point and options.separator == ";")
    decimal = options.decimal or ("," if has_comma else ".")
    return both[:, :, ".,".index(decimal)].copy(), decimal


def _is_triangle(values: np.ndarray) -> bool:
    known = np.isfinite(values)
    return not (np.triu(known, 1).any() and np.tril(known, -1).any())


def _are_correlations(values: np.ndarray) -> bool:
    """Tell whether no number is beyond ±1, and the diagonal has only ones and blanks."""
    diagonal = values.diagonal()
    has_ones = (np.isnan(diagonal) | np.isclose(diagonal, 1)).all()
    return bool(has_ones and not (np.abs(values) > 1 + 1e-6).any())


def _is_symmetric(values: np.ndarray) -> bool:
    """Tell whether a square of numbers is meant to be symmetric, though it may have slips."""
    pairs = np.triu_indices(len(values), 1)
    above, below = values[pairs], values.T[pairs]
    telling = np.isfinite(above) & np.isfinite(below) & ((above != 0) | (below != 0))
    agreeing = np.isclose(above, below, atol=0)[telling]
    return bool(agreeing.sum() >= MOSTLY * len(agreeing)) or _are_correlations(values)


def _is_whole_matrix(square: _Square, options: ReadOptions) -> bool:
    """Tell whether most pairs of features have a number, and just one."""
    values, count = square.values, len(square.names)
    if count < 2 or (any(square.unmatched) and not (count > 2 and _is_triangle(values))):
        return False
    known = np.isfinite(values)
    pairs = np.triu(known | known.T, 1).sum()
    return bool(options.matrix or (pairs > count * (count - 1) / 4 and _is_symmetric(values)))


def _table(name: str, square: _Square, options: ReadOptions) -> Table:
    """Make the table of a matrix, with a triangle mirrored and any blank diagonal filled in."""
    values = np.where(np.isnan(square.values), square.values.T, square.values)
    notes: list[AnyText] = []
    if square.left_out:
        names = listed(square.left_out)
        notes.append(phrase("No part of the matrix, and so left out: {names}.", names=names))
    bracketed = [n for n, row in enumerate(square.cells) if text_of(row[n]).startswith("(")]
    values[bracketed, bracketed] = math.nan  # papers put reliabilities there
    _refuse_distances(values, square, options)
    if _are_correlations(values) and np.isnan(values.diagonal()).any():
        np.fill_diagonal(values, 1)
        notes.append(phrase("The diagonal was taken to be 1, as it is for correlations."))
    table = matrix_table(name, values, notes=tuple(notes), names=square.names)
    understood = replace(options, decimal=square.decimal, header=None, transpose=None, matrix=True)
    return replace(table, is_matrix=True, understood=understood)


def _refuse_distances(values: np.ndarray, square: _Square, options: ReadOptions) -> None:
    """Raise an InputError if the numbers are distances, or ask if they may be."""
    diagonal = values.diagonal()
    if (values < 0).any() or (diagonal > 0).any():
        return
    if (diagonal == 0).any() or (values > 1).any():
        raise InputError(
            tr(
                "It is a table of distances. PCA needs rows of measurements, or their correlations"
                " or covariances. For distances, use principal coordinates analysis (PCoA) or MDS."
            ),
            as_rows_answer(),
        )
    # Only correlations get stars, and only they are written with no zero before the point.
    texts = (cell.strip() for row in square.cells for cell in row if isinstance(cell, str))
    if not (options.matrix or any(re.match(rf"[.,]\d|.*\d ?[{STARS}]", text) for text in texts)):
        raise InputError(
            tr("Its diagonal is blank, so it could hold either correlations or distances."),
            {tr("They are correlations"): {"matrix": True}} | as_rows_answer(),
        )
