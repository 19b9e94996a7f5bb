"""The Clusters figure: the steps of K-means, the elbow, clusters against labels, mean images."""

import numpy as np

from pcaviz.core.geometry import cell_borders
from pcaviz.core.labels import Labels
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.brush import LINE, text_width
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Bars, Line, Mark, Rule, Segments
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.theme import EM, class_colours
from pcaviz.figures.drawing.tiles import as_pictures, tile_pane
from pcaviz.figures.drawing.words import Text
from pcaviz.figures.scatter import class_dots, class_keys, coloured_dots, row_tip, some_rows
from pcaviz.model.scenes.clusters import ClustersScene

MOST_KEYS = 20


def panes(scene: ClustersScene, area: Area) -> list[Pane]:
    modes = {"steps": _steps, "elbow": _elbow, "labels": _labels, "centres": _centres}
    return modes[scene.state.clusters.mode](scene, area)


def _cluster_keys(count: int) -> list[Key]:
    numbers = Labels(np.arange(count), [str(n + 1) for n in range(count)])
    return class_keys(numbers, "cluster") if count <= MOST_KEYS else []


def _steps(scene: ClustersScene, area: Area) -> list[Pane]:
    settings, sheet, labels = scene.state.clusters, scene.sheet, scene.labels
    points, centres = sheet.points, sheet.shown(scene.centres)
    colours = class_colours(len(centres))
    keys = _cluster_keys(len(centres))
    keys.append(Key("path of a centre", "ink", "line"))
    marks: list[Mark] = []
    if settings.borders and scene.space.dimensions == 2 and labels:
        # These are the borders by which the points were last assigned.
        judges = sheet.shown(scene.clustering.run[(scene.step - 1) // 2].centres)
        borders = cell_borders(judges, 20 * float(np.ptp([points.low, points.high], axis=0).max()))
        marks.append(Segments(borders[:, 0], borders[:, 1], "muted", 1.5, dashed=True))
        keys.append(Key("cell border", "muted", "dashes"))
    if settings.lines and labels:
        rows = some_rows(len(labels))
        members, codes = points.values[rows], labels.codes[rows]
        marks += [
            Segments(members[codes == n], centres[n][None], colour, 1, opacity=0.5)
            for n, colour in enumerate(colours)
        ]
    marks += (
        class_dots(points.values, labels, scene.selected)
        if labels
        else coloured_dots(points.values, ("muted",), None, scene.selected)
    )
    so_far = scene.clustering.run[: scene.step // 2 + 1]
    trails = sheet.shown(np.array([iteration.centres for iteration in so_far]))
    marks += [Line(trail, "ink", 2) for trail in trails.swapaxes(0, 1)]
    size = round(min(26, max(area.width / 28, 15)))
    marks.append(Dots(trails[0], ("ink",), size=7, opacity=1))
    marks.append(
        Dots(centres, colours, np.arange(len(centres)), size, shapes=True, opacity=1, rim="ink")
    )

    def hover(spot: np.ndarray, reach: float) -> dict[str, list[Mark]]:
        if (row := points.nearest(spot, reach / 2)) is None:
            return {}
        lines = [f"cluster {labels[row]}"] if labels else []
        return {"clusters": row_tip(scene.dataset, row, points.values[row], lines, scene.shades)}

    x, y = map(Axis, sheet.titles)
    box = box_around(points.low, points.high)
    return [
        Pane(
            "clusters",
            area,
            box,
            marks,
            x=x,
            y=y,
            equal="widen",
            legend=keys,
            zoom="clusters",
            hover=hover,
        )
    ]


def _elbow(scene: ClustersScene, area: Area) -> list[Pane]:
    found = np.array([[k, run.cost, run.silhouette] for k, run in scene.curve.items()])
    most = max(10, len(scene.centres) + 3)
    charts = [
        ("elbow", "Elbow", f"cost in {scene.state.data.units}", found[:, [0, 1]], "error"),
        ("silhouette", "Silhouette", "mean silhouette", found[1:, [0, 2]], "data"),
    ]
    plots = []
    for (name, title, measure, points, colour), part in zip(charts, area.parts(1, 1), strict=True):
        marks: list[Mark] = [Rule((len(scene.centres), 0), (0, 1), "ink", 2)]
        marks += [Line(points, colour, 3), Dots(points, (colour,), size=12, opacity=1)]
        box = (0.5, most + 0.5, *box_around(points, np.zeros((1, 2)))[2:])
        x = Axis("clusters K", [(k, str(k)) for k in range(1, most + 1, 1 + most // 16)])
        plots.append(
            Pane(
                name,
                part,
                box,
                marks,
                title,
                x=x,
                y=Axis(measure),
                pick=lambda spot: min(max(round(spot[0]), 1), most),
            )
        )
    return plots


def _labels(scene: ClustersScene, area: Area) -> list[Pane]:
    assert scene.crossed is not None and scene.classes
    counts, names = scene.crossed, scene.classes.names
    rows, columns = np.nonzero(counts)
    boxes = np.column_stack([columns - 0.5, columns + 0.5, rows + 0.5, rows - 0.5])
    strengths = 0.06 + 0.54 * counts[rows, columns] / counts.max()
    marks: list[Mark] = [Bars(boxes, ["data"], strengths, outline="paper")]
    cell = (area.width - 5 * EM) / len(names), (area.height - 3 * LINE) / len(counts)
    if cell[0] > text_width(f"{counts.max():,}") + 2 and cell[1] > EM:
        marks += [Text((x, y), f"{counts[y, x]:,}") for y, x in np.argwhere(counts).tolist()]
    x = Axis("label", list(enumerate(names)), grid=False)
    y = Axis("cluster", [(n, str(n + 1)) for n in range(len(counts))], grid=False)
    return [
        Pane("labels", area, (-0.5, len(names) - 0.5, len(counts) - 0.5, -0.5), marks, x=x, y=y)
    ]


def _centres(scene: ClustersScene, area: Area) -> list[Pane]:
    count = len(scene.centres)
    if image := scene.dataset.image:
        pictures = as_pictures(scene.space.to_rows(scene.centres), image, scene.shades)
        labels = [f"cluster {n + 1}" for n in range(count)]
        for n, size in enumerate(scene.labels.counts() if scene.labels else ()):
            labels[n] += f" · {size:,}"
        return [tile_pane("centres", area, pictures, labels=labels)]
    profiles = scene.space.pca.normalize(scene.space.to_rows(scene.centres))
    profiles = profiles[:, : max(int(area.height / (1.4 * EM)) - 4, 2)]
    y, marks = np.arange(profiles.shape[1]), [Rule((0, 0), (0, 1), "muted", 1)]
    lines = [
        Line(np.column_stack([profile, y]), f"class {n}") for n, profile in enumerate(profiles)
    ]
    spots = np.column_stack([profiles.ravel(), np.tile(y, count)])
    dots = Dots(
        spots, class_colours(count), np.repeat(range(count), len(y)), 13, shapes=True, opacity=1
    )
    box = (*box_around(spots)[:2], len(y) - 0.5, -0.5)
    x = Axis(f"{scene.state.data.scaling} value")
    features = Axis(ticks=list(enumerate(scene.dataset.features[: len(y)])))
    return [
        Pane(
            "centres",
            area,
            box,
            [*marks, *lines, dots],
            x=x,
            y=features,
            legend=_cluster_keys(count),
        )
    ]
