"""The Space panel."""

import numpy as np

from pcaviz.drawing.theme import EM
from pcaviz.model.state.state import State
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.space.result import SpaceResult

DEGREES = 4 / EM  # of tilt, for each unit of the page that the pointer moves


class ViewPanel(Panel[SpaceResult]):
    PREPARATION_IN_SIGHT = "scale"

    def build(self, form: Form) -> None:
        """Add the hints on turning the cloud and tilting the plane."""
        with form.only("flatten"):
            form.text(tr("Drag to turn the cloud."))
        with form.only("tilt"):
            form.text(tr("Drag to tilt your plane.\nShift-drag to turn the cloud."))

    def can_drag(self, pointer: Pointer) -> bool:
        return True

    def press(self, pointer: Pointer) -> Drag | None:
        """Start a drag that turns the cloud, or that tilts the user's plane where there is one."""
        if pointer.secondary:
            return None
        if pointer.shift or not self.result.plane_draggable:
            return self.turning(pointer, "space.turn")
        start = np.array([self.state.space.bearing, self.state.space.slope])

        def tilted(at: Pointer) -> State:
            bearing, slope = start + (at.page - pointer.page) * [DEGREES, -DEGREES]
            slope = np.clip(slope, -90, 90)
            # The bearing stays within ±90°. A plane that rises one way falls the opposite way.
            wraps, bearing = divmod(bearing + 90, 180)
            if wraps % 2:
                slope = -slope
            return self.state.updated(
                {"space.bearing": float(bearing - 90), "space.slope": float(slope)}
            )

        return self.dragging(pointer, tilted, now=False)
