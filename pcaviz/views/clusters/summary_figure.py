"""The page of Summary: the map coloured by cluster, and a card for each cluster."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import Frame, box_around
from pcaviz.drawing.marks import Bars, Line, Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import LINE, Surface, elided, text_width, wrapped
from pcaviz.drawing.theme import EM, Colour
from pcaviz.drawing.tiles import as_pictures
from pcaviz.drawing.words import Text, Tooltip
from pcaviz.model.data.figure_edits import Box
from pcaviz.plots.point_styles import PointStyles
from pcaviz.plots.row_names import map_names
from pcaviz.plots.scatter import map_point_size, point_styles_of, row_keys, row_marks, tip_for_place
from pcaviz.text.phrase import giveaway
from pcaviz.text.wording import fixed, ntr, tr
from pcaviz.views.clusters.figure import fading_keys
from pcaviz.views.clusters.summary import Portrait, SummaryResult
from pcaviz.views.clusters.summary_words import (
    curve_axis,
    size_text,
    stability_text,
    traits,
    typical_names,
)

SMALL = 0.85  # the size of the cards' text where room is short
PADDING = 0.25 * EM
INDENT = 1.4 * EM  # leaves room for the symbol
LEAST_CARD = SMALL * LINE + PADDING
NARROWEST_CARD = 12 * EM
CARD_BELOW = 5 * SMALL * LINE + 2 * PADDING  # the height of a card under the map


@dataclass(frozen=True)
class _Inset:
    """A mark that paints another in a part of a pane whose units are the page's."""

    area: Area
    box: Box
    mark: Mark

    def paint(self, surface: Surface, frame: Frame) -> None:
        left, top = frame.to_page((self.area.left, self.area.top))
        right, bottom = frame.to_page((self.area.right, self.area.bottom))
        self.mark.paint(surface, Frame(Area(left, top, right - left, bottom - top), self.box))


def summary_panes(result: SummaryResult, area: Area) -> list[Pane]:
    """Return the map, with the cards beside it or, on a narrow page, below if they are few."""
    count, across = len(result.portraits), max(int(area.width / NARROWEST_CARD), 1)
    across = math.ceil(count / math.ceil(count / across))  # so that the rows are evenly filled
    height = math.ceil(count / across) * CARD_BELOW
    if area.aspect < 1.15 and height <= 0.45 * area.height:
        plot, side = area.with_footer(height)
    elif area.aspect >= 0.7:
        across = 1
        width = min(float(np.clip(0.4 * area.width, 15 * EM, 26 * EM)), area.width / 2)
        plot, side = area.columns(area.width - width, width)
    else:
        plot, side = area.rows(1.2, 1)
    point_styles = point_styles_of(result, plot)
    return [_map_pane(result, point_styles, plot), _cards_pane(result, point_styles, side, across)]


def _map_pane(result: SummaryResult, point_styles: PointStyles, area: Area) -> Pane:
    """Plot the rows by cluster, with their names."""
    points, count = result.points, len(result.dataset)
    marks = row_marks(result, point_styles, points, map_point_size(result, area), firm=result.firm)
    marks.append(map_names(result))

    def hover(spot: np.ndarray, reach: np.ndarray) -> dict[str, list[Mark]]:
        """Name the row under the pointer, and its cluster."""
        if (place := result.place_near(spot, reach)) is None:
            return {}
        lines = [result.named.title(result.named.codes[place])] if place < count else []
        return {"map": tip_for_place(result, place, points.values[place], lines)}

    x, y = (Axis(title, grid=False) for title in result.projection.titles)
    return Pane(
        "map",
        area,
        box_around(points.low, points.high, margin=0.09),
        marks,
        x=x,
        y=y,
        equal="widen",
        legend=[*row_keys(result, point_styles), *fading_keys(result)],
        zoom="map",
        hover=hover,
        label=tr("Map"),
    )


def _cards_pane(result: SummaryResult, point_styles: PointStyles, area: Area, across: int) -> Pane:
    """Draw a card for each cluster that there is room for. A click picks a cluster."""
    portraits, marks = result.portraits, list[Mark]()
    room = Area(0, 0, area.width, area.height)
    if len(portraits) > across * int(room.height / LEAST_CARD):
        room = room.inset(bottom=LINE)
        portraits = portraits[: across * max(int(room.height / LEAST_CARD), 1)]
        rest = len(result.portraits) - len(portraits)
        note = ntr("and {n} more cluster", "and {n} more clusters", rest)
        marks.append(_text(INDENT, area.height - LINE / 2, note, area.width, SMALL, "muted"))
    down = math.ceil(len(portraits) / across)
    width, height = room.width / across, min(room.height / down, 6.5 * LINE)
    cells = [
        Area(n % across * width, n // across * height, width, height) for n in range(len(portraits))
    ]
    selected = result.selected_cluster
    for portrait, cell in zip(portraits, cells, strict=True):
        card = cell.inset(right=PADDING, bottom=min(height / 16, PADDING))
        marks += _card(result, portrait, point_styles, card, portrait.code == selected)

    def portrait_at(spot: np.ndarray) -> Portrait | None:
        pairs = zip(portraits, cells, strict=True)
        return next((portrait for portrait, cell in pairs if cell.holds(spot)), None)

    def pick(spot: np.ndarray) -> int | None:
        portrait = portrait_at(spot)
        return portrait.code if portrait else None

    def hover(spot: np.ndarray, _reach: np.ndarray) -> dict[str, list[Mark]]:
        """Tell all about the cluster under the pointer, since its card may be too small to."""
        if not (portrait := portrait_at(spot)):
            return {}
        lines = [result.named.title(portrait.code), *traits(result, portrait, 60)]
        lines.append(_typical_line(typical_names(result, portrait)[:3]))
        if result.trust:
            lines.append(stability_text(result, portrait))
        corner = (result.points.high[0], result.points.low[1])
        return {"map": [Tooltip(corner, lines, cornered=True)]}

    box = (0, area.width, area.height, 0)
    return Pane("cards", area, box, marks, pick=pick, hover=hover, label=tr("Clusters"))


def _card(
    result: SummaryResult, portrait: Portrait, styles: PointStyles, card: Area, selected: bool
) -> list[Mark]:
    """Draw one cluster's symbol, title and size, and as much more as the card has room for."""
    colour, shape = styles.colours[portrait.code], styles.shapes[portrait.code]
    size = 1 if card.height >= 5 * LINE + PADDING and card.width >= 18 * EM else SMALL
    line = size * LINE
    lines = max(int((card.height - 2) / line), 1)
    top = card.top + min(max(card.height - lines * line, 0) / 2, PADDING)
    inner = Area(card.left + INDENT, top, card.width - INDENT - PADDING, lines * line)
    edges = np.array([[card.left, card.right, card.bottom, card.top]])
    middle = np.array([[card.left + INDENT / 2, top + line / 2]])
    marks: list[Mark] = [
        Bars(edges, [colour], 0.3 if selected else 0.09),
        Dots(middle, (colour,), size=12, shapes=(shape,), opacity=1),
    ]
    body, counted = inner.inset(top=line), size_text(result, portrait)
    title, least_counted = result.named.title(portrait.code), fixed(portrait.size)

    def fits_beside_title(text: str) -> bool:
        return size * (text_width(title, bold=True) + text_width(text)) + PADDING <= inner.width

    if result.trust:
        stability = stability_text(result, portrait)
        has_spare_line = lines >= (5 if result.dataset.image else 3)
        if fits_beside_title(f"{counted} · {stability}") or not has_spare_line:
            counted = f"{counted} · {stability}"
            least_counted += f" · {fixed(result.trust.stabilities[portrait.code], 2)}"
        else:
            marks.append(_text(body.left, body.top + line / 2, stability, body.width, size))
            body, lines = body.inset(top=line), lines - 1
    if result.dataset.image and lines >= 4:
        marks += _pictures(result, portrait, replace(body, height=card.bottom - body.top - PADDING))
    elif result.dataset.image:  # the pictures go beside the words, to have the card's whole height
        taken = size * max(text_width(counted), 5.2 * EM) + PADDING
        if lines == 1:
            taken += size * 5.2 * EM
        inner = replace(inner, width=min(taken, inner.width))
        beside = Area(inner.right + PADDING, card.top, card.right - inner.right, card.height)
        marks += _pictures(result, portrait, beside.inset(top=1, right=PADDING, bottom=1))
    else:
        marks += _description(result, portrait, colour, body, lines - 1, size)
    room, y = inner.width, top + line / 2
    if result.dataset.image and 1 < lines < 4:
        marks.append(_text(inner.left, y + line, counted, room, size, "muted"))
    else:
        if not fits_beside_title(counted):
            counted = least_counted  # the name matters more than the share
        marks.append(Text((inner.right, y), giveaway(counted), "muted", 1, size=size))
        room -= size * text_width(counted) + PADDING
    marks.append(_text(inner.left, y, title, room, size, bold=True))
    return marks


def _description(
    result: SummaryResult, portrait: Portrait, colour: Colour, body: Area, lines: int, size: float
) -> list[Mark]:
    """Fill so many lines with a cluster's traits and typical rows, and its curve if it has one."""
    marks: list[Mark] = []
    if curve_axis(result) and lines >= 4:
        lines = 2
        marks += _curve(result, portrait, colour, body.inset(top=lines * size * LINE + 2))
    if not lines:
        return marks
    width = body.width / size
    texts = _fitting(traits(result, portrait), ", ".join, width, min(max(lines - 1, 1), 3))
    typical = _fitting(typical_names(result, portrait), _typical_line, width, lines - len(texts))
    for n, text in enumerate([*texts, *typical]):
        y, shade = body.top + (n + 0.5) * size * LINE, "ink" if n < len(texts) else "muted"
        marks.append(_text(body.left, y, text, body.width, size, shade))
    return marks


def _fitting(
    items: Sequence[str], write: Callable[[Sequence[str]], str], width: float, most: int
) -> list[str]:
    """Write as many of the items as fit whole in `most` lines. A first that does not is kept."""
    if not (items and most):
        return []
    # No-break spaces keep each item on one line.
    whole = [item.replace(" ", "\u00a0") for item in items]
    for count in range(len(items), 0, -1):
        lines = wrapped(write(whole[:count]), width)
        if len(lines) <= most and all(text_width(item) <= width for item in whole[:count]):
            return [line.replace("\u00a0", " ") for line in lines]
    lines = wrapped(write(items[:1]), width)
    return [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]


def _typical_line(names: Sequence[str]) -> str:
    return tr("Typical: {names}", names=", ".join(names))


def _text(
    x: float,
    y: float,
    text: str,
    room: float,
    size: float,
    colour: Colour = "ink",
    bold: bool = False,
) -> Text:
    """Return a line of text that starts at x, and is cut short if it is wider than `room`."""
    short = str(elided(text, room / size, bold))
    return Text((x, y), giveaway(short), colour, 0, bold=bold, size=size)


def _pictures(result: SummaryResult, portrait: Portrait, area: Area) -> list[Mark]:
    """Draw a cluster's mean picture, and after a gap as many of its most typical as fit."""
    assert result.dataset.image
    rows = np.vstack([portrait.mean, result.dataset.values[portrait.typical]])
    pictures = as_pictures(rows, result.dataset.image, result.shades)
    high, wide = pictures.shape[1:3]
    width = min(area.height * wide / high, (area.width - 3 * PADDING) / 3)
    marks: list[Mark] = []
    for n, picture in enumerate(pictures):
        left = area.left + n * (width + 2) + (2 * PADDING if n else 0)
        if width >= 1 and left + width <= area.right + 1:
            place = Area(left, area.top, width, width * high / wide)
            marks.append(_Inset(place, (0, wide, high, 0), Raster(picture)))
    return marks


def _curve(result: SummaryResult, portrait: Portrait, colour: Colour, area: Area) -> list[Mark]:
    """Draw a cluster's mean curve less the mean of all rows, on a scale that all cards share."""
    reach = max(np.abs(other.mean - result.pca.mean).max() for other in result.portraits) or 1
    along = curve_axis(result)
    assert along
    x = along.places[result.dataset.kept]
    box = (x.min(), x.max() if len(x) > 1 else x[0] + 1, -reach, reach)
    level = Line(np.array([[box[0], 0], [box[1], 0]]), "muted", 1, dashed=True)
    curve = Line(np.column_stack([x, portrait.mean - result.pca.mean]), colour, 2)
    return [_Inset(area, box, mark) for mark in (level, curve)]
