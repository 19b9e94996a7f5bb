"""The Two routes figure: both matrices, their eigenvalues and eigenvectors, and the race."""

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, log_axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark, Segments
from pcaviz.drawing.names import Name, Names
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.prose import with_formula
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.tiles import as_signed, colour_map, tile_pane
from pcaviz.drawing.words import Text
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import msg, pc, tr
from pcaviz.views.routes.result import MatricesResult, RaceResult, VectorsResult

ROUTES = ("covariance", "gram")  # the names of their panes
NAMES, COLOURS = (msg("covariance"), msg("Gram")), ("class 0", "class 1")
TITLES = (msg("Covariance, {size} × {size}"), msg("Gram, {size} × {size}"))
MOST_SHRUNK = 4  # the smaller matrix is drawn at least a quarter as wide as the larger


def matrices_panes(result: MatricesResult, area: Area) -> list[Pane]:
    """Draw the covariance and Gram matrices, and a chart of their eigenvalues."""
    above, below = area.columns(2, 1.1) if area.aspect > 1.85 else area.rows(1.45, 1)
    side = max(map(len, result.matrices))  # one scale for both, so that their sizes compare
    plots = []
    for route, heading, colour, matrix, part in zip(
        ROUTES, TITLES, COLOURS, result.matrices, above.columns(1, 1), strict=True
    ):
        size = len(matrix)
        spare = (min(side, MOST_SHRUNK * len(matrix)) - len(matrix)) / 2
        picture = Raster(matrix, table=colour_map())
        edge = Line(size * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]), colour, 3)
        title = phrase(heading, size=size)
        box = (-spare, size + spare, size + spare, -spare)
        plots.append(Pane(route, part, box, [picture, edge], title, equal="shrink", clipped=False))
    return [*plots, _eigenvalue_pane(result, below)]


def _eigenvalue_pane(result: MatricesResult, area: Area) -> Pane:
    """Plot both routes' eigenvalues on a log scale, or say that they are being worked out."""
    keys = [Key(phrase("covariance"), "class 0", "line"), Key(phrase("Gram"), "class 1", "ring")]
    if result.comparison is None:
        waiting = [Text((0.5, 0.5), tr("Working…"), "muted")]
        return Pane(
            "eigenvalues",
            area,
            (0, 1, 0, 1),
            waiting,
            x=Axis(phrase("component"), []),
            y=Axis(phrase("eigenvalue"), []),
            legend=keys,
            label=tr("Eigenvalues"),
        )
    by_covariance, by_gram = (
        np.column_stack([np.arange(p.rank) + 1, np.log10(p.eigenvalues)])
        for p in result.comparison.fits
    )
    # The axis spans the smaller matrix, so that its zero eigenvalues show as empty places.
    last = max(2, min(map(len, result.matrices)))
    left, right, bottom, top = box_around(
        by_covariance, by_gram, np.array([[last, by_covariance[0, 1]]]), margin=0.05
    )
    span = max(top - bottom, 1)  # in powers of ten
    bottom, top = top - 1.05 * span, top + 0.1 * span
    marks: list[Mark] = [
        Line(by_covariance, "class 0", 3),
        Dots(
            by_gram[np.unique(np.linspace(0, len(by_gram) - 1, 50).astype(int))],
            ("class 1",),
            size=10,
            hollow=True,
        ),
    ]
    x, y = Axis(phrase("component"), whole=True), log_axis(phrase("eigenvalue"), bottom, top)
    return Pane(
        "eigenvalues",
        area,
        (left, right, bottom, top),
        marks,
        x=x,
        y=y,
        legend=keys,
        label=tr("Eigenvalues"),
    )


def vectors_panes(result: VectorsResult, area: Area) -> list[Pane]:
    """Draw each route's first components, as images or as lines, above the derivation."""
    count = min(len(pca.components) for pca in result.comparison.fits)
    plots = []
    area, formula = with_formula(area, result.formula)
    titles = (
        phrase("Eigenvectors of the covariance matrix"),
        phrase("Recovered from the Gram matrix"),
    )
    for route, pca, title, part in zip(
        ROUTES, result.comparison.fits, titles, area.parts(1, 1, beside_from=2.6), strict=True
    ):
        vectors = pca.components[:count]
        if image := result.pool.image:
            labels = [[pc(n)] for n in range(count)]
            plots.append(tile_pane(route, part, as_signed(vectors, image), title, labels))
            continue
        x = np.arange(vectors.shape[1]) + 1
        reach = 1.15 * np.abs(vectors[:2]).max()
        colours = ("pc1", "pc2")[:count]
        marks: list[Mark] = [
            Line(np.column_stack([x, vectors[n]]), colour) for n, colour in enumerate(colours)
        ]
        keys = [Key(pc(n), colour, "line") for n, colour in enumerate(colours)]
        box = (0.5, len(x) + 0.5, -reach, reach)
        plots.append(
            Pane(
                route,
                part,
                box,
                marks,
                title,
                x=Axis(phrase("feature"), whole=True),
                y=Axis(phrase("loading")),
                legend=keys,
            )
        )
    return plots + formula


def race_panes(result: RaceResult, area: Area) -> list[Pane]:
    """Plot each route's time against n, for the matrix product and for the whole PCA."""
    width = len(result.pool.features)
    rows = np.array([lap.rows for lap in result.laps])
    tasks = (("product", phrase("The matrix product")), ("pca", phrase("The whole PCA")))
    plots = []
    for task, ((name, title), part) in enumerate(zip(tasks, area.parts(1, 1), strict=True)):
        times = 1000 * np.array([lap.seconds[task] for lap in result.laps])
        # One slow run must not flatten the rest, so its range may run off the top.
        top = 1.3 * np.median(times, axis=2).max() if len(times) else 1
        marks: list[Mark] = [InfiniteLine((width, 0), (0, 1), "muted", dashed=True)]
        for route, colour in enumerate(COLOURS if len(times) else ()):
            least, median, most = (
                np.column_stack([rows, t])
                for t in np.percentile(times[:, route], [0, 50, 100], axis=1)
            )
            marks += [
                Line(median, colour),
                Segments(least, most, colour, 2),
                Dots(median, (colour,), size=10, shapes=(route,)),
            ]
        marks.append(Names([Name((width, 0.95 * top), "n = d", "muted")]))
        keys = [Key(phrase(name), COLOURS[n], shape=n) for n, name in enumerate(NAMES)]
        box = (0, 1.05 * max(result.rows, width), 0, top)
        plots.append(
            Pane(
                name,
                part,
                box,
                marks,
                title,
                x=Axis(phrase("rows n"), whole=True),
                y=Axis(phrase("milliseconds")),
                legend=keys,
            )
        )
    return plots
