"""The Plane panel."""

from dataclasses import replace
from functools import partial

import numpy as np

from pcaviz.core.geometry import angle_of
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.data.setup import PointEdits
from pcaviz.model.settings.view_settings import MORE
from pcaviz.model.state.state import State
from pcaviz.plots.scatter import ring_at
from pcaviz.text.wording import pc, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.plane.result import PlaneResult


class ViewPanel(Panel[PlaneResult]):
    PREPARATION_IN_SIGHT = "scale divisor"

    def build(self, form: Form) -> None:
        """Add the hints on dragging, and the button that puts edited points back."""
        with (
            form.only("explore regression"),
            form.only(lambda: not self.state.shows_matrix),
            form.only(lambda: not self.last or self.result.movable),
        ):
            form.text(
                tr(
                    "Drag a point to move it.\nDouble-click to add a point.\nRight-click to"
                    " delete one."
                )
            )
        self.matrix_button()
        with form.only(lambda: self.state.shows_matrix):  # a textbook's signs may differ
            self._flip_buttons(form)
        with form.only("beat"):
            form.text(tr("Drag your line round, to keep as much variance as you can."))
        form.occasional(
            tr("Put the points back"), self._undo_edits, lambda: self.state.data.subset.edits
        )

    def build_fold(self, title: str, form: Form) -> None:
        if title == MORE:
            self._flip_buttons(form)

    def _flip_buttons(self, form: Form) -> None:
        with form.only(lambda: self.last):
            form.buttons(
                {tr("Flip {component}", component=pc(n)): partial(self._flip, n) for n in (0, 1)}
            )

    def can_drag(self, pointer: Pointer) -> bool:
        result = self.result
        if result.line_draggable:
            return True
        return result.points_editable and result.movable and self._point_under(pointer) is not None

    def press(self, pointer: Pointer) -> Drag | None:
        """Drag the user's line, or else move, add or delete a point, as the tab allows."""
        if self.result.line_draggable and not pointer.secondary:
            return self.dragging(
                pointer, lambda at: self.state.set("plane.angle", self._angle_at(at))
            )
        if not self.result.points_editable:
            return None
        index = self._point_under(pointer)
        if index is None:
            if not (pointer.double and self.result.movable) or pointer.secondary:
                return None
            self.workspace.commit(self.pinned(self.result.with_point(None, pointer.spot), pointer))
        elif pointer.secondary:
            if len(self.result.dataset) > 2:
                self.workspace.commit(self.pinned(self.result.without_point(index), pointer))
        elif not self.result.movable:
            return None
        else:
            return self._dragging_point(index, pointer)
        return Drag()

    def _dragging_point(self, index: int, pointer: Pointer) -> Drag:
        """Start dragging a point. Among very many points, a ring stands in until the drag rests."""
        row = int(self.result.dataset.rows[index])
        grip = self.result.points.values[index] - pointer.spot  # so that the point does not jump

        def target(at: Pointer) -> np.ndarray:
            return at.kept_in_view(at.spot + grip)

        drag = self.dragging(pointer, lambda at: self._moved(row, at, target(at)), now=False)
        crowded = len(self.result.dataset) > QUICK_ROWS
        return replace(drag, sketch=lambda at: [ring_at(target(at))]) if crowded else drag

    def _moved(self, row: int, pointer: Pointer, target: np.ndarray) -> State:
        """Return the state with the point of this table row moved to the target.

        The point is looked up anew, since an Undo in mid-drag may have taken it away.
        """
        found = np.flatnonzero(self.result.dataset.rows == row).tolist()
        if not found:
            return self.state
        return self.pinned(self.result.with_point(found[0], target), pointer)

    def _point_under(self, pointer: Pointer) -> int | None:
        return self.result.points.nearest(pointer.spot, pointer.reach)

    def _angle_at(self, pointer: Pointer) -> float:
        """Return the angle that the pointer picks, in either the chart of angles or the plot."""
        if pointer.pane == "angle":
            return float(min(max(pointer.spot[0], 0), 180))
        return angle_of(self.result.normalized(pointer.spot))

    def _undo_edits(self) -> None:
        """Discard every move, addition and deletion of points, and reset the zoom."""
        self.workspace.commit(self.state.set("data.subset.edits", PointEdits()).reset("zooms"))

    def _flip(self, component: int) -> None:
        self.workspace.commit(self.result.flipped(component))
