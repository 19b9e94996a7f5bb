"""The Space panel."""

import numpy as np

from pcaviz.drawing.theme import EM
from pcaviz.model.state.state import State
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.space.result import SpaceResult

DEGREES = 4 / EM  # for each unit of a drag


class ViewPanel(Panel[SpaceResult]):
    def build(self, form: Form) -> None:
        with form.only("flatten"):
            form.text(tr("Drag to turn the cloud."))
        with form.only("tilt"):
            form.text(tr("Drag to tilt your plane.\nShift-drag to turn the cloud."))

    def can_drag(self, pointer: Pointer) -> bool:
        return True

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.secondary:
            return None
        if self.state.mode == "flatten" or pointer.shift:
            return self.turning(pointer, "space.turn")
        start = np.array([self.state.space.bearing, self.state.space.slope])

        def tilted(at: Pointer) -> State:
            bearing, slope = start + (at.page - pointer.page) * [DEGREES, -DEGREES]
            half_turns, bearing = divmod(bearing + 90, 180)  # the same plane, seen as falling
            slope = np.clip(slope, -90, 90) * (-1) ** int(half_turns)
            return self.state.updated(
                {"space.bearing": float(bearing - 90), "space.slope": float(slope)}
            )

        return self.dragging(pointer, tilted, now=False)
