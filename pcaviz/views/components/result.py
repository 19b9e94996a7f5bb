"""Components: scores, loadings and the scree plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.parallel_analysis import components_above
from pcaviz.core.rotation import Basis
from pcaviz.io import limits
from pcaviz.model.analysis import colouring as colours
from pcaviz.model.analysis.colouring import Colouring, Shade
from pcaviz.model.analysis.coordinates import Coordinates, axis_pair, scores_of, third_axis
from pcaviz.model.analysis.listings import feature_listing
from pcaviz.model.analysis.measures import (
    Supplementary,
    cos2,
    distances_of,
    leading_scores,
    supplementary_of,
)
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.model.analysis.targets import KAISER, chance_of
from pcaviz.model.data.all_rows import AllRows
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.fit import FitResult, fit_result, with_rotation_noted
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.errors import InputError
from pcaviz.support.settings import clamped
from pcaviz.text.wording import (
    USUAL_TARGETS,
    counted,
    fixed,
    msg,
    ntr,
    number,
    percent,
    share_kept,
    tr,
    written,
)
from pcaviz.views.components.outlines import outlines_of
from pcaviz.views.components.pair_grid import PairGrid, pair_grid
from pcaviz.views.components.settings import COLOURS, QUALITIES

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
    "pairs": msg("Every pair of {components}, which together show {share} of the variance."),
    "cloud": msg(
        "{x}, {y} and {z} show {share} of the variance. The tinted sheet is the {x}–{y} plane."
    ),
}
ROTATED_LOADINGS = msg("“{name}” contributes most to {x}: {contribution} of its squared loadings.")


@dataclass(frozen=True, eq=False, kw_only=True)
class ComponentsResult(ScatterResult):
    basis: Basis
    axes: tuple[int, ...]
    outlines: dict[int, np.ndarray]
    supplementary: Supplementary
    centres: dict[tuple[str, str], np.ndarray]  # by a supplementary column of text and its group
    pairs: PairGrid | None = None
    table: SortedListing | None = None  # the loadings as a table
    chance: np.ndarray | None = None

    @property
    def slider(self) -> Slider | None:
        shown = self.state.mode == "scree" or self.state.data.rotate != "none"
        return self.k_slider(0, rotates=True) if shown else None

    @property
    def layers(self) -> tuple[Coordinates, ...]:
        return self.pairs.layers if self.pairs else (self.points,)

    @property
    def basis_on_show(self) -> Basis:
        return self.basis

    @property
    def real_axes(self) -> list[int]:
        """Data with one component is still drawn on two axes."""
        return [axis for axis in self.axes if axis < self.pca.rank]

    @property
    def loadings(self) -> np.ndarray:
        """A row for each feature, and a column for each component on show."""
        return self.basis.loadings(self.axes)

    @property
    def correlations(self) -> np.ndarray:
        return self.basis.correlations(self.axes)

    @property
    def arrow_scale(self) -> float:
        """The round number that stretches the biplot's loadings to about the size of the cloud."""
        reach = np.maximum(-self.points.low, self.points.high).max()
        ideal = 0.9 * reach / np.linalg.norm(self.loadings, axis=1).max()
        unit = 10 ** np.floor(np.log10(ideal))
        return float(np.floor(ideal / unit) * unit)

    @property
    def arrow_shade(self) -> Shade | None:
        """Of each feature, over both components on show."""
        variances = np.append(self.basis.variances, 0).take(self.axes, mode="clip")
        colour = self.state.components.colour
        if colour == "contribution":
            return Shade.of(100 * self.basis.contributions(self.axes) @ variances / variances.sum())
        return Shade.of((self.correlations**2).sum(axis=1)) if colour == "cos2" else None

    @property
    def components_shown(self) -> int:
        if self.state.mode == "scree" or self.basis.rotated:
            return self.k
        return max(self.k, 1 + max(self.axes))

    @property
    def axis_names(self) -> list[str]:
        return list(map(self.basis.name, range(self.pca.most)))

    @property
    def colour_choices(self) -> dict[str, str]:
        data, kinds = self.state.data, {name: tr(text) for name, text in COLOURS.items()}
        if self.state.mode == "circle":
            return {"label": kinds["none"]} | {name: kinds[name] for name in QUALITIES}
        label, names = colours.usual_colour_column(data), data.table.columns
        own = {names[c]: names[c] for c in colours.columns_to_colour_by(data) if c != label}
        if (colour := self.state.components.colour) not in kinds and colour in names:
            own[colour] = colour
        del kinds["label"]
        return ({} if label is None else {"label": names[label]}) | own | kinds

    @property
    def colour(self) -> str:
        """What is asked for, if the data has it."""
        choices, colour = self.colour_choices, self.state.components.colour
        return next(name for name in (colour, "label", "none") if name in choices)

    @property
    def shape_choices(self) -> dict[str, str]:
        """A second factor, so not the one that has the colours."""
        data = self.state.data
        names = [data.table.columns[column] for column in colours.columns_to_shape_by(data)]
        taken = self.colouring.title if self.colouring.title != self.colouring.shape_title else ""
        return {"": tr("As the colours")} | {name: name for name in names if name != taken}

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        shown = self.axes if self.state.mode in ("pairs", "cloud") else components
        return {n: self.basis.name(n) for n in shown if n is not None and n < self.pca.rank}

    def position_named(self, text: str, names: Sequence[str] | Mapping[str, str]) -> int | str:
        """Any column can give the colours, whether or not it is listed."""
        if not (isinstance(names, Mapping) and "cos2" in names):
            return super().position_named(text, names)
        columns = self.state.data.table.columns
        return text if text in COLOURS else columns[positions_named(columns, text)[0]]


def results(state: State) -> Iterator[ComponentsResult]:
    settings, data = state.components, state.data
    needed = None if settings.mode == "scree" else 1 + max(_axes(state, limits.SHORTER_SIDE))
    fitted = fit_result(state, needed)
    dataset, pca, basis = fitted.dataset, fitted.pca, fitted.basis_for(fitted.k)
    fitted, axes = with_rotation_noted(fitted, basis), _axes(state, pca.rank)
    points = scores_of(fitted.all_rows, basis, axes)
    colouring = _colouring(fitted, basis, axes, points)
    if settings.colour == "clusters":
        fitted = replace(fitted, status=fitted.status.noting(*fitted.cluster_notes()))
    own, flat = points.first(len(dataset)), settings.mode in ("scores", "biplot")
    ringed = colouring.groups if state.style.outlines != "none" and flat else None
    result = ComponentsResult(
        **vars(fitted),
        basis=basis,
        axes=axes,
        points=points,
        colouring=colouring,
        outlines=outlines_of(own, ringed, state.style.outlines) if ringed else {},
        supplementary=supplementary_of(data, dataset, own.values),
        centres=_centres(fitted, own) if flat else {},
        pairs=pair_grid(points) if settings.mode == "pairs" else None,
    )
    if settings.mode == "loadings" and settings.table:
        make = partial(feature_listing, data, fitted.all_rows, basis, result.real_axes)
        result = replace(
            result, table=SortedListing.of(make, state.results.sort, not state.results.ascending)
        )
    yield _described(result)
    if settings.mode == "scree" and settings.parallel:
        yield _described(replace(result, chance=chance_of(dataset, pca, data.preparation)))


def _axes(state: State, rank: int) -> tuple[int, ...]:
    settings = state.components
    if settings.mode == "pairs":
        return tuple(range(clamped(settings.pairs, 2, rank)))
    axes = axis_pair(settings.x, settings.y, max(rank, 2))
    if settings.mode != "cloud":
        return axes
    if rank < 3:
        raise InputError(
            ntr(
                "It has only {n} component, and 3D needs three.",
                "It has only {n} components, and 3D needs three.",
                rank,
            )
        )
    return (*axes, third_axis(settings.z, axes, rank))


def _colouring(
    fitted: FitResult, basis: Basis, axes: tuple[int, ...], points: Coordinates
) -> Colouring:
    data, dataset, settings = fitted.state.data, fitted.dataset, fitted.state.components
    colour, columns = settings.colour, data.table.columns
    if colour == "feature":
        feature = clamped(settings.feature, 0, len(dataset.given.features) - 1)
        found = _by_feature(fitted, feature)
    elif colour == "clusters":
        found = Colouring(tr("cluster"), fitted.clusters())
    elif colour in QUALITIES:
        turned = colour == "cos2" and min(axes) < basis.rotated
        title = tr("cos2 in {components}", components=counted(basis.rotated, "component"))
        shade = _quality(fitted.all_rows, basis, points, colour, turned)
        found = Colouring(title if turned else tr(QUALITIES[colour]), shade=shade)
    elif colour not in COLOURS and colour in dataset.given.features:
        found = _by_feature(fitted, dataset.given.features.index(colour))
    elif colour not in COLOURS and colour in columns:
        found = colours.by_column(data, dataset, columns.index(colour))
    else:
        found = Colouring() if colour == "none" else colours.by_label(data, dataset)
    for column in colours.columns_to_shape_by(data) if settings.shape else ():
        if columns[column] == settings.shape:
            shapes = colours.labels_of(data, dataset, column)
            return replace(found, shape_title=settings.shape, shapes=shapes)
    return found


def _by_feature(fitted: FitResult, feature: int) -> Colouring:
    title = fitted.state.data.preparation.feature_title(fitted.dataset.given.features[feature])
    return Colouring(title, shade=colours.feature_shade(fitted.dataset, feature))


@cached_with_owner(2)
def _quality(rows: AllRows, basis: Basis, points: Coordinates, kind: str, turned: bool) -> Shade:
    """Rotated axes are not at right angles in the data, so only all of them have a cos2."""
    pca = basis.pca
    if kind == "contribution":
        squares = (points.values[: pca.count] ** 2).sum(axis=1)
        return Shade.of(100 * squares / squares.sum())
    scores = leading_scores(rows, pca, basis.rotated) if turned else points.values
    return Shade.of(cos2(scores, distances_of(rows, pca))[: pca.count].sum(axis=1))


def _centres(fitted: FitResult, points: Coordinates) -> dict[tuple[str, str], np.ndarray]:
    data, found = fitted.state.data, {}
    for column in data.subset.roles.supplementary:
        if data.table.is_numeric(column):
            continue
        if groups := colours.by_column(data, fitted.dataset, column).groups:
            for group, mean in _means(points, groups).items():
                found[data.table.columns[column], group] = mean
    return found


@cached_with_owner(4)
def _means(points: Coordinates, groups: Labels) -> dict[str, np.ndarray]:
    sizes = groups.counts()
    sums = np.column_stack([np.bincount(groups.codes, x, len(sizes)) for x in points.values.T])
    named = zip(groups.names, sums, sizes, strict=True)
    return {name: total / size for name, total, size in named if size and name not in UNKNOWN}


def _described(result: ComponentsResult) -> ComponentsResult:
    pca, basis, mode = result.pca, result.basis, result.state.components.mode
    if mode == "scree":
        return _described_scree(result)
    real = result.real_axes
    share = share_kept(1 if len(real) == pca.most else basis.shares[real].sum())
    contributions = basis.contributions(result.axes[:1])[:, 0]
    turned = mode == "loadings" and result.axes[0] < basis.rotated
    sentence = tr(
        ROTATED_LOADINGS if turned else SENTENCES[mode],
        **dict(zip("xyz", map(basis.name, result.axes), strict=False)),
        share=share,
        features=counted(len(pca.mean), "feature"),
        components=counted(len(real), "component"),
        stretch=written(result.arrow_scale, ",g"),
        name=result.dataset.features[contributions.argmax()],
        contribution=percent(contributions.max()),
    )
    if mode == "scores":
        each = (
            tr("Each point is one image.") if result.dataset.image else tr("Each point is one row.")
        )
        sentence = f"{sentence} {each}"
    readouts = {"shown": (tr("Variance shown"), share)}
    for axis in real:
        label = tr("Eigenvalue {number}", number=axis + 1)
        if axis < basis.rotated:
            label = tr("Variance of {component}", component=basis.name(axis))
        readouts[f"eigenvalue{axis + 1}"] = label, number(basis.variances[axis], 5)
    if len(result.selected_places):
        readouts["selected"] = tr("Selected"), fixed(len(result.selected_places))
    return replace(result, sentence=sentence, readouts=readouts)


def _described_scree(result: ComponentsResult) -> ComponentsResult:
    def keeping(bar: np.ndarray | float) -> str:
        return tr("keep {k}", k=components_above(pca.eigenvalues, bar))

    pca, k = result.pca, result.k
    low, middle, high = map(pca.components_for_share, USUAL_TARGETS)
    needs = tr(
        "It takes {low} to keep 90%, {middle} for 95% and {high} for 99%.",
        low=low,
        middle=middle,
        high=high,
    )
    readouts = {
        "kept": (tr("Variance kept"), share_kept(pca.kept[k])),
        "eigenvalue": (tr("Eigenvalue k"), number(pca.eigenvalues[k - 1], 6) if k else "–"),
        "share": (tr("Its share"), share_kept(pca.explained_variance_ratio[k - 1]) if k else "–"),
    }
    if result.state.data.preparation.standardized:
        readouts["kaiser"] = tr("Kaiser’s rule"), keeping(KAISER)
    if result.chance is not None:
        readouts["parallel"] = tr("Parallel analysis"), keeping(result.chance)
    return replace(result, sentence=f"{result.sentence} {needs}", readouts=readouts)
