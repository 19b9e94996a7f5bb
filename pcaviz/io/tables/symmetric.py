"""Recognises a correlation or covariance matrix, or one triangle of it, as papers print them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice, pairwise
from typing import Any, NamedTuple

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
MOSTLY = 0.66  # of the pairs; if so many are symmetric, the others are taken for slips
READ_AS_ROWS = msg("It is square and symmetric, but was read as rows of data.")
STARS = "*∗⁎†‡"
MARKS = re.compile(rf"(?:[{STARS}]|(?<=\d) ?(?:[abcᵃᵇᶜ]|ns))+$")  # of significance, or footnotes
NUMBERED = re.compile(r"\(?(\d+)(?:[.):]?\s+|[.):](?=\D))(.+)")  # as in "1. Age"
NUMBER_ALONE = re.compile(r"\(?\d+[.):]?")
# Papers print these beside or under a matrix.
STATISTIC = re.compile(
    r"m|means?|sd|std(?:dev\w*)?|standarddeviations?|meansd|msd|n|α|ω|(?:cronbachs?)?(?:alpha|α)"
    r"|min\w{0,4}|max\w{0,4}|range|skew\w*|kurt\w*|m[eé]dia|dp|de|dt|均值|平均值|标准差"
)


Line = tuple[str, Row]  # a row's name and its cells


class _Feature(NamedTuple):
    name: str
    cells: Row  # of its row, if it has one
    column: int | None


@dataclass(frozen=True)
class _Square:
    """The cells in which rows and columns of the same names meet, each in its place."""

    names: list[str]
    cells: list[list[Cell]]
    values: np.ndarray  # with NaN for a cell that holds no number
    decimal: str
    left_out: list[str]  # the names of rows and columns of means and the like
    all_matched: bool = True  # whether every feature has both a row and a column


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
    columns = _columns_of_numbers(table)
    if options.matrix and len(table) != len(columns):
        raise InputError(tr("It is not square, so it is no matrix."), as_rows_answer())
    if not (options.matrix or could_be_matrix(table)):
        return table
    numbers = table.numbers[:, table.positions[columns]].astype(np.float64)
    between = np.abs(numbers[~np.eye(len(numbers), dtype=bool)])
    if options.matrix or (len(numbers) > 2 and _are_correlations(numbers) and between.any()):
        names = [table.columns[column] for column in columns]
        square = _Square(names, numbers.tolist(), numbers, ".", [])
        understood = replace(table.understood, matrix=options.matrix)
        return replace(_table(table.name, square, understood), parts=table.parts)
    return replace(table, notes=(*table.notes, phrase(READ_AS_ROWS)))


def could_be_matrix(table: Table) -> bool:
    """Tell whether a table of rows has the shape and the symmetry of a covariance matrix."""
    columns = _columns_of_numbers(table)
    if table.is_matrix or table.roles.image or not 1 < len(table) == len(columns):
        return False
    positions = table.positions[columns]
    # The first row rules out nearly every large table, without a copy of the rest.
    if not np.allclose(table.numbers[0, positions], table.numbers[:, positions[0]], atol=0):
        return False
    numbers = table.numbers[:, positions]
    return np.allclose(numbers, numbers.T, atol=0) and bool((numbers.diagonal() > 0).all())


def _columns_of_numbers(table: Table) -> np.ndarray:
    """Return a table's numeric columns, but for a first one that only numbers its rows."""
    columns = np.flatnonzero(table.positions >= 0)
    if len(columns) != len(table) + 1:
        return columns
    return columns[1:] if (np.diff(table.values(columns[0])) == 1).all() else columns


def _named_matrix(table: Table, options: ReadOptions) -> Table | None:
    """Return the matrix in a table that has a column of names, if there is one."""
    width = len(table.columns)
    texts = (column for column in range(width) if not table.is_numeric(column))
    names = next(texts, None) if table.roles.row_names is None else table.roles.row_names
    if names is None or table.roles.image or abs(len(table) - width) > SPARE:
        return None
    order = [names, *(column for column in range(width) if column != names)]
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
    """Return a cell without the stars or letters that follow its number."""
    return MARKS.sub("", cell.strip()) if isinstance(cell, str) else cell


def _is_word(cell: Cell) -> bool:
    return kind_of(_bare(cell)) == Kind.WORD


def _labelled(row: Row, spaced: bool) -> Line:
    """Return a row's name, and its cells with those of the name blanked.

    A number may stand in a cell before the name. In `spaced` text, each word of it is a cell.
    """
    start = next((n for n, cell in enumerate(row) if text_of(cell)), len(row))
    end = start + 1
    if spaced:
        end = max((n + 1 for n, cell in enumerate(row) if _is_word(cell)), default=end)
    elif end < len(row) and NUMBER_ALONE.fullmatch(text_of(row[start])) and _is_word(row[end]):
        end += 1
    label = " ".join(map(text_of, row[start:end]))
    if spaced:
        return label, ["", *filter(_bare, row[end:])]
    return label, [*[""] * end, *row[end:]]


def _lined_up(header: Row, body: Sequence[Row], spaced: bool) -> tuple[Row, list[Line]]:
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
    return next((n + 1 for n in from_the_end if _has_number(cells, n)), 0)


def _square(
    header: Row, body: Sequence[Row], options: ReadOptions, whole: bool = False
) -> _Square | None:
    """Match rows with headings, or return None if they do not match.

    In a `whole` table, a row or column of numbers that has no match is kept too, since a triangle
    may lack its empty row and column.
    """
    spaced = options.separator == " "
    first_headings = {_key(text_of(cell)) for cell in header[:HEAD]} - {""}
    first_names = (_labelled(row[:HEAD], spaced)[0] for row in body[:4])
    is_named = not all(first_headings.isdisjoint(_keys_of(name)) for name in first_names)
    if not (is_named or {"1", "2"} <= first_headings):
        return None
    header, lines = _lined_up(header, body, spaced)
    if kind_of(header[0]) == Kind.NUMBER:
        return None
    headings = {
        place: text for place, cell in enumerate(header) if place and (text := text_of(cell))
    }
    if not is_named:  # the headings may count the rows
        lines = _numbered(lines)
    matched, left_out = _matched(lines, headings)
    spare = {place: text for place, text in headings.items() if place not in matched.values()}
    found = [
        _Feature(name, cells, matched.get(n))
        for n, (name, cells) in enumerate(lines)
        if n in matched or (whole and name not in left_out and _holds_data(name, cells))
    ]
    left_out += filter(_is_statistic, spare.values())
    rowless = [
        place
        for place, text in spare.items()
        if whole and text not in left_out and any(_has_number(cells, place) for _, cells in lines)
    ]
    if not matched or len(found) > len(matched) + 1 or len(rowless) > 1:
        return None
    for place in rowless:
        where = 0 if place < min(matched.values()) else len(found)
        found.insert(where, _Feature(spare[place], [], place))
    cells = [[_at(down.cells, across.column) for across in found] for down in found]
    values, decimal = _numbers(cells, options)
    if not (is_named or _are_correlations(values)):
        return None
    names = _without_numbers([feature.name for feature in found])
    return _Square(names, cells, values, decimal, left_out, len(found) == len(matched))


def _numbered(lines: list[Line]) -> list[Line]:
    """Put a number before the name of each row, but for those of means and the like."""
    numbers = count(1)
    return [
        (name if _is_statistic(name) else f"{next(numbers)}. {name}", cells)
        for name, cells in lines
    ]


def _without_numbers(names: list[str]) -> list[str]:
    """Take the numbers from names such as "1. Age", if every name has one."""
    bare = [parts[2] for parts in map(NUMBERED.fullmatch, names) if parts]
    return bare if len(bare) == len(names) else names


def _is_statistic(name: str) -> bool:
    return bool(STATISTIC.fullmatch(_key(name)))


def _matched(lines: list[Line], headings: dict[int, str]) -> tuple[dict[int, int], list[str]]:
    """Return the column of each row that has one, and the names of rows of means and the like."""
    places = {_key(text): place for place, text in headings.items()}
    exact = {text: place for place, text in headings.items()}  # since "x" and "X" may differ
    matched, taken, left_out = {}, set(), []
    for line, (name, _) in enumerate(lines):
        by_key = next((places[key] for key in _keys_of(name) if key in places), None)
        place = exact.get(name, by_key)
        if place is not None and place not in taken:
            matched[line] = place
            taken.add(place)
        elif _is_statistic(name):
            left_out.append(name)
    return matched, left_out


def _holds_data(name: str, cells: Row) -> bool:
    """Tell whether a row has numbers, and is no note such as "Note. N = 145. * p < .05"."""
    return _width_of_numbers(cells) > 0 and not re.search("[=<]", name)


def _has_number(cells: Row, place: int) -> bool:
    return kind_of(_bare(_at(cells, place))) == Kind.NUMBER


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
    """Tell whether a square is symmetric or a triangle, and has enough numbers to be sure."""
    values, size = square.values, len(square.names)
    if size < 2:
        return False
    if not square.all_matched:  # the names are then weak evidence, so the shape must be plain
        has_words = any(map(_is_word, chain.from_iterable(square.cells)))
        if size < 3 or has_words or not _is_triangle(values):
            return False
    known = np.isfinite(values)
    has_most = np.triu(known | known.T, 1).sum() > size * (size - 1) / 4
    is_filled = has_most or (values.diagonal() == 1).all()
    return bool(options.matrix or (is_filled and _is_symmetric(values)))


def _table(name: str, square: _Square, options: ReadOptions) -> Table:
    """Make the table of a matrix, with a triangle mirrored and any blank diagonal filled in."""
    values = np.where(np.isnan(square.values), square.values.T, square.values)
    notes: list[AnyText] = []
    if square.left_out:
        names = listed(square.left_out)
        notes.append(phrase("No part of the matrix, and so left out: {names}.", names=names))
    if any(text_of(row[n]).startswith("(") for n, row in enumerate(square.cells)):
        np.fill_diagonal(values, np.nan)  # papers put reliabilities there
    _refuse_distances(values, square, options)
    if _are_correlations(values) and np.isnan(values.diagonal()).all():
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
