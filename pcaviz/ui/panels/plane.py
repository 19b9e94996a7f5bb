"""The Plane panel."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from pcaviz.core.clouds import MOST_POINTS
from pcaviz.core.geometry import angle_of
from pcaviz.io.samples import cloud_table
from pcaviz.model.data import Data, Edits
from pcaviz.model.scenes.plane import STEPS, PlaneScene
from pcaviz.model.settings import LAYERS
from pcaviz.model.state import State
from pcaviz.ui.form import Bound, Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.pointer import Drag, Pointer

SHORT_STEPS = ("Raw", "Centre", "Scale", "Covariance", "Vectors", "Project", "Rebuild")


class ViewPanel(Panel[PlaneScene]):
    MODES: ClassVar[Modes] = {
        "explore": (
            "Explore",
            "PC1 is the direction in which the points spread most, and PC2 is at right angles to"
            " it. Keeping only PC1 moves every point to the nearest spot on its line.",
            "drag one point far from the line, and watch it pull PC1 round.",
        ),
        "steps": (
            "Steps",
            "PCA is a short recipe. Each step is shown with its formula, worked out for the"
            " ringed point.",
            "go back and forth between Eigenvectors and Project.",
        ),
        "beat": (
            "Beat PCA",
            "Any line through the mean splits the variance in two: the part along the line, which"
            " is kept, and the part across it, which is lost. Keeping the most is the same as"
            " losing the least.",
            "turn your line until the dashes are shortest, and then reveal PC1.",
        ),
        "regression": (
            "Not regression",
            "Least squares predicts y from x, so it counts only vertical gaps. PCA treats both"
            " features alike and counts the shortest gaps. Each line wins by its own measure.",
            "lower the correlation, and see the two lines part.",
        ),
    }

    def build(self, form: Form) -> None:
        with form.only(lambda: len(self.state.data.choice.roles.features) > 2 and self.last):
            self.axis_controls(lambda: self.scene.axes, self._features)
        with form.only("explore regression"):
            form.text(
                "Drag a point to move it.\nDouble-click to add a point.\nRight-click to delete one."
            )
        with form.only("beat"):
            form.check("Reveal PC1", "plane.revealed")
        with form.only(lambda: self.state.data.choice.edits):
            form.buttons({"Put the points back": self._undo_edits})
        with form.only("explore"), form.folded("Layers"):
            for layer, text in LAYERS.items():
                form.check(text, self._layer(layer))
        with (
            form.only(lambda: self.state.data.table.sample == "cloud"),
            form.folded("Shape of the cloud"),
        ):
            form.slider("Points", self._cloud("size"), 5, MOST_POINTS, 5, ".0f")
            form.slider("Correlation", self._cloud("correlation"), -1, 1, 0.01, ".2f")
            form.slider("Noise", self._cloud("noise"), 0, 2, 0.05, ".2f")
        with form.folded("Scaling and signs"):
            self.scaling_controls()
            with form.only(lambda: self.last and self.state.mode == "explore"):
                units = form.shown_as(
                    "plane.units", lambda: "original" if self.scene.original else "normalized"
                )
                form.choice("Units", units, {"original": "Original", "normalized": "Normalised"})
            with form.only(self.has_scene):
                form.buttons({f"Flip PC{n + 1}": partial(self._flip, n) for n in (0, 1)})

    def dial(self) -> Dial | None:
        settings = self.state.plane
        if settings.mode == "steps":
            names, last = dict(enumerate(SHORT_STEPS)), len(STEPS) - 1
            return Dial(
                "Step", "plane.step", 0, last, settings.step, names, steps=True, glides=True
            )
        if settings.mode == "beat":
            degrees = {angle: f"{angle}°" for angle in (0, 180, 90, 45, 135)}
            return Dial("Angle", "plane.angle", 0, 180, settings.angle, degrees, even=True)
        return None

    def can_drag(self, pointer: Pointer) -> bool:
        return self.state.mode == "beat" or self._point_under(pointer) is not None

    def press(self, pointer: Pointer) -> Drag | None:
        if self.state.mode == "beat":
            return self.dragging(
                pointer, lambda at: self.state.set("plane.angle", self._angle_at(at))
            )
        if self.state.mode == "steps":
            return None
        index = self._point_under(pointer)
        if index is None:
            if not pointer.double or pointer.secondary:
                return None
            self.workspace.commit(self.pinned(self.scene.with_point(None, pointer.spot), pointer))
        elif pointer.secondary:
            if len(self.scene.dataset) > 2:
                self.workspace.commit(self.pinned(self.scene.without_point(index), pointer))
        else:
            row = int(self.scene.dataset.rows[index])
            grip = self.scene.points.values[index] - pointer.spot
            return self.dragging(
                pointer, lambda at: self._moved(row, at, at.kept_in_view(at.spot + grip)), now=False
            )
        return Drag()

    def _moved(self, row: int, pointer: Pointer, target: np.ndarray) -> State:
        """The point is looked up anew, since an Undo in mid-drag may have taken it away."""
        found = np.flatnonzero(self.scene.dataset.rows == row).tolist()
        return (
            self.pinned(self.scene.with_point(found[0], target), pointer) if found else self.state
        )

    def _point_under(self, pointer: Pointer) -> int | None:
        if self.state.mode == "steps":
            return None
        return self.scene.points.nearest(pointer.spot, pointer.reach)

    def _angle_at(self, pointer: Pointer) -> float:
        if pointer.pane == "angle":
            return float(min(max(pointer.spot[0], 0), 180))
        return angle_of(self.scene.normalized(pointer.spot))

    def _features(self) -> list[str]:
        data = self.state.data
        return [data.table.columns[column] for column in data.choice.roles.features]

    def _undo_edits(self) -> None:
        self.workspace.commit(self.state.set("data.choice.edits", Edits()).reset("zooms"))

    def _flip(self, component: int) -> None:
        self.workspace.commit(self.scene.flipped(component))

    def _layer(self, layer: str) -> Bound:
        return Bound(
            lambda: layer in self.state.plane.layers,
            lambda *_: self.workspace.set("plane.layers", self.state.plane.layers ^ {layer}),
        )

    def _cloud(self, name: str) -> Bound:
        def reshape(value: Any, drag: Any) -> None:
            state = self.state.set(f"plane.cloud.{name}", int(value) if name == "size" else value)
            fresh = Data.of(cloud_table(state.plane.cloud))
            data = replace(fresh, standardize=state.data.standardize, ddof=state.data.ddof)
            self.workspace.commit(replace(state, table=data).reset("zooms"), drag)

        return Bound(lambda: self.state.get(f"plane.cloud.{name}"), reshape)
