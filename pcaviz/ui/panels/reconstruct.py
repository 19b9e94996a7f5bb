"""The Reconstruct panel."""

from collections.abc import Hashable
from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from pcaviz.core.errors import InputError
from pcaviz.model.rows import labels_in, usable_rows
from pcaviz.model.scenes.reconstruct import MOST_SHOWN, ReconstructScene
from pcaviz.model.state import State
from pcaviz.model.targets import components_for_target
from pcaviz.ui.form import Bound, Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.pointer import Drag, Pointer
from pcaviz.ui.widgets import button, clear, having

SCORE_SLIDERS = 6
MOST_CLASS_BUTTONS = 60
COUNTS = (100, 300, 1000, 10_000, 60_000)


class ViewPanel(Panel[ReconstructScene]):
    MODES: ClassVar[Modes] = {
        "compare": (
            "Compare",
            "Each image is stored as k scores instead of all its pixels, and rebuilt from them."
            " The error is the summed squared difference for an image, averaged over the images.",
            "find the smallest k at which you can still read every digit.",
        ),
        "eigen": (
            "Eigen-images",
            "A component has a weight for every pixel, so it can be drawn as an image."
            " Early ones hold broad shapes, and later ones fine detail.",
            "under Images, keep only the 0s and 1s, and look at PC1.",
        ),
        "one": (
            "One image",
            "A score says how much of an eigen-image to add to the mean.",
            "move the first score from end to end.",
        ),
        "draw": (
            "Draw",
            "The components can only rebuild what is like the images that they were fitted to.",
            "draw a digit, and then a letter or a star, at k = 30.",
        ),
    }

    def build(self, form: Form) -> None:
        self._target = form.add(QLineEdit(placeholderText="99%, or an error"), "Aim for")
        self._target.returnPressed.connect(self._aim)
        with form.only("compare"):
            form.buttons({"Other examples": self.advancing("reconstruct.page")})
        with form.only("one"):
            form.buttons(
                {
                    "Next image": self.advancing("reconstruct.chosen"),
                    "Reset scores": self.clearing("reconstruct.scores"),
                }
            )
            form.text("Scores, in standard deviations:")
            for component in range(SCORE_SLIDERS):
                with form.only(partial(self._has_score, component)):
                    form.slider(
                        f"PC{component + 1} score", self._score(component), -4, 4, 0.05, ".2f"
                    )
        with form.only("draw"):
            form.buttons({"Clear the drawing": self.clearing("reconstruct.strokes")})
        self.selection_controls()
        with form.folded("Images"):
            self._classes = form.add(having(QWidget(), accessibleName="Labels to use"))
            self._class_grid = QGridLayout(self._classes)
            self._class_buttons = dict[str, QPushButton]()
            self._class_grid.setContentsMargins(0, 0, 0, 0)
            self._class_grid.setSpacing(2)
            form.watch(self._show_classes)
            form.choice("Fit on", "data.choice.count", self._counts)
            form.check("Test on held-out images", Bound(self._testing, self._hold_out))
            form.number("Examples", "reconstruct.shown", 1, MOST_SHOWN)
        with form.folded():
            with form.only("compare"):
                form.slider("Noise", "reconstruct.noise", 0, 1, 0.02, ".0%")
            with form.only("compare one draw"):
                form.check("Residuals", "reconstruct.residuals")
            self.scaling_controls()

    def dial(self) -> Dial:
        return Dial("Components", "data.k", 0, self.scene.pca.rank, self.scene.k)

    def can_drag(self, pointer: Pointer) -> bool:
        return self.state.mode == "draw" and pointer.pane == "originals"

    def press(self, pointer: Pointer) -> Drag | None:
        if self.can_drag(pointer) and pointer.secondary:
            self.workspace.set("reconstruct.strokes", ())
        elif self.can_drag(pointer):
            before = self.state.reconstruct.strokes
            stroke: list[tuple[float, float]] = []

            def drawn(at: Pointer) -> State:
                shape = self.scene.shape
                x, y = (at.spot / [shape.width, shape.height]).round(3).tolist()
                stroke.append((x, y))
                return self.state.set("reconstruct.strokes", (*before, tuple(stroke)))

            return self.dragging(pointer, drawn)
        if pointer.pane in ("error", "strip"):
            return self.picking(pointer, "data.k")
        if self.state.mode == "compare" and pointer.picked is not None:
            changes = {"reconstruct.chosen": pointer.picked, "reconstruct.mode": "one"}
            self.workspace.commit(self.state.updated(changes))
        return Drag()

    def _aim(self) -> None:
        try:
            if self.last:
                self.workspace.set(
                    "data.k", components_for_target(self.scene.pca, self._target.text())
                )
        except InputError as problem:
            self.files.messages.complain(problem)

    def _has_score(self, component: int) -> bool:
        return self.last is not None and component < self.scene.k

    def _score(self, component: int) -> Bound:
        def get() -> float:
            return float(
                self.scene.scores[0, component] / np.sqrt(self.scene.pca.eigenvalues[component])
            )

        def put(value: float, drag: Hashable) -> None:
            scores = dict(self.state.reconstruct.scores) | {component: value}
            self.workspace.set("reconstruct.scores", tuple(scores.items()), drag)

        return Bound(get, put)

    def _counts(self) -> dict[int | None, str]:
        data = self.state.data
        counts = sorted({n for n in (*COUNTS, data.choice.count) if n and n < len(data.table)})
        return {None: "All images"} | {count: f"First {count:,}" for count in counts}

    def _testing(self) -> bool:
        return self.state.reconstruct.held_out and (
            not self.last or self.scene.held_out_errors is not None
        )

    def _hold_out(self, on: bool, _drag: Hashable) -> None:
        self.workspace.commit(self._with_a_test_set(self.state.set("reconstruct.held_out", on)))

    def _with_a_test_set(self, state: State) -> State:
        """If a test is wanted, keep the data's own test set out of the fit, or else a quarter."""
        if not (state.reconstruct.held_out and self.last):
            return state
        rows, own = usable_rows(state.data), state.data.table.test_from
        if own:
            count = min(int(np.searchsorted(rows.fitted, own)), state.data.choice.count or own)
        else:
            count = len(rows.fitted) if len(rows.held_out) else len(rows.fitted) * 3 // 4
        return state.set("data.choice.count", max(count, 2))

    def _show_classes(self) -> None:
        data = self.state.data
        label = data.choice.roles.label
        names = [] if label is None else list(labels_in(data.table, label).names)
        names = names if len(names) <= MOST_CLASS_BUTTONS else []
        if names != list(self._class_buttons):
            clear(self._class_grid)
            self._class_buttons = {
                name: button(name, partial(self._toggle, name), "segment") for name in names
            }
            across = 5 if max(map(len, names), default=0) <= 4 else 2
            for place, made in enumerate(self._class_buttons.values()):
                made.setCheckable(True)
                made.setMinimumWidth(1)
                made.setToolTip("Fit only the labels that are lit, or all if none is")
                self._class_grid.addWidget(made, *divmod(place, across))
        for name, made in self._class_buttons.items():
            made.setChecked(name in (data.choice.classes or ()))

    def _toggle(self, name: str) -> None:
        classes = (self.state.data.choice.classes or frozenset()) ^ {name}
        self.workspace.commit(
            self._with_a_test_set(self.state.set("data.choice.classes", classes or None))
        )
