"""What the features plainly are: points along an axis, as in a spectrum, or counts."""

import re
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.preparation import Preparation
from pcaviz.io.tables.headers import are_years
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner

NUMBERED = re.compile(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D.*)?")
UNITS = re.compile(r"nm|µm|cm\S{0,3}1|ppm|k?Hz|k?eV|m/z")
LEAST_ON_AXIS, LEAST_COUNTS, MOST_BESIDE = 12, 100, 20  # features
USUAL_GENES = 500  # the most variable, as DESeq2 and limma take them


@dataclass(frozen=True, eq=False)
class FeatureAxis:
    places: np.ndarray
    title: str
    smooth: bool


def axis_of(dataset: Dataset) -> FeatureAxis | None:
    """It is that of all the features, before the most variable were chosen."""
    return None if dataset.image else _axis(dataset.given)


@cached_with_owner(1)
def _axis(given: Dataset) -> FeatureAxis | None:
    if len(given.features) < LEAST_ON_AXIS or not (first := NUMBERED.fullmatch(given.features[0])):
        return None
    smooth, found = _is_smooth(_sample(given)), []
    unit = UNITS.search(first[0])
    if not smooth and first[1].strip("X") and not unit:  # R puts X before numbers
        return None
    for name in given.features:
        if not (parts := NUMBERED.fullmatch(name)) or parts.group(1, 3) != first.group(1, 3):
            return None
        found.append(float(parts[2].replace(",", ".")))
    places, steps = np.array(found), np.diff(found)
    only_counts = places.min() in (0, 1) and (np.abs(steps) == 1).all()
    if not ((steps > 0).all() or (steps < 0).all()) or (only_counts and not smooth):
        return None
    return FeatureAxis(places, given.heading or (unit[0] if unit else ""), smooth)


def off_the_axis(dataset: Dataset) -> tuple[int, ...]:
    """The columns of a few features, such as reference values, that stand beside spectra."""
    return () if dataset.image else _axis_within(dataset.given)[1]


@cached_with_owner(1)
def _axis_within(given: Dataset) -> tuple[FeatureAxis | None, tuple[int, ...]]:
    def affixes(place: int) -> object:
        return (parts := NUMBERED.fullmatch(given.features[place])) and parts.group(1, 3)

    count = len(given.features)
    if count < LEAST_COUNTS / 2 or not (usual := affixes(count // 2)):
        return None, ()
    odd = [
        n for n in (*range(MOST_BESIDE), *range(count - MOST_BESIDE, count)) if affixes(n) != usual
    ]
    if not odd:
        return None, ()
    rest, rows = np.delete(np.arange(count), odd), slice(None, None, 1 + len(given) // 20)
    axis = _axis(given.take(rows).with_features(rest, given.values[rows][:, rest]))
    return (axis, tuple(given.columns[n] for n in odd)) if axis and axis.smooth else (None, ())


def suited_transform(dataset: Dataset) -> str | None:
    return None if dataset.image else _suited(dataset.given)


def usual_preparation(transform: str, preparation: Preparation, features: int) -> Preparation:
    """Return the whole preparation that is usual for counts or for spectra.

    Standardising either would blow up the noise of the faintest features.
    """
    most_variable = preparation.most_variable
    if transform == "log-cpm" and not most_variable and features > USUAL_GENES:
        most_variable = USUAL_GENES
    return replace(preparation, transform=transform, most_variable=most_variable, scale="center")


@cached_with_owner(1)
def _suited(given: Dataset) -> str | None:
    if len(given.features) < LEAST_COUNTS / 2:
        return None
    if axis := _axis(given) or _axis_within(given)[0]:
        return "snv" if axis.smooth and not are_years(axis.places) else None
    sample = _sample(given)
    whole = len(given.features) >= LEAST_COUNTS and sample.min() >= 0 and not (sample % 1).any()
    # Counts of genes or species differ hugely from feature to feature, unlike answers or pixels.
    means = sample.mean(axis=0)
    return "log-cpm" if whole and means.max() > 20 * max(np.median(means), 0.5) else None


def _sample(given: Dataset) -> np.ndarray:
    """Some rows, over a run of features from the middle."""
    start = max(len(given.features) // 2 - 1000, 0)
    return given.values[:: 1 + len(given) // 20, start : start + 2000].astype(np.float64)


def _is_smooth(rows: np.ndarray) -> bool:
    """Whether the ways in which rows differ carry over from each feature to the next."""
    gaps = rows - rows.mean(axis=0)
    return bool(np.abs(np.diff(gaps)).mean() < 0.25 * np.abs(gaps).mean())
