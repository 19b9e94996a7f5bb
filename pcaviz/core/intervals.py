"""95% intervals for a PCA, from a tally of resamples. docs/mathematics.md gives the reasons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaviz.core.geometry import ellipse
from pcaviz.core.rotation import Basis
from pcaviz.core.tally import Tally, fisher, gaps_in, logit

# Two eigenvalues are told apart if the square of their gap is so many times its mean squared
# error. It is the 95% point of χ² with one degree of freedom, and is cautious where there are two.
APART = 3.84
# An eigenvalue gets no interval if drift one way is more than this share of its squared error.
MOST_DRIFT = 0.5
REGION = 2.448 / 1.96  # a 95% region reaches so many times as far as a 95% interval

Interval = np.ndarray  # the low ends stacked on the high ends


@dataclass(frozen=True, eq=False)
class Intervals:
    """How far a PCA can be trusted. Loadings and correlations have a column for each of `axes`."""

    basis: Basis
    axes: tuple[int, ...]
    tally: Tally

    @property
    def resamples(self) -> int:
        return self.tally.resamples

    @cached_property
    def tied(self) -> np.ndarray:
        """Return a mask of the pairs of leading eigenvalues that are too close to tell apart."""
        return (self._closeness >= 1) | np.eye(len(self._leading), dtype=bool)

    def run_of(self, axis: int) -> range:
        """Return the components around this one that are each too close to the next to tell apart.

        Rotated components are told apart by their rotation, so they are in doubt only if the last
        of them is too close to the first that is left out.
        """
        with_next, rotated = self.tied.diagonal(1), self.basis.rotated
        if axis < rotated:
            return self._plain_run(rotated) if with_next[rotated - 1 :][:1].any() else range(0)
        return self._plain_run(axis)

    def is_distinct(self, axis: int) -> bool:
        """Tell whether an axis has a direction of its own, so that its loadings can be read."""
        return len(self.run_of(axis)) < 2 and not self.may_tie_later(axis)

    @property
    def all_distinct(self) -> bool:
        """Tell whether each of the `axes` is distinct."""
        return bool(self._distinct_axes.all())

    def may_tie_later(self, axis: int) -> bool:
        """Tell whether an axis is tied with the last that was examined, and more follow."""
        last = max(axis, self.basis.rotated - 1)
        return bool(self.tied[last, -1]) and len(self.tied) < self.basis.pca.most

    @property
    def eigenvalues(self) -> Interval:
        """Return an interval for each leading eigenvalue, with NaN where none would hold."""
        low, high = self._about_leading(self._leading, np.log, self.tally.eigenvalues)
        return np.exp([low, high])

    @property
    def shares(self) -> Interval:
        """Return the same for each leading component's share of the variance."""
        shares = self._leading / self.basis.pca.total
        low, high = self._about_leading(shares, logit, self.tally.shares)
        return _around(shares, 1 / (1 + np.exp([-low, -high])))

    @cached_property
    def correlations(self) -> Interval:
        """Return an interval for each feature's correlation with each axis."""
        found = self.basis.correlations(self.axes)
        margins = self._margins(self.tally.correlations).T * self._widening
        low, high = self._over_ties(found, Basis.of(self.basis.pca).correlations)
        return _around(found, np.tanh([fisher(low) - margins, fisher(high) + margins]))

    @cached_property
    def loadings(self) -> Interval:
        """Return an interval for each feature's loading on each axis."""
        pca, is_rotated = self.basis.pca, np.less(self.axes, self.basis.rotated)
        sizes = np.sqrt(pca.variances)[:, None]  # a rotated loading is a correlation times this
        low, high = self._over_ties(self.basis.loadings(self.axes), Basis.of(pca).loadings)
        margins = self._margins(self.tally.loadings).T * self._widening
        ends = np.stack([low - margins, high + margins])
        of_rotated = np.where(self._distinct_axes, ends, sizes * self.correlations)
        return np.where(is_rotated, of_rotated, ends.clip(-1, 1))

    def region(self, feature: int) -> np.ndarray:
        """Return the outline of a region round a feature's correlations with the first two axes.

        It is a 95% region only if both axes are distinct. Otherwise the truth may lie further off.
        """
        (across, up), between = self.tally.correlations[:2, feature], self.tally.products[feature]
        sums, directions = np.linalg.eigh([[across, between], [between, up]])
        reaches = REGION * self._margins(sums.clip(min=0))
        middle = fisher(self.basis.correlations(self.axes[:2], np.array([feature]))[0])
        outline = np.tanh(ellipse(middle, (directions * reaches).T * self._widening[:2]))
        return outline / np.hypot(*outline.T).clip(min=1)[:, None]

    @property
    def _leading(self) -> np.ndarray:
        return self.basis.pca.eigenvalues[: len(self.tally.eigenvalues)]

    @cached_property
    def _closeness(self) -> np.ndarray:
        """Return the margin of error of each gap between two eigenvalues, over the gap itself."""
        rows, gaps = self.basis.pca.count, gaps_in(np.diag(self._leading)[None])[0, 0]
        margins = np.sqrt(APART * self.tally.gaps / self.resamples * rows / (rows - 3))
        return np.divide(margins, np.abs(gaps), out=np.ones_like(gaps), where=gaps != 0)

    @cached_property
    def _widening(self) -> np.ndarray:
        """Return a factor for the margins of each axis, which grows as it nears a neighbour.

        A component turns with the arcsine of that closeness, and resamples show only the sine.
        """
        factors = np.ones(len(self.axes))
        with_next = np.pad(self._closeness.diagonal(1), 1)
        for column, axis in enumerate(self.axes):
            if axis >= self.basis.rotated and self.is_distinct(axis):
                angle = np.arcsin(with_next[axis : axis + 2].max())
                factors[column] = 1 / np.sinc(angle / np.pi)
        return factors

    @property
    def _distinct_axes(self) -> np.ndarray:
        return np.array([self.is_distinct(axis) for axis in self.axes], bool)

    def _plain_run(self, axis: int) -> range:
        """Return `run_of` as it is without rotation."""
        ends = np.flatnonzero(~self.tied.diagonal(1)) + 1
        return range(
            ends[ends <= axis].max(initial=0), ends[ends > axis].min(initial=len(self.tied))
        )

    def _margins(self, squares: np.ndarray) -> np.ndarray:
        """Return the half-widths of 95% intervals, from the resamples' sums of squared errors."""
        rows = self.basis.pca.count
        freedom = min(rows - 1, self.resamples)
        # This series for the 97.5% point of Student's t spares the wait for SciPy to load.
        student = 1.96 + 2.372 / freedom + 3.1 / freedom**2
        return student * np.sqrt(squares / self.resamples * rows / (rows - 1))

    def _about_leading(
        self, values: np.ndarray, scale: Callable[[np.ndarray], np.ndarray], squares: np.ndarray
    ) -> Interval:
        """Return intervals, on the given scale, for a value that each leading component has.

        If tied values are truly equal, the truth is near their mean, so the interval takes that in.
        Resamples that drift one way show that the sample has drifted from the truth, by an amount
        that they understate. That component then gets none, and nor do later ones in its run.
        """
        own, pooled = scale(values), scale(self.tied @ values / self.tied.sum(axis=1))
        margins = self._margins(squares)
        drifting = self.tally.drift**2 / self.resamples > MOST_DRIFT * self.tally.eigenvalues
        for axis in np.flatnonzero(drifting).tolist():
            margins[axis : self._plain_run(axis).stop] = np.nan
        return np.stack([np.minimum(own, pooled) - margins, np.maximum(own, pooled) + margins])

    def _over_ties(
        self, found: np.ndarray, of_plain: Callable[[Sequence[int]], np.ndarray]
    ) -> Interval:
        """Return the range of the features' values as each axis turns among those tied with it.

        `found` has the values on the axes, and `of_plain` gives them on any plain components.
        """
        low, high = found.copy(), found.copy()
        for column in np.flatnonzero(~self._distinct_axes):
            axis = self.axes[column]
            others = np.flatnonzero(self.tied[axis]).tolist()
            if axis < self.basis.rotated:
                others = list(range(self.run_of(axis).stop))
            reach = 1 if self.may_tie_later(axis) else np.linalg.norm(of_plain(others), axis=1)
            low[:, column], high[:, column] = -reach, reach
        return np.stack([low, high])


def clear_of_zero(interval: Interval) -> np.ndarray:
    """Return a mask of the intervals that lie wholly on one side of zero."""
    return (interval[0] > 0) | (interval[1] < 0)


def _around(values: np.ndarray, interval: Interval) -> Interval:
    """Return intervals that surely hold these values, which rounding near a bound could prevent."""
    return np.stack([np.minimum(interval[0], values), np.maximum(interval[1], values)])
