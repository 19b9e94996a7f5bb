"""A table or image set, with all that the user has chosen about it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from pcaviz.io.samples import SAMPLES
from pcaviz.io.table import ImageShape, Roles, Table

USUAL_K = {False: 2, True: 20}  # by whether the rows are images


@dataclass(frozen=True)
class Edits:
    """Points changed by hand. The table itself is never touched; added rows follow its last."""

    moved: tuple[tuple[int, int, float], ...] = ()  # row, column, value
    added: int = 0
    deleted: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.moved or self.added or self.deleted)

    def move(self, row: int, values: dict[int, float]) -> "Edits":
        kept = tuple(cell for cell in self.moved if cell[0] != row or cell[1] not in values)
        return replace(self, moved=kept + tuple((row, c, float(v)) for c, v in values.items()))

    def add(self, table_rows: int, values: dict[int, float]) -> "Edits":
        return replace(self.move(table_rows + self.added, values), added=self.added + 1)

    def delete(self, row: int) -> "Edits":
        return replace(self, deleted=self.deleted | {row})


@dataclass(frozen=True)
class Choice:
    """Which of a table's cells are analysed."""

    roles: Roles
    missing: Literal["drop", "mean"] | None = None  # None drops rows, but asks if in doubt
    classes: frozenset[str] | None = None  # only rows with these labels
    count: int | None = None  # only the first so many of them; the rest are held out
    edits: Edits = Edits()


@dataclass(frozen=True, eq=False)
class Selection:
    rows: np.ndarray

    def __eq__(self, other: object) -> bool:
        """The scenes of a lesson that is read back share the array, but not this wrapper."""
        return isinstance(other, Selection) and other.rows is self.rows

    def __hash__(self) -> int:
        return id(self.rows)


@dataclass(frozen=True)
class Data:
    table: Table
    choice: Choice
    standardize: bool
    ddof: int = 1
    k: int = 2
    selection: Selection | None = None
    stand_in: bool = False  # a view's own sample, which the next view may swap for its own

    @classmethod
    def of(cls, table: Table) -> "Data":
        """The table with its default settings."""
        images = table.roles.image is not None
        standardize = SAMPLES[table.sample].standardize if table.sample else not images
        return cls(table, Choice(table.roles), standardize, k=USUAL_K[images])

    @property
    def slot(self) -> Literal["table", "images"]:
        return "table" if self.choice.roles.image is None else "images"

    @property
    def scaling(self) -> str:
        return "standardised" if self.standardize else "centred"

    @property
    def units(self) -> str:
        """Those of errors and costs."""
        return "standardised units" if self.standardize else "original units"

    def with_roles(self, **changes: Any) -> "Data":
        """Give columns new roles. A column gives up the role that it had."""
        old = self.choice.roles
        roles = replace(old, **changes)
        if "features" in changes:
            label = None if roles.label in roles.features else roles.label
            row_names = None if roles.row_names in roles.features else roles.row_names
            roles = replace(roles, label=label, row_names=row_names)
        else:
            taken = (roles.label, roles.row_names)
            roles = replace(roles, features=tuple(c for c in roles.features if c not in taken))
        classes = self.choice.classes if roles.label == old.label else None
        data = replace(
            self, choice=replace(self.choice, roles=roles, classes=classes), stand_in=False
        )
        misfit = roles.image and roles.image.size != len(roles.features)
        return data.as_images(None) if misfit else data

    def as_images(self, shape: ImageShape | None) -> "Data":
        """Declare each row a picture, or not. Data that changes kind takes that kind's scaling."""
        choice = replace(self.choice, roles=replace(self.choice.roles, image=shape))
        if (shape is None) == (self.choice.roles.image is None):
            return replace(self, choice=choice)
        return replace(
            self, choice=choice, standardize=shape is None, k=USUAL_K[bool(shape)], stand_in=False
        )
