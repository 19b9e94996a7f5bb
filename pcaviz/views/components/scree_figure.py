"""The scree plot, and the variance kept as components are added."""

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, CountScale
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark, Segments, Whiskers
from pcaviz.drawing.pane import Pane
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import USUAL_TARGETS, percent, tr
from pcaviz.views.components.tab_results import ScreeResult


def scree_panes(result: ScreeResult, area: Area) -> list[Pane]:
    """Plot the eigenvalues, and beside them the variance kept, each with a line at k."""
    pca, k = result.pca, result.k
    scale = CountScale(pca.rank)
    places = scale.place(np.arange(pca.rank + 1))
    left, right = -0.04 * places[-1], 1.04 * places[-1]
    k_line = InfiniteLine((places[k], 0), (0, 1), "ink", 1.5)

    values = np.column_stack([places[1:], pca.eigenvalues])
    size = 12 if pca.rank <= 30 else 7
    scree: list[Mark] = [_broken_at_whisker(k_line, result), Line(values, "muted", 1.5)]
    scree += [
        Dots(values[k:], ("muted",), size=size, rim=None),
        Dots(values[:k], size=size, rim=None),
    ]
    keys = [Key(f"k = {k}", "ink", "line")]
    if result.state.data.preparation.standardized:
        scree.insert(0, InfiniteLine((0, 1), (1, 0), "muted", dashed=True))
        keys.append(Key(phrase("Kaiser"), "muted", "dashes"))
    if result.chance is not None:
        scree.insert(0, Line(np.column_stack([places[1:], result.chance]), "other", 2.5))
        name = phrase("random") if result.dataset.matrix else phrase("shuffled")
        keys.append(Key(name, "other", "line"))

    highest = pca.eigenvalues[0]
    if result.intervals:
        marks, more_keys = _interval_marks(result.intervals, values)
        scree, keys = marks + scree, keys + more_keys
        highest = np.nanmax([highest, *result.intervals.eigenvalues[1]])
    if rotated := result.basis.rotated:
        variances = np.column_stack([places[1:], result.basis.variances])[:rotated]
        scree.append(Dots(variances, ("pc2",), size=size + 3, shapes=(3,), hollow=True))
        keys.append(Key(phrase("rotated"), "pc2", "ring", 3))
    kept = np.column_stack([places, 100 * pca.kept])
    milestones: dict[int, list[str]] = {}  # the usual targets, by the k that reaches them
    for share in USUAL_TARGETS:
        milestones.setdefault(pca.components_for_share(share), []).append(percent(share, 0))
    reached = list(milestones)
    floor = kept[reached] * [1, 0]
    drops = Segments(floor, kept[reached], "muted", 1.2, dashed=True)
    cumulative: list[Mark] = [
        drops,
        k_line,
        Line(kept, "data", 3),
    ]
    cumulative.append(Dots(kept[k][None], size=15, opacity=1))
    shapes = np.arange(len(reached))
    rings = Dots(kept[reached], ("ink",) * 3, shapes, 13, shapes=(0, 1, 2), hollow=True)
    cumulative.append(rings)
    milestone_keys = [
        Key(phrase("{shares} at {k}", shares=", ".join(shares), k=n), "ink", "ring", shape)
        for shape, (n, shares) in enumerate(milestones.items())
    ]

    def pick(spot: np.ndarray) -> int:
        """Return the k under the pointer."""
        return scale.count_at(spot[0])

    first, second = area.parts(1, 1)
    top = 1.08 * highest
    return [
        Pane(
            "scree",
            first,
            (left, right, -0.03 * top, top),
            scree,
            x=scale.axis(phrase("component"), first=1),
            y=Axis(phrase("eigenvalue")),
            legend=keys,
            pick=pick,
            label=tr("Scree"),
        ),
        Pane(
            "cumulative",
            second,
            (left, right, -3, 108),
            cumulative,
            x=scale.axis(phrase("components k")),
            y=Axis(phrase("variance kept"), unit="%"),
            legend=milestone_keys,
            giveaways=[drops, rings, *milestone_keys],
            pick=pick,
            label=tr("Cumulative"),
        ),
    ]


def _broken_at_whisker(k_line: InfiniteLine, result: ScreeResult) -> Mark:
    """Return the line at k, with a break round that component's whisker if it has one."""
    if not (result.intervals and 0 < result.k <= result.intervals.eigenvalues.shape[1]):
        return k_line
    low, high = result.intervals.eigenvalues[:, result.k - 1]
    if not np.isfinite(low):
        return k_line
    x, greatest = k_line.through[0], np.nanmax(result.intervals.eigenvalues)
    gap, reach = 0.03 * greatest, 2 * max(greatest, result.pca.eigenvalues[0])
    starts, ends = [(x, low - gap), (x, high + gap)], [(x, -reach), (x, reach)]
    return Segments(np.array(starts), np.array(ends), k_line.colour, k_line.width)


def _interval_marks(intervals: Intervals, dots: np.ndarray) -> tuple[list[Mark], list[Key]]:
    """Return the whiskers and a band between each two tied eigenvalues, with their keys."""
    marks: list[Mark] = []
    keys = []
    low, high = intervals.eigenvalues
    if len(tied := np.flatnonzero(intervals.tied.diagonal(1))):
        marks.append(Segments(dots[tied], dots[tied + 1], "faint", 9))
        keys.append(Key(phrase("too close to tell apart"), "faint", "line"))
    if len(held := np.flatnonzero(np.isfinite(low))):
        starts, ends = (np.column_stack([dots[held, 0], end[held]]) for end in (low, high))
        marks.append(Whiskers(starts, ends, (4, 0)))
        keys.insert(0, Key(phrase("95% interval"), "ink", "whisker"))
    return marks, keys
