"""A closer look at one row, against everyone's values, or at one feature, by group."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.pca import PCA
from pcaviz.core.profiles import BLOCK_VALUES, strongest
from pcaviz.model.analysis.profiles import overall_variances
from pcaviz.model.analysis.strips import Strip, even_sample
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.results.fit import FitResult
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.support.progress import blocks
from pcaviz.text.phrase import AnyText, phrase
from pcaviz.views.overview.comparison import MOST_STRIPS, in_own_units

NEAREST = 3
POORLY_SHOWN = 0.3  # the cos2 under which a row's place on the map says little about it


@dataclass(frozen=True, eq=False)
class RowDetail:
    """One row: where it is unusual, which rows it is like, and how well the map shows it."""

    place: int  # among all the rows
    values: np.ndarray  # as they are fitted
    strips: list[Strip]
    nearest: list[int]  # fitted rows, by their distance over all the features
    cos2: float  # the share of its squared distance from the mean that lies in the map's plane


@dataclass(frozen=True, eq=False)
class FeatureDetail:
    """One feature, in its own units."""

    place: int  # among those that are fitted
    name: AnyText
    strips: list[Strip]  # for each group, or else one for all the rows
    lowest: list[int]  # the places of the rows with its least values, from the least up
    highest: list[int]


def row_detail(result: ScatterResult, place: int, with_nearest: bool = True) -> RowDetail:
    """Look at the row at a place. Finding its nearest rows takes a pass over all the data."""
    dataset, pca = result.dataset, result.pca
    _, part, row = result.all_rows.locate(place)
    values = part.values[row].astype(float)
    normalized, scores = pca.normalize(values[None])[0], result.points.values[place]
    distance = normalized @ normalized
    strips = []
    if not dataset.image:
        variances = overall_variances(pca)
        deviations = (values - pca.mean) / np.sqrt(np.where(variances > 0, variances, np.inf))
        sample = even_sample(np.arange(len(dataset)))
        shown = _features_of_row(dataset, values)
        for feature in shown[strongest(deviations[shown], MOST_STRIPS)].tolist():
            if feature in dataset.levels:
                category, level = dataset.levels.pairs[feature - dataset.levels.start]
                share, column = float(pca.mean[feature]), dataset.columns[feature]
                strips.append(Strip(category, share, None, column=column, level=level))
                continue
            name, everyone = in_own_units(result, feature)
            own = everyone[place] if part is dataset else _own_value(result, values, feature)
            drawn = np.array([own], float), everyone[sample].astype(float)
            strips.append(Strip(name, float(own), None, *drawn, column=dataset.columns[feature]))
    nearest = _nearest(dataset, pca, values, place) if with_nearest else []
    return RowDetail(place, values, strips, nearest, scores @ scores / distance if distance else 1)


def _features_of_row(dataset: Dataset, values: np.ndarray) -> np.ndarray:
    """Return the places of the measurements, and of the levels that a row is known to have."""
    return np.flatnonzero((np.arange(len(values)) < dataset.levels.start) | (values == 1))


def _own_value(result: FitResult, values: np.ndarray, feature: int) -> float:
    """Return the value to show for a row that is not fitted, given its transformed `values`."""
    if result.state.data.preparation.by_row:
        return float(values[feature])
    return float(result.dataset.in_own_units(values[None], slice(1))[0, feature])


def _nearest(dataset: Dataset, pca: PCA, values: np.ndarray, own_place: int) -> list[int]:
    """Return the fitted rows that are nearest to these values, in the fitted space."""
    distances = np.empty(len(dataset))
    for part in blocks(len(dataset), max(1, BLOCK_VALUES // len(values))):
        gaps = (dataset.values[part] - values) / pca.scale
        distances[part] = np.einsum("ij,ij->i", gaps, gaps)
    places = strongest(distances.max() - distances, NEAREST + 1)
    return [place for place in places if place != own_place][:NEAREST]


def feature_detail(fitted: FitResult, place: int, groups: Labels | None) -> FeatureDetail:
    """Look at the fitted feature at a place, in each of the groups from the highest mean down."""
    if place in fitted.dataset.levels:
        return _level_detail(fitted, place, groups)
    name, column = in_own_units(fitted, place)
    values = column.astype(float)
    # The ends make every strip share one scale, even if the sample misses them.
    everyone = np.append(even_sample(values), [values.min(), values.max()])
    strips = [
        Strip(name, values[rows].mean(), None, even_sample(values[rows]), everyone)
        for name, rows in (_members(groups) if groups else ())
    ]
    strips.sort(key=lambda strip: -strip.mean)
    strips = strips or [Strip(phrase("All rows"), values.mean(), None, even_sample(values))]
    lowest, highest = (strongest(values - end, NEAREST) for end in (values.max(), values.min()))
    return FeatureDetail(place, name, strips, lowest, highest)


def _level_detail(fitted: FitResult, place: int, groups: Labels | None) -> FeatureDetail:
    """Give a level's share of each group or, with no groups, the shares of all its category's."""
    dataset = fitted.dataset
    if groups:
        name, values = dataset.features[place], dataset.values[:, place]
        strips = [Strip(group, values[rows].mean(), None) for group, rows in _members(groups)]
    else:
        name = dataset.column_name(place)
        pairs = enumerate(dataset.levels.pairs, dataset.levels.start)
        strips = [
            Strip(level, fitted.pca.mean[n], None) for n, (own, level) in pairs if own == name
        ]
    return FeatureDetail(place, name, sorted(strips, key=lambda strip: -strip.mean), [], [])


def _members(groups: Labels) -> Iterator[tuple[AnyText, np.ndarray]]:
    """Yield each group's name with a mask of its rows. Rows with no label come last, as one."""
    unlabelled = np.array([name in UNKNOWN for name in groups.names])
    for code in np.flatnonzero(groups.counts() * ~unlabelled).tolist():
        yield groups.shown_name(code), groups.codes == code
    if (rows := unlabelled[groups.codes]).any():
        yield phrase("(none)"), rows
