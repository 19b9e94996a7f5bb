"""The PCA of the open table or image set. A view that needs no more can show just this result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from pcaviz.core.pca import PCA, require_rows
from pcaviz.core.rotation import Basis
from pcaviz.core.tally import RIVALS
from pcaviz.model.analysis.cluster_names import Clusters, named_clusters
from pcaviz.model.analysis.clustering import clustering_of, notes_on_clusters, space_of
from pcaviz.model.data.all_rows import FITTED, AllRows, all_rows_of
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.fitting import MOST_ROTATED, basis_of, fit, orientation_of
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.names import rows_named
from pcaviz.model.data.setup import Selection
from pcaviz.model.data.shades import Shades, shades_of
from pcaviz.model.results.base import ViewResult, status_of, steps_line
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, ntr, share_kept, tr


@dataclass(frozen=True, eq=False, kw_only=True)
class AnalysisResult(ViewResult):
    """A result of a table or an image set. Its exports come from what it gives here."""

    ROTATES: ClassVar[bool] = False  # whether it heeds the setting of rotation
    SHOWS_SIGNS: ClassVar[bool] = True  # whether flipping a component changes its figure

    @property
    def usual_table(self) -> str:
        """Name the export that is offered first."""
        return "scores"

    @property
    def clustered(self) -> bool:
        """Whether the user clustered this data: K-means is on show, or they ran it earlier.

        Only then do the exported rows, the workbook and the methods paragraph include it.
        """
        return False

    @property
    def shows_outlier_limits(self) -> bool:
        """Whether it judges rows by T² and Q, so that the methods paragraph gives the limits."""
        return False

    def fitted(self) -> tuple[Dataset, PCA]:
        """Return the rows and features on show, and their PCA."""
        raise NotImplementedError

    def solved(self, k: int | None = None) -> Self:
        """Return this result with at least k components worked out, or (None) all of them."""
        return self

    def rows_placed(self, count: int = 0) -> AllRows:
        """Return the fitted rows, with any left-out or new ones that this result places.

        A `count` equal to the number of fitted rows asks for those alone.
        """
        return AllRows({FITTED: self.fitted()[0]})

    def basis_for(self, k: int) -> Basis:
        """Return the axes to report when k components are kept."""
        return Basis.of(self.fitted()[1])

    @property
    def components_shown(self) -> int:
        """Return how many components the view uses. By default it is k."""
        return self.state.data.k

    def clusters(self) -> Clusters:
        """Run K-means with the current settings, and return each fitted row's cluster."""
        refuse_matrix(self.state.data)
        dataset, pca = self.fitted()
        clustering = clustering_of(self.state, space_of(self.state, dataset, pca))
        return named_clusters(self.state, dataset, clustering.final_labels())

    def cluster_notes(self) -> list[str]:
        space = space_of(self.state, *self.fitted())
        return notes_on_clusters(space, clustering_of(self.state, space))


@dataclass(frozen=True, eq=False, kw_only=True)
class FitResult(AnalysisResult):
    dataset: Dataset
    pca: PCA
    k: int
    selected: np.ndarray | None  # a mask of the rows
    shades: Shades
    all_rows: AllRows
    selected_places: np.ndarray  # among all the rows

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.dataset, self.pca

    @property
    def clustered(self) -> bool:
        has_own_rows = not (self.state.data.is_default or self.state.shows_matrix)
        return self.state.clusters.ran_on == self.state.slot and has_own_rows

    def solved(self, k: int | None = None) -> Self:
        enough = not self.pca.unsolved or (k is not None and k <= self.pca.rank)
        return self if enough else replace(self, pca=fit(self.state.data, needed=k))

    def k_slider(self, low: int, rotates: bool = False) -> Slider:
        """Return the slider for k.

        If the view `rotates`, it stops at the most that can be rotated.
        """
        most = MOST_ROTATED if rotates and self.state.data.rotate != "none" else self.pca.most
        return Slider.of("data.k", self.k, low=low, high=min(self.pca.most, most))

    def rows_placed(self, count: int = 0) -> AllRows:
        return super().rows_placed() if count == len(self.dataset) else self.all_rows

    def basis_for(self, k: int) -> Basis:
        return basis_of(self.state.data, self.dataset, self.pca, k)

    @property
    def basis_on_show(self) -> Basis:
        """Return the axes that the figure uses. By default they are not rotated."""
        return Basis.of(self.pca)

    def places_of(self, use: str, places: np.ndarray) -> np.ndarray:
        """Return those of the places whose rows have this use: fitted, left out or projected."""
        span = self.all_rows.spans.get(use, slice(0, 0))
        return places[(span.start <= places) & (places < span.stop)]

    def leaving_out(self, places: np.ndarray) -> State:
        """Return the state with the fitted rows at these places left out of the fit.

        A point that was added by hand is no data, and is simply deleted.
        """
        data, numbers = self.state.data, self.dataset.rows[places]
        require_rows(len(self.dataset) - len(places))
        added, edits = numbers >= len(data.table), data.subset.edits
        if added.any():
            edits = replace(edits, deleted=edits.deleted.union(numbers[added].tolist()))
        before = data.subset.left_out.rows if data.subset.left_out else numbers[:0]
        state = self._refitted(np.append(before, numbers[~added]), places)
        return state.set("data.subset.edits", edits)

    def putting_back(self, places: np.ndarray | None = None) -> State:
        """Return the state with some of the left-out rows, or (None) all, fitted again."""
        left_out = self.state.data.subset.left_out
        assert left_out
        back = left_out.rows if places is None else self.all_rows.numbers[places]
        return self._refitted(np.setdiff1d(left_out.rows, back), back[:0])

    def fitting_alone(self, places: np.ndarray) -> State:
        """Return the state in which only the rows at these places are used, and none is selected.

        The directions of the fit of all the rows are recorded, so that it comes back as it was.
        """
        data = self.state.data
        numbers = self.all_rows.numbers[places]
        require_rows(len(self.places_of(FITTED, places)))
        orientation = data.orientation
        if not data.subset.only:
            everyone = np.ones(len(self.dataset), bool)
            orientation = orientation_of(data, self.dataset, self.basis_on_show, everyone)
        changes = {
            "data.subset.only": Selection.of(numbers[numbers < len(data.table)]),
            "data.orientation": orientation,
            "data.selection": None,
            "data.compared": None,
        }
        return self.state.updated(changes)

    def _refitted(self, left_out: np.ndarray, going: np.ndarray) -> State:
        """Return the state with just these rows left out, and nothing selected.

        The components keep their directions, as judged by the fitted rows that are not `going`.
        """
        staying = np.ones(len(self.dataset), bool)
        staying[going] = False
        changes = {
            "data.subset.left_out": Selection.of(left_out),
            "data.orientation": orientation_of(
                self.state.data, self.dataset, self.basis_on_show, staying
            ),
            "data.selection": None,
        }
        return self.state.updated(changes)

    def finding(self, text: str, partly: bool = True) -> State:
        """Return the state with the rows of this name selected.

        If there is none, it selects those whose names contain the text (if `partly`), or else reads
        the text as a list of names, numbers and ranges.
        """
        refuse_matrix(self.state.data)
        names, sought = self.all_rows.joined(lambda part: part.row_names), text.strip().casefold()
        holding = [n for n, name in enumerate(names.names) if sought and sought in name.casefold()]
        codes = [n for n in holding if names.names[n].casefold() == sought]
        if partly and not codes:
            codes = holding
        numbers = self.all_rows.numbers[np.isin(names.codes, codes)]
        if sought and not len(numbers):
            numbers = np.intersect1d(rows_named(self.state.data, text), self.all_rows.numbers)
            if not len(numbers):
                raise InputError(tr("That row is not used: it has gaps, or was filtered out."))
        return self.state.set("data.selection", Selection.of(numbers))


def results(state: State) -> Iterator[FitResult]:
    """Yield the plain fit, for a view that needs no more."""
    yield fit_result(state)


def fit_result(state: State, needed: int | None = None) -> FitResult:
    """Fit the open data, and return the result that the views build on.

    A view that shows only so many components passes that as `needed`, which speeds up large data.
    """
    data = state.data
    rivals = RIVALS if data.bootstrap else 0  # resampling asks whether the next ones are too close
    pca = fit(data, needed=None if needed is None else max(needed, data.k) + rivals)
    rows = all_rows_of(data)
    dataset = rows.parts[FITTED]
    k = clamped(data.k, 0, pca.rank)
    return FitResult(
        state=state,
        status=status_of(data, dataset, pca).noting(*rows.notes),
        dataset=dataset,
        pca=pca,
        k=k,
        selected=selected_in(dataset, data.selection),
        shades=shades_of(dataset) if dataset.image else Shades(),
        all_rows=rows,
        selected_places=_selected_places(rows, data.selection),
    )


@cached_with_owner(2)
def _selected_places(rows: AllRows, selection: Selection | None) -> np.ndarray:
    """Return the places of the selected rows among all the rows."""
    return np.flatnonzero(np.isin(rows.numbers, selection.rows) if selection else [])


def with_rotation_noted(fitted: FitResult, basis: Basis) -> FitResult:
    """Return the result with any varimax rotation added to its line of steps."""
    if not basis.rotated:
        return fitted
    rotation = tr(
        "varimax rotation of {components}", components=counted(basis.rotated, "component")
    )
    steps = steps_line(fitted.state.data, rotation)
    return replace(fitted, status=replace(fitted.status, steps=steps))


def kept_sentence(result: FitResult) -> str:
    """Say how much of the variance the first k components keep."""
    return ntr(
        "{n} of {components} keeps {share} of the variance.",
        "{n} of {components} keep {share} of the variance.",
        result.k,
        components=counted(result.pca.rank, "component"),
        share=share_kept(result.pca.kept[result.k]),
    )
