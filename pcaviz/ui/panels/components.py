"""The Components panel."""

from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from pcaviz.figures.drawing.marks import Line
from pcaviz.model.scenes.components import ComponentsScene
from pcaviz.ui.form import Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.pointer import Drag, Pointer
from pcaviz.ui.tables import Sortable, table_view

COLOURS = {
    "label": "Label",
    "feature": "A feature",
    "clusters": "K-means cluster",
    "none": "Nothing",
}


class ViewPanel(Panel[ComponentsScene]):
    MODES: ClassVar[Modes] = {
        "scores": (
            "Scores",
            "A score is a row’s position along a component. Rows that are alike land close"
            " together, though PCA never sees their labels.",
            "lasso a group of points, and find them in the other views.",
        ),
        "biplot": (
            "Biplot",
            "Each arrow shows the way in which a feature grows across the plot."
            " Rows far along an arrow have high values of that feature.",
            "colour by a feature, and compare the colours with its arrow.",
        ),
        "circle": (
            "Circle",
            "Long arrows that point the same way are features that rise together, and opposite"
            " ones are opposed. A short arrow lies mostly along other components.",
            "put PC3 up the side, and see which arrows grow.",
        ),
        "loadings": (
            "Loadings",
            "A loading is a feature’s weight in a component. Their squares add up to 1, so each"
            " square is that feature’s contribution.",
            "show the table, and click a heading to sort by it.",
        ),
        "scree": (
            "Scree",
            "An eigenvalue is the variance along its component. Kaiser’s rule keeps those above 1"
            " for standardised data; parallel analysis keeps those above what shuffled data would"
            " give.",
            "drag k to the bend in the curve, and read the variance kept.",
        ),
        "cloud": (
            "3D",
            "The usual scores plot is this cloud’s shadow on the tinted sheet.",
            "turn the cloud until you see the sheet edge-on. That spread is what 2D leaves out.",
        ),
    }

    def build(self, form: Form) -> None:
        self._loadings = Sortable()
        self._table = self.owned(table_view("Loadings table", self._loadings))
        self._table.verticalHeader().hide()
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._table.setSortingEnabled(True)
        with form.only(lambda: self.last and self.state.mode != "scree"):
            self.axis_controls(
                lambda: self.scene.axes, lambda: [f"PC{n + 1}" for n in range(self.scene.pca.rank)]
            )
        with form.only("scores biplot cloud"):
            form.choice("Colour by", "components.colour", COLOURS)
            with form.only(lambda: self.last and self.state.components.colour == "feature"):
                form.choice("Feature", "components.feature", lambda: self.scene.dataset.features)
        with form.only("scores biplot"):
            form.segments("Dragging", "components.tool", {"pan": "Pan", "lasso": "Lasso"})
            form.check("Row names", "components.names")
            form.check("Group ellipses", "components.ellipses")
        self.selection_controls()
        with form.only("loadings"):
            form.segments("Show as", "components.table", {False: "Bars", True: "Table"})
        with form.only("scree"):
            form.check("Parallel analysis", "components.parallel")
        with form.folded():
            self.scaling_controls()

    def dial(self) -> Dial | None:
        scree = self.state.mode == "scree"
        return Dial("Components", "data.k", 0, self.scene.pca.rank, self.scene.k) if scree else None

    def centre(self) -> QWidget | None:
        if not (self.last and self.state.mode == "loadings" and self.state.components.table):
            return None
        scene, columns = self.scene, {"Feature": ""}
        for measure, form in (("loading", ".6f"), ("contribution", ".2%"), ("correlation", ".4f")):
            columns |= {f"PC{axis + 1}\n{measure}": form for axis in scene.axes}
        values = np.hstack([scene.loadings, scene.loadings**2, scene.correlations])
        self._loadings.show_values(scene.dataset.features, columns, values)
        return self._table

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud"

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.pane == "cloud":
            return self.turning(pointer, "components.turn")
        if pointer.pane == "scores" and (pointer.shift or self.state.components.tool == "lasso"):
            return self._lasso(pointer)
        return self.picking(pointer, "data.k")

    def _lasso(self, pointer: Pointer) -> Drag:
        outline, scene = [pointer.spot], self.scene

        def move(at: Pointer) -> None:
            outline.append(at.spot)
            self.canvas.set_overlay({"scores": [Line(np.array(outline), "ink", 1.5, fill=0.1)]})

        def end() -> None:
            self.canvas.set_overlay({})
            if scene.state is self.state:
                self.workspace.commit(scene.lassoed(np.array(outline)))

        return Drag(move, end)
