"""The Clusters panel."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer

from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.view_settings import MORE
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.clusters.naming import ask_names
from pcaviz.views.clusters.result import ClustersResult
from pcaviz.views.clusters.summary import SummaryResult

MOST_TYPED = 20  # with more features than this, centres cannot be typed


class ViewPanel(RowsPanel[ClustersResult]):
    PREPARATION_FOLD = None  # the scaling decides the clusters, so it is not folded away
    _last_step = 1  # the slider keeps its length while a new run is worked out

    def build(self, form: Form) -> None:
        """Add the scaling, the controls that select and name clusters, and each tab's hints."""
        self.preparation_controls("scale")
        with form.only(lambda: isinstance(self.last, SummaryResult)):
            chosen = Bound(lambda: self._summary.selected_cluster, self._select)
            form.choice(tr("Select"), chosen, self._cluster_choices)
        self.row_controls("summary")
        with form.only("summary steps labels centres"):
            form.button(tr("Name the clusters…"), self._ask_names, lambda: self.last)
        form.occasional(
            tr("Back to the best start"),
            self.resetting("clusters.centres", "clusters.step"),
            lambda: self.state.clusters.start == "best" and self.state.clusters.centres,
        )
        with form.only("summary"):
            form.text(
                tr("Click a cluster to select its rows, or double-click its card to name it.")
            )
        with form.only("steps"):
            form.text(tr("Press Play to watch from the start.\nDrag a centre to start elsewhere."))
        with form.only("starts"):
            form.text(tr("Click a run to step through it."))

    def build_fold(self, title: str, form: Form) -> None:
        if title != MORE:
            return
        self.preparation_controls("transform derivative derivative_window most_variable divisor")
        with form.only("steps"), form.only(self._has_few_features):
            form.entry(
                tr("Start from"), Bound(self._centres_as_text, self._start_from), "3, 3; 6, 2"
            )
        with form.only(lambda: self.last and self.result.space.scores):
            k = Bound(lambda: self.result.space.scores, form.bound("data.k").set)
            form.number(tr("Scores k"), k, 1, lambda: self.result.pca.most)

    def slider(self) -> Slider | None:
        """Return the slider of steps, at its old length while a new run is worked out."""
        slider = self.result.slider
        if slider is None:
            return None
        if not slider.finished:
            return replace(slider, high=self._last_step)
        self._last_step = slider.high
        return slider

    def can_drag(self, pointer: Pointer) -> bool:
        return self._centre_under(pointer) is not None

    def press(self, pointer: Pointer) -> Drag | None:
        """Edit the centres or the points in the main plot, or else act on what a pane picks."""
        if isinstance(self.result, SummaryResult):
            return self._press_in_summary(pointer)
        if pointer.pane == "clusters":
            return self._press_among_points(pointer)
        if path := self.result.picked_setting:
            return self.picking(pointer, path)
        if pointer.picked is None or pointer.secondary:
            return None
        state = self.result.after_click(pointer.picked)
        if state is None:
            return None
        self.workspace.commit(state)
        return Drag()

    def offers(self, pointer: Pointer) -> Offers:
        """Offer to name the cluster whose card is under the pointer, or else the items for rows."""
        if pointer.pane == "cards" and pointer.picked is not None:
            return {tr("Name the clusters…"): partial(self._ask_names, pointer.picked)}
        return super().offers(pointer)

    @property
    def _summary(self) -> SummaryResult:
        """Return the latest result, which must be that of Summary."""
        assert isinstance(self.last, SummaryResult)
        return self.last

    def _press_in_summary(self, pointer: Pointer) -> Drag | None:
        """Select the cluster of a card or a point, or let it go. A card's double-click names it."""
        result, code = self._summary, pointer.picked
        if pointer.pane == "map":
            if lasso := self.press_on_rows(pointer, result, lasso=False):
                return lasso
            place = result.place_near(pointer.spot, pointer.reaches)
            if place is not None and place < len(result.dataset):
                code = int(result.named.codes[place])
        if code is None or pointer.secondary:
            return None
        if not pointer.double:
            self._select(None if code == result.selected_cluster else code)
        elif pointer.pane == "cards":  # once the press is over, or it would keep hold of the mouse
            QTimer.singleShot(0, self.canvas, partial(self._ask_names, code))
        return Drag()

    def _cluster_choices(self) -> dict[int | None, str]:
        """Return the entries of Select: none, and each cluster that has rows."""
        result = self._summary
        choices: dict[int | None, str] = {None: tr("No cluster")}
        for portrait in result.portraits:
            choices[portrait.code] = shortened(result.named.title(portrait.code))
        return choices

    def _select(self, code: int | None, _drag: object = None) -> None:
        """Select the rows of a cluster, or (None) no rows."""
        self.attempt(lambda _: self._summary.selecting_cluster(code))

    def _ask_names(self, first: int = 0) -> None:
        """Ask for the clusters' names, starting at this one, and apply them as one step to undo."""
        if self.last is None or first >= len(self.last.named.names):
            return
        clusters, subject = self.last.named, self.state.subject
        names = ask_names(self.canvas, clusters, first)
        state = self.state
        if state.subject is subject:  # a file may have finished opening meanwhile
            for code, source in names.items():
                state = clusters.renamed(state, code, source)
            self.workspace.commit(state)

    def _press_among_points(self, pointer: Pointer) -> Drag | None:
        """Move, add or remove a centre or a point, according to the tool and the button."""
        result = self.result
        tool = result.tool
        centre = self._centre_under(pointer)
        point = result.projection.points.nearest(pointer.spot, pointer.reach)
        if centre is not None and not pointer.secondary and tool in ("move", "centre"):
            return self.dragging(
                pointer, lambda at: result.with_centre(centre, at.kept_in_view(at.spot)), now=False
            )
        if pointer.secondary:
            if centre is None or len(result.centres) == 1:
                return None
            state = result.without_centre(centre)
        elif tool == "centre" or (tool == "move" and pointer.double):
            state = result.with_centre(None, pointer.spot)
        elif tool == "add":
            state = self.pinned(result.with_point(pointer.spot), pointer)
        elif tool == "erase" and point is not None and len(result.dataset) > 2:
            state = self.pinned(result.without_point(point), pointer)
        else:
            return None
        self.workspace.commit(state)
        return Drag()

    def _has_few_features(self) -> bool:
        return bool(self.last and len(self.last.dataset.features) <= MOST_TYPED)

    def _centres_as_text(self) -> str:
        """Write the starting centres as they can be typed: "3, 3; 6, 2"."""
        centres = self.state.clusters.centres
        return "; ".join(", ".join(f"{value:.6g}" for value in centre) for centre in centres)

    def _start_from(self, text: str, _drag: object) -> None:
        """Start the run from typed centres, or show what is wrong with the text."""
        self.attempt(lambda result: result.from_typed(text))

    def _centre_under(self, pointer: Pointer) -> int | None:
        """Return the index of the centre under the pointer, or None if there is none near."""
        gaps = np.hypot(*(self.result.projection.shown(self.result.centres) - pointer.spot).T)
        near = pointer.pane == "clusters" and gaps.min() < 1.3 * pointer.reach
        return int(gaps.argmin()) if near else None
