"""Reads what a cell holds: a number as people write it, a mark for a gap, or a word."""

import math
import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from pcaviz.core.labels import plain
from pcaviz.io.table import FORMULA

MISSING_MARKS = frozenset(
    "na n/a n.a. n.a nan -nan <na> null none nil missing n.d. nd \\n - -- --- – — ? . .. ... … : *"
    " inf -inf +inf infinity -infinity +infinity ∞ -∞ 1.#inf -1.#inf 1.#ind -1.#ind 1.#qnan"
    " #n/a #na #div/0! #value! #num! #ref! #null! #name? #nv".split()
)
GROUPING = " \u00a0\u202f\u2009'’"  # these group thousands, whatever the decimal mark is
_PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_MONEY = r"(?:[$€£¥₹]|EUR|USD|GBP|CHF)"
# Digits with whatever may stand around them: a currency, a sign, brackets or a percent sign.
_DECORATED_NUMBER = re.compile(
    rf"(?:{_MONEY}\s*)?(?P<open>\()?(?P<sign>[-+]?)(?:{_MONEY}\s*)?(?P<digits>[-+]?[.,]?[0-9].*?)"
    rf"\s?(?P<unit>%|{_MONEY}|)(?(open)\)|(?P<minus>-)?)"
)
# A NUL after a space, or before anything that could be a number, a price or a mark for a gap.
_UNCLEAR = re.compile(
    r"\0(?:(?<=\s\0)|(?=[\W\d_]|eur|usd|gbp|chf|(?=[imn])(?:"
    + "|".join(map(re.escape, sorted(filter(lambda mark: mark[0].isalpha(), MISSING_MARKS))))
    + r")\0))"
)
_ZERO_MONEY = re.compile(rf"{_MONEY}\s*-|-\s*{_MONEY}")  # zero, as accountants write it
# What a laboratory writes for too little to measure, where it gives no limit.
_BELOW_SOME_LIMIT = re.compile(
    r"(?:<|≤|below ) ?(?:[lm]?dl|l?lo[dqr]|[mpr]?[qr]l|ld|lq)|bdl|bl[dq]|blo[dq]"
)
_LIMIT = re.compile(r"(?P<sign>[<>＜＞]=?|[≤≥⩽⩾])\s*(?P<limit>[.,]?[0-9].*)")


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    """Return a pattern for the numbers that are written with these two marks."""
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{GROUPING}][0-9]{{3}})+"
    indian = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}(?=[{decimal}]|$)"
    whole = rf"{grouped}|{indian}|[0-9]+" if thousands == "," else rf"{grouped}|[0-9]+"
    return re.compile(
        rf"[-+]?(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+|D[-+][0-9]+)?"
    )


_NUMBER_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_ASCII = str.maketrans("−–－＋．，％０１２３４５６７８９", "---+.,%0123456789")
_TO_PLAIN = {
    ".": str.maketrans("D", "e", "," + GROUPING),
    ",": str.maketrans("D,", "e.", "." + GROUPING),
}


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    NUMBER = 2
    WORD = 3


_WORD = (Kind.WORD, math.nan, math.nan)


def is_surely_word(cell: str) -> bool:
    """Tell from a quick look that a cell is a word. False means that it needs a full reading."""
    return (
        cell[:1].isalpha()
        and cell[:3] not in "EUR USD GBP CHF"
        and cell.lower() not in MISSING_MARKS
    )


def unclear_among(folded: str, count: int) -> list[int]:
    """Return the indices of the cells that may be more than a plain word, and so need reading.

    `folded` is all `count` cells in lower case, with a NUL between each two.
    """
    if folded.count("\0") != count - 1:
        return list(range(count))
    text, found, place, counted = f"\0{folded}\0", set[int](), 0, 0
    for match in _UNCLEAR.finditer(text):
        place += text.count("\0", counted, match.start())
        counted = match.start()
        found.update((place - 1, place))  # a space before the NUL ends the earlier cell
    return sorted(found - {-1, count})


def number_in(cell: str, decimal: str) -> float | None:
    """Return the cell's value with this decimal mark, or None if it is no number that way."""
    if cell.isascii() and cell.isdigit():
        return float(cell)
    if decimal == "." and _PLAIN_DECIMAL.fullmatch(cell):
        return float(cell)
    if _ZERO_MONEY.fullmatch(cell):
        return 0.0
    parts = _DECORATED_NUMBER.fullmatch(cell.translate(_TO_ASCII))
    if not parts or cell.endswith(","):
        return None
    digits = parts["sign"] + parts["digits"]
    if not _NUMBER_PATTERNS[decimal].fullmatch(digits):
        return None
    value = float(digits.translate(_TO_PLAIN[decimal]))
    # Accountants write losses as (5) or 5-, and a spreadsheet holds 12% as 0.12.
    value = -value if parts["open"] or parts["minus"] else value
    return value / 100 if parts["unit"] == "%" else value


@lru_cache(maxsize=1 << 16)
def readings(cell: str) -> tuple[Kind, float, float]:
    """Return the cell's kind, its value with a decimal point, and that with a decimal comma.

    A value is NaN if the cell is no number that way.
    """
    cell = cell.strip()
    if is_surely_word(cell):
        return _WORD
    point, comma = number_in(cell, "."), number_in(cell, ",")
    if point is not None or comma is not None:
        kind = Kind.NUMBER
    elif not cell:
        kind = Kind.EMPTY
    else:
        kind = Kind.MISSING if cell.lower() in MISSING_MARKS else Kind.WORD
    return kind, math.nan if point is None else point, math.nan if comma is None else comma


Cell = str | float  # workbooks give numbers that need no reading
Row = Sequence[Cell]


def text_of(cell: Cell) -> str:
    """Return a cell as trimmed text, without the apostrophe that guards a formula."""
    if not isinstance(cell, str):
        return plain(cell)
    if cell[:1] == "'" and FORMULA.match(cell, 1):
        cell = cell[1:]
    return cell.strip().removeprefix("\ufeff")


def read_cell(cell: Cell) -> tuple[Kind, float, float]:
    """Return what `readings` does, for a cell that may be a number already."""
    if isinstance(cell, str):
        return readings(cell)
    return (Kind.EMPTY if math.isnan(cell) else Kind.NUMBER), cell, cell


def kind_of(cell: Cell) -> Kind:
    """Tell whether a cell is empty, a mark for a gap, a number or a word, as a `Kind`."""
    return read_cell(cell)[0]


class Censored(NamedTuple):
    """What a cell such as "<0.03" or ">100" says: that its value is beyond a limit."""

    below: bool
    limit: float | None  # None for a cell such as "<LOD"


@lru_cache(maxsize=1 << 12)
def censored_in(cell: Cell, decimal: str = ".") -> Censored | None:
    """Return what a cell says of a limit above 0, or None if it is no such cell.

    `decimal` is the mark to take if the limit can be read with either.
    """
    text = text_of(cell)
    if _BELOW_SOME_LIMIT.fullmatch(text.lower()):
        return Censored(True, None)
    if not (parts := _LIMIT.fullmatch(text)):
        return None
    for mark in (decimal, ".", ","):
        limit = number_in(parts["limit"], mark)
        if limit is not None and 0 < limit < math.inf:
            return Censored(parts["sign"][0] in "<＜≤⩽", limit)
    return None


def is_below_limit(cell: Cell) -> bool:
    """Tell whether a cell stands for a value below a detection limit, as "<0.03" does."""
    censored = censored_in(cell)
    return censored is not None and censored.below


def value_of(cell: Cell) -> float:
    """Return the cell's value with a decimal point, or else with a decimal comma, or NaN."""
    _, point, comma = read_cell(cell)
    return comma if math.isnan(point) else point
