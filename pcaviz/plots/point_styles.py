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
from pcaviz.text.phrase import AnyText, nphrase, phrase

# The colours of a continuous scale, from its low end to its high one.
RAMP: tuple[Colour, ...] = tuple(f"shade {n / (SHADES - 1)}" for n in range(SHADES))
ESTIMATED: Colour = "rebuilt"  # of gaps, and of whatever stands in for them


class PointStyles:
    """The colour and shape of each group's points, and the keys of their legend.

    Groups that the legend has no room for are grey, and share one key. With `hiding`, the user
    may hide groups. `plain` is the colour of points that nothing else colours.
    """

    def __init__(
        self,
        colouring: Colouring,
        figure_edits: FigureEdits,
        area: Area,
        hiding: bool = False,
        plain: Colour = "data",
    ) -> None:
        self.colouring, self._figure_edits, self._hiding = colouring, figure_edits, hiding
        groups, shape_groups = colouring.groups, colouring.shapes
        # These two are indexed by a group's code, or by a shade's.
        self.colours: tuple[Colour, ...] = (*RAMP, "muted") if colouring.shade else (plain,)
        self.shapes: tuple[int, ...] = (0,) * len(self.colours)
        self.keys: list[Key] = []
        if groups:
            both = shape_groups is None or shape_groups is groups
            keys = self._group_keys(
                groups, colouring.title, ("colour", "shape") if both else ("colour",)
            )
            fitting = keys_that_fit([heading_key(colouring.title), *keys.values()], area) - 1
            listed = dict(list(keys.items())[:fitting])
            codes = range(len(groups.names))
            self.colours = tuple(listed[n].colour if n in listed else "faint" for n in codes)
            self.shapes = tuple(listed[n].shape if n in listed else 0 for n in codes)
            self.keys = [heading_key(colouring.title), *listed.values()]
            if rest := len(keys) - len(listed):
                self.keys.append(Key(nphrase("{n} other group", "{n} other groups", rest), "faint"))
        self._shape_keys: dict[int, Key] = {}  # if the shapes show another column than the colours
        if shape_groups and shape_groups is not groups:
            self._shape_keys = self._group_keys(shape_groups, colouring.shape_title, ("shape",))
            self.keys += [heading_key(colouring.shape_title), *self._shape_keys.values()]
        if colouring.shade and colouring.shade.gaps:
            self.keys.append(Key(phrase("no value"), "muted"))

    @property
    def bar(self) -> ColourBar | None:
        """Return the colour bar if the points are shaded by a number, and otherwise None."""
        return bar_of(self.colouring.title, self.colouring.shade)

    def of(self, groups: Labels) -> "PointStyles":
        """Return a copy that styles other rows, which fall into the same groups."""
        point_styles = copy(self)
        point_styles.colouring = replace(self.colouring, groups=groups)
        return point_styles

    def dots(
        self,
        points: np.ndarray,
        selected: np.ndarray | None = None,
        size: float | None = None,
        shown: np.ndarray | None = None,
        firm: np.ndarray | None = None,
    ) -> list[Dots]:
        """Return the marks for the rows in the mask `shown`, or for all if there is none.

        Given the mask `selected`, those rows are drawn on top and the rest are faded. Given the
        mask `firm`, the rest are faded and those rows look as usual.
        """
        if firm is not None:
            (every,) = self.dots(points, None, size, shown)
            (solid,) = self.dots(points, None, size, firm if shown is None else firm & shown)
            return [replace(every, opacity=0.2), solid]
        colouring, colours, shapes = self.colouring, self.colours, self.shapes
        coloured_by, shape_groups = colouring.groups or colouring.shade, colouring.shapes
        codes = coloured_by.codes if coloured_by else None
        if shape_groups and self._shape_keys:  # a symbol for each pair of a colour and a shape
            keys = self._shape_keys
            symbols = [keys[n].shape if n in keys else 0 for n in range(len(shape_groups.names))]
            shapes = tuple(symbols) * len(colours)
            colours = tuple(colour for colour in colours for _ in symbols)
            codes = shape_groups.codes if codes is None else _pair_codes(codes, shape_groups)
        if shown is not None:
            points = _masked(points, shown)
            codes = None if codes is None else _masked(codes, shown)
            selected = None if selected is None else _masked(selected, shown)
        every = Dots(points, colours, codes, size, shapes, obstacle=True, rows=shown)
        if selected is None:
            return [every]
        chosen = None if codes is None else _masked(codes, selected)
        larger = size or (None if len(points) > 1000 else 11)
        picked = Dots(
            _masked(points, selected), colours, chosen, larger, shapes, opacity=1, rim="ink"
        )
        return [replace(every, opacity=0.33), replace(picked, rows=selected)]

    def _group_keys(
        self, groups: Labels, column: AnyText, shows: tuple[str, ...]
    ) -> dict[int, Key]:
        """Return a key for each group that has rows and is not hidden, by code, in legend order.

        `shows` says whether the keys stand for the colour, the shape or both.
        """
        edits = {
            code: self._figure_edits.group(column, groups.shown_name(code))
            for code in _codes_present(groups)
        }
        order = sorted(edits, key=lambda code: (edits[code].place is None, edits[code].place or 0))
        keys = {}
        for code in order:
            group = edits[code]
            if self._hiding and group.hidden:
                continue
            colour = group.colour or group_colour(groups, code)
            usual_shape = 0 if groups.names[code] in UNKNOWN else code
            shape = usual_shape if group.shape is None else group.shape
            keys[code] = Key(
                groups.shown_name(code) or phrase("(none)"),
                colour if "colour" in shows else "muted",
                shape=shape if "shape" in shows else 0,
                group=Words("group", group.name, group.column),
                shows=(*shows, "hidden") if self._hiding else shows,
            )
        return keys


def group_colour(groups: Labels, code: int) -> Colour:
    """Return a group's usual colour. Rows with no label are no group, and are grey."""
    return "faint" if groups.names[code] in UNKNOWN else f"class {code}"


def heading_key(title: AnyText) -> Key:
    """Return a line of the legend that is a heading, with no symbol."""
    return Key(title, "muted", "heading")


def bar_of(title: AnyText, shade: Shade | None) -> ColourBar | None:
    """Return the colour bar for a shading, or None if there is no shading."""
    return ColourBar(title, shade.low, shade.high, RAMP, shade.calendar) if shade else None


@cached_with_owner(1)
def _codes_present(groups: Labels) -> list[int]:
    """Return the codes of the groups that have any rows."""
    return np.flatnonzero(groups.counts()).tolist()


@cached_with_owner(1)
def _pair_codes(codes: np.ndarray, shape_groups: Labels) -> np.ndarray:
    """Return for each row one code that stands for both its colour and its shape."""
    return codes.astype(np.intp) * len(shape_groups.names) + shape_groups.codes


@cached_with_owner(2)
def _masked(values: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return the values under a mask: the same array in each frame, so its density is cached."""
    return np.asfortranarray(values[mask])
