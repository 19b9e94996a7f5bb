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
from pcaviz.text.wording import SHARE_TOLERANCE, msg, number, share_kept, tr

MOST_POINTS = 1500  # that are drawn; more would hide the plane
BEST = {
    1: msg("The best line keeps {kept} of the variance, and loses {lost}."),
    2: msg("The best plane keeps {kept} of the variance, and loses {lost}."),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class SpaceResult(AnalysisResult):
    dataset: Dataset
    pca: PCA
    axes: tuple[int, ...]  # among the features
    axis_names: list[str]
    components: np.ndarray  # all three, even where the points are flat
    own: np.ndarray  # two rows along the user's plane, and one across it
    points: np.ndarray  # those that are drawn, as fitted
    colouring: Colouring

    @property
    def slider(self) -> Slider | None:
        settings = self.state.space
        if settings.mode == "tilt":
            degrees = {angle: f"{angle}°".replace("-", "−") for angle in (-90, 90, 0, -45, 45)}
            return Slider.of("space.slope", settings.slope, landmarks=degrees, even=True, unit="°")
        stages = {0: tr("Cloud"), 100: tr("Scores"), 50: tr("Projected")}
        return Slider.of("space.flatten", settings.flatten, landmarks=stages, even=True, unit="%")

    @property
    def motion(self) -> Motion | None:
        frames = [*range(50), *[50] * 15, *range(51, 101)]
        return Motion("space.flatten", frames, 35, True) if self.state.mode == "flatten" else None

    def fitted(self) -> tuple[Dataset, PCA]:
        return self.dataset, self.pca

    @property
    def components_shown(self) -> int:
        return self.state.space.k if self.state.mode == "flatten" else 2


def results(state: State) -> Iterator[SpaceResult]:
    data, settings = state.data, state.space
    features = feature_columns(data)
    if len(features) < 3:
        raise InputError(tr("Space needs three features. Choose other data, such as the Pancake."))
    x, y = axis_pair(settings.x, settings.y, len(features))
    z = third_axis(settings.z, (x, y), len(features))
    dataset = dataset_of(data, tuple(features[n] for n in (x, y, z)))
    pca, own, drawn = fit(data, dataset), tilted(settings.bearing, settings.slope), _some(dataset)
    k = settings.k if settings.mode == "flatten" else 2
    best = float(pca.kept[min(k, pca.rank)])
    across = (pca.components @ own[2]) ** 2 @ pca.eigenvalues / pca.eigenvalues.sum()
    shares = _shares(best if settings.mode == "flatten" else 1 - float(across))
    readouts = {
        "kept": (tr("Variance kept"), shares["kept"]),
        "lost": (tr("Variance lost"), shares["lost"]),
    }
    if settings.mode == "flatten":
        sentence = tr(BEST[k], **shares)
        values = "\n".join(map(number, pca.eigenvalues))
        readouts["eigenvalues"] = tr("Eigenvalues"), values
    else:
        sentence = tr("Your plane keeps {kept} of the variance, and loses {lost}.", **shares)
        if settings.revealed:
            sentence += " " + tr("No plane keeps more than {kept}.", kept=share_kept(best))
            readouts["best"] = tr("The best plane"), share_kept(best)
    yield SpaceResult(
        state=state,
        sentence=sentence,
        readouts=readouts,
        status=status_of(data, dataset, pca),
        dataset=dataset,
        pca=pca,
        axes=(x, y, z),
        axis_names=[data.table.columns[column] for column in features],
        components=np.vstack([pca.components, np.linalg.svd(pca.components)[2][pca.rank :]]),
        own=own,
        points=pca.normalize(drawn.values),
        colouring=by_label(data, drawn),
    )


def _shares(kept: float) -> dict[str, str]:
    lost = 1 - kept
    return {"kept": share_kept(kept), "lost": share_kept(lost if lost > SHARE_TOLERANCE else 0)}


@cached_with_owner(1)
def _some(dataset: Dataset) -> Dataset:
    count = min(len(dataset), MOST_POINTS)
    return dataset.take(np.linspace(0, len(dataset) - 1, count).astype(int))
