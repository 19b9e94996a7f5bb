"""The Clusters figure: the steps of K-means, the elbow, clusters against labels, mean images."""

from functools import partial

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.cells import CellBorders
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Bars, InfiniteLine, Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.surface import LINE, text_width
from pcaviz.drawing.theme import EM
from pcaviz.drawing.tiles import as_pictures, tile_pane
from pcaviz.drawing.words import Text
from pcaviz.model.analysis.colouring import Colouring
from pcaviz.model.data.figure_edits import FigureEdits
from pcaviz.plots.features import UPRIGHT
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.scatter import row_tip, rows_to_give_lines
from pcaviz.text.phrase import Phrase, counted_phrase, giveaway, phrase
from pcaviz.text.wording import fixed, number, tr
from pcaviz.views.clusters.result import ClustersResult, ElbowResult, LabelsResult, StartsResult


def _cluster_styles(result: ClustersResult, area: Area) -> PointStyles:
    """Return a colour and a shape for every cluster, even one that is empty."""
    count = len(result.centres)
    numbers = Labels(np.arange(count), [str(n + 1) for n in range(count)])
    return PointStyles(Colouring(phrase("cluster"), numbers), result.state.figure_edits, area)


def fading_keys(result: ClustersResult) -> list[Key]:
    """Return a key for the rows that are faded for changing cluster, if there are any."""
    return [] if result.firm is None else [Key(phrase("faded: changes sides"), "faint")]


def steps_panes(result: ClustersResult, area: Area) -> list[Pane]:
    """Draw the points by cluster at the step on show, with the centres and their paths so far."""
    settings, projection, labels = result.state.clusters, result.projection, result.labels
    points, centres = projection.points, projection.shown(result.centres)
    point_styles = _cluster_styles(result, area)
    colours = point_styles.colours
    keys = [
        *point_styles.keys,
        *fading_keys(result),
        Key(phrase("path of a centre"), "ink", "line"),
    ]
    marks: list[Mark] = []
    if settings.borders and result.space.dimensions == 2 and labels:
        # These are the borders by which the points were last assigned.
        assigned_to = projection.shown(result.clustering.run[(result.step - 1) // 2].centres)
        extent = float(np.ptp([points.low, points.high], axis=0).max())
        marks.append(CellBorders(assigned_to, 20 * extent))
        keys.append(Key(phrase("cell border"), "muted", "dashes"))
    if settings.lines and labels:
        rows = rows_to_give_lines(len(labels))
        members, codes = points.values[rows], labels.codes[rows]
        marks += [
            Segments(members[codes == n], centres[n][None], colour, 1, opacity=0.5, rows=codes == n)
            for n, colour in enumerate(colours)
        ]
    if labels:
        row_styles = point_styles.of(labels)
    else:
        row_styles = PointStyles(Colouring(), FigureEdits(), area, plain="muted")
    marks += row_styles.dots(points.values, result.selected, firm=result.firm)
    so_far = result.clustering.run[: result.step // 2 + 1]
    trails = projection.shown(np.array([iteration.centres for iteration in so_far]))
    marks += [Line(trail, "ink", 2) for trail in trails.swapaxes(0, 1)]
    size = round(min(26, max(area.width / 28, 15)))
    marks.append(Dots(trails[0], ("ink",), size=7, opacity=1))
    marks.append(
        Dots(
            centres,
            colours,
            np.arange(len(centres)),
            size,
            point_styles.shapes,
            opacity=1,
            rim="ink",
        )
    )

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        if (row := points.nearest(spot, reach / 2)) is None:
            return {}
        lines = [result.named.title(labels.codes[row])] if labels else []
        return {"clusters": row_tip(result.dataset, row, points.values[row], lines, result.shades)}

    x, y = map(Axis, projection.titles)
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
            caption=_centres_caption(result) if settings.coordinates else [],
            zoom="clusters",
            hover=hover,
        )
    ]


def _centres_caption(result: ClustersResult) -> list[Phrase]:
    """Return a line that gives the centres' coordinates, or none if there are too many."""
    coordinates = result.coordinates
    if not coordinates:
        return []
    # No-break spaces keep each centre on one line.
    numbered = (f"{n}: {text}".replace(" ", "\u00a0") for n, text in enumerate(coordinates, 1))
    units = result.state.data.preparation.unscaled_units
    return [
        giveaway(tr("Centres, in {units}:  {centres}", units=units, centres="   ".join(numbered)))
    ]


def starts_panes(result: StartsResult, area: Area) -> list[Pane]:
    """Draw a small plot of each run on show. Those that are stuck have a tinted background."""
    projection, point_styles = result.projection, _cluster_styles(result, area)
    points = projection.points
    across = 3 if area.aspect > 1 else 2
    cells = area.grid(across, len(result.on_show) // across)
    plots, reach = [], 10 * np.ptp([points.low, points.high], axis=0).max()
    backdrop = np.array([box_around(points.low - reach, points.high + reach)])
    for n, (place, cell) in enumerate(zip(result.on_show, cells, strict=True)):
        rival = result.rivals[place]
        trails = projection.shown(np.array([iteration.centres for iteration in rival.run]))
        # Colours go from left to right, so that runs that end alike also look alike.
        codes, labels = np.lexsort(trails[-1].T[::-1]).argsort(), rival.final_labels()
        cost = number(rival.cost, 5)
        stuck = place in result.stuck
        marks: list[Mark] = [
            Bars(backdrop, ["error" if stuck else "panel"], 0.12 if stuck else 1),
            *point_styles.of(Labels(codes[labels.codes], labels.names)).dots(points.values),
            *(Line(trail, "ink", 1.5) for trail in trails.swapaxes(0, 1)),
            Dots(trails[0], ("ink",), size=6, opacity=1),
            Dots(
                trails[-1],
                point_styles.colours,
                codes,
                15,
                point_styles.shapes,
                opacity=1,
                rim="ink",
            ),
        ]
        caption = tr("stuck at cost {cost}", cost=cost) if stuck else tr("cost {cost}", cost=cost)
        plots.append(
            Pane(
                f"start{n + 1}",
                cell,
                box_around(points.low, points.high),
                marks,
                caption=[giveaway(caption)],
                equal="widen",
                pick=partial(_pick_rival, place),
                label=tr("Start {number}", number=n + 1),
            )
        )
    return plots


def _pick_rival(index: int, spot: np.ndarray) -> int:
    """Return the index of a pane's run, wherever in the pane the spot is."""
    return index


def elbow_panes(result: ElbowResult, area: Area) -> list[Pane]:
    """Chart the cost and the silhouette against K, with a line at the chosen K."""
    curve = np.array([[k, run.cost, run.silhouette] for k, run in result.curve.items()])
    most = max(10, len(result.centres) + 3)
    charts = [
        (
            "elbow",
            phrase("Elbow"),
            phrase("cost in {units}", units=result.state.data.preparation.units),
            curve[:, [0, 1]],
            "error",
        ),
        ("silhouette", phrase("Silhouette"), phrase("mean silhouette"), curve[1:, [0, 2]], "data"),
    ]
    plots = []
    for (name, title, measure, points, colour), part in zip(charts, area.parts(1, 1), strict=True):
        marks: list[Mark] = [InfiniteLine((len(result.centres), 0), (0, 1), "ink", 2)]
        marks += [Line(points, colour, 3), Dots(points, (colour,), size=12, opacity=1)]
        box = (0.5, most + 0.5, *box_around(points, np.zeros((1, 2)))[2:])
        x = Axis(phrase("clusters K"), [(k, str(k)) for k in range(1, most + 1, 1 + most // 16)])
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


def labels_panes(result: LabelsResult, area: Area) -> list[Pane]:
    """Draw the counts of rows by cluster and label as a shaded grid, with numbers if they fit."""
    counts, names = result.crossed, result.classes.names
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    boxes = np.column_stack([columns - 0.5, columns + 0.5, rows + 0.5, rows - 0.5])
    strengths = 0.06 * (counts > 0) + 0.54 * counts / counts.max()
    marks: list[Mark] = [Bars(boxes, ["data"], strengths.ravel(), outline="grid")]
    cell = (area.width - 5 * EM) / len(names), (area.height - 3 * LINE) / len(counts)
    room = min(cell[0] / (text_width(fixed(counts.max())) + 2), cell[1] / EM)
    if room > 1:
        size = min(max(room / 3, 1), 2)
        marks += [
            Text((x, y), fixed(count), "ink" if count else "muted", size=size)
            for (y, x), count in np.ndenumerate(counts)
            if count or size > 1
        ]
    data = result.state.data
    column = data.table.columns[data.subset.roles.label or 0]
    x = Axis(phrase("label"), list(enumerate(names)), grid=False, named=True, column=column)
    ticks = list(enumerate(result.named.names))
    y = Axis(phrase("cluster"), ticks, grid=False, named=True, column="cluster")
    return [
        Pane("labels", area, (-0.5, len(names) - 0.5, len(counts) - 0.5, -0.5), marks, x=x, y=y)
    ]


def centres_panes(result: ClustersResult, area: Area) -> list[Pane]:
    """Draw the centres as pictures if the rows are images, or else as profiles."""
    count = len(result.centres)
    if image := result.dataset.image:
        pictures = as_pictures(result.space.to_rows(result.centres), image, result.shades)
        # Each picture has a choice of labels, from the longest to the shortest.
        labels = [[tr("cluster {number}", number=n + 1), str(n + 1)] for n in range(count)]
        for n, name in enumerate(result.named.given_names):
            if name:
                labels[n][0] = result.named.title(n)
        for n, size in enumerate(result.labels.counts() if result.labels else ()):
            labels[n].insert(0, f"{labels[n][0]} · {fixed(size)}")
        return [tile_pane("centres", area, pictures, labels=labels)]
    return [_profiles_pane(result, area)]


def _profiles_pane(result: ClustersResult, area: Area) -> Pane:
    """Draw each centre as a line through its normalised value of each feature that fits."""
    count = len(result.centres)
    point_styles = _cluster_styles(result, area)
    profiles = result.space.pca.normalize(result.space.to_rows(result.centres))
    profiles = profiles[:, : max(int(area.height / (1.4 * EM)) - 5, 2)]
    y, total = np.arange(profiles.shape[1]), len(result.dataset.features)
    cut_short = phrase(
        "The first {some} of {features}", some=len(y), features=counted_phrase(total, "feature")
    )
    lines = [
        Line(np.column_stack([profile, y]), point_styles.colours[n])
        for n, profile in enumerate(profiles)
    ]
    spots = np.column_stack([profiles.ravel(), np.tile(y, count)])
    dots = Dots(
        spots,
        point_styles.colours,
        np.repeat(range(count), len(y)),
        13,
        point_styles.shapes,
        opacity=1,
    )
    box = (*box_around(spots)[:2], len(y) - 0.5, -0.5)
    x = Axis(result.state.data.preparation.axis_title(phrase("value")))
    if result.dataset.levels:
        x = Axis(phrase("value, as it is fitted"))
    features = Axis(ticks=list(enumerate(result.dataset.features[: len(y)])), named=True)
    return Pane(
        "centres",
        area,
        box,
        [UPRIGHT, *lines, dots],
        x=x,
        y=features,
        legend=point_styles.keys,
        caption=[giveaway(cut_short)] if len(y) < total else [],
    )
