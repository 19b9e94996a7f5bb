"""Recognises what the features plainly are: points along an axis, as in a spectrum, or counts."""

import re
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.core.preparation import Preparation
from pcaviz.core.transforms import TRANSFORMS, DataKind, Offer
from pcaviz.io.tables.headers import are_years
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner

NUMBERED = re.compile(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D.*)?")
UNITS = re.compile(r"nm|µm|cm\S{0,3}1|ppm|k?Hz|k?eV|m/z")
LEAST_ON_AXIS = 12  # fewer features are never taken for points along an axis
LEAST_COUNTS = 100  # fewer features are never taken for counts; spectra need half as many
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
    return None if dataset.image else _axis(dataset.given)


@cached_with_owner(1)
def _axis(given: Dataset) -> FeatureAxis | None:
    """Read an axis from names that differ only in a number, which rises or falls throughout."""
    if len(given.features) < LEAST_ON_AXIS or not (first := NUMBERED.fullmatch(given.features[0])):
        return None
    smooth, numbers = not given.matrix and _is_smooth(_sample(given)), []
    unit = UNITS.search(first[0])
    if not smooth and first[1].strip("X") and not unit:  # R puts X before numbers
        return None
    for name in given.features:
        if not (parts := NUMBERED.fullmatch(name)) or parts.group(1, 3) != first.group(1, 3):
            return None
        numbers.append(float(parts[2].replace(",", ".")))
    places, steps = np.array(numbers), np.diff(numbers)
    only_numbered = places.min() in (0, 1) and (np.abs(steps) == 1).all()
    if not ((steps > 0).all() or (steps < 0).all()) or (only_numbered and not smooth):
        return None
    return FeatureAxis(places, given.heading or (unit[0] if unit else ""), smooth)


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
    return () if dataset.image else _axis_within(dataset.given)[1]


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
    kind = None if dataset.image else _kind_of(dataset.given)
    for transform in TRANSFORMS.values():
        if transform.offer and transform.offer.suits == kind:
            return transform.offer
    return None


def usual_preparation(offer: Offer, preparation: Preparation, features: int) -> Preparation:
    """Return the whole preparation that accepting an offer gives, for so many features.

    It only centres: standardising counts or spectra would blow up the noise of faint features.
    """
    most_variable = preparation.most_variable
    if not most_variable and features > offer.most_variable:
        most_variable = offer.most_variable
    return replace(
        preparation, transform=offer.transform, most_variable=most_variable, scale="center"
    )


@cached_with_owner(1)
def _kind_of(given: Dataset) -> DataKind | None:
    """Tell whether the rows look like spectra, like counts, or (None) like neither."""
    if len(given.features) < LEAST_COUNTS / 2:
        return None
    if axis := _axis(given) or _axis_within(given)[0]:
        return "spectra" if axis.smooth and not are_years(axis.places) else None
    sample = _sample(given)
    whole = len(given.features) >= LEAST_COUNTS and sample.min() >= 0 and not (sample % 1).any()
    # Counts of genes or species differ hugely from feature to feature, unlike answers or pixels.
    means = sample.mean(axis=0)
    return "counts" if whole and means.max() > 20 * max(np.median(means), 0.5) else None


def _sample(given: Dataset) -> np.ndarray:
    """Return up to 20 rows, over a run of features from the middle."""
    start = max(len(given.features) // 2 - 1000, 0)
    return given.values[:: 1 + len(given) // 20, start : start + 2000].astype(np.float64)


def _is_smooth(rows: np.ndarray) -> bool:
    """Tell whether the ways in which rows differ carry over from each feature to the next."""
    gaps = rows - rows.mean(axis=0)
    return bool(np.abs(np.diff(gaps)).mean() < 0.25 * np.abs(gaps).mean())
