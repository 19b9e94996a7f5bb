"""Space: PCA of three features, where the best line or plane can be seen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.geometry import tilted
from pcaviz.core.pca import PCA
from pcaviz.model.analysis.colouring import Colouring, by_label
from pcaviz.model.analysis.coordinates import axis_pair, third_axis
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of, feature_columns
from pcaviz.model.results.base import status_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.motion import Motion
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

MOST_POINTS = 1500  # that are drawn; more would hide the plane


@dataclass(frozen=True, eq=False, kw_only=True)
class SpaceResult(AnalysisResult):
    """The PCA of three features, with the points that are drawn. Every tab builds on this."""

    dataset: Dataset
    pca: PCA
    k: int  # 1 if a line is fitted, or 2 for a plane
    axes: tuple[int, ...]  # the three features on show, as indices among the features
    axis_names: list[str]  # of all the features that could be shown
    components: np.ndarray  # all three, even where the points are flat
    points: np.ndarray  # those that are drawn, in normalised units
    colouring: Colouring

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.dataset, self.pca

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def best_share(self) -> float:
        """Return the share of the variance that the best line or plane keeps."""
        return float(self.pca.kept[min(self.k, self.pca.rank)])

    @property
    def plane_draggable(self) -> bool:
        """Tell whether a plain drag tilts the user's plane, instead of turning the cloud."""
        return False


@dataclass(frozen=True, eq=False, kw_only=True)
class FlattenResult(SpaceResult):
    """The fit, with a slider that goes from the cloud to its scores."""

    @property
    def slider(self) -> Slider:
        stages = {0: tr("Cloud"), 100: tr("Scores"), 50: tr("Projected")}
        flatten = self.state.space.flatten
        return Slider.of(
            "space.flatten", flatten, landmarks=stages, even=True, continuous=True, unit="%"
        )

    @property
    def motion(self) -> Motion:
        frames = [*range(50), *[50] * 15, *range(51, 101)]  # it pauses once the points have landed
        return Motion("space.flatten", frames, 35, rewinds=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class TiltResult(SpaceResult):
    """The fit, for comparing with a plane that the user tilts."""

    users_plane: np.ndarray  # two unit rows along the user's plane, and one across it

    @property
    def slider(self) -> Slider:
        degrees = {angle: f"{angle}°".replace("-", "−") for angle in (-90, 90, 0, -45, 45)}
        slope = self.state.space.slope
        return Slider.of(
            "space.slope", slope, landmarks=degrees, even=True, continuous=True, unit="°"
        )

    @property
    def users_share(self) -> float:
        """Return the share of the variance that the user's plane keeps."""
        pca = self.pca
        across = (
            (pca.components @ self.users_plane[2]) ** 2 @ pca.eigenvalues / pca.eigenvalues.sum()
        )
        return 1 - float(across)

    @property
    def plane_draggable(self) -> bool:
        return True


def flatten_results(state: State) -> Iterator[FlattenResult]:
    yield FlattenResult(**vars(space_result(state, state.space.k)))


def tilt_results(state: State) -> Iterator[TiltResult]:
    settings = state.space
    yield TiltResult(
        **vars(space_result(state, 2)), users_plane=tilted(settings.bearing, settings.slope)
    )


def space_result(state: State, k: int) -> SpaceResult:
    """Fit PCA to the three chosen features, to show the best line (k = 1) or plane (k = 2)."""
    data, settings = state.data, state.space
    features = feature_columns(data)
    if len(features) < 3 and data.subset.roles.categories:
        raise InputError(tr("Space needs three measurements, since a category is no axis."))
    if len(features) < 3:
        raise InputError(tr("Space needs three features. Choose other data, such as the Pancake."))
    x, y = axis_pair(settings.x, settings.y, len(features))
    z = third_axis(settings.z, (x, y), len(features))
    dataset = dataset_of(data, tuple(features[n] for n in (x, y, z)))
    pca, drawn = fit(data, dataset), _drawn_rows(dataset)
    return SpaceResult(
        state=state,
        status=status_of(data, dataset, pca),
        dataset=dataset,
        pca=pca,
        k=k,
        axes=(x, y, z),
        axis_names=[data.table.columns[column] for column in features],
        components=np.vstack([pca.components, np.linalg.svd(pca.components)[2][pca.rank :]]),
        points=pca.normalize(drawn.values),
        colouring=by_label(data, drawn),
    )


@cached_with_owner(1)
def _drawn_rows(dataset: Dataset) -> Dataset:
    """Take at most MOST_POINTS rows, evenly spaced through the data."""
    count = min(len(dataset), MOST_POINTS)
    return dataset.take(np.linspace(0, len(dataset) - 1, count).astype(int))
