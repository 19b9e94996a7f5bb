"""A listing as it is on show: sorted, rounded, and with its weak cells faded."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.io.table import distinct
from pcaviz.model.analysis.listings import SHARE_OF_VARIANCE, Listing, Measure
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.wording import Say, english, number, share_kept, tr, written

QUICK_LENGTH = 20_000


@dataclass(frozen=True, eq=False)
class SortedListing:
    listing: Listing
    for_files: Listing  # in English
    order: np.ndarray
    sorted_by: int | None = None
    descending: bool = False
    fade: float = 0

    @classmethod
    def of(
        cls,
        make: Callable[[Say], Listing],
        sort: str,
        descending: bool,
        usual: np.ndarray | None = None,
        fade: float = 0,
    ) -> "SortedListing":
        """Make a listing and sort it by the column whose English heading is `sort`.

        If there is no such column, the rows are in the `usual` order, or else their own.
        """
        listing, for_files = make(tr), make(english)
        keys = for_files.headings
        if sort not in keys:
            return cls(
                listing, for_files, np.arange(listing.length) if usual is None else usual, fade=fade
            )
        column = keys.index(sort)
        return cls(
            listing, for_files, _order(listing, column, descending), column, descending, fade
        )

    @cached_property
    def keys(self) -> list[str]:
        """Return the English headings, by which a sort is remembered in any language."""
        return self.for_files.headings

    @cached_property
    def headings(self) -> list[str]:
        """Return the headings on the screen, which may say more than those of a file."""
        measures = self.listing.measures
        titles = [title for measure in measures for title in measure.titles or measure.headings]
        return list(distinct([*self.listing.beside, *titles]))

    @cached_property
    def forms(self) -> list[str]:
        """Return the number format of each numeric column."""
        return [measure.form for measure in self.listing.measures for _ in measure.headings]

    def holds_shares(self, column: int) -> bool:
        """Tell whether a column's numbers are written as percentages."""
        numeric = column - len(self.listing.beside)
        form = self.forms[numeric] if numeric >= 0 else ""
        return form == SHARE_OF_VARIANCE or form.endswith("%")

    def cells(self, rows: np.ndarray, columns: Sequence[int]) -> list[list[tuple[str, bool]]]:
        """Return the text of these cells, row by row, each with whether it is faded."""
        listing, left = self.listing, len(self.listing.beside)
        texts = zip(*(texts(rows) for texts in listing.beside.values()), strict=True)
        weak = np.hstack([self._weak(measure, rows) for measure in listing.measures]).tolist()
        return [
            [
                (words[c], False)
                if c < left
                else (rounded(values[c - left], self.forms[c - left]), faded[c - left])
                for c in columns
            ]
            for words, values, faded in zip(texts, listing.values(rows), weak, strict=True)
        ]

    def _weak(self, measure: Measure, rows: np.ndarray) -> np.ndarray:
        """Return a mask of a measure's cells in these rows that are weak enough to fade."""
        if measure.strengths is None:
            return np.zeros((len(rows), len(measure.headings)), bool)
        return np.abs(measure.strengths(rows)) < self.fade


def rounded(value: float, form: str) -> str:
    """Write a number in a measure's form, or nothing if it is missing."""
    if np.isnan(value):
        return ""
    if form == SHARE_OF_VARIANCE:
        return share_kept(value)
    return written(value, f"z{form}") if form else number(value, 5)


def _order(listing: Listing, column: int, descending: bool) -> np.ndarray:
    """Return the order of the rows when they are sorted by a column.

    Blanks come last either way.
    """
    if listing.length > QUICK_LENGTH:
        checkpoint()
    if column < len(listing.beside):
        texts = list(listing.beside.values())[column]
        parts = blocks(listing.length, QUICK_LENGTH)
        keys = _ranks(np.concatenate([texts(part) for part in parts]))
    else:
        columns = [(m, n) for m in listing.measures for n in range(len(m.headings))]
        measure, place = columns[column - len(listing.beside)]
        parts = blocks(listing.length, 500_000 // len(measure.headings))
        keys = np.concatenate([measure.values(part)[:, place].copy() for part in parts])
    return np.argsort(-keys if descending else keys, kind="stable")


def _ranks(texts: np.ndarray) -> np.ndarray:
    """Return a number to sort each text by: numbers by value, "s2" before "s10", blanks NaN."""
    blank = texts == ""
    with suppress(ValueError):
        return np.concatenate(
            [
                np.where(blank[p], "nan", texts[p]).astype(float)
                for p in blocks(len(texts), QUICK_LENGTH)
            ]
        )
    folded = np.concatenate([np.strings.lower(texts[p]) for p in blocks(len(texts), QUICK_LENGTH)])
    order = np.lexsort(
        [folded, np.strings.str_len(folded), np.strings.rstrip(folded, "0123456789")]
    )
    ranks = np.empty(len(texts))
    ranks[order] = np.cumsum(np.append(0, folded[order[1:]] != folded[order[:-1]]))
    return np.where(blank, np.nan, ranks)
