"""Finds rows and columns by their names, as people write them."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.model.data.rows import text_in
from pcaviz.model.data.setup import TableSetup, span_in
from pcaviz.support.errors import InputError
from pcaviz.text.lists import comma_separated
from pcaviz.text.wording import listed, shortened, tr

DECIMAL = re.compile(r"-?(?:0|[1-9]\d*)[.,]\d+")


def matches(wanted: Sequence[str], names: Sequence[str]) -> np.ndarray:
    """Return the place of each wanted name among the others, or -1.

    A name in another letter case, or 400.0 for 400, matches only if nothing else could.
    """
    exact = {name: place for place, name in enumerate(names)}
    found = np.array([exact.get(name, -1) for name in wanted], int)
    if lost := np.flatnonzero(found < 0).tolist():
        spare = np.setdiff1d(range(len(names)), found).tolist()
        theirs, ours = [_folded(names[n]) for n in spare], [_folded(wanted[n]) for n in lost]
        rivals, loose = Counter(theirs + ours), dict(zip(theirs, spare, strict=True))
        found[lost] = [loose.get(name, -1) if rivals[name] == 2 else -1 for name in ours]
    return found


def _folded(name: str) -> str:
    """Return a name in the form for loose matching: lower case, single spaces, plain decimals."""
    name = " ".join(name.casefold().split())
    return plain(float(name.replace(",", "."))) if DECIMAL.fullmatch(name) else name


def rows_named(data: TableSetup, text: str) -> np.ndarray:
    """Return the rows that a comma-separated list names, or raise an InputError.

    Rows go by name or, unless the names are numbers themselves, by number or range.
    """
    column, count = data.subset.roles.row_names, len(data.table)
    labels = None if column is None else text_in(data.table, column)
    names = labels.names if labels else []
    parts = [text.strip()] if text in names else comma_separated(text)
    parts = list(dict.fromkeys(filter(None, parts)))
    numbered = not any(map(str.isdecimal, names[:50]))
    codes, mask = matches(parts, names), np.zeros(count, bool)
    for part in (part for part, code in zip(parts, codes, strict=True) if code < 0):
        span = span_in(part, count) if numbered else None
        if not span:
            known = listed(names) or f"1–{count}"
            raise InputError(
                tr(
                    "It has no row “{name}”. Its rows are {names}.",
                    name=shortened(part),
                    names=known,
                )
            )
        mask[span.start : span.stop] = True
    return np.flatnonzero(mask | np.isin(labels.codes, codes) if labels else mask)
