"""Times matplotlib and plain pyqtgraph as they draw what the canvas shows."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from PySide6.QtTest import QTest

from benchmarks.measure import seconds
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.marks import Arrow, Bars, InfiniteLine, Line, Segments
from pcaviz.drawing.names import Names
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.theme import EM
from pcaviz.drawing.words import Text


def matplotlib_frame(canvas):
    """Return the median seconds that matplotlib takes to redraw the canvas's panes.

    It draws in a Qt window of the same size. Making the artists is not counted.
    """
    figure = Figure()
    view = FigureCanvasQTAgg(figure)
    figure.suptitle(canvas.shown.sentence)
    width, height = np.array([canvas.width(), canvas.height()]) * EM / canvas.text_pixels
    for placed in canvas.page.panes.values():
        pane, area = placed.pane, placed.frame.area
        axes = figure.add_axes(
            (area.left / width, 1 - area.bottom / height, area.width / width, area.height / height)
        )
        for mark in pane.marks:
            _draw(axes, mark)
        axes.set(xlim=placed.frame.box[:2], ylim=placed.frame.box[2:], title=str(pane.title))
        if pane.legend:
            axes.legend(
                [axes.plot([], "o")[0] for _ in pane.legend],
                [str(key.text) for key in pane.legend],
                loc="upper left",
                ncols=8,
            )
        if pane.x:
            axes.set(xlabel=str(pane.x.title), ylabel=str(pane.y.title) if pane.y else "")
            axes.grid()
        else:
            axes.set_axis_off()
    view.resize(canvas.size())
    view.show()
    QTest.qWaitForWindowExposed(view)
    usual = _median_seconds(lambda: (view.draw(), view.repaint()))
    view.close()
    return usual


def _median_seconds(frame):
    """Return the median time of a drawing function, leaving out its first call."""
    first = seconds(frame)  # it fills the caches
    return np.median([seconds(frame) for _ in range(5 if first < 0.3 else 1)])


def _colours_of(raster):
    """Return a raster's pixels, looked up in its colour table if it has one."""
    pixels = raster.part(np.s_[:, :]) if raster.part else raster.pixels
    return pixels if raster.table is None else raster.table[pixels]


def _draw(axes, mark):
    """Draw matplotlib's nearest equivalent of a mark. Marks of other kinds are left out."""
    match mark:
        case Raster():
            axes.imshow(
                _colours_of(mark),
                aspect="auto",
                interpolation="nearest",
            )
        case Dots():
            axes.scatter(*mark.points.T, c=mark.codes)
        case Line():
            axes.plot(*mark.points.T)
        case Segments():
            ends = np.stack(np.broadcast_arrays(mark.starts, mark.ends), axis=1)
            axes.add_collection(
                LineCollection(ends, linestyles="dashed" if mark.dashed else "solid")
            )
        case Bars():
            left, right, bottom, top = mark.boxes.T
            axes.bar(left, top - bottom, right - left, bottom, align="edge")
        case Arrow():
            axes.annotate("", mark.end, mark.start, arrowprops={"arrowstyle": "-|>"})
        case InfiniteLine():
            axes.axline(mark.through, np.add(mark.through, mark.along))
        case Text() | Names():
            for text in getattr(mark, "names", [mark]):
                axes.text(*text.at, str(text.text))


def pyqtgraph_frame(canvas):
    """Return the median seconds that pyqtgraph takes to pan and redraw the same points."""
    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(*canvas.shown.points.values.T, size=3, pen=None))
    plot.resize(canvas.size())
    plot.show()
    plot.grab()

    def pan(by):
        plot.getViewBox().translateBy(x=by)
        plot.grab()

    usual = _median_seconds(partial(pan, 0.01))
    plot.close()
    return usual
