"""Carries a user's choices about a table over to a later version of the same dataset."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pcaviz.io.table import Roles, Table
from pcaviz.model.data.figure_edits import FigureEdits, PaneEdits, Words
from pcaviz.model.data.new_rows import FIRST_NEW
from pcaviz.model.data.rows import text_in
from pcaviz.model.data.setup import Orientation, PointEdits, Selection, TableSetup, UnsavedRows
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import phrase

NUMBERED_ROW = re.compile(r"row (\d[\d,]*)")  # the key of an edit to a row that has no name


@dataclass(frozen=True, eq=False)
class Revision:
    """The step from a table to a later version of it. It says where each row and column went."""

    old: Table
    new: Table
    rows: np.ndarray | None  # the new number of each old row, or -1; None if no row has moved
    columns: np.ndarray  # the same for the columns
    # Scenes are equal only if they hold the very same selection, so each is carried just once.
    _carried: dict[Selection, Selection | None] = field(default_factory=dict)

    @classmethod
    def between(cls, old: Table, new: Table) -> "Revision | None":
        """Return the revision that leads from one table to another, or None if none does."""
        versions = new.version.since(old.version)
        if versions is None or new is old:
            return None
        rows, columns = None, np.arange(len(old.columns))
        for version in versions:
            assert version.rows is not None and version.columns is not None
            rows = version.rows if rows is None else np.append(version.rows, -1)[rows]
            columns = np.append(version.columns, -1)[columns]
        return cls(old, new, rows, columns)

    @cached_property
    def new_names(self) -> dict[str, str]:
        """Return the new name of each column whose name has changed, by its old one."""
        pairs = zip(self.old.columns, self.columns.tolist(), strict=True)
        names = {name: self.new.columns[column] for name, column in pairs if column >= 0}
        return {old: new for old, new in names.items() if old != new}

    def name_now(self, column: str) -> str:
        """Return what a column is called in the new version."""
        return self.new_names.get(column, column)

    def column_now(self, column: int | None) -> int | None:
        """Return a column's number in the new version, or None if it is gone."""
        return None if column is None or self.columns[column] < 0 else int(self.columns[column])

    def rows_now(self, rows: np.ndarray) -> np.ndarray:
        """Return the rows' numbers in the new version, with -1 for those that cannot be found.

        Points added by hand still follow the last row, and placed rows keep their numbers.
        """
        rows = rows.astype(np.int64)
        within = rows if self.rows is None else self.rows.take(rows, mode="clip")
        added = rows + len(self.new) - len(self.old)
        return np.select([rows < len(self.old), rows < FIRST_NEW], [within, added], rows)

    def row_now(self, row: int) -> int | None:
        """Return one row's number in the new version, or None if it cannot be found."""
        (now,) = self.rows_now(np.array([row])).tolist()
        return None if now < 0 else int(now)

    def carried(self, data: TableSetup) -> TableSetup:
        """Return a setup of the old table as a setup of the new one.

        What was attached to a row or a column that cannot be found is dropped.
        """
        subset, roles = data.subset, self._roles(data.subset.roles)
        subset = replace(
            subset,
            roles=roles,
            classes=None if roles.label is None else subset.classes,
            only=self._selection(subset.only),
            edits=self._point_edits(subset.edits),
            left_out=self._selection(subset.left_out),
            unsaved=subset.unsaved if self.rows is None else UnsavedRows(),
        )
        orientation = self._selection(data.orientation)
        new = replace(
            data,
            table=self.new,
            subset=subset,
            selection=self._selection(data.selection),
            compared=self._selection(data.compared),
            orientation=orientation if isinstance(orientation, Orientation) else None,
            figure_edits=self._on_new_rows(data.figure_edits, data.subset.roles.row_names),
            cluster_names=tuple(
                replace(name, members=members)
                for name in data.cluster_names
                if (members := self._selection(name.members))
            ),
            is_default=False,
        )
        return replace(new, k=min(new.k, new.most_k))

    def with_new_names(self, data: TableSetup) -> TableSetup:
        """Return a setup whose figure edits and placed rows follow any renamed columns."""
        if not self.new_names:
            return data

        def renamed(words: Words) -> Words:
            key = self.name_now(words.key) if words.kind == "text" else words.key
            return Words(words.kind, key, self.name_now(words.column))

        edits = data.figure_edits.with_keys(renamed)
        groups = tuple(replace(group, column=self.name_now(group.column)) for group in edits.groups)
        panes = tuple(
            replace(pane, key="/".join(map(self.name_now, pane.key.split("/"))))
            for pane in edits.panes
        )
        projected = data.projected
        if projected is not None:
            projected = _with_headings(projected, tuple(map(self.name_now, projected.columns)))
        edits = replace(edits, groups=groups, panes=panes)
        return replace(data, figure_edits=edits, projected=projected)

    def _roles(self, roles: Roles) -> Roles:
        """Return the roles of the columns that remain. A measurement must still hold numbers."""

        def remaining(columns: Iterable[int]) -> list[int]:
            now = self.columns[list(columns)]
            return list(now[now >= 0].tolist())

        categories = tuple(remaining(roles.categories))
        return Roles(
            tuple(
                c for c in remaining(roles.features) if self.new.is_numeric(c) or c in categories
            ),
            self.column_now(roles.label),
            self.column_now(roles.row_names),
            roles.image,
            tuple(remaining(roles.supplementary)),
            tuple(remaining(roles.undecided)),
            categories,
        )

    def _selection(self, selection: Selection | None) -> Selection | None:
        """Return those of the selected rows that can be found, by their new numbers."""
        if selection is None or (self.rows is None and len(self.new) == len(self.old)):
            return selection
        if selection not in self._carried:
            rows = self.rows_now(selection.rows)
            order = np.argsort(rows)[np.count_nonzero(rows < 0) :]
            moved = replace(selection, rows=rows[order])
            if isinstance(moved, Orientation):
                moved = replace(moved, sides=moved.sides[:, order])
            self._carried[selection] = moved if len(order) else None
        return self._carried[selection]

    def _row_set(self, rows: frozenset[int]) -> frozenset[int]:
        """Return the new numbers of those of the rows that can be found."""
        return frozenset(self.rows_now(np.array(list(rows))).tolist()) - {-1}

    def _point_edits(self, edits: PointEdits) -> PointEdits:
        """Return the changes by hand whose rows and columns can be found."""
        moved = []
        for row, column, value in edits.moved:
            row_now, column_now = self.row_now(row), self.column_now(column)
            if row_now is not None and column_now is not None:
                moved.append((row_now, column_now, value))
        return PointEdits(tuple(moved), edits.added, self._row_set(edits.deleted))

    def _on_new_rows(self, edits: FigureEdits, names: int | None) -> FigureEdits:
        """Return the figure edits with each note and name on its own row, or else dropped."""

        def followed(words: Words) -> Words | None:
            return self._row_words(words, names) if words.kind == "row" else words

        edits = edits.with_keys(followed)
        return replace(
            edits,
            panes=tuple(map(self._with_notes_followed, edits.panes)),
            named=self._row_set(edits.named),
            unnamed=self._row_set(edits.unnamed),
        )

    def _with_notes_followed(self, pane: PaneEdits) -> PaneEdits:
        """Return a pane's edits, without the notes whose rows cannot be found."""
        notes = []
        for note in pane.notes:
            row = None if note.row is None else self.row_now(note.row)
            if note.row is None or row is not None:
                notes.append(replace(note, row=row))
        return replace(pane, notes=tuple(notes))

    def _row_words(self, words: Words, names: int | None) -> Words | None:
        """Return the key that a row's edited name has now. `names` is the old column of names."""
        if names is None:
            if not (numbered := NUMBERED_ROW.fullmatch(words.key)):
                return words
            row = self.row_now(int(numbered[1].replace(",", "")) - 1)
            return None if row is None else Words.of(phrase("row {number}", number=row + 1), "row")
        text, names_now = text_in(self.old, names), self.column_now(names)
        if words.key not in text.names or names_now is None:
            return words
        row = self.row_now(int(np.argmax(text.codes == text.names.index(words.key))))
        return None if row is None else replace(words, key=self.new.cell(row, names_now))


@cached_with_owner(1)
def _with_headings(table: Table, headings: tuple[str, ...]) -> Table:
    """Return a table with other headings: the same one each time, so that scenes still share it."""
    return replace(table, columns=headings)
