"""The transforms that data can pass through before it is scaled.

Each is one subclass of `Transform`, with its mathematics, words, errors and copied code. To add
one, define another in this file. Its control, its option and every report follow from that.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np

from pcaviz.core.transform_base import (
    DEFINED,
    LowerBound,
    Offer,
    Part,
    Transform,
    TransformWords,
    UnusableRows,
)
from pcaviz.text.wording import msg, ntr, tr, written

TRANSFORM_HELP = msg(
    "hellinger suits counts of species, log-cpm counts of genes, clr proportions and snv spectra"
)
TRANSFORMS = DEFINED  # by name; taken from here, it holds all the classes below
NO_SHARES = msg("Every value is 0 for {row}, so it has no shares of a total.")
NO_NEGATIVE_COUNTS = LowerBound(
    value=0,
    inclusive=True,
    error=msg("“{column}” is {value} for {row}, and a count cannot be negative."),
)


class NoTransform(Transform):
    """Leaves the rows as they are. Reports say nothing about it."""

    name = "none"
    words = TransformWords(title=msg("None"), step="", feature_title="{name}", methods="")
    code = "rows"
    by_row = False
    lower_bound = None

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return cells

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells


class Root(Transform):
    name = "sqrt"
    words = TransformWords(
        title=msg("Square root"),
        step=msg("square roots"),
        feature_title=msg("√{name}"),
        methods=msg("Values were replaced by their square roots."),
    )
    code = "np.sqrt(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=0,
        inclusive=True,
        error=msg("“{column}” is {value} for {row}, and a negative number has no square root."),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.sqrt(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.maximum(cells, 0) ** 2  # a rebuilt root can be negative, and 0 is nearest to it


class Log(Transform):
    name = "log"
    words = TransformWords(
        title=msg("Logarithm"),
        step=msg("natural logarithms"),
        feature_title=msg("ln {name}"),
        methods=msg("Values were replaced by their natural logarithms."),
    )
    code = "np.log(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=0,
        inclusive=False,
        error=msg("“{column}” is {value} for {row}, and only numbers above 0 have a logarithm."),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.exp(cells)

    def ways_out(self) -> dict[str, dict[str, Any]]:
        """Offer ln(1 + x), if the only bad cells are zeros."""
        if np.fmin.reduce(self.given, axis=None) >= 0:
            return {tr("Take the logarithm of 1 + x"): {"transform": LogOfOneMore.name}}
        return {}


class LogOfOneMore(Transform):
    name = "log1p"
    words = TransformWords(
        title=msg("Logarithm of 1 + x"),
        step=msg("ln(1 + x)"),
        feature_title=msg("ln(1 + {name})"),
        methods=msg("Each value x was replaced by ln(1 + x)."),
    )
    code = "np.log1p(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=-1,
        inclusive=False,
        error=msg(
            "“{column}” is {value} for {row}, and 1 + x has a logarithm only if x is above −1."
        ),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.log1p(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.expm1(cells)


class LogPerMillion(Transform):
    name = "log-cpm"
    words = TransformWords(
        title=msg("Log counts per million"),
        step=msg("log counts per million"),
        feature_title=msg("{name} (log CPM)"),
        methods=msg(
            "Counts were taken as log2(1 + counts per million), with each row’s total over all"
            " {features}."
        ),
    )
    code = "np.log2(1 + 1e6 * rows / rows.sum(axis=1, keepdims=True))"
    by_row = True
    lower_bound = NO_NEGATIVE_COUNTS
    offer = Offer(
        transform=name,
        suits="counts",
        note=msg("These look like counts, which are usually taken as log counts per million."),
        button=msg("Counts? Prepare them as usual"),
        most_variable=500,  # as DESeq2 and limma take them
    )

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.millions = given.sum(axis=1, dtype=np.float64, keepdims=True) / 1e6

    def forward(self, cells: np.ndarray) -> np.ndarray:
        shares = cells / self.millions
        shares += 1
        return np.log2(shares, out=shares)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return (np.exp2(cells) - 1) * self.millions[rows]

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(
            self.millions[:, 0] == 0,
            msg("Every count is 0 for {row}, so it has no counts per million."),
        )


class Hellinger(Transform):
    name = "hellinger"
    words = TransformWords(
        title=msg("Hellinger"),
        step=msg("Hellinger transform"),
        feature_title=msg("{name} (Hellinger)"),
        methods=msg(
            "Each value was replaced by the square root of its share of its row’s total over all"
            " {features} (the Hellinger transform)."
        ),
    )
    code = "np.sqrt(rows / rows.sum(axis=1, keepdims=True))"
    by_row = True
    lower_bound = NO_NEGATIVE_COUNTS
    offer = Offer(
        transform=name,
        suits="sparse counts",
        note=msg(
            "Most cells are 0, as in counts of species. Those usually get the Hellinger transform:"
            " the square root of each cell’s share of its row."
        ),
        button=msg("Species? Prepare them as usual"),
    )

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.totals = given.sum(axis=1, dtype=np.float64, keepdims=True)

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.sqrt(cells / self.totals)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.maximum(cells, 0) ** 2 * self.totals[rows]

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(self.totals[:, 0] == 0, NO_SHARES)


class CentredLogRatio(Transform):
    name = "clr"
    words = TransformWords(
        title=msg("Centred log-ratio"),
        step=msg("centred log-ratios"),
        feature_title=msg("{name} (CLR)"),
        methods=msg(
            "Each row was taken as shares of its total over all {features}, and then as centred"
            " log-ratios. Any share of 0 was first replaced by half the smallest share above 0 in"
            " the fitted rows."
        ),
    )
    code_before = (
        "fitted = given / given.sum(axis=1, keepdims=True)",
        "parts = rows / rows.sum(axis=1, keepdims=True)",
        "logs = np.log(np.where(parts > 0, parts, fitted[fitted > 0].min() / 2))",
    )
    code = "logs - logs.mean(axis=1, keepdims=True)"
    by_row = True
    lower_bound = LowerBound(
        value=0,
        inclusive=True,
        error=msg("“{column}” is {value} for {row}, and a part of a whole cannot be negative."),
    )
    offer = Offer(
        transform=name,
        suits="proportions",
        note=msg(
            "The rows have nearly the same total, as proportions do. Those are usually taken as"
            " centred log-ratios, with half the smallest share in place of any 0."
        ),
        button=msg("Proportions? Prepare them as usual"),
    )

    def __init__(self, given: np.ndarray, for_zero: float | None = None) -> None:
        """Set up the transform. `for_zero` is the share that stands for 0, if it is settled."""
        super().__init__(given)
        self.totals = given.sum(axis=1, dtype=np.float64, keepdims=True)
        self.for_zero = for_zero or self._least_share() / 2

    def _least_share(self) -> float:
        """Return the smallest share above 0 that any cell has of its row."""
        least = 1.0
        for rows in self._row_blocks():
            cells, totals = self.given[rows], self.totals[rows]
            shares = cells / np.where(totals > 0, totals, np.inf)
            least = shares.min(where=shares > 0, initial=least)
        return float(least)

    def _logs(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        """Return the logarithms of the cells' shares of these rows."""
        return np.log(np.where(cells > 0, cells / self.totals[rows], self.for_zero))

    @cached_property
    def _mean_logs(self) -> np.ndarray:
        """Return a column with the mean of each row's logarithms."""
        means = [self._logs(self.given[rows], rows).mean(axis=1) for rows in self._row_blocks()]
        return np.concatenate(means)[:, None]

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return self._logs(cells) - self._mean_logs

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return np.exp(cells + self._mean_logs[rows]) * self.totals[rows]

    def like(self, others: np.ndarray) -> Self:
        return type(self)(others, self.for_zero)

    def notes(self) -> list[str]:
        zeros = self.given.size - int(np.count_nonzero(self.given))
        note = ntr(
            "{n} cell of 0 was taken as {share} of its row’s total, which is half the smallest"
            " share above 0.",
            "{n} cells of 0 were each taken as {share} of their row’s total, which is half the"
            " smallest share above 0.",
            zeros,
            share=written(self.for_zero, ".3g"),
        )
        return [note] if zeros else []

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(self.totals[:, 0] == 0, NO_SHARES)


class NormalVariate(Transform):
    name = "snv"
    words = TransformWords(
        title=msg("Each row (SNV)"),
        step=msg("each row normalised (SNV)"),
        feature_title=msg("{name} (SNV)"),
        methods=msg(
            "Each row was normalised by the standard normal variate: less its mean, over its"
            " standard deviation."
        ),
    )
    code = "(rows - rows.mean(axis=1)[:, None]) / rows.std(axis=1, ddof=1)[:, None]"
    by_row = True
    lower_bound = None
    offer = Offer(
        transform=name,
        suits="spectra",
        note=msg("These look like spectra, which are usually normalised one by one."),
        button=msg("Spectra? Prepare them as usual"),
    )

    def __init__(self, given: np.ndarray) -> None:
        super().__init__(given)
        self.mean, self.spread = np.zeros((2, len(given), 1))
        for rows in self._row_blocks():
            cells = given[rows] - given[rows, :1].astype(np.float64)  # a flat row gives zeros
            self.mean[rows, 0] = given[rows, 0] + cells.mean(axis=1)
            self.spread[rows, 0] = cells.std(axis=1, ddof=1) if given.shape[1] > 1 else 0

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return (cells - self.mean) / self.spread

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells * self.spread[rows] + self.mean[rows]

    def unusable_rows(self) -> UnusableRows:
        return UnusableRows(
            self.spread[:, 0] == 0,
            msg("Every value is the same for {row}, so it cannot be normalised."),
        )
