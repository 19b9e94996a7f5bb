"""What is learnt from the fitted rows in order to fill gaps, in them or in any other rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.gap_validation import best_count
from pcaviz.core.gaps import SETTLED, TOLERANCE, GapModel, fit_gap_model, known_range
from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.preparation import Preparation
from pcaviz.core.transform_base import Transform
from pcaviz.core.transforms import NoTransform
from pcaviz.io import limits
from pcaviz.model.data.setup import Subset
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr


@dataclass(frozen=True)
class FillRule:
    """How gaps are filled: with means, or by a PCA of the values as they will be fitted."""

    by_pca: bool
    components: int | None = None  # None leaves their number to cross-validation
    preparation: Preparation = Preparation()  # only its transform and its scaling matter
    tolerance: float = TOLERANCE
    levels: Levels = NO_LEVELS  # among the features that it is applied to

    @classmethod
    def of(cls, subset: Subset, preparation: Preparation) -> "FillRule | None":
        """Return the rule that the user has chosen, or None if rows with gaps are left out."""
        if not subset.fills_by_pca:
            return cls(by_pca=False) if subset.fills else None
        steps = replace(preparation, most_variable=0, divisor=Preparation.divisor)
        return cls(True, subset.fill_components or None, steps)

    @property
    def transform_class(self) -> type[Transform]:
        """Return the transform that gaps are estimated under. One that needs whole rows is not."""
        chosen = self.preparation.transform_class
        return NoTransform if chosen.by_row else chosen

    @property
    def transforms(self) -> bool:
        """Tell whether gaps are estimated on another scale than the table's own."""
        return self.transform_class is not NoTransform

    def transformed(self, values: np.ndarray) -> np.ndarray:
        """Return values on the scale of the estimates. Any that the transform fails on are gaps."""
        with np.errstate(all="ignore"):
            cells = self.transform_class(values).forward(values.astype(np.float64, order="C"))
        cells[:, self.levels.start :] = values[:, self.levels.start :]
        return cells


@dataclass(frozen=True, eq=False)
class MeanFilling:
    """Fills each gap with the mean of its column."""

    rule: FillRule
    means: np.ndarray

    def filled(self, values: np.ndarray) -> np.ndarray:
        """Return a copy of some rows with their gaps filled."""
        return np.where(np.isfinite(values), values, self.means)


@dataclass(frozen=True, eq=False)
class PCAFilling:
    """Estimates each gap from the rest of its row."""

    rule: FillRule
    model: GapModel  # of the transformed values
    shape: tuple[int, ...]  # of the table that it was learnt from
    least: np.ndarray  # each column's least known value
    constant: np.ndarray  # a mask of the columns that have no other

    def filled(self, values: np.ndarray) -> np.ndarray:
        """Return a copy of some rows with their gaps filled.

        An estimate that the transform could not take becomes its column's least known value.
        """
        transform = self.rule.transform_class(values)
        completed = self.model.filled(self.rule.transformed(values))
        with np.errstate(over="ignore"):
            estimates = transform.back(completed)
        unusable = self.constant  # the way there and back would make such a column vary
        if bound := self.rule.preparation.transform_class.lower_bound:
            lowest = self.rule.transformed(np.full_like(completed[:1], bound.value))
            unusable = unusable | (completed < lowest) | bound.broken_by(estimates)
        estimates = np.where(unusable, self.least, estimates)
        estimates[:, self.rule.levels.start :] = completed[:, self.rule.levels.start :]
        return np.where(np.isfinite(values), values, estimates)


Filling = MeanFilling | PCAFilling


def filling_from(
    values: np.ndarray, features: Sequence[str], rule: FillRule, levels: Levels = NO_LEVELS
) -> Filling:
    """Learn how to fill gaps from these rows. Raise an InputError if a column has no values."""
    if not rule.by_pca:
        return MeanFilling(rule, np.array(list(map(mean_of, values.T, features))))
    limits.check_values(values.shape)
    least, greatest = known_range(values)
    if empty := [features[n] for n in np.flatnonzero(least > greatest).tolist()]:
        raise InputError(
            tr("Column “{name}” has no values to estimate from.", name=shortened(empty[0])),
            {tr("Leave out what is empty"): {"exclude": tuple(empty)}},
        )
    rule = replace(rule, levels=levels)
    transformed, scaling = rule.transformed(values), rule.preparation.scaling
    count = best_count(transformed, scaling, levels) if rule.components is None else rule.components
    model = fit_gap_model(transformed, count, scaling, rule.tolerance, levels)
    return PCAFilling(rule, model, values.shape, least, least == greatest)


def rule_for_resamples(filling: Filling) -> FillRule:
    """Return the rule that fills a resample alike, with as many components but fewer digits."""
    if isinstance(filling, PCAFilling):
        return replace(filling.rule, components=filling.model.k, tolerance=SETTLED)
    return filling.rule


def mean_of(column: np.ndarray, name: str) -> float:
    """Return the mean of a column's finite values, or raise an InputError if it has none."""
    known = column[np.isfinite(column)]
    if not len(known):
        raise InputError(
            tr("Column “{name}” has no values to take a mean of.", name=shortened(name))
        )
    # A rounded mean would make a constant column vary.
    return float(np.clip(known.mean(dtype=np.float64), known.min(), known.max()))
