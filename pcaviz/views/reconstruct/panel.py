"""The Reconstruct panel."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from pcaviz.model.analysis.targets import components_for_target
from pcaviz.model.data.rows import labels_in
from pcaviz.model.settings.view_settings import MORE
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.text.wording import pc, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.widgets import button, clear, with_properties
from pcaviz.ui.panels.base import Panel
from pcaviz.views.reconstruct.result import ReconstructResult
from pcaviz.views.reconstruct.settings import IMAGES

IN_SIGHT, FOLDED = range(3), range(3, 6)  # the components whose scores have sliders
MOST_CLASS_BUTTONS = 60
IMAGE_COUNTS = (100, 300, 1000, 10_000, 60_000)  # offered under “Fit on”


class ViewPanel(Panel[ReconstructResult]):
    PREPARATION_IN_SIGHT = "scale"

    def build(self, form: Form) -> None:
        """Add the field for a target, the sliders for one image's scores, and other controls."""
        with form.only("compare eigen"):
            example = tr("such as {example}", example="99%")
            self._target = form.add(QLineEdit(placeholderText=example), tr("Aim for"))
        self._target.setToolTip(tr("A share of the variance, or a greatest error"))
        self._target.returnPressed.connect(self._set_k_from_target)
        with form.only("one"):
            form.text(tr("Scores, in standard deviations:"))
            self._add_score_sliders(IN_SIGHT)
            form.occasional(
                tr("Reset scores"),
                self.resetting("reconstruct.scores"),
                lambda: self.state.reconstruct.scores,
            )
        form.occasional(
            tr("Clear the drawing"),
            self.resetting("reconstruct.strokes"),
            lambda: self.in_tabs("draw") and self.state.reconstruct.strokes,
        )
        form.occasional(
            tr("Start again"),
            self.resetting("reconstruct.rubbed"),
            lambda: self.in_tabs("restore") and self.state.reconstruct.rubbed,
        )

    def build_fold(self, title: str, form: Form) -> None:
        if title == MORE:
            with form.only("one"):
                self._add_score_sliders(FOLDED)
        if title == IMAGES:
            form.choice(tr("Fit on"), "data.subset.count", self._image_count_choices)
            self._classes = form.add(with_properties(QWidget(), accessibleName=tr("Labels to use")))
            self._class_grid = QGridLayout(self._classes)
            self._class_buttons = dict[str, QPushButton]()
            self._class_grid.setContentsMargins(0, 0, 0, 0)
            self._class_grid.setSpacing(2)
            form.watch(self._update_class_buttons)

    def can_drag(self, pointer: Pointer) -> bool:
        return bool(self._strokes_setting()) and pointer.pane == "originals"

    def press(self, pointer: Pointer) -> Drag | None:
        """Draw a stroke, pick k from a chart, or open an example. Right-click clears a drawing."""
        if self.can_drag(pointer):
            if not pointer.secondary:
                return self._start_stroke(pointer)
            self.workspace.set(self._strokes_setting(), ())
            return Drag()
        if pointer.secondary:
            return None
        if pointer.pane in ("error", "strip"):
            return self.picking(pointer, "data.k")
        result = self._result_of_this_tab()
        if result and result.opens_clicked_image and pointer.picked is not None:
            changes = {"reconstruct.chosen": pointer.picked, "reconstruct.mode": "one"}
            self.workspace.commit(self.state.updated(changes))
        return Drag()

    def _result_of_this_tab(self) -> ReconstructResult | None:
        """Return the latest result, or None while it is still that of the tab shown before."""
        if self.last and self.last.state.tab is self.state.tab:
            return self.last
        return None

    def _strokes_setting(self) -> str:
        """Return the path of the strokes that a drag adds to, or "" if it adds to none."""
        result = self._result_of_this_tab()
        return result.strokes_setting if result else ""

    def _start_stroke(self, pointer: Pointer) -> Drag:
        """Return a drag that adds a stroke to the drawing, with a point for each movement."""
        path = self._strokes_setting()
        before = self.state.get(path)
        stroke: list[tuple[float, float]] = []

        def with_point(at: Pointer) -> State:
            shape = self.result.shape
            x, y = (at.spot / [shape.width, shape.height]).round(3).tolist()
            stroke.append((x, y))
            return self.state.set(path, (*before, tuple(stroke)))

        return self.dragging(pointer, with_point)

    def _add_score_sliders(self, components: range) -> None:
        for component in components:
            with self.form.only(partial(self._has_score, component)):
                name = tr("{component} score", component=pc(component))
                self.form.slider(name, self._score_binding(component), -4, 4, 0.05, ".2f")

    def _set_k_from_target(self) -> None:
        """Set k to meet the share of variance, or the error, typed under “Aim for”."""
        try:
            if self.last:
                self.workspace.set(
                    "data.k", components_for_target(self.result.pca, self._target.text())
                )
        except InputError as problem:
            self.files.messages.complain(problem)

    def _has_score(self, component: int) -> bool:
        return self.last is not None and component < self.result.k

    def _score_binding(self, component: int) -> Bound:
        """Return the getter and setter of the image's score, in standard deviations."""

        def get() -> float:
            return float(
                self.result.scores[0, component] / np.sqrt(self.result.pca.eigenvalues[component])
            )

        def put(value: float, drag: Hashable) -> None:
            scores = dict(self.state.reconstruct.scores) | {component: value}
            self.workspace.set("reconstruct.scores", tuple(scores.items()), drag)

        return Bound(get, put)

    def _image_count_choices(self) -> dict[int | None, str]:
        """Return the numbers of images that can be fitted, with their texts. None means all."""
        data = self.state.data
        counts = sorted(
            {n for n in (*IMAGE_COUNTS, data.subset.count) if n and n < len(data.table)}
        )
        return {None: tr("All images")} | {
            count: tr("First {count}", count=count) for count in counts
        }

    def _update_class_buttons(self) -> None:
        """Keep one button for each label, and light those of the labels that are chosen."""
        data = self.state.data
        label = data.subset.roles.label
        names = [] if label is None else list(labels_in(data.table, label).names)
        names = names if len(names) <= MOST_CLASS_BUTTONS else []
        if names != list(self._class_buttons):
            clear(self._class_grid)
            self._class_buttons = {
                name: button(name, partial(self._toggle_class, name), "segment") for name in names
            }
            across = 5 if max(map(len, names), default=0) <= 4 else 2
            for place, class_button in enumerate(self._class_buttons.values()):
                class_button.setCheckable(True)
                class_button.setMinimumWidth(1)
                class_button.setToolTip(tr("Fit only the labels that are lit, or all if none is"))
                self._class_grid.addWidget(class_button, *divmod(place, across))
        for name, class_button in self._class_buttons.items():
            class_button.setChecked(name in (data.subset.classes or ()))

    def _toggle_class(self, name: str) -> None:
        """Add a label to those that are fitted, or take it away."""
        classes = (self.state.data.subset.classes or frozenset()) ^ {name}
        self.workspace.set("data.subset.classes", classes or None)
