"""The Two routes figure: both matrices, their eigenvalues and eigenvectors, and the race."""

import numpy as np

from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis, log_axis
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Bars, Line, Mark, Rule, Segments
from pcaviz.figures.drawing.names import Name, Names
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.tiles import as_signed, colour_map, tile_pane
from pcaviz.figures.drawing.words import Text
from pcaviz.model.scenes.routes import RoutesScene

ROUTES = (("covariance", "class 0"), ("Gram", "class 1"))
MOST_SHRUNK = 6


def panes(scene: RoutesScene, area: Area) -> list[Pane]:
    modes = {"matrices": _matrices, "vectors": _vectors, "race": _race}
    return modes[scene.state.routes.mode](scene, area)


def _matrices(scene: RoutesScene, area: Area) -> list[Pane]:
    assert scene.matrices
    above, below = area.columns(2, 1.1) if area.aspect > 1.85 else area.rows(1.45, 1)
    side = max(map(len, scene.matrices))  # one scale for both, so that their sizes compare
    plots = []
    for (route, _), matrix, part in zip(ROUTES, scene.matrices, above.columns(1, 1), strict=True):
        size = len(matrix)
        spare = (min(side, MOST_SHRUNK * len(matrix)) - len(matrix)) / 2
        picture = Raster(matrix, table=colour_map())
        edge = Bars(np.array([[0, size, size, 0]]), ["paper"], 0, outline="muted")
        title = f"{route.capitalize()}, {size:,} × {size:,}"
        box = (-spare, size + spare, size + spare, -spare)
        plots.append(
            Pane(route.lower(), part, box, [picture, edge], title, equal="shrink", clipped=False)
        )
    return [*plots, _eigenvalues(scene, below)]


def _eigenvalues(scene: RoutesScene, area: Area) -> Pane:
    keys = [Key("covariance", "class 0", "line"), Key("Gram", "class 1", "ring")]
    if scene.fits is None:
        waiting = [Text((0.5, 0.5), "Working…", "muted")]
        return Pane(
            "eigenvalues",
            area,
            (0, 1, 0, 1),
            waiting,
            x=Axis("component", []),
            y=Axis("eigenvalue", []),
            legend=keys,
        )
    first, second = (
        np.column_stack([np.arange(p.rank) + 1, np.log10(p.eigenvalues)]) for p in scene.fits
    )
    left, right, bottom, top = box_around(first, second, np.array([[2, first[0, 1]]]), margin=0.03)
    bottom, top = min(bottom, top - 1) - 0.05 * (top - bottom), top + 0.1 * (top - bottom)
    marks: list[Mark] = [
        Line(first, "class 0", 3),
        Dots(second[:: 1 + len(second) // 50], ("class 1",), size=10, hollow=True),
    ]
    x, y = Axis("component", whole=True), log_axis("eigenvalue", bottom, top)
    return Pane("eigenvalues", area, (left, right, bottom, top), marks, x=x, y=y, legend=keys)


def _vectors(scene: RoutesScene, area: Area) -> list[Pane]:
    assert scene.fits
    count, plots = min(len(pca.components) for pca in scene.fits), []
    titles = ("Eigenvectors of the covariance matrix", "Recovered from the Gram matrix")
    for (route, _), pca, title, part in zip(
        ROUTES, scene.fits, titles, area.rows(1, 1), strict=True
    ):
        vectors = pca.components[:count]
        if image := scene.pool.image:
            labels = [f"PC{n + 1}" for n in range(count)]
            plots.append(tile_pane(route.lower(), part, as_signed(vectors, image), title, labels))
            continue
        x = np.arange(vectors.shape[1]) + 1
        reach = 1.15 * np.abs(vectors[:2]).max()
        colours = ("pc1", "pc2")[:count]
        marks: list[Mark] = [
            Line(np.column_stack([x, vectors[n]]), colour) for n, colour in enumerate(colours)
        ]
        keys = [Key(colour.upper(), colour, "line") for colour in colours]
        box = (0.5, len(x) + 0.5, -reach, reach)
        plots.append(
            Pane(
                route.lower(),
                part,
                box,
                marks,
                title,
                x=Axis("feature", whole=True),
                y=Axis("loading"),
                legend=keys,
            )
        )
    return plots


def _race(scene: RoutesScene, area: Area) -> list[Pane]:
    width = len(scene.pool.features)
    rows = np.array([lap.rows for lap in scene.laps])
    tasks = (("product", "The matrix product"), ("pca", "The whole PCA"))
    plots = []
    for task, ((name, title), part) in enumerate(zip(tasks, area.parts(1, 1), strict=True)):
        times = 1000 * np.array([lap.seconds[task] for lap in scene.laps])
        top = 1.12 * times.max() if len(times) else 1
        marks: list[Mark] = [Rule((width, 0), (0, 1), "muted", dashed=True)]
        for route, (_, colour) in enumerate(ROUTES if len(times) else ()):
            least, median, most = (
                np.column_stack([rows, t])
                for t in np.percentile(times[:, route], [0, 50, 100], axis=1)
            )
            shape = np.full(len(rows), route)
            marks += [
                Line(median, colour),
                Segments(least, most, colour, 2),
                Dots(median, (colour,) * 2, shape, 10, True),
            ]
        marks.append(Names([Name((width, 0.95 * top), "N = D", "muted")]))
        keys = [Key(route, colour, shape=n) for n, (route, colour) in enumerate(ROUTES)]
        box = (0, 1.05 * max(scene.rows, width), 0, top)
        plots.append(
            Pane(
                name,
                part,
                box,
                marks,
                title,
                x=Axis("rows N", whole=True),
                y=Axis("milliseconds"),
                legend=keys,
            )
        )
    return plots
