"""The style and the user's own changes, as they bear on one pane."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.drawing.dots import USUAL_OPACITY, Dots
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.pane import Pane
from pcaviz.model.data.figure_edits import Box, FigureEdits, Pair, PaneEdits, Words
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.style import Style
from pcaviz.model.state.state import State

NOWHERE = 1e200, 1e200


@dataclass(frozen=True)
class Finish:
    style: Style
    figure_edits: FigureEdits
    own: PaneEdits
    signs: Pair  # −1 for an axis whose component is flipped

    @classmethod
    def of(cls, state: State, pane: Pane) -> "Finish":
        """A pane on other axes is another pane, with notes and limits of its own."""
        axes = [
            Words.of(axis.title).key if axis.component is None else str(axis.component)
            for axis in (pane.x, pane.y)
            if axis
        ]
        key = "/".join([state.view, state.mode, pane.name, *axes * bool(pane.equal)])
        flipped = state.content.flip if isinstance(state.content, TableSetup) else ()
        x, y = (-1 if n is not None and n + 1 in flipped else 1 for n in pane.components)
        return cls(state.style, state.figure_edits, state.figure_edits.pane(key), (x, y))

    @property
    def title(self) -> Words:
        """For a pane that has none of its own."""
        return Words("title", self.own.key)

    def mirrored(self, pair: Pair | np.ndarray) -> Pair:
        """From what is stored to what is on show, and back."""
        return float(pair[0] * self.signs[0]), float(pair[1] * self.signs[1])

    def mirrored_box(self, box: Box) -> Box:
        left, right = box[:2] if self.signs[0] > 0 else (-box[1], -box[0])
        bottom, top = box[2:] if self.signs[1] > 0 else (-box[3], -box[2])
        return left, right, bottom, top

    def following(self, spot_of: Callable[[int], np.ndarray | None]) -> "Finish":
        """With each note that belongs to a row where that row now is, or else out of sight."""
        spots = {note.row: spot_of(note.row) for note in self.own.notes if note.row is not None}
        tips = {row: NOWHERE if at is None else self.mirrored(at) for row, at in spots.items()}
        notes = (
            note if note.row is None else replace(note, tip=tips[note.row])
            for note in self.own.notes
        )
        return replace(self, own=replace(self.own, notes=tuple(notes))) if tips else self

    def applied(self, pane: Pane) -> Pane:
        style = self.style
        if self.own.limits:
            pane = replace(
                pane, box=self.mirrored_box(self.own.limits), equal=pane.equal and "shrink"
            )
        if not style.grid:
            pane = replace(
                pane,
                x=pane.x and replace(pane.x, grid=False),
                y=pane.y and replace(pane.y, grid=False),
            )
        if (style.point_size, style.opacity) != (1, USUAL_OPACITY):
            pane = replace(pane, marks=list(map(self._sized, pane.marks)))
        return replace(pane, legend=()) if style.legend == "none" else pane

    def _sized(self, mark: Mark) -> Mark:
        if not isinstance(mark, Dots):
            return mark
        opacity = self.style.opacity if mark.opacity == USUAL_OPACITY else mark.opacity
        return replace(mark, scale=self.style.point_size, opacity=opacity)
