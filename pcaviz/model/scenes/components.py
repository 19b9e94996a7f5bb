"""Components: scores, loadings and the scree plot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.geometry import inside, normal_ellipse
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.parallel import chance_eigenvalues, components_above
from pcaviz.core.pca import PCA
from pcaviz.core.progress import checkpoint
from pcaviz.core.wording import counted, number, share_kept
from pcaviz.io import limits
from pcaviz.model.data import Selection
from pcaviz.model.dataset import Dataset
from pcaviz.model.memory import remembered
from pcaviz.model.rows import QUICK_ROWS
from pcaviz.model.scene import (
    Coordinates,
    axis_pair,
    clamped,
    components_or_zeros,
    groups_of,
    scores_of,
)
from pcaviz.model.scenes.fit import FitScene, fit_scene
from pcaviz.model.state import State

SHARES = (0.9, 0.95, 0.99)
SHADES = 32
Shade = tuple[np.ndarray, float, float]  # a feature in that many steps, and its two ends


@dataclass(frozen=True, eq=False, kw_only=True)
class ComponentsScene(FitScene):
    axes: tuple[int, ...]
    points: Coordinates
    groups: Labels | None
    shade: Shade | None
    colour_title: str
    ellipses: dict[int, np.ndarray]
    chance: np.ndarray | None = None

    @property
    def loadings(self) -> np.ndarray:
        """A row for each feature, and a column for each component on show."""
        return components_or_zeros(self.pca, self.axes).T

    @property
    def correlations(self) -> np.ndarray:
        """Of each feature with each component on show. A constant feature has none."""
        spreads = np.sqrt([self.pca.eigenvalues[a] if a < self.pca.rank else 0 for a in self.axes])
        deviations = np.sqrt(np.where(self.pca.variances > 0, self.pca.variances, np.inf))
        return self.loadings * spreads / deviations[:, None]

    @property
    def arrow_scale(self) -> float:
        """The round number that stretches the biplot's loadings to about the size of the cloud."""
        reach = np.maximum(-self.points.low, self.points.high).max()
        ideal = 0.9 * reach / np.hypot(*self.loadings.T).max()
        unit = 10 ** np.floor(np.log10(ideal))
        return float(np.floor(ideal / unit) * unit)

    @property
    def components_shown(self) -> int:
        return self.k if self.state.mode == "scree" else max(self.k, 1 + max(self.axes))

    def lassoed(self, outline: np.ndarray) -> State:
        rows = self.dataset.rows[inside(self.points.values, outline)]
        return self.state.set("data.selection", Selection(rows) if len(rows) else None)


def scenes(state: State) -> Iterator[ComponentsScene]:
    fitted, settings = fit_scene(state), state.components
    dataset, pca = fitted.dataset, fitted.pca
    axes: tuple[int, ...] = axis_pair(settings.x, settings.y, max(pca.rank, 2))
    if settings.mode == "cloud":
        if pca.rank < 3:
            raise InputError(f"It has only {counted(pca.rank, 'component')}, and 3D needs three.")
        wanted = clamped(settings.z, 0, pca.rank - 1)
        axes += (next(z for z in (wanted, 0, 1, 2) if z not in axes),)
    points = scores_of(dataset, pca, axes)
    groups, shade, title = _colouring(fitted)
    if settings.colour == "clusters":
        notes = (*fitted.status.notes, *fitted.cluster_notes())
        fitted = replace(fitted, status=replace(fitted.status, notes=notes))
    ringed = groups if settings.ellipses and len(axes) == 2 else None
    scene = ComponentsScene(
        **vars(fitted),
        axes=axes,
        points=points,
        groups=groups,
        shade=shade,
        colour_title=title,
        ellipses=_ellipses(points, ringed) if ringed else {},
    )
    yield _described(scene)
    if settings.mode == "scree" and settings.parallel:
        yield _described(replace(scene, chance=_chance(dataset, pca, state.data.standardize)))


def _colouring(fitted: FitScene) -> tuple[Labels | None, Shade | None, str]:
    state, dataset = fitted.state, fitted.dataset
    settings, label = state.components, state.data.choice.roles.label
    if settings.colour == "feature":
        feature = clamped(settings.feature, 0, len(dataset.features) - 1)
        return None, _shade(dataset, feature), dataset.features[feature]
    if settings.colour == "clusters":
        return fitted.clusters(), None, "cluster"
    if settings.colour == "label" and label is not None:
        return groups_of(dataset), None, state.data.table.columns[label]
    return None, None, ""


@remembered(1)
def _shade(dataset: Dataset, feature: int) -> Shade:
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    values = dataset.values[:, feature].astype(np.float64)
    low, high = float(values.min()), float(values.max())
    return np.rint((values - low) / (high - low or 1) * (SHADES - 1)).astype(np.uint8), low, high


@remembered(2)
def _ellipses(points: Coordinates, groups: Labels) -> dict[int, np.ndarray]:
    if len(groups) > 100_000:
        checkpoint()
    large = np.flatnonzero(groups.counts() > 2).tolist()
    return {
        code: normal_ellipse(points.values[groups.codes == code])
        for code in large
        if groups.names[code] not in UNKNOWN
    }


@remembered(2)
def _chance(dataset: Dataset, pca: PCA, standardize: bool) -> np.ndarray:
    limits.check_values(dataset.values.shape)
    return chance_eigenvalues(dataset.values, pca, standardize)


def _described(scene: ComponentsScene) -> ComponentsScene:
    pca, mode = scene.pca, scene.state.components.mode
    if mode == "scree":
        return _described_scree(scene)
    names = [f"PC{axis + 1}" for axis in scene.axes]
    both = f"{', '.join(names[:-1])} and {names[-1]}"
    real = [axis for axis in scene.axes if axis < pca.rank]
    share = share_kept(1 if len(real) == pca.rank else pca.explained_variance_ratio[real].sum())
    strongest = int(np.abs(scene.loadings[:, 0]).argmax())
    sentences = {
        "scores": f"{both} show {share} of the variance of {counted(len(pca.mean), 'feature')}."
        f" Each point is one {'image' if scene.dataset.image else 'row'}.",
        "biplot": f"Points are scores on {both}. Each arrow is a feature’s loadings, drawn"
        f" {scene.arrow_scale:,g} times their size.",
        "circle": f"Each arrow is a feature’s correlation with {both}. The nearer it comes to the"
        " circle, the better they explain it.",
        "loadings": f"“{scene.dataset.features[strongest]}” contributes most to {names[0]}:"
        f" {scene.loadings[strongest, 0] ** 2:.1%}, the square of its loading.",
        "cloud": f"{both} show {share} of the variance. The tinted sheet is the"
        f" {names[0]}–{names[1]} plane.",
    }
    readouts = {"Variance shown": share}
    readouts |= {f"Eigenvalue {axis + 1}": number(pca.eigenvalues[axis], 5) for axis in real}
    if scene.selected is not None:
        readouts["Selected"] = f"{scene.selected.sum():,}"
    return replace(scene, sentence=sentences[mode], readouts=readouts)


def _described_scree(scene: ComponentsScene) -> ComponentsScene:
    pca, k = scene.pca, scene.k
    needed = [pca.components_for_share(share) for share in SHARES]
    sentence = (
        f"{scene.sentence} It takes {needed[0]} to keep 90%,"
        f" {needed[1]} for 95% and {needed[2]} for 99%."
    )
    readouts = {"Variance kept": share_kept(pca.kept[k])}
    readouts["Eigenvalue k"] = number(pca.eigenvalues[k - 1], 6) if k else "–"
    readouts["Its share"] = f"{pca.explained_variance_ratio[k - 1]:.4%}" if k else "–"
    if scene.state.data.standardize:
        readouts["Kaiser’s rule"] = f"keep {components_above(pca.eigenvalues, 1 + 1e-12)}"
    if scene.chance is not None:
        readouts["Parallel analysis"] = f"keep {components_above(pca.eigenvalues, scene.chance)}"
    return replace(scene, sentence=sentence, readouts=readouts)
