"""Recognises the columns that survey sites and read counters add to a table."""

import re

from pcaviz.io.table import Table

# What survey sites record about each response. The second kind is also found in other tables.
FROM_A_SURVEY_SITE = re.compile(
    r"ip ?address|duration \(in seconds\)|location ?(?:latitude|longitude|accuracy)|recipient.*"
    r"|distribution ?channel|(?:user|start) ?language|external.*reference|collector ?id|last ?page"
    r"|datestamp|.*_(?:first click|last click|page submit|click count)",
    re.I,
)
ADMINISTRATIVE = re.compile(
    r"(?:start|end|recorded|submit)[ _]?date|status|progress|finished|seed|Q_\w+|SC\d+", re.I
)
# What HTSeq and STAR list among the genes.
UNCOUNTED_READS = re.compile(
    r"__(?:no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(?:unmapped|multimapping|noFeature|ambiguous)"
)


def bookkeeping_columns(table: Table) -> set[int]:
    """Return the columns that record how the data was gathered. They get no role."""
    names, every = dict(enumerate(table.columns[:2000])), range(len(table.columns))
    sure = {c for c, name in names.items() if FROM_A_SURVEY_SITE.fullmatch(name)}
    if not sure:
        return {c for c in (*every[:6], *every[-6:]) if UNCOUNTED_READS.fullmatch(table.columns[c])}
    found = sure | {c for c, name in names.items() if ADMINISTRATIVE.fullmatch(name)}
    return found if len(found) >= 3 else set()
