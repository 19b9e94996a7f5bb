"""Replaces one dataset in all the states of a document, so that each shows the same analysis."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from pcaviz.core.rotation import Basis
from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import ORIENTED, basis_of, fit, orientation_of
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.replacement import Replacement
from pcaviz.model.data.row_matching import fingerprints
from pcaviz.model.data.setup import Orientation, TableSetup
from pcaviz.model.settings.view_settings import FeatureMoves
from pcaviz.model.state.columns import columns_in_use
from pcaviz.model.state.revising import revised, with_settings_changed
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr

MOST_MATCHED = 6  # missing columns for which another is looked for
MOST_CANDIDATES = 50


@dataclass(frozen=True)
class UpdateChoices:
    """What the user has decided about a new file."""

    matched: Mapping[str, str] = field(default_factory=dict)  # the file's heading for an old column
    keep_corrections: bool = True  # and points that were moved by hand
    fit_gained: bool = False  # whether its new columns of measurements become features
    # Further changes to each setup on the new table, such as the answer to a question about gaps.
    changes: tuple[Callable[[TableSetup], TableSetup], ...] = ()


class DataUpdate:
    """The replacement of a table by one that has just been read, for all the states that use it."""

    def __init__(
        self,
        states: Iterable[State],
        old: Table,
        fresh: Table,
        choices: UpdateChoices = UpdateChoices(),
    ) -> None:
        self.old, self.fresh, self.choices = old, fresh, choices
        self._states = list(states)
        uses = [(s, data) for s in self._states for data in s.setups.values() if data.table is old]
        self.setups = list(dict.fromkeys(data for _, data in uses))
        self._in_use = set[int]().union(*(columns_in_use(*use) for use in uses))
        named = [data.subset.roles.row_names for data in self.setups]
        self.row_names = next((c for c in named if c is not None), old.roles.row_names)
        self.replacement = Replacement.of(
            old, fresh, self.row_names, choices.matched, choices.keep_corrections
        )
        self.revision, self.new = self.replacement.revision, self.replacement.revision.new
        self._carried_once = cache(self._carried)  # so that equal scenes stay equal
        self._orientations: dict[TableSetup, Orientation | None] = {}

    def with_choices(self, choices: UpdateChoices) -> "DataUpdate":
        """Return the same update under other choices."""
        if choices == self.choices:
            return self
        return DataUpdate(self._states, self.old, self.fresh, choices)

    @property
    def missing(self) -> list[int]:
        """Return the old columns in use that the new table lacks, or has no numbers in to fit."""
        features = {column for data in self.setups for column in data.subset.roles.measurements}
        now = self.revision.columns
        return [
            column
            for column in sorted(self._in_use)
            if now[column] < 0 or (column in features and not self.new.is_numeric(now[column]))
        ]

    @property
    def shares_a_feature(self) -> bool:
        """Tell whether the new table has any column that is fitted in the old one."""
        missing = set(self.missing)
        return any(set(data.subset.roles.features) - missing for data in self.setups)

    @property
    def gained_measurements(self) -> list[int]:
        """Return the new table's gained columns that would be features if it were opened afresh."""
        return sorted(set(self.replacement.gained) & set(self.new.roles.features))

    def candidates_for(self, column: int) -> list[int]:
        """Return the gained columns that could take a missing one's place."""
        numeric, gained = self.old.is_numeric(column), self.replacement.gained
        return [own for own in gained if self.new.is_numeric(own) or not numeric][:MOST_CANDIDATES]

    def renamed_to(self, column: int) -> int | None:
        """Return the gained column with a missing one's values in most rows, if just one has."""
        rows = self.replacement.match.rows
        known = np.flatnonzero(rows >= 0)
        alike = []
        for candidate in self.candidates_for(column) if len(known) else ():
            before, after = fingerprints(self.old, self.new, [(column, candidate)])
            if (before[known] == after[rows[known]]).mean() > 0.9:
                alike.append(candidate)
        return alike[0] if len(alike) == 1 else None

    def applied(self, state: State) -> State:
        """Return a state on the new table. Raise an InputError if it cannot be analysed there."""
        before = state.setups
        with about(self.new.name):
            state = revised(state, self.revision, self._carried_once)
        for slot, data in before.items():
            if data.table is self.old:
                state = self._with_features_followed(state, slot, data)
                state = state.reset("zooms") if slot == state.slot else state
        return state

    def _carried(self, old: TableSetup) -> TableSetup:
        """Return a setup on the new table, whose components point as they did on the old."""
        if old.subset.roles.image and set(old.subset.roles.features) & set(self.missing):
            raise InputError(tr("Its pictures are of another size, so open it as new data."))
        data = self.revision.carried(old)
        if not self.choices.keep_corrections:
            edits = data.subset.edits
            moved = tuple(cell for cell in edits.moved if cell[0] >= len(self.new))
            data = replace(data, subset=replace(data.subset, edits=replace(edits, moved=moved)))
        if self.choices.fit_gained and not data.subset.roles.image:
            data = data.with_role(self.gained_measurements, "feature")
        for change in self.choices.changes:
            data = change(data)
        data = replace(data, orientation=None)
        if data.table.is_matrix:  # it has no rows to record the directions by
            reversed_axes = np.flatnonzero(self._agreement(old, data)[1] < 0) + 1
            return replace(data, flip=data.flip ^ frozenset(reversed_axes.tolist()))
        # Scenes that share a fit must share one orientation, or they would no longer be equal.
        same_fit = TableSetup(
            old.table,
            old.subset,
            old.preparation,
            k=old.k if old.rotate != "none" else 1,
            rotate=old.rotate,
            orientation=old.orientation,
            flip=old.flip,
        )
        if same_fit not in self._orientations:
            self._orientations[same_fit] = self._orientation(old, data)
        return replace(data, orientation=self._orientations[same_fit])

    def _orientation(self, old: TableSetup, new: TableSetup) -> Orientation | None:
        """Return what makes the new components point as the old did, or None if they already do."""
        agreement = self._agreement(old, new)
        if (agreement >= 0).all():
            return None
        after, (_, on_show) = _bases(new)
        orientation = orientation_of(new, after, on_show, np.ones(len(after), bool))
        signs = np.where(agreement < 0, -1, 1).astype(np.int8)
        return replace(orientation, sides=orientation.sides * signs[:, None, :])

    def _agreement(self, old: TableSetup, new: TableSetup) -> np.ndarray:
        """Return a number for each leading component, which is negative if it has turned round.

        The first line is for the plain components, and the second for those on show. They are
        compared by their loadings, so the two tables need have no row in common.
        """
        try:
            before, old_bases = _bases(old)
        except InputError:  # it showed nothing, so there is nothing to keep
            return np.zeros((2, ORIENTED))
        after, new_bases = _bases(new)
        places = self._places(before, after)
        axes, theirs, ours = range(ORIENTED), list(places), list(places.values())
        return np.array(
            [
                (then.weights(axes)[:, theirs] * now.weights(axes)[:, ours]).sum(axis=1)
                for then, now in zip(old_bases, new_bases, strict=True)
            ]
        )

    def _places(self, before: Dataset, after: Dataset) -> dict[int, int]:
        """Return the place in one dataset of each feature of an earlier one, by its place there."""
        place_of = {key: place for place, key in enumerate(_keys(after.columns, after))}
        now = _keys(self.revision.columns[list(before.columns)].tolist(), before)
        return {place: place_of[key] for place, key in enumerate(now) if key in place_of}

    def _with_features_followed(self, state: State, slot: str, old: TableSetup) -> State:
        """Return the state with the settings that number a feature still on that feature."""
        try:
            before, after = dataset_of(old), dataset_of(state.setups[slot])
        except InputError:
            return state
        moves = FeatureMoves(self._places(before.given, after.given), self._places(before, after))
        unmoved = all(then == now for places in moves for then, now in places.items())
        if unmoved and len(moves.fitted) == len(before.features) == len(after.features):
            return state
        return with_settings_changed(state, slot, lambda own: own.with_features_moved(moves))


def _keys(columns: Sequence[int], dataset: Dataset) -> list[tuple[int, str]]:
    """Pair each feature's column with its level, which is "" for a measurement."""
    levels = [level for _, level in dataset.levels.pairs]
    return list(zip(columns, [""] * (len(columns) - len(levels)) + levels, strict=True))


def _bases(data: TableSetup) -> tuple[Dataset, tuple[Basis, Basis]]:
    """Return a setup's dataset, with its plain components and then those that it shows."""
    dataset, pca = dataset_of(data), fit(data, needed=data.k)
    return dataset, (Basis.of(pca), basis_of(data, dataset, pca, data.k))
