"""The panes on show, drawn again with matplotlib, and a crowd of points in stock pyqtgraph."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from benchmarks.measure import seconds
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.marks import Line, Segments
from pcaviz.figures.drawing.raster import Raster


def matplotlib_frame(canvas):
    """Seconds to redraw the same pictures, points and lines. Making the artists is not counted."""
    figure = Figure((canvas.width() / 100, canvas.height() / 100), dpi=100)
    figure.suptitle(canvas.shown.sentence)
    width, height = np.array([canvas.width(), canvas.height()]) * 16 / canvas.text_pixels
    for placed in canvas.page.panes.values():
        pane, area = placed.pane, placed.frame.area
        axes = figure.add_axes(
            (area.left / width, 1 - area.bottom / height, area.width / width, area.height / height)
        )
        for mark in pane.marks:
            if isinstance(mark, Raster):
                axes.imshow(
                    mark.colours(np.s_[:, :]) if mark.colours else mark.pixels,
                    aspect="auto",
                    interpolation="nearest",
                )
            elif isinstance(mark, Dots):
                axes.scatter(*mark.points.T, c=mark.codes)
            elif isinstance(mark, Line):
                axes.plot(*mark.points.T)
            elif isinstance(mark, Segments):
                axes.add_collection(
                    LineCollection(
                        np.stack(np.broadcast_arrays(mark.starts, mark.ends), axis=1),
                        linestyles="dashed" if mark.dashed else "solid",
                    )
                )
        axes.set(xlim=placed.frame.box[:2], ylim=placed.frame.box[2:], title=pane.title)
        axes.set(
            xlabel=pane.x.title, ylabel=pane.y.title if pane.y else ""
        ) if pane.x else axes.set_axis_off()
    draw = FigureCanvasAgg(figure).draw
    return min(seconds(draw) for _ in range(3))


def pyqtgraph_frame(canvas):
    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(*canvas.shown.points.values.T, size=3, pen=None))
    plot.resize(canvas.size())
    plot.show()
    plot.grab()

    def pan(by):
        plot.getViewBox().translateBy(x=by)
        plot.grab()

    quickest = min(seconds(partial(pan, 0.01)) for _ in range(3))
    plot.close()
    return quickest
