"""What resampling the rows has shown, in sentences that views, captions and the methods share."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.model.analysis.bootstrap import intervals_of, refusal
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.text.wording import listed, ntr, pc, tr


def refusal_sentences(result: AnalysisResult) -> list[str]:
    """Say why the rows were not resampled, if the user asked and they could not be."""
    data = result.state.data
    reason = refusal(data, result.fitted()[0]) if data.bootstrap else ""
    return [reason] if reason else []


def tie_sentences(intervals: Intervals, axes: Sequence[int]) -> list[str]:
    """Say which of these axes are too close to others to tell apart, of those examined."""
    examined = [axis for axis in axes if axis < len(intervals.tied)]
    sentences = [_tie_sentence(intervals, n) for n in examined if not intervals.is_distinct(n)]
    return list(dict.fromkeys(sentences))


def _tie_sentence(intervals: Intervals, axis: int) -> str:
    run, rotated = intervals.run_of(axis), intervals.basis.rotated
    if axis < rotated:
        return tr(
            "{last} and {next} are too close to tell apart, so the rotated components are partly"
            " chance. Try another k.",
            last=pc(rotated - 1),
            next=pc(rotated),
        )
    if len(run) > 2:
        return tr(
            "{first} to {last} are each too close to the next to tell apart, so none of them means"
            " anything alone.",
            first=pc(run[0]),
            last=pc(run[-1]),
        )
    if intervals.may_tie_later(axis):
        return tr("{axis} may be too close to later components to tell apart.", axis=pc(axis))
    return tr(
        "{first} and {last} are too close to tell apart, so only their plane means anything.",
        first=pc(run[0]),
        last=pc(run[-1]),
    )


def withheld_sentences(intervals: Intervals, count: int) -> list[str]:
    """Say which of the first so many eigenvalues have no interval, and why."""
    withheld = np.flatnonzero(np.isnan(intervals.eigenvalues[0][:count])).tolist()
    if not withheld:
        return []
    return [
        ntr(
            "With so few rows, this eigenvalue is too biased to have an interval: {names}.",
            "With so few rows, these eigenvalues are too biased to have intervals: {names}.",
            len(withheld),
            names=listed(list(map(pc, withheld)), 3),
        )
    ]


def bootstrap_notes(intervals: Intervals, k: int) -> list[str]:
    """Return the cautions that go with a table of k components."""
    return [*tie_sentences(intervals, range(k)), *withheld_sentences(intervals, k)]


def bootstrap_methods(result: AnalysisResult, k: int) -> Iterator[str]:
    """Say how the intervals were made, and what they leave in doubt among k components."""
    intervals = intervals_of(result.state.data, result.fitted()[0], result.basis_for(k))
    if intervals:
        yield tr(
            "The 95% intervals come from {count} bootstrap resamples of the rows, each prepared"
            " afresh and matched to the sample’s components in order and sign. They rest on the"
            " resamples’ root mean squared error (of Fisher’s z for correlations, and of logarithms"
            " for eigenvalues), and are widened where eigenvalues cannot be told apart.",
            count=intervals.resamples,
        )
        yield from bootstrap_notes(intervals, k)
