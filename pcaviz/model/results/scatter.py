"""What the views that draw every row as a point have in common."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.core.geometry import inside
from pcaviz.core.labels import Labels
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.fit import FitResult
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import in_english


@dataclass(frozen=True, eq=False, kw_only=True)
class ScatterResult(FitResult):
    points: Coordinates  # of all the rows
    colouring: Colouring

    @property
    def layers(self) -> tuple[Coordinates, ...]:
        """Each has every row once, as it is drawn."""
        return (self.points,)

    @property
    def hidden_groups(self) -> list[tuple[str, str]]:
        known = {  # touches go by a group's English name
            (column, in_english(name)): (column, name)
            for column, groups in self._factors.items()
            for name in groups.names
        }
        hidden = (
            (group.column, group.name) for group in self.state.figure_edits.groups if group.hidden
        )
        return [known[group] for group in hidden if group in known]

    @property
    def shown(self) -> np.ndarray | None:
        """A mask of all the rows, if some are hidden."""
        return self._masks[0]

    @property
    def shown_fitted(self) -> np.ndarray | None:
        return self._masks[1]

    @property
    def _factors(self) -> dict[str, Labels]:
        own = self.colouring
        pairs = ((own.title, own.groups), (own.shape_title, own.shapes))
        return {in_english(column): groups for column, groups in pairs if groups}

    @cached_property
    def _masks(self) -> tuple[np.ndarray, np.ndarray] | tuple[None, None]:
        if not (hidden := self.hidden_groups):
            return None, None
        return _visible(self.all_rows, self._factors, hidden)

    def place_near(self, spot: np.ndarray, reach: np.ndarray) -> int | None:
        found = (layer.nearest(spot, reach, self.shown) for layer in self.layers)
        return next((place for place in found if place is not None), None)

    def row_near(self, pane: str, spot: np.ndarray, reach: np.ndarray) -> int | None:
        place = self.place_near(spot, reach) if pane in ("scores", "outliers") else None
        return None if place is None else int(self.all_rows.numbers[place])

    def spot_of(self, row: int) -> np.ndarray | None:
        places = np.flatnonzero(self.all_rows.numbers == row)
        drawn = len(places) and (self.shown is None or self.shown[places[0]])
        return self.points.values[places[0]] if drawn else None

    def lassoed(self, outline: np.ndarray) -> State:
        places = np.concatenate([inside(layer.values, outline) for layer in self.layers])
        places = places if self.shown is None else places[self.shown[places]]
        return self.selecting(np.unique(places) if len(self.layers) > 1 else places)

    def selecting(self, places: np.ndarray) -> State:
        return self.state.set("data.selection", Selection.of(self.all_rows.numbers[places]))


@cached_with_owner(2)
def _visible(
    rows: AllRows, factors: dict[str, Labels], hidden: list[tuple[str, str]]
) -> tuple[np.ndarray, np.ndarray]:
    every = np.ones(len(rows), bool)
    fitted = every[rows.spans[FITTED]]
    for column, groups in factors.items():
        fitted &= np.array([(column, name) not in hidden for name in groups.names])[groups.codes]
    return every, fitted
