"""A column of text, kept as its distinct values and a code for each row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from pcaviz.support.progress import blocks
from pcaviz.text.phrase import AnyText, Phrase

UNKNOWN = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "?")  # these mark a row that has no label


@dataclass(frozen=True, eq=False)
class Labels:
    codes: np.ndarray
    names: Sequence[str]
    ordered: bool = False  # the file declares the order of the names

    @classmethod
    def of_text(cls, cells: Sequence[str]) -> "Labels":
        code_of: dict[str, int] = {}
        codes = [code_of.setdefault(cell, len(code_of)) for cell in cells]
        return cls(np.array(codes, np.intp), list(code_of))

    @classmethod
    def of_numbers(cls, values: np.ndarray) -> "Labels":
        """Return labels whose names are the distinct numbers, written out in rising order."""
        distinct, codes = np.unique(values, return_inverse=True)
        parts = (distinct[part].tolist() for part in blocks(len(distinct), 20_000))
        return cls(codes, [plain(value) for part in parts for value in part])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.names[self.codes[row]]

    def shown_name(self, code: int) -> AnyText:
        """Return the name with this code, as a figure is to show it."""
        return self.names[code]

    @property
    def shown_names(self) -> list[AnyText]:
        """Return every name as a figure is to show it, in the order of the codes."""
        return [self.shown_name(code) for code in range(len(self.names))]

    def texts(self, rows: np.ndarray | slice) -> list[str]:
        """Return the text of each of these rows."""
        return [self.names[code] for code in self.codes[rows].tolist()]

    def take(self, rows: np.ndarray | slice) -> "Labels":
        return replace(self, codes=self.codes[rows])

    def or_blank(self, rows: np.ndarray) -> "Labels":
        """Take these rows, where -1 stands for a row that has no text."""
        padded = Labels.of_text([*self.names, ""])
        codes = padded.codes[np.append(self.codes, -1)[rows]]
        return Labels(codes, padded.names, self.ordered).compacted()

    def in_order(self, names: Sequence[str]) -> "Labels":
        """Return the same labels with a declared order. Any names that it lacks come last."""
        every = list(dict.fromkeys([*names, *self.names]))
        code_of = {name: code for code, name in enumerate(every)}
        codes = np.array([code_of[name] for name in self.names], np.intp)[self.codes]
        return Labels(codes, every, ordered=True).compacted()

    def counts(self) -> np.ndarray:
        """Return how many rows have each name."""
        return np.bincount(self.codes, minlength=len(self.names))

    def without(self, unwanted: Sequence[str]) -> "Labels":
        """Return the labels without these names. Rows that had one get the code -1."""
        return self._keeping(np.array([name not in unwanted for name in self.names]))

    def compacted(self) -> "Labels":
        """Drop the names that no row uses, so that nothing is left of rows that were removed."""
        used = self.counts() > 0
        return self if used.all() else self._keeping(used)

    def _keeping(self, wanted: np.ndarray) -> "Labels":
        """Keep only the names in a mask. Rows that had another get the code -1."""
        codes = np.where(wanted, np.cumsum(wanted) - 1, -1)[self.codes]
        return Labels(codes, list(compress(self.names, wanted)), self.ordered)

    def tidy(self) -> "Labels":
        """Return only the names in use, in a legend's order, with the marks for no label last.

        That is the declared order or else the natural one, with "s2" before "s10".
        """
        used = np.flatnonzero(self.counts()).tolist()
        if not self.ordered:
            used.sort(key=lambda code: natural(self.names[code]))
        used.sort(key=lambda code: self.names[code] in UNKNOWN)
        new_code = np.zeros(len(self.names), np.intp)
        new_code[used] = np.arange(len(used))
        return Labels(new_code[self.codes], [self.names[code] for code in used], self.ordered)


@dataclass(frozen=True, eq=False)
class PhrasedLabels(Labels):
    """Labels in which the program gave some of the names, and so must translate them."""

    phrases: dict[int, Phrase] = field(default_factory=dict)  # by code

    @classmethod
    def of(cls, codes: np.ndarray, names: Sequence[AnyText]) -> "PhrasedLabels":
        """Return labels whose names are any mix of the data's own and phrases."""
        phrases = {code: name for code, name in enumerate(names) if isinstance(name, Phrase)}
        return cls(codes, list(map(str, names)), phrases=phrases)

    def shown_name(self, code: int) -> AnyText:
        return self.phrases.get(code, self.names[code])


def plain(value: float) -> str:
    """Write a number as it would be typed: every digit, no ".0", and nothing if it is missing."""
    return "" if value != value else repr(value).removesuffix(".0")


def natural(text: str) -> list[str]:
    """Return a sort key that ignores case and orders runs of digits by their value."""
    return [part.zfill(24) if part.isdigit() else part for part in re.split(r"(\d+)", text.lower())]
