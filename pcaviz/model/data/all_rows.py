"""Every row that has a place on the components: fitted, left out of the fit, or new."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import Table
from pcaviz.model.data.categories import notes_on_unfitted_levels
from pcaviz.model.data.dataset import Dataset, edited, filled_rows
from pcaviz.model.data.filling import FillRule
from pcaviz.model.data.new_rows import new_rows
from pcaviz.model.data.prepared import dataset_of, prepared_like, value_steps
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.data.setup import Subset, TableSetup
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.phrase import AnyText
from pcaviz.text.shortening import shortened_apart
from pcaviz.text.wording import listed, msg, tr

FITTED, LEFT_OUT, PROJECTED = msg("fitted"), msg("left out"), msg("projected")


@dataclass(frozen=True, eq=False)
class AllRows:
    """The rows that are placed on a fit, in parts by their use: fitted, left out, projected.

    A row's "place" counts through the parts. The fitted rows come first, so their places are those
    of the dataset.
    """

    parts: dict[str, Dataset]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return sum(map(len, self.parts.values()))

    @cached_property
    def spans(self) -> dict[str, slice]:
        """Return the places that each part takes up."""
        ends = np.cumsum([len(part) for part in self.parts.values()]).tolist()
        return dict(zip(self.parts, map(slice, [0, *ends], ends), strict=False))

    @cached_property
    def numbers(self) -> np.ndarray:
        """Return each row's number in its table. Those of new rows start at FIRST_NEW."""
        return self.stacked(lambda part: part.rows)

    @cached_property
    def uses(self) -> Labels:
        """Return each row's use: fitted, left out or projected."""
        sizes = [len(part) for part in self.parts.values()]
        return Labels(np.repeat(np.arange(len(sizes), dtype=np.uint8), sizes), list(self.parts))

    @cached_property
    def in_order(self) -> np.ndarray | None:
        """Return the places in the order of the file, or None if no row is left out."""
        return np.argsort(self.numbers, kind="stable") if LEFT_OUT in self.parts else None

    def stacked(self, measure: Callable[[Dataset], np.ndarray]) -> np.ndarray:
        """Apply `measure` to each part, and stack the results in one array."""
        found = list(map(measure, self.parts.values()))
        return np.concatenate(found) if len(found) > 1 else found[0]

    def joined(self, text: Callable[[Dataset], Labels | None]) -> Labels:
        """Join the labels that `text` gives for each part. A part that has none gets blanks."""
        codes, names = [], list[str]()
        for part in self.parts.values():
            labels = text(part) or Labels(np.zeros(len(part), np.intp), [""])
            if len(self.parts) == 1:
                return labels
            codes.append(labels.codes.astype(np.intp) + len(names))
            names += labels.names
        return Labels(np.concatenate(codes), names)

    def locate(self, place: int) -> tuple[str, Dataset, int]:
        """Return a row's use, its part, and its place in that part."""
        use = next(use for use, span in self.spans.items() if place < span.stop)
        return use, self.parts[use], place - self.spans[use].start

    def name_of(self, place: int) -> str:
        return str(self.shown_name(place))

    def shown_name(self, place: int) -> AnyText:
        """Return a row's name, as a phrase if the program gave it."""
        _, part, row = self.locate(place)
        return part.shown_name(row)

    def short_name_of(self, place: int, most: int) -> AnyText:
        """Return a row's name in at most so many letters, keeping what tells it from others."""
        name = self.name_of(place)
        if len(name) <= most:
            return self.shown_name(place)
        others = np.linspace(0, len(self) - 1, min(len(self), 30)).astype(int).tolist()
        return shortened_apart([name, *map(self.name_of, others)], lambda t: len(t) <= most)[0]


def all_rows_of(data: TableSetup) -> AllRows:
    """Return the fitted rows, with any that are left out or projected, all prepared alike."""
    return _all_rows(data.table, data.subset, value_steps(data), data.projected)


@cached_with_owner(2)
def _all_rows(table: Table, subset: Subset, steps: Preparation, projected: Table | None) -> AllRows:
    """Gather and prepare the fitted, left-out and new rows, with notes on any not placed."""
    data = TableSetup(table, subset, steps, projected=projected)
    fitted, usable = dataset_of(data), usable_rows(data)
    parts = {FITTED: fitted}
    notes: list[str] = []
    if len(usable.left_out):
        rule = FillRule.of(subset, steps)
        given = filled_rows(table, subset, rule, usable.left_out, subset.roles.features)
        if subset.edits:
            given = edited(given, replace(subset.edits, added=0), len(table))
        if (bad := steps.transform_class(given.measured).bad_rows()).any():
            names = listed(list(map(given.name_of, np.flatnonzero(bad)[:6])), total=bad.sum())
            notes.append(
                tr("Left out, and not placed, since the transform fails: {names}.", names=names)
            )
            given = given.take(~bad)
        notes += notes_on_unfitted_levels(given.values, given.levels)
        if len(given):
            parts[LEFT_OUT] = prepared_like(given, fitted, steps)
    if projected is not None:
        try:
            parts[PROJECTED] = new_rows(data, fitted)
            notes += parts[PROJECTED].notes
        except InputError as problem:  # the features or the transform have changed since
            notes.append(
                tr("{name} is not placed. {problem}", name=projected.name, problem=problem)
            )
    return AllRows(parts, tuple(notes))
