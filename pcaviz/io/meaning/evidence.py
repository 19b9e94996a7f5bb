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
MOST_CLASSES = 30  # with more distinct values, a column does not stand for groups
MOST_ROWS = 20_000  # a longer column is judged by a sample
FEWEST_ROWS = 5  # among fewer, any pattern may be chance
FEWEST_ROWS_IN_THE_MIDDLE = 20  # the same, for a column whose place is no evidence
MOST_JUDGED = 100  # columns at each end; deep among thousands of genes, each is a gene
ANNOTATION_ROWS = 8  # with samples in columns, so many first rows of numbers may describe them
MANY_RUNS = 40  # rows may be sorted by a measurement, but it seldom has so many long runs
NEIGHBOURS = 10  # a column is compared with this many on each side
Findings = dict[int, tuple[int, Aside]]  # by column, the points and what it seems to be


class Column:
    """Holds a column of numbers, with the facts about its values that the evidence rests on."""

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
        """Tell whether all its values are whole numbers."""
        return not (self.values[:100] % 1).any() and not (self.values % 1).any()

    @cached_property
    def counts(self) -> np.ndarray:
        """Return how many rows have each of its distinct values."""
        return np.unique(self.values, return_counts=True)[1]

    @cached_property
    def usual_range(self) -> tuple[float, float]:
        """Return its 10th and 90th percentiles. Values beyond them may be codes for gaps."""
        low, high = np.percentile(self.values, [10, 90], method="nearest")
        return low, high

    @property
    def levels(self) -> int:
        """Return how many distinct values it has."""
        return len(self.counts)

    @property
    def is_few_valued(self) -> bool:
        """Tell whether it has so few whole numbers that each could stand for a group."""
        return self.is_whole and 2 <= self.levels <= min(MOST_CLASSES, len(self.values) / 2)

    @property
    def is_consecutive(self) -> bool:
        """Tell whether it uses nearly every whole number from its least to its greatest."""
        all_differ = self.levels == len(self.values)
        return bool(self.high - self.low < 1.25 * self.levels * (self.stride if all_differ else 1))

    @cached_property
    def is_in_order(self) -> bool:
        """Tell whether it never falls or, if its values repeat, keeps equal ones together."""
        steps = np.diff(self.values)
        in_runs = np.count_nonzero(steps) + 1 == self.levels <= len(self.values) / 3
        return bool(in_runs or (steps >= 0).all())

    @property
    def numbers_groups(self) -> bool:
        """Tell whether it has a few values that count up from 0 or 1."""
        return self.is_few_valued and self.is_consecutive and self.low <= 1

    @property
    def counts_the_rows(self) -> bool:
        """Tell whether it rises through nearly consecutive whole numbers, as row numbers do."""
        all_differ = self.levels == len(self.values)
        return self.is_whole and all_differ and self.is_in_order and self.is_consecutive

    @property
    def has_one_peak(self) -> bool:
        """Tell whether its frequencies rise and then fall away, which those of codes seldom do."""
        steps = np.diff(self.counts)
        beyond_chance = np.abs(steps) > np.sqrt(self.counts[1:] + self.counts[:-1])
        bends = np.diff(np.sign(steps[beyond_chance]))
        return bool(
            self.levels >= 5 and (bends <= 0).all() and np.ptp(self.counts) > 9 * self.counts.min()
        )

    @property
    def is_too_even(self) -> bool:
        """Tell whether all its values are equally frequent, where chance would not make them so."""
        if np.ptp(self.counts) > 0:
            return False
        if self.counts[0] > 1:
            # By Stirling's formula, this is the logarithm of the chance of such an even spread.
            chance = np.log(self.levels) - (self.levels - 1) * np.log(2 * np.pi * self.counts[0])
            return bool(chance / 2 < np.log(0.01))
        # As with birthdays, measurements would be expected to share this many values.
        return bool(len(self.values) ** 2 / (2 * (self.high - self.low + 1)) > 5)

    def resembles(self, other: "Column") -> bool:
        """Tell whether the two could be answers on one scale, or counts of one kind."""
        low, high = other.usual_range if other.values.size else (0, 0)
        if not self.is_whole or low % 1 or high % 1 or other.levels < max(self.levels / 2, 2):
            return False
        slack = (self.high - self.low) / 2
        return self.low - slack <= low and high <= self.high + slack


@dataclass(frozen=True)
class Place:
    """Says where a column stands among the others."""

    column: Column
    neighbours: list[Column]
    leading: bool  # no measurement comes before it
    last: bool
    headed: bool  # the table has a header

    @cached_property
    def alike(self) -> int:
        """Count the neighbours that resemble the column."""
        return sum(map(self.column.resembles, self.neighbours))

    @property
    def in_a_series(self) -> bool:
        """Tell whether a good part of the neighbours resemble the column."""
        return self.alike >= max(2, min(len(self.neighbours) / 2, 6))


@dataclass(frozen=True)
class Verdict:
    """Lists the columns that are no measurements, with what each seems to be."""

    set_aside: dict[int, Aside]
    doubtful: tuple[int, ...]  # those of them that the user must decide


def judge_columns(table: Table, numeric: Sequence[int]) -> Verdict:
    """Find which of these columns of numbers are no measurements."""
    ends = [*numeric[:MOST_JUDGED], *numeric[MOST_JUDGED:][-MOST_JUDGED:]]
    columns = {number: Column(table, number) for number in ends}
    judge = _annotations_among if table.understood.transpose else _findings_among
    found = judge(table, columns)
    return _leaving_enough(table, found | _constants_aside(columns, found), len(numeric))


def _findings_among(table: Table, columns: dict[int, Column]) -> Findings:
    """Weigh each column of a table that was not transposed, and return the suspect ones."""
    found: Findings = {}
    in_order, leading = list(columns.values()), True
    for n, (number, column) in enumerate(columns.items()):
        if column.low == column.high:
            continue  # a constant says nothing of its own, and does not end the leading columns
        neighbours = in_order[max(n - NEIGHBOURS, 0) : n] + in_order[n + 1 : n + 1 + NEIGHBOURS]
        last, headed = n == len(columns) - 1, table.understood.header != 0
        points, kind = _weigh(column, Place(column, neighbours, leading, last, headed))
        # A column of two values does no great harm in a fit, and is not worth a question.
        if points >= SURE or (points == DOUBTFUL and column.levels > 2):
            found[number] = points, kind
        else:
            leading = False
    return found


def _annotations_among(table: Table, columns: dict[int, Column]) -> Findings:
    """Find the columns of a transposed table that describe the samples, as a dose does.

    Its columns are genes or the like, but for the first few and those that are named as groups.
    """
    found: Findings = {}
    later = table.numbers[:MOST_ROWS, table.positions[list(columns)[ANNOTATION_ROWS:]]].T
    leading = True
    for number, column in columns.items():
        numbers_the_samples = (
            len(column.values) >= FEWEST_ROWS and leading and column.counts_the_rows
        )
        named = headings.names_groups(column.heading) and column.is_few_valued
        if named or numbers_the_samples or (leading and is_annotation(column.values, later)):
            found[number] = SURE, "code"
        elif column.low < column.high:
            leading = False
    return found


def is_annotation(values: np.ndarray, others: np.ndarray) -> bool:
    """Tell whether a row such as "Dose" or "Age" is unlike the rows of measurements under it.

    It has repeats where they have none, or whole numbers where they have fractions.
    """
    others = others[np.isfinite(others).all(axis=1)]
    if len(values) < 4 or len(others) < 10 or np.ptp(values) == 0:
        return False
    distinct = 1 + np.count_nonzero(np.diff(np.sort(others, axis=1), axis=1), axis=1)
    others_differ = (distinct > 0.75 * others.shape[1]).mean() > 0.97
    others_have_fractions = (others % 1 > 0).any(axis=1).mean() > 0.97
    repeats, whole = len(np.unique(values)) <= len(values) / 2, not (values % 1).any()
    return bool((repeats and others_differ) or (whole and others_have_fractions))


def _weigh(column: Column, place: Place) -> tuple[int, Aside]:
    """Return the points of the likeliest kind of column that is no measurement, and that kind."""
    evidence: list[tuple[int, Aside]] = [
        (_points_as_date(column, place), "date"),
        (_points_as_coordinate(column, place.neighbours), "coordinate"),
        (_points_as_code(column, place), "code"),
    ]
    sure = [found for found in evidence if found[0] >= SURE]
    return sure[0] if sure else max(evidence, key=lambda found: found[0])


def _points_as_code(column: Column, place: Place) -> int:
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
    if column.counts_the_rows and place.leading:
        return SURE
    if column.counts_the_rows and column.low > 1 and not named:
        return 0  # further on, 20, 21, 22 may well be a series of temperatures
    points = _values_as_code(column, named > 0)
    if place.last and not place.headed and column.numbers_groups:
        points = max(points, 2)  # files with no header usually end with the class
    if place.leading or (place.last and (column.is_in_order or not place.headed)):
        points += 1
    if not column.subject:  # its heading is that of an amount
        points -= 1
    if named or points < DOUBTFUL or place.alike < 2:
        return named + points
    # Items of one scale may be sorted too, but then they are most of the table.
    return points - (1 if column.is_in_order and not place.in_a_series else 2)


def _values_as_code(column: Column, named: bool) -> int:
    """Return the points that a column's values alone give for its being a code.

    `named` says whether its heading hints at that too.
    """
    rows, points = len(column.values), 0
    if (
        column.is_in_order
        and column.is_consecutive
        and (column.low <= 1 or not column.is_few_valued)
    ):
        points = 2
    elif column.numbers_groups and column.low == 1 and column.levels == 2:
        # Hardly anything is measured as just 1 or 2.
        points = SURE if rows >= FEWEST_ROWS_IN_THE_MIDDLE else 1
    elif column.numbers_groups and column.low == 1:
        points = 0 if column.has_one_peak else 1
    elif column.is_in_order and (named or MANY_RUNS < column.levels < rows / 1.5):
        points = 1
    return max(points + 1, 2) if column.is_too_even else points


def _heading_as_code(column: Column) -> int:
    """Return the points that a column's heading gives for its being a code."""
    if headings.names_an_identifier(column.heading):
        return SURE
    if headings.names_groups(column.heading):
        return SURE if column.is_few_valued else 1
    if column.subject in headings.UNITS_OF_STUDY:
        return 2
    glued = column.subject.endswith(("id", "num", "nr"))  # "caseid", but also "lipid"
    return 1 if glued or column.subject in headings.NUMBERINGS else 0


def _points_as_date(column: Column, place: Place) -> int:
    """Return the points for a column's being a date, or a part of one."""
    # Serial days and seconds are large, and a date in any other form at least runs in order.
    if column.subject in headings.DATES and (column.low >= 1000 or column.is_in_order):
        return SURE
    heading, values = column.heading.lower(), column.values
    yearly = "year" in heading or heading.startswith("yr") or heading.endswith("yr")
    if are_recent_years(values) and yearly and column.is_whole:
        return SURE
    if are_recent_years(values) and (yearly or column.subject == "time") and column.is_in_order:
        return SURE  # with fractions for the months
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
    if not 1800 <= column.low < column.high <= 2040 or place.in_a_series:
        return 0
    return SURE if place.leading or column.is_in_order else DOUBTFUL


def _points_as_coordinate(column: Column, neighbours: list[Column]) -> int:
    """Return the points for a column's being a map coordinate, going by its heading.

    A short word such as "long" counts only beside the other coordinate.
    """

    def word_of(candidate: Column) -> str:
        """Return the first word for a coordinate in a column's heading, or ""."""
        return next(
            (w for w in headings.words_in(candidate.heading) if w in headings.COORDINATES), ""
        )

    if not (word := word_of(column)):
        return 0
    paired = any(word_of(other) not in ("", word) for other in neighbours)
    return SURE if paired or (len(word) > 4 and word == column.subject) else 0


def _constants_aside(columns: dict[int, Column], found: Findings) -> Findings:
    """Return the constant columns that stand among the leading codes, or are named as such."""
    constants = [number for number, column in columns.items() if column.low == column.high]
    measured = columns.keys() - found.keys() - set(constants)
    last_leading = max((n for n in found if n < min(measured, default=0)), default=-1)
    aside: Findings = {}
    for number in constants:
        if columns[number].heading.lower() in headings.CALENDAR:
            aside[number] = SURE, "date"
        elif number < last_leading or headings.names_an_identifier(columns[number].heading):
            aside[number] = SURE, "code"
    return aside


def _leaving_enough(table: Table, found: Findings, count: int) -> Verdict:
    """Return the verdict, without the least sure findings if too few columns would be left.

    In a table such as x = 1, 2, 3 beside one y, values alone cannot show that x is no measurement.
    """
    aside: dict[int, Aside] = {}
    for number, (_, kind) in sorted(found.items(), key=lambda item: -item[1][0]):
        by_values_alone = kind == "code" and not _heading_as_code(Column(table, number))
        if count - len(aside) > (2 if by_values_alone else 1):
            aside[number] = kind
    doubtful = tuple(number for number in sorted(aside) if found[number][0] < SURE)
    return Verdict(dict(sorted(aside.items())), doubtful)
