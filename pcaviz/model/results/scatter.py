"""What the views that draw every row as a point have in common."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from pcaviz.core.geometry import inside
from pcaviz.core.labels import Labels
from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.estimates import mostly_estimated
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.fit import FitResult
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import AnyText, in_english


@dataclass(frozen=True, eq=False, kw_only=True)
class ScatterResult(FitResult):
    """A fit with a point for every row. A row's place is its index among `all_rows`."""

    # The name of the pane in which rows can be pointed at, if a subclass has one.
    ROW_PANE: ClassVar[str | None] = None
    CAN_NAME_ROWS: ClassVar[bool] = True  # whether that pane draws the names of rows

    points: Coordinates  # of all the rows: the fitted ones, and then any left out or new
    colouring: Colouring

    def field_values(self) -> dict[str, Any]:
        """Return the fields by name, to build a subclass: `Mine(**shared.field_values(), …)`.

        Unlike `vars`, this leaves out what has been cached on the result.
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def layers(self) -> tuple[Coordinates, ...]:
        """Return the sets of points as drawn, each with every row once. Most plots have one."""
        return (self.points,)

    @property
    def clusters_drawn(self) -> Clusters | None:
        groups = self.colouring.groups
        return groups if isinstance(groups, Clusters) else None

    @property
    def hidden_groups(self) -> list[tuple[str, AnyText]]:
        """Return the column and name of each hidden group among those that style the points."""
        known = {  # figure edits go by a group's English name
            (column, in_english(name)): (column, name)
            for column, groups in self._groups_by_column.items()
            for name in groups.shown_names
        }
        hidden = (
            (group.column, group.name) for group in self.state.figure_edits.groups if group.hidden
        )
        return [known[group] for group in hidden if group in known]

    @property
    def shown(self) -> np.ndarray | None:
        """Return a mask of all the rows that is true where one is drawn, or None if all are."""
        return self._masks[0]

    @property
    def shown_fitted(self) -> np.ndarray | None:
        """Return the part of `shown` that covers the fitted rows, or None if all are drawn."""
        return self._masks[1]

    @cached_property
    def mostly_estimated(self) -> np.ndarray:
        """Return the places of the drawn rows in which PCA estimated most of the values."""
        rows = self.all_rows
        places = np.concatenate(
            [rows.spans[use].start + mostly_estimated(part) for use, part in rows.parts.items()]
        )
        return places if self.shown is None else places[self.shown[places]]

    @property
    def _groups_by_column(self) -> dict[str, Labels]:
        """Return the groups that give the colours and shapes, by their column's English name."""
        colouring = self.colouring
        pairs = ((colouring.title, colouring.groups), (colouring.shape_title, colouring.shapes))
        return {in_english(column): groups for column, groups in pairs if groups}

    @cached_property
    def _masks(self) -> tuple[np.ndarray, np.ndarray] | tuple[None, None]:
        """Return `shown` and `shown_fitted`, which are worked out together and only once."""
        if not (hidden := self.hidden_groups):
            return None, None
        return _visible_masks(self.all_rows, self._groups_by_column, hidden)

    def place_near(self, spot: np.ndarray, reach: np.ndarray) -> int | None:
        """Return the place of the nearest drawn row within reach of a spot, or None."""
        found = (layer.nearest(spot, reach, self.shown) for layer in self.layers)
        return next((place for place in found if place is not None), None)

    def row_near(self, pane: str, spot: np.ndarray, reach: np.ndarray) -> int | None:
        """Return the table's number for the row near a spot, if this pane can name its rows."""
        if pane != self.ROW_PANE or not self.CAN_NAME_ROWS:
            return None
        place = self.place_near(spot, reach)
        return None if place is None else int(self.all_rows.numbers[place])

    def spot_of(self, row: int) -> np.ndarray | None:
        """Return the row's position on the plot, or None if the row is not drawn."""
        places = np.flatnonzero(self.all_rows.numbers == row)
        drawn = len(places) and (self.shown is None or self.shown[places[0]])
        return self.points.values[places[0]] if drawn else None

    def lassoed(self, outline: np.ndarray) -> State:
        """Return the state in which the drawn rows inside an outline are selected."""
        places = np.concatenate([inside(layer.values, outline) for layer in self.layers])
        if self.shown is not None:
            places = places[self.shown[places]]
        return self.selecting(np.unique(places) if len(self.layers) > 1 else places)

    def selecting(self, places: np.ndarray) -> State:
        """Return the state in which just the rows at these places are selected."""
        return self.state.set("data.selection", Selection.of(self.all_rows.numbers[places]))


@cached_with_owner(2)
def _visible_masks(
    rows: AllRows, groups_by_column: dict[str, Labels], hidden: list[tuple[str, AnyText]]
) -> tuple[np.ndarray, np.ndarray]:
    """Return masks of all the rows and of the fitted ones, false for those in a hidden group."""
    every = np.ones(len(rows), bool)
    fitted = every[rows.spans[FITTED]]  # a view, so that changes to it reach `every`
    for column, groups in groups_by_column.items():
        drawn = np.array([(column, name) not in hidden for name in groups.shown_names])
        fitted &= drawn[groups.codes]
    return every, fitted
