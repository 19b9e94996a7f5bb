"""Finds the rows of a table in a new version of it: by name, or else by what they hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.meaning.evidence import Column
from pcaviz.io.table import Table
from pcaviz.model.data.names import matches
from pcaviz.model.data.rows import BLOCK_VALUES, as_slice, text_in
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.support.threads import in_parallel

Pair = tuple[int, int]  # a column of the old table, and the same column of the new one
SAMPLED_ROWS = 200  # to judge whether a whole column has been rewritten
MOST_COMPARED = 300  # columns; in a wider table none is looked at by itself


@dataclass(frozen=True, eq=False)
class RowMatch:
    """Where each row of an old table is in a new one."""

    rows: np.ndarray  # the new row for each old one, or -1
    # A mask of the old rows that have identical twins, of which the new table has fewer.
    doubtful: np.ndarray

    @property
    def certain(self) -> np.ndarray:
        """Return `rows`, with -1 wherever it could as well have been a twin."""
        return np.where(self.doubtful, -1, self.rows)


def matched_rows(old: Table, new: Table, pairs: Sequence[Pair], names: Pair | None) -> RowMatch:
    """Match the rows of two tables that share these columns, of which `names` may name the rows.

    A row is matched only where no other could be meant.
    """
    if names and not (_are_row_numbers(old, names[0]) and _are_row_numbers(new, names[1])):
        matcher = _Matcher(old, new)
        matcher.by_name(names)
        matcher.by_content(pairs)  # rows that share a name
        matcher.despite_corrections(pairs)
        return matcher.match

    # Numbers that count the rows may have been counted afresh, so the content goes first.
    content = [pair for pair in pairs if pair != names]
    matcher = _Matcher(old, new)
    matcher.by_content(content)
    matcher.despite_corrections(content)
    matcher.despite_rewritten_columns(content)
    if names and matcher.agrees_with(names):
        matcher.by_name(names)
    return matcher.match


def fingerprints(old: Table, new: Table, pairs: Sequence[Pair]) -> tuple[np.ndarray, np.ndarray]:
    """Return a 64-bit hash of each row of both tables, which is equal where these columns are."""
    numeric = tuple(old.is_numeric(ours) and new.is_numeric(theirs) for ours, theirs in pairs)
    ours, theirs = (tuple(pair[side] for pair in pairs) for side in (0, 1))
    return _hashes(old, ours, numeric), _hashes(new, theirs, numeric)


class _Matcher:
    """Matches rows in several passes. Each pass looks only at the rows that are still unmatched."""

    def __init__(self, old: Table, new: Table) -> None:
        self._old, self._new = old, new
        self.match = RowMatch(np.full(len(old), -1), np.zeros(len(old), bool))
        # A row that a document was saved without holds another row's values.
        self._stored = old.saved_rows

    def by_name(self, names: Pair) -> None:
        """Match the rows whose names occur once in each table, in any letter case."""
        self._by_keys(*fingerprints(self._old, self._new, [names]), named_by=names[0])
        ours, theirs = self._unmatched()
        if len(ours) and len(theirs):
            wanted = text_in(self._old, names[0]).take(ours).compacted()
            found = text_in(self._new, names[1]).take(theirs).compacted()
            codes = matches(wanted.names, found.names)
            codes[[not name for name in wanted.names]] = -1
            self._pair(ours, theirs, codes[wanted.codes], found.codes)

    def by_content(self, pairs: Sequence[Pair]) -> None:
        """Match the rows that are equal in these columns. Identical rows are paired in order."""
        ours, theirs = self._unmatched()
        if pairs and len(ours) and len(theirs):
            before, after = fingerprints(self._old, self._new, pairs)
            self._pair(ours, theirs, before[ours], after[theirs], twins=True)

    def despite_corrections(self, pairs: Sequence[Pair]) -> None:
        """Match the rows that the user has typed in, by their other cells."""
        corrected = defaultdict[int, set[str]](set)
        for step in self._old.corrections:
            if self.match.rows[step.row] < 0:
                corrected[step.row].add(step.column)
        for columns in set(map(frozenset, corrected.values())):
            others = [pair for pair in pairs if self._old.columns[pair[0]] not in columns]
            if others:
                wanted = np.zeros(len(self._old), bool)
                wanted[[row for row, own in corrected.items() if own == columns]] = True
                self._by_keys(*fingerprints(self._old, self._new, others), among=wanted)

    def despite_rewritten_columns(self, pairs: Sequence[Pair]) -> None:
        """Match rows without the columns that have changed throughout, such as by a new unit.

        The other columns must tell all the rows apart.
        """
        if len(pairs) > MOST_COMPARED or (self.match.rows[self._stored] >= 0).mean() > 0.5:
            return
        sample = np.flatnonzero(self._stored)[:: 1 + len(self._old) // SAMPLED_ROWS]
        steady = []
        for pair in pairs:
            before, after = fingerprints(self._old, self._new, [pair])
            if np.isin(before[sample], after).mean() > 0.5:
                steady.append(pair)
        if 0 < len(steady) < len(pairs):
            before, after = fingerprints(self._old, self._new, steady)
            if _are_distinct(before[self._stored]) and _are_distinct(after):
                self._by_keys(before, after)

    def agrees_with(self, names: Pair) -> bool:
        """Tell whether some rows are matched, and each of those has kept its number in a column."""
        before, after = fingerprints(self._old, self._new, [names])
        rows = self.match.certain
        return bool((rows >= 0).any() and (before == after[rows])[rows >= 0].all())

    def _by_keys(
        self,
        before: np.ndarray,
        after: np.ndarray,
        among: np.ndarray | None = None,
        named_by: int | None = None,
    ) -> None:
        """Match unmatched rows by a key for every row of each table.

        Only old rows in the mask `among` are tried, and none with a blank in the column `named_by`.
        """
        ours, theirs = self._unmatched()
        if among is not None:
            ours = ours[among[ours]]
        if named_by in self._old.texts:
            text = self._old.texts[named_by]
            ours = ours[np.array(list(map(bool, text.names)))[text.codes[ours]]]
        self._pair(ours, theirs, before[ours], after[theirs])

    def _pair(
        self,
        ours: np.ndarray,
        theirs: np.ndarray,
        our_keys: np.ndarray,
        their_keys: np.ndarray,
        twins: bool = False,
    ) -> None:
        """Pair some old rows with some new ones that have the same keys.

        Rows that share a key are left alone, unless they are `twins`, which are paired in order.
        """
        checkpoint()
        our_order, their_order = in_parallel(_sorting_order, [our_keys, their_keys])
        ours, our_keys, their_keys = ours[our_order], our_keys[our_order], their_keys[their_order]
        our_first, our_count = _runs(our_keys, our_keys)
        their_first, their_count = _runs(their_keys, our_keys)
        rank = np.arange(len(ours)) - our_first  # among the old rows with the same key
        found = rank < their_count if twins else (our_count == 1) & (their_count == 1)
        self.match.rows[ours[found]] = theirs[their_order[(their_first + rank)[found]]]
        if twins:
            self.match.doubtful[ours] = (their_count > 0) & (their_count < our_count)

    def _unmatched(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows of the old table, and of the new, that are not matched yet."""
        rows, free = self.match.rows, np.ones(len(self._new), bool)
        free[rows[rows >= 0]] = False
        return np.flatnonzero((rows < 0) & self._stored & ~self.match.doubtful), np.flatnonzero(
            free
        )


def _sorting_order(keys: np.ndarray) -> np.ndarray:
    """Return the order that sorts the keys, with equal ones in the order that they have."""
    order = np.argsort(keys)  # several times as quick as a stable sort, which only ties need
    equal = np.diff(keys[order]) == 0
    tied = (
        np.flatnonzero(np.append(equal, False) | np.insert(equal, 0, False)) if len(keys) else order
    )
    order[tied] = order[tied][np.lexsort((order[tied], keys[order[tied]]))]
    return order


def _runs(in_order: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return where each key first stands in a sorted array, and how often it does."""
    first = np.searchsorted(in_order, keys)
    return first, np.searchsorted(in_order, keys, side="right") - first


def _are_distinct(keys: np.ndarray) -> bool:
    return bool(np.diff(np.sort(keys)).all())


def _are_row_numbers(table: Table, column: int) -> bool:
    """Tell whether a column does no more than count the table's rows in order."""
    if not table.is_numeric(column):
        return False
    if table.unsaved_rows is None:
        return Column(table, column).counts_the_rows
    rows = np.flatnonzero(~table.unsaved_rows)
    return bool(np.ptp(table.values(column)[rows] - rows) == 0)


@cached_with_owner(1)
def _hashes(table: Table, chosen: tuple[int, ...], numeric: tuple[bool, ...]) -> np.ndarray:
    """Hash each row of the chosen columns: by value where `numeric` says, and otherwise by text."""
    columns, as_numbers = np.array(chosen, int), np.array(numeric, bool)
    weights = np.random.default_rng(0).integers(2**63, size=len(columns), dtype=np.uint64) * 2 + 1
    hashes = np.zeros(len(table), np.uint64)
    if as_numbers.any():
        positions = as_slice(table.positions[columns[as_numbers]])
        for rows in blocks(len(table), max(1, BLOCK_VALUES // 8 // int(as_numbers.sum()))):
            values = np.add(table.numbers[rows, positions], 0.0, dtype=np.float64)  # −0 becomes 0
            values[np.isnan(values)] = np.nan  # a gap can be spelled in many ways
            hashes[rows] = _scrambled(values.view(np.uint64)) @ weights[as_numbers]
    for column, weight in zip(columns[~as_numbers].tolist(), weights[~as_numbers], strict=True):
        hashes += _text_hashes(text_in(table, column)) * weight
    return hashes


@cached_with_owner(1)
def _text_hashes(text: Labels) -> np.ndarray:
    """Hash the text of each row."""
    of_names = np.fromiter(map(hash, text.names), np.int64, len(text.names))
    return _scrambled(of_names.view(np.uint64))[text.codes]


def _scrambled(bits: np.ndarray) -> np.ndarray:
    """Mix each number's bits in place, since a round number has only its highest bits set."""
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # those of SplitMix64
        bits ^= bits >> np.uint64(31)
        bits *= np.uint64(multiplier)
    bits ^= bits >> np.uint64(31)
    return bits
