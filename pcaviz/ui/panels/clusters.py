"""The Clusters panel."""

from typing import ClassVar

import numpy as np

from pcaviz.model.clustering import MOST_CLUSTERS
from pcaviz.model.scenes.clusters import ClustersScene
from pcaviz.ui.form import Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.pointer import Drag, Pointer

STARTS = {"best": "Best of many", "kmeans++": "One, k-means++", "random": "One, at random"}
TOOLS = {
    "move": "Drags a centre",
    "centre": "Places a centre",
    "add": "Adds a point",
    "erase": "Removes a point",
}


class ViewPanel(Panel[ClustersScene]):
    MODES: ClassVar[Modes] = {
        "steps": (
            "Steps",
            "K-means takes turns: points join their nearest centre, and centres move to the mean"
            " of their points. It stops when nothing changes. Right-click a centre to remove it.",
            "drag two centres into one group, and press Play.",
        ),
        "elbow": (
            "Choosing K",
            "More clusters always lower the cost, so look for the K after which it falls slowly."
            " The silhouette is high where clusters are tight and far apart.",
            "compare Three groups with Nested rings.",
        ),
        "labels": (
            "Against labels",
            "Each cell counts the rows that have one cluster and one label."
            " K-means has found the labels if each cluster’s rows fall in one cell.",
            "choose MNIST, and see which digits get mixed up.",
        ),
        "centres": (
            "Centres",
            "A centre is the mean of its cluster, so it can be shown just like a row of the data.",
            "choose MNIST, and press Play.",
        ),
    }

    def build(self, form: Form) -> None:
        self._last_step = 1  # the slider keeps its length while a new run is worked out
        count = form.shown_as(
            "clusters.k",
            lambda: self.state.clusters.k or (len(self.scene.centres) if self.last else 1),
        )
        form.number("Clusters K", count, 1, MOST_CLUSTERS)
        form.choice("Start", "clusters.start", STARTS)
        with form.only(lambda: self.state.clusters.start != "best"):
            form.buttons({"Try again": self.advancing("clusters.seed")})
        with form.only(lambda: self.state.clusters.start == "best" and self.state.clusters.placed):
            form.buttons({"Back to the best start": self._start_afresh})
        with form.only(lambda: self.last and self.state.mode == "steps"):
            form.choice("The mouse", form.shown_as("clusters.tool", self._tool), self._tools)
            form.check("Membership lines", "clusters.lines")
            with form.only(lambda: self.scene.space.dimensions == 2):
                form.check("Cell borders", "clusters.borders")
        with form.folded():
            with form.only(self.has_scene):
                self._space_controls(form)
            form.number("Seed", "clusters.seed", 0, 999_999)
            self.scaling_controls()

    def _space_controls(self, form: Form) -> None:
        def scores() -> int | None:
            return self.scene.space.scores

        space = form.shown_as("clusters.space", lambda: "scores" if scores() else "features")
        form.choice("Cluster on", space, {"features": "Features", "scores": "First k scores"})
        with form.only(scores):
            form.number("Scores k", form.shown_as("data.k", scores), 1, lambda: self.scene.pca.rank)
        with form.only(lambda: len(self.scene.sheet.choices) > 2):
            self.axis_controls(lambda: self.scene.sheet.axes, lambda: self.scene.sheet.choices)

    def dial(self) -> Dial | None:
        if self.state.mode == "elbow":
            return None
        self._last_step = self.scene.last_step or self._last_step
        return Dial("Step", "clusters.step", 0, self._last_step, self.scene.step, steps=True)

    def can_drag(self, pointer: Pointer) -> bool:
        return self._centre_under(pointer) is not None

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.pane != "clusters":
            return self.picking(pointer, "clusters.k") if self.state.mode == "elbow" else None
        scene = self.scene
        tool = self._tool()
        centre = self._centre_under(pointer)
        point = scene.sheet.points.nearest(pointer.spot, pointer.reach)
        if centre is not None and not pointer.secondary and tool in ("move", "centre"):
            return self.dragging(
                pointer, lambda at: scene.with_centre(centre, at.kept_in_view(at.spot)), now=False
            )
        if pointer.secondary:
            if centre is None or len(scene.centres) == 1:
                return Drag()
            state = scene.without_centre(centre)
        elif tool == "centre" or (tool == "move" and pointer.double):
            state = scene.with_centre(None, pointer.spot)
        elif tool == "add":
            state = self.pinned(scene.with_point(pointer.spot), pointer)
        elif tool == "erase" and point is not None and len(scene.dataset) > 2:
            state = self.pinned(scene.without_point(point), pointer)
        else:
            return None
        self.workspace.commit(state)
        return Drag()

    def _start_afresh(self) -> None:
        self.workspace.commit(self.state.reset("clusters.placed", "clusters.step"))

    def _tools(self) -> dict[str, str]:
        return {
            tool: text for tool, text in TOOLS.items() if tool != "add" or self.scene.sheet.columns
        }

    def _tool(self) -> str:
        return self.state.clusters.tool if self.state.clusters.tool in self._tools() else "move"

    def _centre_under(self, pointer: Pointer) -> int | None:
        gaps = np.hypot(*(self.scene.sheet.shown(self.scene.centres) - pointer.spot).T)
        near = pointer.pane == "clusters" and gaps.min() < 1.3 * pointer.reach
        return int(gaps.argmin()) if near else None
