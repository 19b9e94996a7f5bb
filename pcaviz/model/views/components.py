"""Components: scores, loadings and the scree plot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.errors import InputError
from pcaviz.core.geometry import inside, normal_ellipse
from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.parallel import chance_eigenvalues, components_above
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.progress import checkpoint
from pcaviz.core.settings import clamped
from pcaviz.core.wording import (
    counted,
    fixed,
    msg,
    ntr,
    number,
    pc,
    percent,
    share_kept,
    tr,
    written,
)
from pcaviz.io import limits
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair, components_or_zeros, scores_of
from pcaviz.model.data.dataset import Dataset, groups_of
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.data.setup import Selection
from pcaviz.model.state.state import State
from pcaviz.model.views.fit import FitResult, fit_result

SHARES = (0.9, 0.95, 0.99)
SHADES = 32
SENTENCES = {
    "scores": msg("{x} and {y} show {share} of the variance of {features}."),
    "biplot": msg(
        "Points are scores on {x} and {y}. Each arrow is a feature’s loadings, drawn {stretch}"
        " times their size."
    ),
    "circle": msg(
        "Each arrow is a feature’s correlation with {x} and {y}. The nearer it comes to the"
        " circle, the better they explain it."
    ),
    "loadings": msg("“{name}” contributes most to {x}: {contribution}, the square of its loading."),
    "cloud": msg(
        "{x}, {y} and {z} show {share} of the variance. The tinted sheet is the {x}–{y} plane."
    ),
}
Shade = tuple[np.ndarray, float, float]  # a feature in that many steps, and its two ends


@dataclass(frozen=True, eq=False, kw_only=True)
class ComponentsResult(FitResult):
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

    @property
    def axis_names(self) -> list[str]:
        return list(map(pc, range(self.pca.rank)))

    def lassoed(self, outline: np.ndarray) -> State:
        rows = self.dataset.rows[inside(self.points.values, outline)]
        return self.state.set("data.selection", Selection(rows) if len(rows) else None)


def results(state: State) -> Iterator[ComponentsResult]:
    fitted, settings = fit_result(state), state.components
    dataset, pca = fitted.dataset, fitted.pca
    axes: tuple[int, ...] = axis_pair(settings.x, settings.y, max(pca.rank, 2))
    if settings.mode == "cloud":
        if pca.rank < 3:
            raise InputError(
                ntr(
                    "It has only {n} component, and 3D needs three.",
                    "It has only {n} components, and 3D needs three.",
                    pca.rank,
                )
            )
        wanted = clamped(settings.z, 0, pca.rank - 1)
        axes += (next(z for z in (wanted, 0, 1, 2) if z not in axes),)
    points = scores_of(dataset, pca, axes)
    groups, shade, title = _colouring(fitted)
    if settings.colour == "clusters":
        notes = (*fitted.status.notes, *fitted.cluster_notes())
        fitted = replace(fitted, status=replace(fitted.status, notes=notes))
    ringed = groups if settings.ellipses and len(axes) == 2 else None
    result = ComponentsResult(
        **vars(fitted),
        axes=axes,
        points=points,
        groups=groups,
        shade=shade,
        colour_title=title,
        ellipses=_ellipses(points, ringed) if ringed else {},
    )
    yield _described(result)
    if settings.mode == "scree" and settings.parallel:
        yield _described(replace(result, chance=_chance(dataset, pca, state.data.preparation)))


def _colouring(fitted: FitResult) -> tuple[Labels | None, Shade | None, str]:
    state, dataset = fitted.state, fitted.dataset
    settings, label = state.components, state.data.subset.roles.label
    if settings.colour == "feature":
        feature = clamped(settings.feature, 0, len(dataset.features) - 1)
        return None, _shade(dataset, feature), dataset.features[feature]
    if settings.colour == "clusters":
        return fitted.clusters(), None, tr("cluster")
    if settings.colour == "label" and label is not None:
        return groups_of(dataset), None, state.data.table.columns[label]
    return None, None, ""


@cached_with_owner(1)
def _shade(dataset: Dataset, feature: int) -> Shade:
    if len(dataset) > QUICK_ROWS:
        checkpoint()
    values = dataset.values[:, feature].astype(np.float64)
    low, high = float(values.min()), float(values.max())
    return np.rint((values - low) / (high - low or 1) * (SHADES - 1)).astype(np.uint8), low, high


@cached_with_owner(2)
def _ellipses(points: Coordinates, groups: Labels) -> dict[int, np.ndarray]:
    if len(groups) > 100_000:
        checkpoint()
    large = np.flatnonzero(groups.counts() > 2).tolist()
    return {
        code: normal_ellipse(points.values[groups.codes == code])
        for code in large
        if groups.names[code] not in UNKNOWN
    }


@cached_with_owner(2)
def _chance(dataset: Dataset, pca: PCA, preparation: Preparation) -> np.ndarray:
    limits.check_values(dataset.values.shape)
    return chance_eigenvalues(dataset.values, pca, preparation)


def _described(result: ComponentsResult) -> ComponentsResult:
    pca, mode = result.pca, result.state.components.mode
    if mode == "scree":
        return _described_scree(result)
    real = [axis for axis in result.axes if axis < pca.rank]
    share = share_kept(1 if len(real) == pca.rank else pca.explained_variance_ratio[real].sum())
    strongest = int(np.abs(result.loadings[:, 0]).argmax())
    sentence = tr(
        SENTENCES[mode],
        **dict(zip("xyz", map(pc, result.axes), strict=False)),
        share=share,
        features=counted(len(pca.mean), "feature"),
        stretch=written(result.arrow_scale, ",g"),
        name=result.dataset.features[strongest],
        contribution=percent(result.loadings[strongest, 0] ** 2),
    )
    if mode == "scores":
        each = (
            tr("Each point is one image.") if result.dataset.image else tr("Each point is one row.")
        )
        sentence = f"{sentence} {each}"
    readouts = {"shown": (tr("Variance shown"), share)}
    for axis in real:
        label = tr("Eigenvalue {number}", number=axis + 1)
        readouts[f"eigenvalue{axis + 1}"] = label, number(pca.eigenvalues[axis], 5)
    if result.selected is not None:
        readouts["selected"] = tr("Selected"), fixed(result.selected.sum())
    return replace(result, sentence=sentence, readouts=readouts)


def _described_scree(result: ComponentsResult) -> ComponentsResult:
    def keeping(bar: np.ndarray | float) -> str:
        return tr("keep {k}", k=components_above(pca.eigenvalues, bar))

    pca, k = result.pca, result.k
    low, middle, high = map(pca.components_for_share, SHARES)
    needs = tr(
        "It takes {low} to keep 90%, {middle} for 95% and {high} for 99%.",
        low=low,
        middle=middle,
        high=high,
    )
    readouts = {
        "kept": (tr("Variance kept"), share_kept(pca.kept[k])),
        "eigenvalue": (tr("Eigenvalue k"), number(pca.eigenvalues[k - 1], 6) if k else "–"),
        "share": (tr("Its share"), percent(pca.explained_variance_ratio[k - 1], 4) if k else "–"),
    }
    if result.state.data.preparation.standardized:
        readouts["kaiser"] = tr("Kaiser’s rule"), keeping(1 + 1e-12)
    if result.chance is not None:
        readouts["parallel"] = tr("Parallel analysis"), keeping(result.chance)
    return replace(result, sentence=f"{result.sentence} {needs}", readouts=readouts)
