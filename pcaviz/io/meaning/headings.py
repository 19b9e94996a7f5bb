"""Judges what a column's heading says about it, by the words in it."""

import re

WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|[#%]")
LABEL = re.compile(r"label|class|target|.* \(label\)", re.I)

# A heading names its subject last, as in "customer id" or "survey year".
IDENTIFIERS = frozenset("id identifier key zip".split())
NUMBERINGS = frozenset("# no nr num number index idx row obs period unnamed".split())
UNITS_OF_STUDY = frozenset(
    "subject patient participant respondent sample case site plot user".split()
)
GROUPINGS = frozenset(
    "class label group cluster category type subtype species variety cultivar condition treatment"
    " batch cohort outcome diagnosis phenotype tissue sex gender race region country".split()
)
# Each part of a date, with the greatest value that it can have.
CALENDAR = {"year": 2200, "yr": 2200, "quarter": 4, "month": 12, "week": 53, "day": 366}
DATES = frozenset("date datum datetime timestamp".split())
COORDINATES = frozenset("latitude longitude lat lon long lng easting northing".split())
# With one of these before its subject, a heading is that of an amount: "n species", "per year".
QUANTITIES = frozenset("n no nr nb num number total count mean per to since % pct".split())


def words_in(heading: str) -> list[str]:
    """Split a heading such as "CustomerID" or "birth_year2" into words in lower case."""
    return [word.lower() for word in WORD.findall(heading)]


def subject_of(heading: str) -> str:
    """Return the word that says what the column holds, or nothing if it holds an amount."""
    *before, last = words_in(heading) or [""]
    if QUANTITIES.intersection(before):
        return ""
    if before and last in NUMBERINGS and before[-1] in IDENTIFIERS | UNITS_OF_STUDY | GROUPINGS:
        return before[-1]  # as in "ID No" and "class number"
    return last


def names_a_label(heading: str) -> bool:
    """Tell whether the heading marks its column as the label, whatever the values."""
    return bool(LABEL.fullmatch(heading))


def names_an_identifier(heading: str) -> bool:
    """Tell whether the heading is that of an ID or a code, as "PatientID" is."""
    subject = subject_of(heading)
    glued = subject.endswith("id") and subject.removesuffix("id") in UNITS_OF_STUDY
    return glued or subject in IDENTIFIERS or subject.endswith("code")


def names_groups(heading: str) -> bool:
    """Tell whether the heading is that of groups, as "treatment" is.

    A long heading such as "age at first treatment" only mentions the groups.
    """
    short = sum(word not in NUMBERINGS for word in words_in(heading)) <= 2
    return (short and subject_of(heading) in GROUPINGS) or heading.lower() in ("labels", "classes")


def as_label(heading: str) -> str:
    """Return a heading under which numbers are read back as labels."""
    return heading if names_a_label(heading) else f"{heading} (label)"


def as_identifier(heading: str) -> str:
    """Return a heading under which whole numbers are read back as the rows' names."""
    return heading if names_an_identifier(heading) else f"{heading} (id)"
