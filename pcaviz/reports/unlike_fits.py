"""Finds the panels of one dataset that rest on different fits, and makes them alike."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from pcaviz.io.table import Table
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.prepared import given_dataset, unscaled
from pcaviz.model.data.replacement import Replacement
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.fit import AnalysisResult, FitResult
from pcaviz.model.state.state import State
from pcaviz.text.wording import listed, msg, ntr, tr

VERSION = msg("the version of the data")
ROWS = msg("the rows")
FEATURES = msg("the features")
VALUES = msg("values that were filled in or moved")
TRANSFORM = msg("the transform")
SCALING = msg("the scaling")
DIVISOR = msg("the divisor")
ROTATION = msg("the rotation")
SIGNS = msg("the components’ signs")
ASPECTS = (VERSION, ROWS, FEATURES, VALUES, TRANSFORM, SCALING, DIVISOR, ROTATION, SIGNS)


@dataclass(frozen=True)
class UnlikeFits:
    """The panels of one dataset, where they do not all rest on the same fit."""

    results: Mapping[str, AnalysisResult]  # by the panels' letters
    differences: Mapping[tuple[str, str], set[str]]  # the ASPECTS, for each pair of letters

    @property
    def groups(self) -> list[list[str]]:
        """Sort the letters into groups, within each of which no two panels differ."""
        groups: list[list[str]] = []
        for letter in self.results:
            for group in groups:
                if not any(self.differences[letter, other] for other in group):
                    group.append(letter)
                    break
            else:
                groups.append([letter])
        return groups

    @property
    def models(self) -> list[str]:
        """Return a letter from each group: that of the panel which shows the most of its fit."""

        def shown(letter: str) -> tuple[bool, bool]:
            return self.results[letter].ROTATES, self.results[letter].SHOWS_SIGNS

        return [max(group, key=shown) for group in self.groups]

    @property
    def notes(self) -> list[str]:
        """Say how each group of panels differs from the first group."""
        first, *rest = self.groups
        notes = []
        for group in rest:
            pairs = [(a, b) for a in group for b in first if self.differences[a, b]]
            aspects = {aspect for pair in pairs for aspect in self.differences[pair]}
            what = ", ".join(tr(aspect) for aspect in ASPECTS if aspect in aspects)
            these, others = (sorted(set(letters)) for letters in zip(*pairs, strict=True))
            notes.append(
                ntr(
                    "Panel {these} rests on a different fit from {others}. What differs: {what}.",
                    "Panels {these} rest on a different fit from {others}. What differs: {what}.",
                    len(these),
                    these=listed(these, len(these)),
                    others=listed(others, len(others)),
                    what=what,
                )
            )
        return notes

    def unlike(self, model: str) -> list[str]:
        """Return the letters of the panels whose fit is not that of the panel `model`."""
        return [letter for letter in self.results if self.differences[letter, model]]


def unlike_fits(results: Mapping[str, ViewResult]) -> tuple[UnlikeFits, ...]:
    """Compare the results of panels, given by letter, and return each dataset's disagreement."""
    datasets: dict[Hashable, dict[str, AnalysisResult]] = {}
    for letter, result in results.items():
        if isinstance(result, AnalysisResult):
            table = result.state.data.table
            # Tables of one name are readings of one file, but all pasted tables share a name.
            key = result.state.slot, table if table.pasted else table.name
            datasets.setdefault(key, {})[letter] = result
    found = []
    for panels in datasets.values():
        differences: dict[tuple[str, str], set[str]] = {}
        for a in panels:
            for b in panels:
                known = differences.get((b, a))
                differences[a, b] = _differences(panels[a], panels[b]) if known is None else known
        if any(differences.values()):
            found.append(UnlikeFits(panels, differences))
    return tuple(found)


def fitted_like(model: TableSetup, state: State) -> State:
    """Return the state with the fit of `model`. Its tab, colours and words stay its own."""
    data = state.data
    if data.table is not model.table:
        moved = Replacement.of(data.table, model.table, data.subset.roles.row_names).revision
        carried = moved.carried(data)
        data = replace(model, k=min(data.k, model.most_k), figure_edits=carried.figure_edits)
        data = replace(data, cluster_names=carried.cluster_names)
        state = state.set(state.slot, replace(data, selection=None, compared=None)).reset("zooms")
    fitted = model.subset.roles
    roles = data.with_roles(features=fitted.features, categories=fitted.categories).subset.roles
    if model.subset.classes is not None:  # they are values of the model's label
        roles = replace(roles, label=model.subset.roles.label)
    changes = {"data.subset.roles": replace(roles, image=model.subset.roles.image)}
    paths = [
        *(f"subset.{name}" for name in vars(model.subset) if name != "roles"),
        *(f"preparation.{name}" for name in vars(model.preparation)),
        *("rotate", "orientation", "flip"),
    ]
    if model.rotate != "none":  # k is then the number of components that are rotated
        paths.append("k")
    return state.updated(changes | {f"data.{path}": attrgetter(path)(model) for path in paths})


def _differences(a: AnalysisResult, b: AnalysisResult) -> set[str]:
    """Return the ASPECTS in which the fits behind two results of one dataset differ."""
    if a is b:
        return set()
    one, other = a.state.data, b.state.data
    found = _differences_in_cells(one, other)
    kept = [d.feature_count for d in (one, other) if d.feature_count < len(d.subset.roles.features)]
    if kept and one.feature_count != other.feature_count:
        found.add(FEATURES)
    if len({unscaled(replace(d.preparation, most_variable=0)) for d in (one, other)}) > 1:
        found.add(TRANSFORM)
    for aspect, name in ((SCALING, "scale"), (DIVISOR, "divisor")):
        if getattr(one.preparation, name) != getattr(other.preparation, name):
            found.add(aspect)
    if not (isinstance(a, FitResult) and isinstance(b, FitResult)):
        return found
    if a.basis_on_show.rotated != b.basis_on_show.rotated:
        return found | {ROTATION} if a.ROTATES and b.ROTATES else found
    if not found and a.SHOWS_SIGNS and b.SHOWS_SIGNS and _point_apart(a, b):
        return {SIGNS}
    return found


def _differences_in_cells(one: TableSetup, other: TableSetup) -> set[str]:
    """Compare the cells that two setups give to the fit, before any transform."""
    a, b = given_dataset(one), given_dataset(other)
    if a is b or (a.features == b.features and np.array_equal(_cells(a), _cells(b))):
        return set()
    found = set() if a.features == b.features else {FEATURES}
    if not _same_numbers(
        one.table, other.table, {*a.features[: a.levels.start], *b.features[: b.levels.start]}
    ):
        return found | {VERSION}  # so the rows' numbers cannot be compared
    if not np.array_equal(a.rows, b.rows):
        found.add(ROWS)
    return found or {VALUES}


def _cells(dataset: Dataset) -> np.ndarray:
    return dataset.matrix.values if dataset.matrix else dataset.values


def _same_numbers(one: Table, other: Table, names: set[str]) -> bool:
    """Tell whether two tables both have the columns of these names, with the same numbers."""
    if one is other:
        return True
    cells = []
    for table in (one, other):
        positions = dict(zip(table.columns, table.positions.tolist(), strict=True))
        wanted = [positions.get(name, -1) for name in sorted(names)]
        if min(wanted, default=0) < 0:
            return False
        cells.append(table.measured[:, wanted])
    return np.array_equal(cells[0], cells[1], equal_nan=True)


def _point_apart(a: FitResult, b: FitResult) -> bool:
    """Tell whether a component that two results of one fit both use has opposite signs in them."""
    axes = range(min(a.components_shown, b.components_shown, a.pca.rank, b.pca.rank))
    products = a.basis_on_show.loadings(axes) * b.basis_on_show.loadings(axes)
    return bool((products.sum(axis=0) < 0).any())
