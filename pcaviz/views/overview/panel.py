"""The Overview panel."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from pcaviz.drawing.marks import Line, Mark
from pcaviz.model.state.state import State
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.views.overview.group_test.controls import add_test_controls
from pcaviz.views.overview.heatmap_controls import add_heatmap_controls, press_on_heatmap
from pcaviz.views.overview.links.controls import add_links_controls, press_on_links
from pcaviz.views.overview.result import MapResult

CLICK_REACH = 5  # in page units; a press that strays no further is a click, and not a lasso


class ViewPanel(RowsPanel[MapResult]):
    def build(self, form: Form) -> None:
        """Add the scaling, the controls for features and for selections, and the hints."""
        self.preparation_controls("scale")
        add_heatmap_controls(self)
        add_test_controls(self)
        add_links_controls(self)
        with form.only("map"), form.only(lambda: isinstance(self.last, MapResult)):
            self._feature_controls(form)
        self.row_controls("map")
        with form.only("map"), form.only(lambda: isinstance(self.last, MapResult)):
            self._selection_actions(form)
            with form.only(lambda: not (self.state.data.selection or self.state.overview.feature)):
                form.text(self._hint)

    def press(self, pointer: Pointer) -> Drag | None:
        """Lasso or click rows on the map, choose a feature beside it, or choose an axis."""
        if self.in_tabs("links"):
            return press_on_links(self, pointer)
        if not self.in_tabs("map"):
            return press_on_heatmap(self, pointer)
        if pointer.secondary or not isinstance(self.last, MapResult):
            return None
        if pointer.pane == "map":
            pans = self.state.zooms and self.state.overview.pans and not pointer.shift
            return None if pans else self._live_lasso(pointer)
        picked = pointer.picked
        if picked is None:
            return None
        if pointer.pane == "scree":
            self.workspace.commit(self._with_axis(picked, across=pointer.shift))
        else:
            self.workspace.set("overview.feature", self.result.dataset.features[picked])
        return Drag()

    def offers(self, pointer: Pointer) -> Offers:
        """Offer to set aside the feature under the pointer, or else the items for rows."""
        if pointer.pane != "side":
            return super().offers(pointer)
        if pointer.picked is None:
            return {}
        return {self._set_aside_text(pointer.picked): partial(self._set_aside, pointer.picked)}

    def _hint(self) -> str:
        """Say what to do next."""
        if self.state.data.compared:
            return tr("Now draw round the rows to compare with those that are ringed.")
        return tr(
            "Draw round some points to see what sets them apart. Point at a row or a feature to"
            " see its values."
        )

    def _feature_controls(self, form: Form) -> None:
        """Add the search for a feature, and the buttons that set one aside or put them back."""
        with form.only(lambda: not self.result.dataset.image):
            box = form.add(
                QLineEdit(placeholderText=tr("A name, or part of it")), tr("Find a feature")
            )
            box.returnPressed.connect(lambda: self._find_feature(box.text()))
        form.occasional(
            tr("Back to the axes"), self.resetting("overview.feature"), lambda: self.result.feature
        )
        form.occasional(
            tr("Set this feature aside"),
            lambda: self._set_aside(
                self.result.dataset.features.index(self.state.overview.feature)
            ),
            lambda: self.result.feature,
        )
        form.occasional(
            tr("Put back the features set aside"),
            lambda: self.attempt(
                lambda result: result.with_role(result.features_set_aside, "feature")
            ),
            lambda: self.result.features_set_aside,
        )

    def _selection_actions(self, form: Form) -> None:
        """Add the buttons that act on the selection."""

        def compare() -> None:
            changes = {"data.compared": self.state.data.selection, "data.selection": None}
            self.workspace.commit(self.state.updated(changes))

        for text, action in (
            (tr("Keep as a group…"), self.keep_selection),
            (tr("Fit the selection alone"), self.fit_selection_alone),
        ):
            form.occasional(text, action, lambda: self.result.selected is not None)
        form.occasional(
            tr("Compare with a second selection"),
            compare,
            lambda: self.state.data.selection and not self.state.data.compared,
        )
        form.occasional(
            tr("Compare with the rest"),
            partial(self.workspace.set, "data.compared", None),
            lambda: self.state.data.compared,
        )

    def _find_feature(self, text: str) -> None:
        """Show the feature that has this name, or else the first whose name holds it."""
        if not isinstance(self.last, MapResult):
            return
        sought, names = text.strip().casefold(), self.last.dataset.features
        holding = [name for name in names if sought and sought in name.casefold()]
        if sought and not holding:
            self.files.messages.offer(
                tr("No fitted feature is called “{name}”.", name=shortened(text)), {}
            )
        else:
            self.workspace.set("overview.feature", min(holding, key=len, default=""))

    def _set_aside_text(self, feature: int) -> str:
        return tr("Set {name} aside", name=shortened(self.result.dataset.column_name(feature)))

    def _set_aside(self, feature: int) -> None:
        """Fit the data again without the feature at this place."""
        columns = [self.result.dataset.columns[feature]]
        self.attempt(lambda result: result.with_role(columns, "none"))

    def _with_axis(self, component: int, across: bool) -> State:
        """Return the state with a component on one axis. If the other has it, the two swap."""
        x, y = self.result.axes
        if across:
            x, y = component, x if y == component else y
        else:
            x, y = y if x == component else x, component
        return self.state.updated({"overview.x": x, "overview.y": y})

    def _live_lasso(self, pointer: Pointer) -> Drag:
        """Return a drag that selects the rows within its outline as that is drawn.

        A click selects the row under it, or nothing.
        """
        result, gesture = self.result, object()
        outline, on_page = [pointer.spot], [pointer.page]

        def is_click() -> bool:
            return bool(np.ptp(on_page, axis=0).max() <= CLICK_REACH)

        def select(state: State) -> None:
            # A file may finish opening, or a key may change the fit, in the middle of a drag.
            if self.last and self.last.all_rows is result.all_rows:
                changes = {"data.selection": state.data.selection, "overview.feature": ""}
                self.workspace.commit(self.state.updated(changes), gesture)

        def sketch(at: Pointer) -> list[Mark]:
            outline.append(at.spot)
            on_page.append(at.page)
            return [Line(np.array(outline), "ink", 1.5, fill=0.1)]

        def move(_at: Pointer) -> None:
            if not is_click():
                select(result.lassoed(np.array(outline)))

        def end() -> None:
            self.canvas.set_overlay({})
            if is_click():
                place = result.place_near(pointer.spot, pointer.reaches)
                select(result.selecting(np.array([] if place is None else [place], int)))

        return Drag(move, end, sketch, waits_for_rest=False)
