"""Judges by a table's first rows whether its samples are in columns, as genes and spectra are."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from pcaviz.io.meaning.evidence import ANNOTATION_ROWS, is_annotation
from pcaviz.io.tables.cells import Kind, Row, kind_of, text_of, value_of
from pcaviz.io.tables.headers import are_ordered, are_years
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, tr

GROUPING = re.compile(
    r"(?:\w+[ _.])?(?:class|group|label|condition|treatment|batch|sex|gender|diagnosis|tissue"
    r"|phenotype|genotype|subtype|status|disease|study|cohort|species|type|factor)(?:e?s)?:?",
    re.I,
)
UNITS = re.compile(r"(?:units?|einheit|unités?)\W*|[\[(].*[])]", re.I)
CLASS = re.compile(r"class|label|group", re.I)
DATA_TYPE = re.compile(
    r"(?:int|float|num|double|real|str|text|char|bool|cat|date|cont|disc)\w*", re.I
)
FEATURE_HEADING = re.compile(
    r"#?(?:gene|probe|probe ?set|transcript|ensembl\w*|otu|asv)s?(?:[ _.]?(?:id|name|symbol))?"
    r"|id_ref|hugo_symbol",
    re.I,
)
# These are as often what was measured, in a column for each property.
SUBSTANCE = re.compile(r"(?:taxon|metabolite|peptide|lipid|protein|compound)s?(?:\W?\w+)?", re.I)
FEATURE_ID = re.compile(
    r"ENS[A-Z]*[GT]\d+.*|\w+_at|(?:ILMN_|FBgn|WBGene|OTU_?|ASV_?)\d+|cg\d{8}|AT\dG\d{5}.*"
)
DESCRIPTOR = re.compile(
    r"(?:gene|chromosome)?[ _.]?(?:chr|chrom|chromosome|start|end|stop|strand|length|id)"
    r"|baseMean|log2?(?:FC|FoldChange|CPM)|lfcSE|stat|p.?val(?:ue)?|padj|FDR|adj.P.Val|AveExpr"
    r"|effective_length"
    r"|entrez\w*|gi"
    r"|(?:row )?(?:m/?z|rt|retention[ _.]time|id)(?: ?\(\w+\))?",
    re.I,
)
SAMPLE_FILE = re.compile(r"GSM\d+.*|[SE]RR\d+.*|TCGA-.*|.*\.(?:bam|sam|cel|mzML|raw)", re.I)
SAMPLE_NAME = re.compile(
    r"(?:sample|ctrl|control|(?:un)?treat(?:ed)?|wt|ko|tumou?r|normal|patient|.*[ _.]rep)"
    r"[ _.-]?\d+",
    re.I,
)
AXIS_HEADING = re.compile(
    r"(?:wave ?(?:length|number)s?|raman ?shift|chemical ?shift|2.?theta)(?:\W.*|_.*)?"
    r"|nm|cm\^?-1|1/cm|m/z",
    re.I,
)
PERHAPS_AXIS = re.compile(
    r"(?:|x|wl|ppm|lambda|λ|energy|freq\w*|mass|wellen\w+|longueur.*)(?: ?[(\[].*)?", re.I
)
TIME_HEADING = re.compile(r"time|date|year|day|hour|^t\b", re.I)
MANY_CURVES = 10
ROWS, COLUMNS = 200, 60  # enough to judge by


class Corner:
    """Holds the top left of a table: its headings, first column and columns of measurements."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.is_gct = bool(rows and rows[0]) and text_of(rows[0][0]) in ("#1.2", "#1.3")
        filled = filled_rows(rows[:ROWS])
        first = index_width(filled)
        self.rows = [row[first : first + COLUMNS] for row in filled]
        width = max(map(len, self.rows), default=0)
        self.kinds = np.zeros((len(self.rows[:30]), width), np.uint8)
        for kinds, row in zip(self.kinds, self.rows, strict=False):
            kinds[: len(row)] = list(map(kind_of, row))
        numbers, words = ((self.kinds == kind)[1:].sum(axis=0) for kind in (Kind.NUMBER, Kind.WORD))
        self.headings = [text_of(cell) for cell in self.rows[0]] if self.rows else []
        self.headings += [""] * (width - len(self.headings))
        # Columns such as "Length" or "padj" describe the features, and are no samples.
        self.described = [n for n in range(1, width) if DESCRIPTOR.fullmatch(self.headings[n])]
        self.measured = [
            n for n in range(1, width) if numbers[n] > words[n] and n not in self.described
        ]
        self.names = [self.headings[n] for n in self.measured]

    def values(self, columns: list[int]) -> np.ndarray:
        """Return these columns as a matrix, from the rows under the first that have no gap."""
        rows = (row for row in self.rows[1:] if len(row) > columns[-1])
        values = np.array([[value_of(row[c]) for c in columns] for row in rows]).reshape(
            -1, len(columns)
        )
        return values[np.isfinite(values).all(axis=1)]


def samples_are_in_columns(rows: Sequence[Row]) -> bool:
    """Tell from its first rows whether a table has its samples in columns.

    Where there are signs of it but no proof, ask the user by raising InputError.
    """
    corner = Corner(rows)
    if len(corner.measured) < 3 or len(corner.rows) < 4 or "PC1" in corner.names:
        return False
    if corner.is_gct:
        return True
    annotations = annotation_rows(corner)
    grouping = [n for n in annotations if GROUPING.fullmatch(text_of(corner.rows[n][0]))]
    signs = (names_features, names_samples, has_replicates, has_axis)
    described = has_a_row_of_numeric_annotations(corner)
    shown = bool(annotations) or described or any(sign(corner) for sign in signs)
    if not (shown or names_files(corner)):  # alone, those leave open what the first column is
        return False
    alike = are_on_one_scale(corner)
    # Above the names, such a row could as well group the features. In numbers, it could be data.
    proofs = [
        n
        for n in grouping
        if n and (Kind.WORD in corner.kinds[n, 1:] or CLASS.fullmatch(text_of(corner.rows[n][0])))
    ]
    proved = bool(proofs) or (described and has_rows_of_every_size(corner))
    if shown and alike and (proved or is_from_a_pipeline(corner) or has_named_axis(corner)):
        return True
    if not (alike or grouping):
        return False
    raise InputError(
        tr(
            "Its samples may be in columns. The columns begin {columns}, and the rows {rows}.",
            columns=listed(corner.names[:3]),
            rows=listed([text_of(row[0]) for row in corner.rows[1:4]]),
        ),
        {
            tr("Each column is a sample"): {"transpose": True},
            tr("Each row is a sample"): {"transpose": False},
        },
    )


def annotation_rows(corner: Corner) -> list[int]:
    """Find rows such as "Class, ill, ill, well, well" across columns that hold numbers."""
    found = []
    for number, row in enumerate(corner.rows[:12]):
        title = text_of(row[0])
        if not title or UNITS.fullmatch(title) or len(row) <= corner.measured[-1]:
            continue
        cells = [text_of(row[n]) for n in corner.measured]
        named, kinds = GROUPING.fullmatch(title), len(set(cells))
        most_kinds = len(cells) - 1 if named else len(cells) / 2
        if kinds > most_kinds or all(map(DATA_TYPE.fullmatch, cells)):
            continue
        if (corner.kinds[number, corner.measured] == Kind.WORD).mean() > 0.8:
            if named or (number > 0 and kinds > 1 and len(cells) > 5):
                found.append(number)
        elif named and number == 1 and all(map(str.isdigit, cells)) and 1 < kinds <= len(cells) / 2:
            title_repeats = any(text_of(other[0]) == title for other in corner.rows[2:])
            if not title_repeats:
                found.append(number)
    return found


def names_features(corner: Corner) -> bool:
    """Tell whether the first column names genes or the like, by its heading or its IDs."""
    firsts = [text_of(row[0]) for row in corner.rows[1:]]
    known = sum(bool(FEATURE_ID.fullmatch(name)) for name in firsts) > len(firsts) / 2
    numbered = SUBSTANCE.fullmatch(corner.headings[0]) and all(
        re.search(r"\d", n) for n in corner.names
    )
    return bool(known or numbered or FEATURE_HEADING.fullmatch(corner.headings[0]))


def has_replicates(corner: Corner) -> bool:
    """Tell whether columns such as A1, A2, B1, B2 stand beside rows of very different sizes."""
    stems = [found[1] for name in corner.names if (found := re.fullmatch(r"(.*\D)\d", name))]
    if len(stems) < len(corner.names) or not 1 < len(set(stems)) <= len(stems) / 2:
        return False
    return has_rows_of_every_size(corner)


def has_a_row_of_numeric_annotations(corner: Corner) -> bool:
    """Tell whether a row such as "Dose, 0, 0, 5, 5" comes first, unlike the named rows under it."""
    values = corner.values(corner.measured)
    if len(values) < max(2 * ANNOTATION_ROWS, len(corner.measured)) or values.shape[1] < 6:
        return False
    holds_numbers = (corner.kinds[:, corner.measured] == Kind.NUMBER).mean(axis=1) > 0.5
    row = 1 + int(holds_numbers[1:].argmax())
    cells = [corner.rows[row][n] for n in corner.measured if corner.kinds[row, n] == Kind.NUMBER]
    named = corner.kinds[row, 0] == Kind.WORD
    first = np.array(list(map(value_of, cells)))
    if are_ordered(first) and has_axis_for_headings(corner):  # it is that axis in other units
        return False
    return bool(named) and is_annotation(first, values[ANNOTATION_ROWS:])


def has_axis_for_headings(corner: Corner) -> bool:
    """Tell whether the headings are numbers that run steadily, and do not just count columns."""
    headings = np.array([value_of(corner.rows[0][n]) for n in corner.measured])
    return bool(are_ordered(headings) and (np.diff(headings) != 1).any())


def has_rows_of_every_size(corner: Corner) -> bool:
    """Tell whether there are many named rows whose values differ greatly in size.

    Genes and peaks differ hugely from one another, and samples of one kind do not.
    """
    values = corner.values(corner.measured)
    if len(values) < 100 or Kind.NUMBER in corner.kinds[1:, 0]:
        return False
    low, high = np.percentile(np.abs(values).mean(axis=1), [10, 90])
    return bool(high > 8 * low)


def names_samples(corner: Corner) -> bool:
    """Tell whether the columns have names such as "ctrl1", and the rows names of their own."""
    named = [SAMPLE_FILE.fullmatch(name) or SAMPLE_NAME.fullmatch(name) for name in corner.names]
    firsts = corner.kinds[1:, 0]
    differ = len({text_of(row[0]) for row in corner.rows}) > len(corner.rows) / 2  # unlike groups
    return all(named) and differ and Kind.WORD in firsts and Kind.NUMBER not in firsts


def names_files(corner: Corner) -> bool:
    """Tell whether every measured column is named like a sample's file or accession number."""
    return all(map(SAMPLE_FILE.fullmatch, corner.names))


def is_from_a_pipeline(corner: Corner) -> bool:
    """Tell whether the headings are like those that sequencing or spectrometry tools write."""
    return names_files(corner) or (names_features(corner) and len(corner.described) > 1)


def has_named_axis(corner: Corner) -> bool:
    """Tell whether the first column is an axis with a heading such as "wavelength"."""
    return bool(AXIS_HEADING.fullmatch(corner.headings[0])) and has_axis(corner)


def has_axis(corner: Corner) -> bool:
    """Tell whether the first column runs steadily, and has an axis's name or curves beside it."""
    heading = corner.headings[0]
    # Beside many curves, any heading may be that of an axis, unless it is that of time.
    many_curves = len(corner.measured) >= MANY_CURVES and not TIME_HEADING.search(heading)
    unnamed = corner.kinds[0, 0] != Kind.WORD or PERHAPS_AXIS.fullmatch(heading) or many_curves
    last = np.array([value_of(row[0]) for row in corner.rows[-8:]])  # these spare reading the rest
    if not ((unnamed or AXIS_HEADING.fullmatch(heading)) and are_ordered(last)):
        return False
    values = corner.values([0, *corner.measured])
    if len(values) < 8 or not are_ordered(values[:, 0]):
        return False
    axis, curves = values[:, 0], values[:, 1:]
    if AXIS_HEADING.fullmatch(heading):
        return True
    counts_or_dates = (
        min(abs(axis[0]), abs(axis[0] - (axis[1] - axis[0]))) <= 1
        or are_years(axis // 1)
        or axis[0] > 20_000
    )
    smooth = (np.abs(np.diff(curves, axis=0)).mean(axis=0) < 0.25 * curves.std(axis=0)).all()
    return bool(len(axis) >= 30 and smooth and not counts_or_dates)


def are_on_one_scale(corner: Corner) -> bool:
    """Tell whether the measured columns have values of about one size.

    Samples of one kind do. Features in their own units seldom do.
    """
    values = corner.values(corner.measured)
    if not len(values):
        return False
    low, high = np.percentile(np.abs(values).mean(axis=0), [15, 85])
    return bool(high <= 20 * low)


def filled_rows(rows: Sequence[Row]) -> list[Row]:
    """Return the rows without the titles, comments and empty rows around the table."""
    rows = list(filter(is_filled, rows))
    widths = [sum(1 for cell in row[:50] if text_of(cell)) for row in rows]
    if widths and np.median(widths) > 3:  # settings, such as "Instrument, UV-1800", are narrower
        rows = rows[next(n for n, width in enumerate(widths) if width > 2) :]
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1:
        rows[0] = ["", *rows[0]]  # the header is one cell short
    return rows


def index_width(rows: Sequence[Row]) -> int:
    """Return 1 if pandas or R has put row numbers before the column of names or the axis, or 0."""
    if len(rows) < 4 or min(map(len, rows[:30])) < 3:
        return 0
    if text_of(rows[0][0]) not in ("", "Unnamed: 0") or kind_of(rows[0][1]) != Kind.WORD:
        return 0
    numbers = np.array([value_of(row[0]) for row in rows[1:30]])
    if not ((numbers % 1 == 0).all() and (np.diff(numbers) > 0).all()):
        return 0
    following = [row[1] for row in rows[1:30]]
    if all(kind_of(cell) == Kind.WORD for cell in following):
        return 1
    steps = np.diff(list(map(value_of, following)))
    named = AXIS_HEADING.fullmatch(text_of(rows[0][1])) and ((steps > 0).all() or (steps < 0).all())
    even = len(steps) > 7 and np.ptp(steps) < 0.1 * np.abs(steps).min()
    return 1 if named or even else 0


def is_filled(row: Row) -> bool:
    """Tell whether a row has at least two filled cells and is no comment."""
    filled = len(list(islice(filter(text_of, row[:50]), 2)))
    return filled > 1 and not text_of(row[0]).startswith("# ")
