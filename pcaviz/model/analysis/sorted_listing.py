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
        listing, plain = make(tr), make(english)
        if sort not in (keys := plain.headings):
            return cls(
                listing, plain, np.arange(listing.length) if usual is None else usual, fade=fade
            )
        column = keys.index(sort)
        return cls(listing, plain, _order(listing, column, descending), column, descending, fade)

    @cached_property
    def keys(self) -> list[str]:
        """By these a sort is remembered, whatever the language."""
        return self.for_files.headings

    @cached_property
    def headings(self) -> list[str]:
        """The headings on the screen, which may say more than those of a file."""
        measures = self.listing.measures
        titles = [title for measure in measures for title in measure.titles or measure.headings]
        return list(distinct([*self.listing.beside, *titles]))

    @cached_property
    def forms(self) -> list[str]:
        return [measure.form for measure in self.listing.measures for _ in measure.headings]

    def cells(self, rows: np.ndarray, columns: Sequence[int]) -> list[list[tuple[str, bool]]]:
        """Each with whether it is faded."""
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
        if measure.strengths is None:
            return np.zeros((len(rows), len(measure.headings)), bool)
        return np.abs(measure.strengths(rows)) < self.fade


def rounded(value: float, form: str) -> str:
    if np.isnan(value):
        return ""
    if form == SHARE_OF_VARIANCE:
        return share_kept(value)
    return written(value, f"z{form}") if form else number(value, 5)


def _order(listing: Listing, column: int, descending: bool) -> np.ndarray:
    """Blanks come last either way."""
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
    """Numbers by their value, and "s2" before "s10"."""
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
