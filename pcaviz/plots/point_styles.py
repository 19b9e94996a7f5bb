"""The colour and shape of each point, and the legend that says what they stand for."""

from copy import copy
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.drawing.area import Area
from pcaviz.drawing.colour_bar import ColourBar
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key, keys_that_fit
from pcaviz.drawing.theme import Colour
from pcaviz.model.analysis.colouring import SHADES, Colouring, Shade
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import ntr, retold, tr

RAMP: tuple[Colour, ...] = tuple(f"shade {n / (SHADES - 1)}" for n in range(SHADES))


class PointStyles:
    """Groups that the legend has no room for are grey, and share one key."""

    def __init__(
        self,
        colouring: Colouring,
        figure_edits: FigureEdits,
        area: Area,
        hiding: bool = False,
        plain: Colour = "data",
    ) -> None:
        self.colouring, self._touches, self._hiding = colouring, figure_edits, hiding
        groups, second = colouring.groups, colouring.shapes
        self.colours: tuple[Colour, ...] = (*RAMP, "muted") if colouring.shade else (plain,)
        self.shapes: tuple[int, ...] = (0,) * len(self.colours)
        self.keys: list[Key] = []
        if groups:
            both = second is None or second is groups
            keys = self._keys(groups, colouring.title, ("colour", "shape") if both else ("colour",))
            fitting = keys_that_fit([heading(colouring.title), *keys.values()], area) - 1
            own = dict(list(keys.items())[:fitting])
            codes = range(len(groups.names))
            self.colours = tuple(own[code].colour if code in own else "faint" for code in codes)
            self.shapes = tuple(own[code].shape if code in own else 0 for code in codes)
            self.keys = [heading(colouring.title), *own.values()]
            if rest := len(keys) - len(own):
                self.keys.append(Key(ntr("{n} other group", "{n} other groups", rest), "faint"))
        self._second: dict[int, Key] = {}
        if second and second is not groups:
            self._second = self._keys(second, colouring.shape_title, ("shape",))
            self.keys += [heading(colouring.shape_title), *self._second.values()]
        if colouring.shade and colouring.shade.gaps:
            self.keys.append(Key(tr("no value"), "muted"))

    @property
    def bar(self) -> ColourBar | None:
        return bar_of(self.colouring.title, self.colouring.shade)

    def of(self, groups: Labels) -> "PointStyles":
        """The same looks, for other rows in the same groups."""
        (point_styles := copy(self)).colouring = replace(self.colouring, groups=groups)
        return point_styles

    def dots(
        self,
        points: np.ndarray,
        selected: np.ndarray | None = None,
        size: float | None = None,
        shown: np.ndarray | None = None,
    ) -> list[Dots]:
        """Of the rows that are `shown`, with all but the selected ones faded."""
        colouring, colours, shapes = self.colouring, self.colours, self.shapes
        first = colouring.groups or colouring.shade
        codes = first.codes if first else None
        if (second := colouring.shapes) and self._second:  # a symbol for each pair
            own = [
                self._second[n].shape if n in self._second else 0 for n in range(len(second.names))
            ]
            shapes, colours = tuple(own) * len(colours), tuple(c for c in colours for _ in own)
            codes = second.codes if codes is None else _crossed(codes, second)
        if shown is not None:
            points = _chosen(points, shown)
            codes, selected = (a if a is None else _chosen(a, shown) for a in (codes, selected))
        every = Dots(points, colours, codes, size, shapes, obstacle=True)
        if selected is None:
            return [every]
        chosen = None if codes is None else _chosen(codes, selected)
        larger = size or (None if len(points) > 1000 else 11)
        picked = Dots(
            _chosen(points, selected), colours, chosen, larger, shapes, opacity=1, rim="ink"
        )
        return [replace(every, opacity=0.2), picked]

    def _keys(self, groups: Labels, column: str, shows: tuple[str, ...]) -> dict[int, Key]:
        """By code, in the legend's order."""
        own = {code: self._touches.group(column, groups.names[code]) for code in _present(groups)}
        order = sorted(own, key=lambda code: (own[code].place is None, own[code].place or 0))
        return {
            code: Key(
                retold((group := own[code]).name) or tr("(none)"),
                (group.colour or group_colour(groups, code)) if "colour" in shows else "muted",
                shape=(code if group.shape is None else group.shape) * ("shape" in shows),
                group=Words("group", group.name, column),
                shows=shows + ("hidden",) * self._hiding,
            )
            for code in order
            if not (self._hiding and own[code].hidden)
        }


def group_colour(groups: Labels, code: int) -> Colour:
    """Return a group's usual colour. Rows with no label are no group, and are grey."""
    return "muted" if groups.names[code] in UNKNOWN else f"class {code}"


def heading(title: str) -> Key:
    return Key(title, "muted", "heading")


def bar_of(title: str, shade: Shade | None) -> ColourBar | None:
    return ColourBar(title, shade.low, shade.high, RAMP, shade.calendar) if shade else None


@cached_with_owner(1)
def _present(groups: Labels) -> list[int]:
    return np.flatnonzero(groups.counts()).tolist()


@cached_with_owner(1)
def _crossed(codes: np.ndarray, second: Labels) -> np.ndarray:
    return codes.astype(np.intp) * len(second.names) + second.codes


@cached_with_owner(2)
def _chosen(values: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The same array in each frame, so that its density is counted once."""
    return np.asfortranarray(values[mask])
