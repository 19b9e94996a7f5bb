"""What the views that draw every row as a point have in common."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.geometry import inside
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.analysis.coordinates import Coordinates
from pcaviz.model.data.setup import Selection
from pcaviz.model.state.state import State
from pcaviz.model.views.fit import FitResult


@dataclass(frozen=True, eq=False, kw_only=True)
class ScatterResult(FitResult):
    points: Coordinates  # of all the rows
    colouring: Colouring

    @property
    def layers(self) -> tuple[Coordinates, ...]:
        """Each has every row once, as it is drawn."""
        return (self.points,)

    def place_near(self, spot: np.ndarray, reach: np.ndarray) -> int | None:
        found = (layer.nearest(spot, reach) for layer in self.layers)
        return next((place for place in found if place is not None), None)

    def lassoed(self, outline: np.ndarray) -> State:
        places = np.concatenate([inside(layer.values, outline) for layer in self.layers])
        return self.selecting(np.unique(places) if len(self.layers) > 1 else places)

    def selecting(self, places: np.ndarray) -> State:
        return self.state.set("data.selection", Selection.of(self.all_rows.numbers[places]))
