"""Applies the style and the user's own edits to one pane."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaviz.drawing.dots import USUAL_OPACITY, Dots
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.pane import Pane
from pcaviz.model.data.figure_edits import Box, FigureEdits, Pair, PaneEdits, Words
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.style import Style
from pcaviz.model.state.state import State

NOWHERE = 1e200, 1e200  # a position that is outside every plot


@dataclass(frozen=True)
class PaneStyling:
    """The style, and the user's edits, that apply to one pane."""

    style: Style
    figure_edits: FigureEdits  # the edits that all the figures of this data share
    pane_edits: PaneEdits  # the edits to this pane alone
    signs: Pair  # −1 for an axis whose component is flipped

    @classmethod
    def of(cls, state: State, pane: Pane) -> Self:
        """Look up the style and edits for a pane.

        A pane with equal scales has separate notes and limits for each pair of axes that it shows.
        """
        axes = [
            Words.of(axis.title).key if axis.component is None else str(axis.component)
            for axis in (pane.x, pane.y)
            if axis
        ]
        key_parts = [state.view, state.mode, pane.name]
        if pane.equal:
            key_parts += axes
        key = "/".join(key_parts)
        flipped = state.content.flip if isinstance(state.content, TableSetup) else ()
        x, y = (-1 if n is not None and n + 1 in flipped else 1 for n in pane.components)
        return cls(state.style, state.figure_edits, state.figure_edits.pane(key), (x, y))

    @property
    def title(self) -> Words:
        """Return the key under which the user's title for an untitled pane is stored."""
        return Words("title", self.pane_edits.key)

    def mirrored(self, pair: Pair | np.ndarray) -> Pair:
        """Negate x and y where their components are flipped.

        This converts a stored position to the one on show, and also back.
        """
        return float(pair[0] * self.signs[0]), float(pair[1] * self.signs[1])

    def mirrored_box(self, box: Box) -> Box:
        """Mirror axis limits where their components are flipped, as `mirrored` does a point."""
        left, right = box[:2] if self.signs[0] > 0 else (-box[1], -box[0])
        bottom, top = box[2:] if self.signs[1] > 0 else (-box[3], -box[2])
        return left, right, bottom, top

    def following(self, spot_of: Callable[[int], np.ndarray | None]) -> Self:
        """Return a copy in which each note that belongs to a row points to where that row is now.

        The note of a row that is not drawn is moved out of sight.
        """
        spots = {
            note.row: spot_of(note.row) for note in self.pane_edits.notes if note.row is not None
        }
        tips = {row: NOWHERE if at is None else self.mirrored(at) for row, at in spots.items()}
        notes = (
            note if note.row is None else replace(note, tip=tips[note.row])
            for note in self.pane_edits.notes
        )
        return (
            replace(self, pane_edits=replace(self.pane_edits, notes=tuple(notes))) if tips else self
        )

    def applied(self, pane: Pane) -> Pane:
        """Return the pane with the user's limits, and the style's grid, points and legend."""
        style = self.style
        if self.pane_edits.limits:
            limits = self.mirrored_box(self.pane_edits.limits)
            pane = replace(pane, box=limits, equal="shrink" if pane.equal else None)
        if not style.grid:
            pane = replace(
                pane,
                x=replace(pane.x, grid=False) if pane.x else None,
                y=replace(pane.y, grid=False) if pane.y else None,
            )
        if (style.point_size, style.opacity) != (1, USUAL_OPACITY):
            pane = replace(pane, marks=list(map(self._with_point_style, pane.marks)))
        return replace(pane, legend=()) if style.legend == "none" else pane

    def _with_point_style(self, mark: Mark) -> Mark:
        """Give dots the style's size and opacity. Return any other mark as it is."""
        if not isinstance(mark, Dots):
            return mark
        opacity = self.style.opacity if mark.opacity == USUAL_OPACITY else mark.opacity
        return replace(mark, scale=self.style.point_size, opacity=opacity)
