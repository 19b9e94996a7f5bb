"""What every view derives from the state, and the pieces that several views share."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from pcaviz.core.errors import about
from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, number
from pcaviz.model.data import Data, Selection
from pcaviz.model.dataset import Dataset, notes_on
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion
from pcaviz.model.rows import QUICK_ROWS, usable_rows
from pcaviz.model.state import State
from pcaviz.model.views import VIEWS, module_of


@dataclass(frozen=True)
class Status:
    line: str
    notes: tuple[str, ...] = ()
    rows_with_gaps: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene:
    """The results on show. A view yields rough ones first if the full one takes a while."""

    state: State
    sentence: str
    status: Status
    readouts: dict[str, str] = field(default_factory=dict)

    @property
    def motion(self) -> Motion | None:
        """What Play does here."""
        return None

    def work_ahead(self) -> Iterator[object]:
        """Work out, and so cache, what the main slider will ask for."""
        return iter(())


def scenes_of(state: State) -> Iterator[Scene]:
    """A state must give as many each time: a thread takes over by skipping those already made."""
    assert state.subject is not None
    with about(state.subject.name):
        module = module_of(VIEWS[state.view].scenes or state.view, "pcaviz.model.scenes")
        yield from module.scenes(state)


def scene_of(state: State) -> Scene:
    """The finished scene."""
    for scene in scenes_of(state):
        last = scene
    return last


def status_of(data: Data, dataset: Dataset, pca: PCA | None) -> Status:
    total = len(data.table) + data.choice.edits.added
    rows = counted(total, "image" if dataset.image else "row")
    rows = rows if len(dataset) == total else f"{len(dataset):,} of {rows}"
    features = counted(len(data.choice.roles.features), "feature")
    if len(dataset.features) < len(data.choice.roles.features):
        features = f"{len(dataset.features)} of {features}"
    line = " · ".join([data.table.name, rows, features, data.scaling])
    return Status(line, notes_on(data, dataset, pca), usable_rows(data).with_gaps)


def error_readouts(data: Data, pca: PCA, k: int, digits: int) -> dict[str, str]:
    scaled = {"Error, standardised": number(pca.errors[k], digits)} if data.standardize else {}
    return scaled | {"Error, original units": number(pca.original_errors[k], digits)}


def clamped(value: int, low: int, high: int) -> int:
    """Settings outlive the data they were chosen on, so they are held in range when used."""
    return max(low, min(value, high))


def axis_pair(x: int, y: int, count: int) -> tuple[int, int]:
    x, y = clamped(x, 0, count - 1), clamped(y, 0, count - 1)
    return x, (y if y != x else (x + 1) % count)


def component_name(pca: PCA, component: int) -> str:
    share = pca.explained_variance_ratio[component] if component < pca.rank else 0
    return f"PC{component + 1} ({share:.1%})"


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Rows as points, with the box around them. Figures key their caches on one of these."""

    values: np.ndarray
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Coordinates":
        values = np.asfortranarray(values, np.float64)  # whole columns are what gets scanned
        return cls(values, values.min(axis=0), values.max(axis=0))

    def nearest(self, target: np.ndarray, within: float) -> int | None:
        x, y = self.values[:, 0], self.values[:, 1]
        near = np.flatnonzero((x >= target[0] - within) & (x <= target[0] + within))
        gaps = np.hypot(x[near] - target[0], y[near] - target[1])
        return int(near[gaps.argmin()]) if len(near) and gaps.min() <= within else None


@remembered(6)
def scores_of(dataset: Dataset, pca: PCA, components: tuple[int, ...]) -> Coordinates:
    return Coordinates.of(pca.scores_on(dataset.values, components_or_zeros(pca, components)))


def components_or_zeros(pca: PCA, which: tuple[int, ...]) -> np.ndarray:
    """A plot needs two axes even if there is only one component."""
    return np.array([pca.components[n] if n < pca.rank else 0 * pca.mean for n in which])


@remembered(2)
def selected_in(dataset: Dataset, selection: Selection | None) -> np.ndarray | None:
    """A mask of the selected rows, if any of them is in the dataset."""
    if selection is None:
        return None
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    mask = np.isin(dataset.rows, selection.rows)
    return mask if mask.any() else None


def groups_of(dataset: Dataset) -> Labels | None:
    """The labels, unless they are too many to tell apart by colour."""
    return dataset.labels if dataset.labels and len(dataset.labels.names) <= 100 else None
