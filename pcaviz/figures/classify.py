"""The Classify figure: accuracy and time against k, beside those of the raw features."""

import numpy as np

from pcaviz.core.wording import tr
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis, CountScale, log_axis
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Line, Mark, Rule
from pcaviz.figures.drawing.pane import Pane
from pcaviz.model.views.classify import ClassifyResult


def panes(result: ClassifyResult, area: Area) -> list[Pane]:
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
            (0, 104),
            Axis(tr("labelled correctly"), unit="%"),
            tr("Accuracy on held-out rows"),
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
