"""The Data figure: each feature's spread before and after scaling, or some of the images."""

import numpy as np

from pcaviz.core.wording import counted, ntr, tr, written
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.marks import Bars, Mark, Rule, Segments
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.surface import LINE, elided, text_width
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.tiles import as_pictures, tile_pane
from pcaviz.figures.drawing.words import Text
from pcaviz.model.views.data import DataResult

MOST_COLUMNS = 30


def panes(result: DataResult, area: Area) -> list[Pane]:
    dataset, pca = result.dataset, result.pca
    if dataset.image:
        rows = np.linspace(0, len(dataset) - 1, min(len(dataset), 32)).astype(int)
        labels = [[dataset.labels[row]] for row in rows] if dataset.labels else []
        pictures = as_pictures(dataset.values[rows], dataset.image, result.shades)
        return [tile_pane("images", area, pictures, labels=labels)]
    if result.state.mode == "table":
        return [_first_rows(result, area)]
    count = min(result.quartiles.shape[1], max(int(area.height / (1.25 * EM)) - 5, 1))
    quartiles, names = result.quartiles[:, :count], dataset.features[:count]
    normalized = (quartiles - pca.mean[:count]) / pca.scale[:count]
    cut = ntr("As given (first feature)", "As given (first {n} features)", count)
    before, after = area.columns(1.4, 1)
    return [
        _boxes(
            "given",
            before,
            quartiles,
            names,
            tr("As given") if count == len(dataset.features) else cut,
        ),
        _boxes(
            "scaled", after, normalized, None, result.state.data.preparation.outcome.capitalize()
        ),
    ]


def _first_rows(result: DataResult, area: Area) -> Pane:
    """The corner of the table that fits."""
    dataset = result.dataset
    rows = range(min(len(dataset), max(int(area.height / (1.6 * EM)) - 3, 1)))
    columns = [["", *map(dataset.name_of, rows)]]
    if dataset.labels:
        columns.append([tr("label"), *(dataset.labels[row] for row in rows)])
    for name, values in zip(
        dataset.features[:MOST_COLUMNS], dataset.values[: len(rows)].T, strict=False
    ):
        columns.append([name, *_aligned(values)])
    marks: list[Mark] = [Rule((0, 1), (1, 0), "muted", 1)]
    edge, shown = 0.0, 0
    for cells in columns:
        cells = [elided(cell, 11 * EM, bold=True) for cell in cells]
        if (edge := edge + max(text_width(cell, bold=True) for cell in cells) + EM) > area.width:
            break
        marks += [Text((edge, n + 0.5), cell, align=1, bold=n == 0) for n, cell in enumerate(cells)]
        shown += 1
    features = max(shown - 1 - bool(dataset.labels), 0)
    caption = tr(
        "{some} of {rows} and {few} of {features} are shown",
        some=len(rows),
        rows=counted(len(dataset), "row"),
        few=features,
        features=counted(len(dataset.features), "feature"),
    )
    box = (0, area.width, (area.height - LINE) / (1.6 * EM), 0)
    return Pane("table", area, box, marks, caption=[caption])


def _aligned(values: np.ndarray) -> list[str]:
    """Six digits at most, with as many decimals in each cell as the neediest has."""
    cells = [format(value, ".6g") for value in values]
    decimals = min(max(len(cell.partition(".")[2]) for cell in cells), 6)
    form = ".6g" if any("e" in cell for cell in cells) else f".{decimals}f"
    return [written(value, form) for value in values]


def _boxes(
    name: str, area: Area, quartiles: np.ndarray, names: list[str] | None, title: str
) -> Pane:
    least, lower, median, upper, greatest = quartiles
    y = np.arange(len(median))
    half = min(0.3, 0.06 * len(y))
    marks: list[Mark] = [
        Rule((0, 0), (0, 1), "muted", 1),
        Segments(np.column_stack([least, y]), np.column_stack([greatest, y]), "data", 2),
        Bars(np.column_stack([lower, upper, y - half, y + half]), ["data"]),
        Segments(
            np.column_stack([median, y - half]), np.column_stack([median, y + half]), "ink", 2.5
        ),
    ]
    left, right, _, _ = box_around(np.array([[least.min(), 0], [greatest.max(), 0]]))
    rows = Axis(ticks=list(enumerate(names)), grid=False) if names else None
    return Pane(
        name,
        area,
        (left, right, len(y) - 0.4, -0.6),
        marks,
        title,
        x=Axis(tr("range and quartiles")),
        y=rows,
    )
