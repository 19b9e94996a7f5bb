"""Weighs the evidence that a column of numbers is no measurement.

Points come from the column's values, its place and its heading. With three points it is set aside,
with two the user is asked, and with fewer it is fitted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.io.meaning import headings
from pcaviz.io.meaning.dates import are_compact_dates, are_recent_years
from pcaviz.io.table import Aside, Table

SURE, DOUBTFUL = 3, 2  # points
MOST_CLASSES = 30
MOST_ROWS = 20_000  # a longer column is judged by a sample
FEWEST_ROWS = 5  # among fewer, any pattern may be chance
FEWEST_ROWS_IN_THE_MIDDLE = 20  # the same, for a column whose place is no evidence
MOST_JUDGED = 100  # columns at each end; deep among thousands of genes, each is a gene
ANNOTATION_ROWS = 8  # of numbers, at most, above the measurements of samples in columns
NEIGHBOURS = 10  # on each side


class Column:
    """A column of numbers, with the facts about its values that the evidence rests on."""

    def __init__(self, table: Table, number: int) -> None:
        self.heading = table.columns[number]
        self.subject = headings.subject_of(self.heading)
        self.stride = 1 + len(table) // MOST_ROWS
        sample = table.values(number)[:: self.stride].astype(np.float64)
        self.values = sample[np.isfinite(sample)]
        self.low = float(self.values.min()) if self.values.size else 0
        self.high = float(self.values.max()) if self.values.size else 0

    @cached_property
    def is_whole(self) -> bool:
        return not (self.values[:100] % 1).any() and not (self.values % 1).any()

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows have each of its distinct values."""
        return np.unique(self.values, return_counts=True)[1]

    @cached_property
    def usual_range(self) -> tuple[float, float]:
        """The range of most of its values. The rest may be codes for gaps."""
        low, high = np.percentile(self.values, [10, 90], method="nearest")
        return low, high

    @property
    def levels(self) -> int:
        return len(self.counts)

    @property
    def is_few_valued(self) -> bool:
        """Whether it has so few whole numbers that each could stand for a group."""
        return self.is_whole and 2 <= self.levels <= min(MOST_CLASSES, len(self.values) / 2)

    @property
    def is_consecutive(self) -> bool:
        """Whether it uses nearly every whole number from its least to its greatest."""
        all_differ = self.levels == len(self.values)
        return bool(self.high - self.low < 1.25 * self.levels * (self.stride if all_differ else 1))

    @cached_property
    def is_in_order(self) -> bool:
        """Whether it never falls or, if its values repeat, keeps equal ones together."""
        steps = np.diff(self.values)
        in_runs = np.count_nonzero(steps) + 1 == self.levels <= len(self.values) / 3
        return bool(in_runs or (steps >= 0).all())

    @property
    def counts_the_rows(self) -> bool:
        all_differ = self.levels == len(self.values)
        return self.is_whole and all_differ and self.is_in_order and self.is_consecutive

    @property
    def is_too_even(self) -> bool:
        """Whether all its values are equally frequent, where chance would not make them so."""
        if np.ptp(self.counts) > 0:
            return False
        if self.counts[0] > 1:
            # By Stirling's formula, this is the logarithm of the chance of such an even spread.
            chance = np.log(self.levels) - (self.levels - 1) * np.log(2 * np.pi * self.counts[0])
            return bool(chance / 2 < np.log(0.01))
        # As with birthdays, measurements would be expected to share this many values.
        return bool(len(self.values) ** 2 / (2 * (self.high - self.low + 1)) > 5)

    def resembles(self, other: "Column") -> bool:
        """Whether the two could be answers on one scale, or counts of one kind."""
        low, high = other.usual_range if other.values.size else (0, 0)
        if not self.is_whole or low % 1 or high % 1 or other.levels < max(self.levels / 2, 2):
            return False
        slack = (self.high - self.low) / 2
        return self.low - slack <= low and high <= self.high + slack


@dataclass(frozen=True)
class Place:
    """Where a column stands among the others."""

    leading: bool  # no measurement comes before it
    last: bool
    in_a_series: bool  # several of its neighbours resemble it
    headed: bool  # the table has a header


@dataclass(frozen=True)
class Verdict:
    set_aside: dict[int, Aside]
    doubtful: tuple[int, ...]  # those of them that the user must decide


def judge_columns(table: Table, numeric: Sequence[int]) -> Verdict:
    """Find which of these columns of numbers are no measurements."""
    ends = [*numeric[:MOST_JUDGED], *numeric[MOST_JUDGED:][-MOST_JUDGED:]]
    columns = [Column(table, number) for number in ends]
    found: dict[int, tuple[int, Aside]] = {}
    leading = True
    later = table.numbers[:MOST_ROWS, table.positions[ends[ANNOTATION_ROWS:]]].T
    for n, (number, column) in enumerate(zip(ends, columns, strict=True)):
        if column.low == column.high:
            continue  # a constant says nothing of its own, and does not end the leading columns
        neighbours = columns[max(n - NEIGHBOURS, 0) : n] + columns[n + 1 : n + 1 + NEIGHBOURS]
        alike = sum(map(column.resembles, neighbours))
        in_a_series = alike >= max(2, min(len(neighbours) / 3, 4))
        place = Place(leading, n == len(ends) - 1, in_a_series, table.understood.header != 0)
        kind: Aside = "code"
        if table.understood.transpose:
            points = _as_annotation(column, place, later)
        else:
            points, kind = _weigh(column, place, neighbours)
        # A column of two values does no great harm in a fit, and is not worth a question.
        if points >= SURE or (points == DOUBTFUL and column.levels > 2):
            found[number] = points, kind
        else:
            leading = False
    found |= _constants_aside(dict(zip(ends, columns, strict=True)), found)
    return _leaving_enough(table, found, len(numeric))


def is_annotation(values: np.ndarray, others: np.ndarray) -> bool:
    """Tell whether a row such as "Dose" or "Age" is unlike the rows of measurements under it.

    It has repeats where they have none, or whole numbers where they have fractions.
    """
    others = others[np.isfinite(others).all(axis=1)]
    if len(values) < 4 or len(others) < 10 or np.ptp(values) == 0:
        return False
    distinct = 1 + np.count_nonzero(np.diff(np.sort(others, axis=1), axis=1), axis=1)
    if len(np.unique(values)) <= len(values) / 2 and (distinct > 0.75 * len(values)).mean() > 0.97:
        return True
    return bool(not (values % 1).any() and (others % 1 > 0).any(axis=1).mean() > 0.97)


def _weigh(column: Column, place: Place, neighbours: list[Column]) -> tuple[int, Aside]:
    """Return the points of the likeliest kind of column that is no measurement, and that kind."""
    evidence: list[tuple[int, Aside]] = [
        (_as_date(column, place), "date"),
        (_as_coordinate(column, neighbours), "coordinate"),
        (_as_code(column, place), "code"),
    ]
    sure = [found for found in evidence if found[0] >= SURE]
    return sure[0] if sure else max(evidence, key=lambda found: found[0])


def _as_code(column: Column, place: Place) -> int:
    """Weigh the evidence for numbers that only tell rows, or groups of them, apart."""
    if not column.is_whole:
        return 0
    named = _heading_as_code(column)
    fewest = FEWEST_ROWS if place.leading or place.last or named else FEWEST_ROWS_IN_THE_MIDDLE
    numbering = column.subject in headings.NUMBERINGS | headings.UNITS_OF_STUDY
    if numbering and column.counts_the_rows and column.low <= 1:
        return SURE
    if named >= SURE or len(column.values) < fewest or column.low < 0:
        return named
    in_order, consecutive = column.is_in_order, column.is_consecutive
    if column.counts_the_rows and place.leading:
        return SURE
    if column.counts_the_rows and column.low > 1 and not named:
        return 0  # further on, 20, 21, 22 may well be a series of temperatures
    numbered = consecutive and column.is_few_valued and column.low <= 1
    points = 0
    if in_order and consecutive and (column.low <= 1 or not column.is_few_valued):
        points = 2
    elif numbered and column.low == 1:
        points = 2 if column.levels == 2 else 1  # nothing is measured as just 1 or 2
    elif in_order and (named or 40 < column.levels < len(column.values) / 1.5):
        points = 1  # rows may be sorted by a measurement, but it seldom has so many runs
    if column.is_too_even:
        points = max(points + 1, 2)
    if place.last and numbered and not place.headed:
        points = max(points, 2)  # files with no header usually end with the class
    if place.leading or (place.last and (in_order or not place.headed)):
        points += 1
    if not column.subject and place.headed:  # its heading is that of an amount
        points -= 1
    return named + (points - 2 if place.in_a_series and not named else points)


def _heading_as_code(column: Column) -> int:
    if headings.names_an_identifier(column.heading):
        return SURE
    if headings.names_groups(column.heading):
        return SURE if column.is_few_valued else 1
    if column.subject in headings.UNITS_OF_STUDY:
        return 2
    glued = column.subject.endswith(("id", "num", "nr"))  # "caseid", but also "lipid"
    return 1 if glued or column.subject in headings.NUMBERINGS else 0


def _as_date(column: Column, place: Place) -> int:
    if column.subject in headings.DATES and column.low >= 1000:  # serial days or seconds
        return SURE
    heading, values = column.heading.lower(), column.values
    if are_recent_years(values) and any(part in heading for part in ("year", "yr", "time")):
        return SURE if column.is_whole or column.is_in_order else 0
    if not column.is_whole or column.low < 0:
        return 0
    # "Month" says all. "Month sold" must run from 1 to 12, since "day length" is a measurement.
    first_word = next(iter(headings.words_in(column.heading)), "")
    greatest = headings.CALENDAR.get(first_word, -1)
    if heading == first_word and column.high <= greatest:
        return SURE
    if column.low == 1 and column.high == greatest:
        return SURE
    if len(values) < FEWEST_ROWS:
        return 0
    if are_compact_dates(values):
        return SURE
    if place.in_a_series or not 1800 <= column.low < column.high <= 2040:
        return 0
    return SURE if place.leading or column.is_in_order else DOUBTFUL


def _as_coordinate(column: Column, neighbours: list[Column]) -> int:
    """A short word such as "long" counts only beside the other coordinate."""

    def word_of(own: Column) -> str:
        return next((w for w in headings.words_in(own.heading) if w in headings.COORDINATES), "")

    if not (word := word_of(column)):
        return 0
    paired = any(word_of(other) not in ("", word) for other in neighbours)
    return SURE if paired or (len(word) > 4 and word == column.subject) else 0


def _as_annotation(column: Column, place: Place, others: np.ndarray) -> int:
    """In a table that was turned, the columns are genes or the like, whatever they are called."""
    if headings.names_groups(column.heading) and column.is_few_valued:
        return SURE
    numbers_the_samples = len(column.values) >= FEWEST_ROWS and column.counts_the_rows
    if place.leading and (numbers_the_samples or is_annotation(column.values, others)):
        return SURE
    return 0


def _constants_aside(
    columns: dict[int, Column], found: dict[int, tuple[int, Aside]]
) -> dict[int, tuple[int, Aside]]:
    """Return the constant columns that stand among the leading codes, or are named as such."""
    constants = [number for number, column in columns.items() if column.low == column.high]
    measured = columns.keys() - found.keys() - set(constants)
    last_leading = max((n for n in found if n < min(measured, default=0)), default=-1)
    aside: dict[int, tuple[int, Aside]] = {}
    for number in constants:
        if columns[number].heading.lower() in headings.CALENDAR:
            aside[number] = SURE, "date"
        elif number < last_leading or headings.names_an_identifier(columns[number].heading):
            aside[number] = SURE, "code"
    return aside


def _leaving_enough(table: Table, found: dict[int, tuple[int, Aside]], count: int) -> Verdict:
    """Take back the least sure findings, if there would be nothing left to compare.

    In a table such as x = 1, 2, 3 beside one y, values alone cannot show that x is no measurement.
    """
    aside: dict[int, Aside] = {}
    for number, (_, kind) in sorted(found.items(), key=lambda item: -item[1][0]):
        by_values_alone = kind == "code" and not _heading_as_code(Column(table, number))
        if count - len(aside) > (2 if by_values_alone else 1):
            aside[number] = kind
    doubtful = tuple(number for number in sorted(aside) if found[number][0] < SURE)
    return Verdict(dict(sorted(aside.items())), doubtful)
