"""Recognises what the features plainly are: points along an axis, counts or proportions."""

import re
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.core.preparation import Preparation
from pcaviz.core.transform_base import DataKind, Offer
from pcaviz.core.transforms import TRANSFORMS
from pcaviz.io.tables.headers import are_years
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner

NUMBERED = re.compile(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D.*)?")
UNITS = re.compile(r"nm|µm|cm\S{0,3}1|ppm|k?Hz|k?eV|m/z")
LEAST_ON_AXIS = 12  # fewer features are never taken for points along an axis
LEAST_COUNTS = 100  # fewer features are never taken for counts; spectra need half as many
SPECIES = range(10, 1000)  # how many sparse counts are taken for species; more are likelier genes
LEAST_PARTS, LEAST_WHOLES = 3, 5  # fewer features or rows are never taken for proportions
SAMPLED_VALUES = 100_000  # about this many cells are judged, in whole rows
MOST_BESIDE = 20  # columns at each end of a table are searched for ones that are off the axis


@dataclass(frozen=True, eq=False)
class FeatureAxis:
    """The axis that features lie along when their names are numbers, such as wavelengths."""

    places: np.ndarray  # the number in each feature's name
    title: str
    smooth: bool  # whether neighbouring features vary together


def axis_of(dataset: Dataset) -> FeatureAxis | None:
    """Return the axis that the features lie along, or None if they lie along none.

    It covers all the features, including any that are dropped for varying little.
    """
    return None if dataset.image or dataset.levels else _axis(dataset.given)


@cached_with_owner(1)
def _axis(given: Dataset) -> FeatureAxis | None:
    """Read an axis from the features' names, unless they seem only to be numbered."""
    if given.matrix or len(given.features) < LEAST_ON_AXIS:
        return None
    if not (first := NUMBERED.fullmatch(given.features[0])):
        return None
    smooth, unit = is_smooth(given), UNITS.search(first[0])
    if not smooth and first[1].strip("X") and not unit:  # R puts X before numbers
        return None
    if (places := places_named(given.features)) is None:
        return None
    only_numbered = places.min() in (0, 1) and (np.abs(np.diff(places)) == 1).all()
    if only_numbered and not smooth:
        return None
    return FeatureAxis(places, given.heading or (unit[0] if unit else ""), smooth)


def places_named(names: list[str]) -> np.ndarray | None:
    """Return the numbers in names that differ only in a number, which rises or falls throughout.

    For any other names, return None.
    """
    numbers, affixes = [], set()
    for name in names:
        if not (parts := NUMBERED.fullmatch(name)):
            return None
        affixes.add(parts.group(1, 3))
        numbers.append(float(parts[2].replace(",", ".")))
    steps = np.diff(numbers)
    in_order = (steps > 0).all() or (steps < 0).all()
    return np.array(numbers) if in_order and len(affixes) == 1 else None


def band_around(dataset: Dataset, along: FeatureAxis, features: np.ndarray) -> str:
    """Name the unbroken run of these features that holds the first, such as "900–950 nm"."""
    if not len(features):
        return ""
    in_order = np.sort(features)
    runs = np.split(in_order, np.flatnonzero(np.diff(in_order) > 1) + 1)
    places = along.places[dataset.kept][next(run for run in runs if features[0] in run)]
    ends = dict.fromkeys(plain(float(f"{end:.5g}")) for end in (places.min(), places.max()))
    return " ".join(filter(None, ["–".join(ends), along.title if len(along.title) < 8 else ""]))


def off_the_axis(dataset: Dataset) -> tuple[int, ...]:
    """Return the columns of the few features, such as reference values, beside spectra."""
    return () if dataset.image or dataset.levels else _axis_within(dataset.given)[1]


@cached_with_owner(1)
def _axis_within(given: Dataset) -> tuple[FeatureAxis | None, tuple[int, ...]]:
    """Return a smooth axis that all but a few features lie along, and those few's columns.

    It is (None, ()) if there is no such axis, or if no feature is off it.
    """

    def affixes(place: int) -> object:
        """Return the text before and after the number in a feature's name, or None."""
        parts = NUMBERED.fullmatch(given.features[place])
        return parts.group(1, 3) if parts else None

    count = len(given.features)
    if given.matrix or count < LEAST_COUNTS / 2 or not (usual := affixes(count // 2)):
        return None, ()
    at_the_ends = (*range(MOST_BESIDE), *range(count - MOST_BESIDE, count))
    off_axis = [n for n in at_the_ends if affixes(n) != usual]
    if not off_axis:
        return None, ()
    rest, rows = np.delete(np.arange(count), off_axis), slice(None, None, 1 + len(given) // 20)
    axis = _axis(given.take(rows).with_features(rest, given.values[rows][:, rest]))
    if axis and axis.smooth:
        return axis, tuple(given.columns[n] for n in off_axis)
    return None, ()


def offer_for(dataset: Dataset) -> Offer | None:
    """Return the offer of the transform that suits this kind of data, if any does."""
    kind = None if dataset.image or dataset.levels else _kind_of(dataset.given)
    for transform in TRANSFORMS.values():
        if transform.offer and transform.offer.suits == kind:
            return transform.offer
    return None


def usual_preparation(offer: Offer, preparation: Preparation, features: int) -> Preparation:
    """Return the whole preparation that accepting an offer gives, for so many features.

    It only centres: standardising would blow up the noise of faint features and rare species.
    """
    most_variable = preparation.most_variable
    if not most_variable and features > offer.most_variable:
        most_variable = offer.most_variable
    return replace(
        preparation, transform=offer.transform, most_variable=most_variable, scale="center"
    )


@cached_with_owner(1)
def _kind_of(given: Dataset) -> DataKind | None:
    """Tell which kind of data the rows look like, or return None if they look like none."""
    width = len(given.features)
    if width >= LEAST_COUNTS / 2 and (axis := _axis(given) or _axis_within(given)[0]):
        return "spectra" if axis.smooth and not are_years(axis.places) else None
    if width >= LEAST_COUNTS and width not in SPECIES:
        return "counts" if _are_counts(_sample(given)) else None
    rows = given.values[:: 1 + given.values.size // SAMPLED_VALUES].astype(np.float64)
    if rows.min() < 0:
        return None
    proportions = _are_proportions(rows)
    if _are_sparse(rows) and (proportions or not (rows % 1).any()):
        return "sparse counts"
    if width >= LEAST_COUNTS and _are_counts(_sample(given)):
        return "counts"
    return "proportions" if proportions else None


def _are_counts(rows: np.ndarray) -> bool:
    """Tell whether these are whole numbers whose size differs hugely from feature to feature.

    Counts of genes do, unlike answers or pixels.
    """
    means = rows.mean(axis=0)
    whole = rows.min() >= 0 and not (rows % 1).any()
    return bool(whole and means.max() > 20 * max(np.median(means), 0.5))


def _are_sparse(rows: np.ndarray) -> bool:
    """Tell whether most cells are 0, though most features hold amounts and not just yes or no."""
    with_zeros, highest = (rows == 0).any(axis=0), rows.max(axis=0)
    graded = ((rows > 0) & (rows < highest)).any(axis=0)
    sparse = (rows == 0).mean() > 0.5 and with_zeros.mean() > 0.8
    return bool(rows.shape[1] in SPECIES and sparse and graded.mean() > 0.4)


def _are_proportions(rows: np.ndarray) -> bool:
    """Tell whether nearly all rows have the same total, though their parts differ."""
    if rows.shape[1] < LEAST_PARTS or len(rows) < LEAST_WHOLES:
        return False
    in_order = np.sort(rows, axis=1)
    if (in_order == in_order[0]).all():  # as ranks are, and the columns for a category's levels
        return False
    totals = rows.sum(axis=1)
    usual = np.median(totals)
    # Totals are also alike where one large feature, such as a year, hardly varies.
    allowed = min(0.02 * usual, 0.2 * np.sqrt(rows.var(axis=0).sum()))
    return bool(usual > 0 and (np.abs(totals - usual) <= allowed).mean() >= 0.9)


def _sample(given: Dataset) -> np.ndarray:
    """Return up to 20 rows, over a run of features from the middle."""
    start = max(len(given.features) // 2 - 1000, 0)
    return given.values[:: 1 + len(given) // 20, start : start + 2000].astype(np.float64)


def is_smooth(given: Dataset) -> bool:
    """Tell whether the ways in which rows differ carry over from each feature to the next."""
    rows = _sample(given)
    gaps = rows - rows.mean(axis=0)
    return bool(np.abs(np.diff(gaps)).mean() < 0.25 * np.abs(gaps).mean())
