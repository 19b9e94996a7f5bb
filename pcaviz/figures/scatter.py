"""What the scatter plots of several views have in common."""

import numpy as np

from pcaviz.core.cache import cached_with_owner
from pcaviz.core.labels import Labels
from pcaviz.core.wording import tr
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Mark
from pcaviz.figures.drawing.theme import Colour, class_colours
from pcaviz.figures.drawing.tiles import as_pictures
from pcaviz.figures.drawing.words import Tip
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.shades import Shades

MOST_LINES = 600


def class_dots(
    points: np.ndarray, groups: Labels | None, selected: np.ndarray | None = None
) -> list[Dots]:
    if groups is None:
        return coloured_dots(points, ("data",), None, selected)
    return coloured_dots(
        points, class_colours(len(groups.names)), groups.codes, selected, shapes=True
    )


def coloured_dots(
    points: np.ndarray,
    colours: tuple[Colour, ...],
    codes: np.ndarray | None,
    selected: np.ndarray | None,
    shapes: bool = False,
) -> list[Dots]:
    """The points, with all but the selected ones faded."""
    if selected is None:
        return [Dots(points, colours, codes, shapes=shapes)]
    chosen = None if codes is None else _chosen(codes, selected)
    size = None if len(points) > 1000 else 11
    return [
        Dots(points, colours, codes, shapes=shapes, opacity=0.2),
        Dots(_chosen(points, selected), colours, chosen, size, shapes, opacity=1, rim="ink"),
    ]


@cached_with_owner(1)
def _chosen(values: np.ndarray, selected: np.ndarray) -> np.ndarray:
    """The same array in each frame, so that its density is counted once."""
    return np.asfortranarray(values[selected])


def class_keys(groups: Labels | None, title: str = "") -> list[Key]:
    if groups is None:
        return []
    present = _present(groups)
    keys = [
        Key(groups.names[code] or tr("(none)"), f"class {code}", shape=code) for code in present
    ]
    return [Key(f"{title}:", "muted", "none"), *keys] if title else keys


@cached_with_owner(1)
def _present(groups: Labels) -> list[int]:
    return np.flatnonzero(groups.counts()).tolist()


def some_rows(count: int) -> slice:
    """As many rows as can each be given a line."""
    return slice(None, None, -(-count // MOST_LINES))


def row_tip(
    dataset: Dataset,
    row: int,
    at: np.ndarray,
    lines: list[str],
    shades: Shades = Shades(),
) -> list[Mark]:
    heading = dataset.name_of(row) + (f" · {dataset.labels[row]}" if dataset.labels else "")
    picture = as_pictures(dataset.values[row], dataset.image, shades)[0] if dataset.image else None
    return [Dots(at[None], ("ink",), size=20, hollow=True), Tip(at, [heading, *lines], picture)]
