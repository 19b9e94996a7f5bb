"""The Classify figures: accuracy against k or a penalty, and the training and test rows' scores."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, CountScale, log_axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Line, Mark, Rule
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import with_formula
from pcaviz.model.analysis.coordinates import component_name
from pcaviz.plots.point_styles import PointStyles
from pcaviz.text.wording import msg, tr
from pcaviz.views.classify.nearest import NearestResult
from pcaviz.views.classify.overfitting import OverfittingResult, Tuning
from pcaviz.views.classify.split_result import SplitResult
from pcaviz.views.classify.training import TrainingResult

CURVES = {  # by the field of a tuning
    "training": Key(msg("training"), "muted", "dashes"),
    "validated": Key(msg("cross-validation"), "class 1", "line"),
    "test": Key(msg("test"), "data", "line"),
}


def panes(result: SplitResult, area: Area) -> list[Pane]:
    if isinstance(result, TrainingResult):
        return _training(result, area)
    if isinstance(result, OverfittingResult):
        return _overfitting(result, area)
    assert isinstance(result, NearestResult)
    return _nearest(result, area)


def _training(result: TrainingResult, area: Area) -> list[Pane]:
    area, formula = with_formula(area, result.formula)
    box = box_around(*(edge for own in result.points for edge in (own.low, own.high)))
    split, plots = result.split, []
    titles = {"training": tr("Training rows"), "test": tr("Test rows")}
    for (name, title), rows, points, pca, part in zip(
        titles.items(),
        (split.training, split.test),
        result.points,
        result.fits,
        area.parts(1, 1, beside_from=1),
        strict=True,
    ):
        point_styles = PointStyles(result.colouring, result.state.figure_edits, part)
        own = point_styles.of(rows.labels) if rows.labels and result.colouring.groups else None
        plots.append(
            Pane(
                name,
                part,
                box,
                own.dots(points.values) if own else [Dots(points.values)],
                tr("{name} ({count})", name=title, count=len(rows)),
                x=Axis(component_name(pca, result.axes[0])),
                y=Axis(component_name(pca, result.axes[1])),
                equal="widen",
                legend=point_styles.keys[1:] if own else (),
                label=title,
            )
        )
    return plots + formula


def _accuracy_span(percents: np.ndarray) -> tuple[float, float]:
    """There are only two, so that the axis seldom changes under a slider."""
    return (50, 102) if percents.min() > 52 else (0, 104)


def _overfitting(result: OverfittingResult, area: Area) -> list[Pane]:
    counts, penalties = (np.array(own.settings) for own in (result.by_count, result.by_penalty))
    scale, powers = CountScale(int(counts[-1])), -np.log10(penalties)
    rising = log_axis(tr("penalty"), -powers[-1], -powers[0])
    falling = replace(rising, ticks=[(-place, text) for place, text in rising.ticks or ()])
    first, second = area.parts(1, 1)
    curves = [getattr(own, name) for own in (result.by_count, result.by_penalty) for name in CURVES]
    box = (0, 1, *_accuracy_span(100 * np.concatenate(curves)))
    return [
        _tuning(
            Pane("fewer", first, box, [], tr("Fewer components"), x=scale.axis(tr("components k"))),
            result.by_count,
            scale.place(counts),
        ),
        _tuning(
            Pane("penalty", second, box, [], tr("A penalty"), x=falling),
            result.by_penalty,
            powers,
        ),
    ]


def _tuning(pane: Pane, tuning: Tuning, places: np.ndarray) -> Pane:
    """A model is held back the less, the further right it is."""
    marks: list[Mark] = [
        Line(np.column_stack([places, 100 * getattr(tuning, name)]), key.colour, width, dashed)
        for (name, key), width, dashed in zip(
            CURVES.items(), (2, 2, 4), (True, False, False), strict=True
        )
    ]
    chosen = np.array([[places[tuning.best], 100 * tuning.test[tuning.best]]])
    marks = [
        Rule(chosen[0], (0, 1), "muted", 1),
        *marks,
        Dots(chosen, ("ink",), size=18, hollow=True),
    ]
    keys = [replace(key, text=tr(key.text)) for key in CURVES.values()]
    margin = 0.07 * np.ptp(places) or 1
    return replace(
        pane,
        box=(places[0] - margin, places[-1] + margin, *pane.box[2:]),
        marks=marks,
        y=Axis(tr("labelled correctly"), unit="%"),
        legend=[*keys, Key(tr("chosen"), "ink", "ring")],
    )


def _nearest(result: NearestResult, area: Area) -> list[Pane]:
    scale = CountScale(result.counts[-1])
    places = scale.place(np.array(list(result.trials)))
    end = float(scale.place(scale.most))
    trials = [*result.trials.values(), *filter(None, [result.raw])]
    accuracy = np.array([100 * trial.accuracy for trial in trials])
    time = np.log10([1000 * trial.seconds for trial in trials])
    low, high = time.min() - 0.35, time.max() + 0.35
    charts = [
        (
            "accuracy",
            accuracy,
            _accuracy_span(accuracy),
            Axis(tr("labelled correctly"), unit="%"),
            tr("Accuracy on test rows"),
        ),
        (
            "time",
            time,
            (low, high),
            log_axis(tr("milliseconds"), low, high),
            tr("Time to find the neighbours"),
        ),
    ]
    keys = [Key(tr("PCA scores"), "data"), Key(tr("no PCA"), "other", "dashes")]
    plots = []
    for (name, values, span, y, title), part in zip(charts, area.parts(1, 1), strict=True):
        points = np.column_stack([places, values[: len(places)]])
        marks: list[Mark] = [Line(points, "data", 3), Dots(points, size=12, opacity=1)]
        if result.raw:
            marks.insert(0, Rule((0, values[-1]), (1, 0), "other", 2.5, dashed=True))
        plots.append(
            Pane(
                name,
                part,
                (0, 1.04 * end, *span),
                marks,
                title,
                x=scale.axis(tr("components k")),
                y=y,
                legend=keys,
            )
        )
    return plots
