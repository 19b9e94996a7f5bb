"""A table or image set, with all that the user has chosen about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from pcaviz.core.preparation import Preparation
from pcaviz.io import limits
from pcaviz.io.meaning.categories import MOST_LEVELS
from pcaviz.io.table import ImageShape, Roles, Table
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.model.data.samples import SAMPLES
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.lists import comma_separated
from pcaviz.text.wording import listed, msg, tr

USUAL_K = {False: 2, True: 20}  # by whether the rows are images
ROLES = ("none", "feature", "category", "label", "row_names", "supplementary")
MOST_RESAMPLES = 10_000
MOST_FILL_COMPONENTS = 100
WAYS_WITH_GAPS = {  # in the order in which they are offered
    "pca": msg("Estimate by PCA"),
    "drop": msg("Leave those rows out"),
    "mean": msg("Fill in column means"),
}


@dataclass(frozen=True)
class PointEdits:
    """Points changed by hand. The table itself is never touched; added rows follow its last."""

    moved: tuple[tuple[int, int, float], ...] = ()  # row, column, value
    added: int = 0
    deleted: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.moved or self.added or self.deleted)

    def move(self, row: int, values: dict[int, float]) -> "PointEdits":
        """Return the edits with new values, by column, for one row."""
        kept = tuple(cell for cell in self.moved if cell[0] != row or cell[1] not in values)
        return replace(self, moved=kept + tuple((row, c, float(v)) for c, v in values.items()))

    def add(self, table_rows: int, values: dict[int, float]) -> "PointEdits":
        """Return the edits with one more point, for a table of so many rows."""
        return replace(self.move(table_rows + self.added, values), added=self.added + 1)

    def delete(self, row: int) -> "PointEdits":
        return replace(self, deleted=self.deleted | {row})


@dataclass(frozen=True, eq=False)
class Selection:
    """Rows by their numbers, in order."""

    rows: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray) -> "Selection | None":
        """Return a selection of these rows, or None if there are none."""
        return cls(np.sort(rows)) if len(rows) else None

    def __contains__(self, row: int) -> bool:
        place = np.searchsorted(self.rows, row)
        return bool(place < len(self.rows) and self.rows[place] == row)

    def __eq__(self, other: object) -> bool:
        """Tell whether two selections hold the very same array.

        The scenes of a lesson that is read back share the array, but not this wrapper.
        """
        return isinstance(other, Selection) and other.rows is self.rows

    def __hash__(self) -> int:
        return id(self.rows)


@dataclass(frozen=True, eq=False)
class Orientation(Selection):
    """The side of each leading component that some rows lay on. A new fit keeps them there."""

    sides: np.ndarray  # of the PCA's own components, and of those that were on show
    rotated: int


@dataclass(frozen=True)
class ClusterName:
    """The user's name for a cluster, with the rows that the cluster then had."""

    source: str  # as markup
    members: Selection


@dataclass(frozen=True)
class UnsavedRows:
    """Why an analysis did not use the rows that its document was saved without."""

    with_gaps: int = 0
    held_out: int = 0
    # The counts hold only for this choice of rows, as `Subset` has it.
    classes: frozenset[str] | None = None
    only: Selection | None = None


@dataclass(frozen=True)
class Subset:
    """Which of a table's cells are analysed."""

    roles: Roles
    missing: str | None = setting(
        None,
        msg("Gaps"),
        msg("By default their rows are left out, unless that is in doubt"),
        choices=WAYS_WITH_GAPS,
        control="none",
    )
    classes: frozenset[str] | None = None  # only rows with these labels
    only: Selection | None = None  # and only these, which the user picked out
    count: int | None = None  # only the first so many of them; the rest are held out
    edits: PointEdits = PointEdits()
    left_out: Selection | None = None  # they are placed on the fit, but have no say in it
    unsaved: UnsavedRows = UnsavedRows()
    fill_components: int = setting(
        0,
        msg("Components to fill by"),
        msg("With 0, cross-validation chooses how many estimate the gaps best"),
        between=(0, MOST_FILL_COMPONENTS),
        control="none",
    )
    sample_size: int = setting(
        0,
        msg("Sample size n"),
        msg("Of a correlation or covariance matrix, for Bartlett’s test and parallel analysis"),
        between=ANY_COUNT,
        zero=msg("Not known"),
    )

    @property
    def fills(self) -> bool:
        """Tell whether gaps are filled, so that their rows can be used."""
        return self.missing in ("mean", "pca")

    @property
    def fills_by_pca(self) -> bool:
        return self.missing == "pca"


@dataclass(frozen=True)
class TableSetup:
    table: Table
    subset: Subset
    preparation: Preparation = Preparation()
    k: int = setting(2, msg("Components"), between=(0, limits.SHORTER_SIDE), control="none")
    selection: Selection | None = None
    compared: Selection | None = None  # the selection is compared with these, and not with the rest
    is_default: bool = False  # a view's own sample, which the next view may swap for its own
    rotate: str = setting(
        "none",
        msg("Rotation"),
        msg("Of the first k components, so that each loads on fewer features"),
        choices={"none": msg("None"), "varimax": msg("Varimax")},
    )
    projected: Table | None = None  # new rows, to be placed on the fit
    orientation: Orientation | None = None
    flip: frozenset[int] = setting(
        frozenset(),
        msg("Flip"),
        msg("The components whose signs are reversed"),
        between=(1, limits.SHORTER_SIDE),
        control="none",
    )
    figure_edits: FigureEdits = FigureEdits()
    cluster_names: tuple[ClusterName, ...] = ()
    bootstrap: int = setting(
        0,
        msg("Resamples"),
        msg("Resample the rows so many times, to show how far the results can be trusted"),
        between=(0, MOST_RESAMPLES),
        control="none",
    )

    @classmethod
    def of(cls, table: Table) -> "TableSetup":
        """Return the table with its default settings."""
        images = table.roles.image is not None
        standardize = SAMPLES[table.sample].standardize if table.sample else not images
        if table.is_matrix:  # an exercise that gives covariances asks for their own eigenvalues
            standardize = table.holds_correlations
        return cls(table, Subset(table.roles), Preparation.of(standardize), k=USUAL_K[images])

    @property
    def slot(self) -> Literal["table", "images"]:
        """Name the field of the state that data of this kind goes in."""
        return "table" if self.subset.roles.image is None else "images"

    @property
    def feature_count(self) -> int:
        """Return how many columns are fitted, once the most variable measurements are chosen."""
        roles = self.subset.roles
        given = len(roles.measurements)
        return min(self.preparation.most_variable or given, given) + len(roles.categories)

    @property
    def usual_resamples(self) -> int:
        """Return how many resamples the window's switch asks for. A large table gets fewer."""
        cells = (self.subset.count or len(self.table)) * len(self.subset.roles.features)
        return 1000 if cells <= 500_000 else 200

    @property
    def has_names(self) -> bool:
        """Tell whether it is the user's own table, with a column that a sheet could join by."""
        roles = self.subset.roles
        return not self.table.sample and len(roles.features) < len(self.table.columns)

    @property
    def numeric_supplementary(self) -> list[int]:
        """Return the supplementary columns that hold numbers."""
        return [c for c in self.subset.roles.supplementary if self.table.is_numeric(c)]

    @property
    def most_k(self) -> int:
        """Return the greatest k that could have been chosen, whichever features were in use."""
        levels = MOST_LEVELS * len(self.subset.roles.categories)
        return max(len(self.table.columns) + levels, *USUAL_K.values())

    def with_roles(self, **changes: Any) -> "TableSetup":
        """Give columns new roles. A column gives up the role that it had."""
        old = self.subset.roles
        roles = replace(old, **changes)
        if "features" in changes:
            label = None if roles.label in roles.features else roles.label
            row_names = None if roles.row_names in roles.features else roles.row_names
            roles = replace(roles, label=label, row_names=row_names)
        else:
            taken = (roles.label, roles.row_names)
            roles = replace(roles, features=tuple(c for c in roles.features if c not in taken))
        roles = replace(roles, categories=tuple(c for c in roles.categories if c in roles.features))
        if "supplementary" not in changes:
            used = {*roles.features, roles.row_names} if old.supplementary else ()
            roles = replace(
                roles, supplementary=tuple(c for c in old.supplementary if c not in used)
            )
        roles = _deciding(roles, [*roles.features, *roles.supplementary] if old.undecided else [])
        classes = self.subset.classes if roles.label == old.label else None
        data = replace(
            self, subset=replace(self.subset, roles=roles, classes=classes), is_default=False
        )
        misfit = roles.image and (roles.categories or roles.image.size != len(roles.features))
        return data.as_images(None) if misfit else data

    def with_role(self, columns: Sequence[int], role: str) -> "TableSetup":
        """Give these columns one of the ROLES."""
        roles = self.subset.roles
        if set(roles.undecided).intersection(columns):
            decided = replace(self, subset=replace(self.subset, roles=_deciding(roles, columns)))
            return decided.with_role(columns, role)
        if role == "feature":
            added = set(filter(self.table.is_numeric, columns))
            categories = tuple(column for column in roles.categories if column not in added)
            features = tuple(sorted({*roles.features, *added}))
            return self.with_roles(features=features, categories=categories)
        if role == "category" and self.table.is_matrix:
            raise InputError(tr("A matrix has no rows, and so no categories."))
        if role == "category":
            features = (*roles.features, *sorted(set(columns) - set(roles.features)))
            categories = tuple(sorted({*roles.categories, *columns}))
            return self.with_roles(features=features, categories=categories)
        freed = {part: None for part in ("label", "row_names") if getattr(roles, part) in columns}
        if role in ("label", "row_names"):
            return self.with_roles(**freed | {role: columns[0]})
        chosen, beside = set(columns), set(roles.supplementary)
        if role == "supplementary":  # a label can be shown in both ways
            freed.pop("label", None)
        return self.with_roles(
            features=tuple(c for c in roles.features if c not in chosen),
            supplementary=tuple(sorted(beside - chosen if role == "none" else beside | chosen)),
            **freed,
        )

    def answered(self, answer: dict[str, Any]) -> "TableSetup":
        """Apply one of the answers that an InputError offered."""
        for key, role in (("include", "feature"), ("categories", "category"), ("exclude", "none")):
            if key in answer:
                return self.with_role(list(map(self.table.columns.index, answer[key])), role)
        if "rotate" in answer:
            return replace(self, **answer)
        if answer.keys() & vars(self.preparation):
            return replace(self, preparation=replace(self.preparation, **answer))
        return replace(self, subset=replace(self.subset, **answer))

    def with_roles_chosen_in(self, old: "TableSetup", columns: Sequence[int]) -> "TableSetup":
        """Give columns the roles that the user chose in an earlier reading of the same file.

        `columns` has the number here of each of its columns, or -1. Other roles stay as they are.
        """
        data = self
        guessed, chosen = _role_by_column(old.table.roles), _role_by_column(old.subset.roles)
        for role in ROLES:
            changed = [
                now
                for then, now in enumerate(columns)
                if now >= 0 and chosen.get(then, "none") == role != guessed.get(then, "none")
            ]
            if changed:
                data = data.with_role(changed, role)
        return data

    def as_images(self, shape: ImageShape | None) -> "TableSetup":
        """Declare each row a picture, or not. Data that changes kind takes that kind's scaling."""
        if shape and self.subset.roles.categories:
            raise InputError(tr("A picture’s pixels cannot be categories."))
        subset = replace(self.subset, roles=replace(self.subset.roles, image=shape))
        if (shape is None) == (self.subset.roles.image is None):
            return replace(self, subset=subset)
        preparation = Preparation.of(shape is None, self.preparation.ddof)
        return replace(
            self, subset=subset, preparation=preparation, k=USUAL_K[bool(shape)], is_default=False
        )


def answers_about_gaps(*ways: str) -> dict[str, dict[str, Any]]:
    """Return some of the WAYS_WITH_GAPS as the answers of an InputError."""
    return {tr(WAYS_WITH_GAPS[way]): {"missing": way} for way in ways}


def _deciding(roles: Roles, columns: Sequence[int]) -> Roles:
    """Return the roles with no doubt left about these columns, the label or the row names."""
    decided = {*columns, roles.label, roles.row_names}
    return replace(roles, undecided=tuple(c for c in roles.undecided if c not in decided))


@cached_with_owner(2)
def count_of_changed_roles(table: Table, roles: Roles) -> int:
    """Count the columns to which the user has given another role than the reader guessed."""
    guessed, chosen = _role_by_column(table.roles), _role_by_column(roles)
    columns = (guessed.keys() | chosen.keys()) - {None}
    return sum(guessed.get(column) != chosen.get(column) for column in columns)


def _role_by_column(roles: Roles) -> dict[int | None, str]:
    return {
        **dict.fromkeys(roles.undecided, "undecided"),
        **dict.fromkeys(roles.features, "feature"),
        **dict.fromkeys(roles.categories, "category"),
        **dict.fromkeys(roles.supplementary, "supplementary"),
        roles.label: "label",
        roles.row_names: "row_names",
    }


def span_in(text: str, count: int) -> range | None:
    """Return the positions that "3" or "3-5" stands for, or None if they exceed `count`.

    Text that is no number or range gives None too.
    """
    if not (span := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        return None
    first, last = int(span[1]), int(span[2] or span[1])
    return range(first - 1, last) if 1 <= first <= last <= count else None


def positions_named(names: Sequence[str], text: str) -> list[int]:
    """Return the positions of columns that are given by name, in any case, or by number or range.

    Raise an InputError for one that does not exist.
    """
    known = {name.lower(): n for n, name in enumerate(names)}
    known |= {name: n for n, name in enumerate(names)}
    found = []
    parts = [text] if text in known else comma_separated(text)
    for part in parts or [""]:
        if (position := known.get(part, known.get(part.lower()))) is not None:
            found.append(position)
        elif span := span_in(part, len(names)):
            found += span
        else:
            raise InputError(
                tr(
                    "It has no column “{part}”. Its columns are {names}.",
                    part=part,
                    names=listed(names, 12),
                )
            )
    return found
