"""The marks of a plot that is part of the way from one picture to another.

A mark that is in both pictures travels. One that is in only one of them fades, or else falls
from where it comes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcaviz.drawing.cells import CellBorders
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.likeness import alike
from pcaviz.drawing.marks import Arrow, Bars, InfiniteLine, Line, Mark, Point, Segments, Whiskers
from pcaviz.drawing.names import PlacedNames
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.words import Text

MOST_MIXED_BYTES = 500_000  # of a picture; a larger one is quicker to paint twice than to mix
# The fields that hold positions in the data, for the marks that move by those alone.
PLACES: dict[type, tuple[str, ...]] = {
    Arrow: ("start", "end"),
    CellBorders: ("centres",),
    Dots: ("points",),
    Segments: ("starts", "ends"),
    Text: ("at",),
    Whiskers: ("starts", "ends"),
}


@dataclass(frozen=True)
class Faded:
    """A mark that paints another, partly transparent and in a frame of its own."""

    mark: Mark
    frame: Frame
    opacity: float = 1

    def paint(self, surface: Surface, frame: Frame) -> None:
        if self.opacity > 0:
            surface.painter.setOpacity(self.opacity)
            self.mark.paint(surface, self.frame)
            surface.painter.setOpacity(1)


def partners(old: Sequence[Mark], new: Sequence[Mark]) -> dict[int, int]:
    """Return the index among the `old` marks of each `new` one that stands for the same thing.

    Marks that have not changed are paired first, and the others in their order.
    """
    found: dict[int, int] = {}
    free = dict(enumerate(old))
    for is_partner in (_is_unchanged, _is_same_thing):
        for number, mark in enumerate(new):
            fitting = (n for n, earlier in free.items() if is_partner(earlier, mark))
            if number not in found and (partner := next(fitting, None)) is not None:
                found[number] = partner
                del free[partner]
    return found


def _is_unchanged(old: Mark, new: Mark) -> bool:
    return type(old) is type(new) and alike(old, new)


def _is_same_thing(old: Any, new: Any) -> bool:
    """Tell whether two marks stand for one thing, so that the first may travel to the second."""
    if type(old) is not type(new):
        return False

    def share(*names: str) -> bool:
        return all(alike(getattr(old, name), getattr(new, name)) for name in names)

    places = PLACES.get(type(new), ())
    if any(np.shape(getattr(old, name)) != np.shape(getattr(new, name)) for name in places):
        return False
    match new:
        case Dots():
            recoloured = len(old.colours) == len(new.colours) > 1 and share("size", "hollow")
            return share("obstacle", "rows") and (new.obstacle or recoloured or share("colours"))
        case Segments():
            return share("colour", "dashed", "rows")
        case Line():
            common = min(len(old.points), len(new.points))
            grows = common > 0 and alike(old.points[:common], new.points[:common])
            return share("colour", "dashed") and (grows or 0 < len(old.points) == len(new.points))
        case Arrow() | InfiniteLine():
            return share("colour", "dashed")
        case Bars():
            return old.boxes.shape == new.boxes.shape
        case Raster():
            return old.pixels.shape == new.pixels.shape
        case Text():
            return share("text") or share("at")
        case PlacedNames():
            return bool(old.names and new.names) and alike(*map(_texts_of, (old, new)))
    return bool(places)


def _texts_of(names: PlacedNames) -> list[str]:
    return [str(name.text) for name in names.names]


@dataclass(frozen=True)
class Blend:
    """One moment of the way, at which the old marks and the new each have a frame."""

    old_frame: Frame
    new_frame: Frame
    share: float  # of the way, from 0 to 1
    lingering: bool  # if not, the old marks give only the places from which the new ones start

    def marks(self, old: Sequence[Mark], new: Sequence[Mark], pairs: dict[int, int]) -> list[Faded]:
        """Return the marks to paint, from back to front. `pairs` comes from `partners`."""
        layers: list[tuple[float, Faded]] = []
        for number, mark in enumerate(new):
            if number in pairs:
                both = self._travelling(old[pairs[number]], mark)
                fading = both if self.lingering else [replace(both[-1], opacity=1)]
            else:
                fading = [Faded(_emerged(mark, self.share), self.new_frame, _rising(self.share))]
            layers += [(number, faded) for faded in fading]
        depths, depth = {partner: number for number, partner in pairs.items()}, -1
        for number, mark in enumerate(old if self.lingering else ()):
            depth = depths.get(number, depth)
            if number not in depths:  # it stays just above the mark that it was above
                left = 1 - self.share
                layers.append(
                    (depth + 0.5, Faded(_emerged(mark, left), self.old_frame, _rising(left)))
                )
        return [faded for _, faded in sorted(layers, key=lambda layer: layer[0])]

    def _travelling(self, old: Any, new: Any) -> list[Faded]:
        """Return a mark on its way. If its look changes, the old look fades out under the new."""
        if _is_unchanged(old, new) and self.old_frame == self.new_frame:
            return [Faded(new, self.new_frame)]
        if isinstance(new, Raster):
            return self._dissolving(old, new)
        places = self._places(old, new)
        old, new = replace(old, **places), replace(new, **places)
        if alike(old, new) or isinstance(new, Text):  # two numbers in one place are unreadable
            return [Faded(new, self.new_frame)]
        return [
            Faded(old, self.new_frame, _rising(1 - self.share)),
            Faded(new, self.new_frame, _rising(self.share)),
        ]

    def _dissolving(self, old: Raster, new: Raster) -> list[Faded]:
        """Return one picture as it turns into another of its size."""
        plain = all(own.table is None and own.part is None for own in (old, new))
        if plain and new.pixels.size <= MOST_MIXED_BYTES and self.lingering:
            pixels = mixed(old.pixels, new.pixels, self.share).round().astype(np.uint8)
            return [Faded(replace(new, pixels=pixels), self.new_frame)]
        # The old one stays whole, or the paper would show through both.
        return [Faded(old, self.old_frame), Faded(new, self.new_frame, self.share)]

    def _places(self, old: Any, new: Any) -> dict[str, Any]:
        """Return the fields that say where a mark is on its way, in the new frame."""
        match new:
            case Line():  # a path that grows is drawn out from its last point
                count = max(len(old.points), len(new.points))
                ends = (line.points.take(range(count), axis=0, mode="clip") for line in (old, new))
                return {"points": self._spots(*ends)}
            case InfiniteLine():
                through = self._spots(old.through, new.through)
                return {"through": through, "along": self._turned(old.along, new.along)}
            case Bars():
                corners = (bars.boxes.reshape(-1, 2, 2).swapaxes(1, 2) for bars in (old, new))
                return {"boxes": self._spots(*corners).swapaxes(1, 2).reshape(-1, 4)}
            case PlacedNames():
                names = [
                    replace(
                        name,
                        spot=mixed(before.spot, name.spot, self.share),
                        area=before.area.towards(name.area, self.share),
                    )
                    for before, name in zip(old.names, new.names, strict=True)
                ]
                return {"names": names}
        return {
            name: self._spots(getattr(old, name), getattr(new, name))
            for name in PLACES.get(type(new), ())
        }

    def _spots(self, old: Point, new: Point) -> np.ndarray:
        """Return positions that move straight across the page, whatever each frame's units."""
        start, end = self.old_frame.to_page(old), self.new_frame.to_page(new)
        return self.new_frame.to_data(mixed(start, end, self.share))

    def _turned(self, old: Point, new: Point) -> np.ndarray:
        """Return the direction of a line that turns at an even pace, by the shorter way."""
        start, end = (
            np.arctan2(*(np.asarray(along) * frame.scale)[::-1])
            for along, frame in ((old, self.old_frame), (new, self.new_frame))
        )
        angle = start + self.share * ((end - start + np.pi / 2) % np.pi - np.pi / 2)
        return np.array([np.cos(angle), np.sin(angle)]) / self.new_frame.scale


def mixed(start: Any, end: Any, share: float) -> np.ndarray:
    """Return the numbers that are a share of the way from `start` to `end`."""
    return (1 - share) * np.asarray(start) + share * np.asarray(end)


def _rising(share: float) -> float:
    """Return an opacity that rises early, so that two marks which cross-fade are never both dim."""
    return 1 - (1 - share) ** 2


def _emerged(mark: Mark, share: float) -> Mark:
    """Return a mark that has fallen or grown a share of its way, if it is of a kind that does."""
    match mark:
        case Dots() if mark.source is not None:
            return replace(mark, points=mixed(mark.source, mark.points, share))
        case Segments() if mark.grows:
            return replace(mark, ends=mixed(mark.starts, mark.ends, share))
        case Arrow():
            return replace(mark, end=mixed(mark.start, mark.end, share))
    return mark
