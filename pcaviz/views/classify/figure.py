"""The Classify figures: accuracy against k or a penalty, and the training and test rows' scores."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, CountScale, log_axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import with_formula
from pcaviz.drawing.surface import LINE
from pcaviz.drawing.theme import EM
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.model.data.figure_edits import Box
from pcaviz.plots.point_styles import PointStyles
from pcaviz.text.phrase import phrase
from pcaviz.views.classify.nearest import NearestResult
from pcaviz.views.classify.overfitting import OverfittingResult, Tuning
from pcaviz.views.classify.training import TrainingResult

CURVES = {  # the legend's keys, by the attribute of a Tuning that each curve plots
    "training": Key(phrase("training"), "muted", "dashes"),
    "validated": Key(phrase("cross-validation"), "class 1", "line"),
    "test": Key(phrase("test"), "data", "line"),
}


def training_panes(result: TrainingResult, area: Area) -> list[Pane]:
    """Plot the scores of the training rows and of the test rows, over the same range."""
    area, formula = with_formula(area, result.formula)
    box = box_around(*(edge for points in result.points for edge in (points.low, points.high)))
    split, plots = result.split, []
    titles = {"training": phrase("Training rows"), "test": phrase("Test rows")}
    for (name, title), rows, points, pca, part in zip(
        titles.items(),
        (split.training, split.test),
        result.points,
        result.fits,
        _halves_for(box, area),
        strict=True,
    ):
        point_styles = PointStyles(result.colouring, result.state.figure_edits, part)
        styles = point_styles.of(rows.labels) if rows.labels and result.colouring.groups else None
        plots.append(
            Pane(
                name,
                part,
                box,
                styles.dots(points.values) if styles else [Dots(points.values)],
                phrase("{name} ({count})", name=title, count=len(rows)),
                x=Axis(component_name(pca, result.axes[0])),
                y=Axis(component_name(pca, result.axes[1])),
                equal="widen",
                legend=point_styles.keys[1:] if styles else (),
                label=str(title),
            )
        )
    return plots + formula


def _halves_for(box: Box, area: Area) -> list[Area]:
    """Halve an area across or down, whichever shows a box larger in plots with equal scales."""
    left, right, bottom, top = box

    def scale(halves: list[Area]) -> float:
        plot = halves[0].inset(left=4 * EM, top=3 * LINE)  # the axes and the title take the rest
        return min(plot.width / (right - left), plot.height / (top - bottom))

    return max(area.columns(1, 1), area.rows(1, 1), key=scale)


def _accuracy_span(percents: np.ndarray) -> tuple[float, float]:
    """Return the range of an accuracy axis: the upper half if that is enough, or else the whole.

    With only two ranges, the axis seldom changes while a slider moves.
    """
    return (50, 102) if percents.min() > 52 else (0, 104)


def overfitting_panes(result: OverfittingResult, area: Area) -> list[Pane]:
    """Plot the accuracies against the number of components, and against the penalty."""
    counts, penalties = (
        np.array(tuning.settings) for tuning in (result.by_count, result.by_penalty)
    )
    scale, powers = CountScale(int(counts[-1])), -np.log10(penalties)
    rising = log_axis(phrase("penalty"), -powers[-1], -powers[0])
    falling = replace(rising, ticks=[(-place, text) for place, text in rising.ticks or ()])
    first, second = area.parts(1, 1)
    curves = [
        getattr(tuning, name) for tuning in (result.by_count, result.by_penalty) for name in CURVES
    ]
    box = (0, 1, *_accuracy_span(100 * np.concatenate(curves)))
    return [
        _with_tuning_curves(
            Pane(
                "fewer",
                first,
                box,
                [],
                phrase("Fewer components"),
                x=scale.axis(phrase("components k")),
            ),
            result.by_count,
            scale.place(counts),
        ),
        _with_tuning_curves(
            Pane("penalty", second, box, [], phrase("A penalty"), x=falling),
            result.by_penalty,
            powers,
        ),
    ]


def _with_tuning_curves(pane: Pane, tuning: Tuning, places: np.ndarray) -> Pane:
    """Fill a pane with the training, validated and test accuracies, and ring the chosen model.

    `places` are the models' positions along x, with the least constrained on the right.
    """
    marks: list[Mark] = [
        Line(np.column_stack([places, 100 * getattr(tuning, name)]), key.colour, width, dashed)
        for (name, key), width, dashed in zip(
            CURVES.items(), (2, 2, 4), (True, False, False), strict=True
        )
    ]
    chosen = np.array([[places[tuning.best], 100 * tuning.test[tuning.best]]])
    marks = [
        InfiniteLine(chosen[0], (0, 1), "muted", 1),
        *marks,
        Dots(chosen, ("ink",), size=18, hollow=True),
    ]
    margin = 0.07 * np.ptp(places) or 1
    return replace(
        pane,
        box=(places[0] - margin, places[-1] + margin, *pane.box[2:]),
        marks=marks,
        y=Axis(phrase("labelled correctly"), unit="%"),
        legend=[*CURVES.values(), Key(phrase("chosen"), "ink", "ring")],
    )


def nearest_panes(result: NearestResult, area: Area) -> list[Pane]:
    """Plot the accuracy and the search time against k, with a dashed line for no PCA."""
    scale = CountScale(result.counts[-1])
    places = scale.place(np.array(list(result.trials)))
    end = float(scale.place(scale.most))
    trials = list(result.trials.values())
    if result.raw:
        trials.append(result.raw)
    accuracy = np.array([100 * trial.accuracy for trial in trials])
    time = np.log10([1000 * trial.seconds for trial in trials])
    low, high = time.min() - 0.35, time.max() + 0.35
    charts = [
        (
            "accuracy",
            accuracy,
            _accuracy_span(accuracy),
            Axis(phrase("labelled correctly"), unit="%"),
            phrase("Accuracy on test rows"),
        ),
        (
            "time",
            time,
            (low, high),
            log_axis(phrase("milliseconds"), low, high),
            phrase("Time to find the neighbours"),
        ),
    ]
    keys = [Key(phrase("PCA scores"), "data"), Key(phrase("no PCA"), "other", "dashes")]
    plots = []
    for (name, values, span, y, title), part in zip(charts, area.parts(1, 1), strict=True):
        points = np.column_stack([places, values[: len(places)]])
        marks: list[Mark] = [Line(points, "data", 3), Dots(points, size=12, opacity=1)]
        if result.raw:
            marks.insert(0, InfiniteLine((0, values[-1]), (1, 0), "other", 2.5, dashed=True))
        plots.append(
            Pane(
                name,
                part,
                (0, 1.04 * end, *span),
                marks,
                title,
                x=scale.axis(phrase("components k")),
                y=y,
                legend=keys,
            )
        )
    return plots
