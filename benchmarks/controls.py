"""Times every control found in each view, from its use to the painted result."""

import sys
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSpinBox, QWidget

from benchmarks.inputs import SIZES, content
from benchmarks.measure import line, ms, table
from benchmarks.window import show, state_with, watch, window
from pcaviz.core.geometry import ellipse
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError


def use_of(widget):
    """Return a function that changes a control, or None if the widget is not to be timed.

    Left out are widgets that are not controls, those that open a dialog or replace the data, the
    headings of folding sections, and a segment that is already chosen.
    """
    name = widget.accessibleName()
    if (
        not name
        or name in ("Data", "Type a new table")
        or name.endswith("…")
        or widget.objectName() == "fold"
    ):
        return None
    if isinstance(widget, QComboBox) and widget.count() > 1:
        return lambda: widget.setCurrentIndex((widget.currentIndex() + 1) % widget.count())
    if isinstance(widget, QSpinBox):
        return widget.stepUp
    chosen = widget.objectName() == "segment" and widget.isChecked()
    return widget.click if isinstance(widget, QAbstractButton) and not chosen else None


def gestures(app):
    """Yield a name and an action for each hover, zoom and lasso that the figure allows."""
    for name, placed in app.canvas.page.panes.items():
        left, right, bottom, top = placed.frame.box
        middle = np.array([left + right, bottom + top]) / 2
        at = app.pixel(name, middle)
        if placed.pane.hover:
            yield "Hovering", partial(QTest.mouseMove, app.canvas.viewport(), at)
        if placed.pane.zoom:
            yield "Zooming", partial(app.canvas.zoom_at, QPointF(at), 0.7)
        if name == "scores" and hasattr(app.result, "lassoed"):
            ring = ellipse(middle, np.eye(2) * (top - bottom) / 3)
            yield "Lasso", lambda ring=ring: app.workspace.commit(app.result.lassoed(ring))


def time_controls(app, data, view):
    """Use each control of a view once, and return its time and longest stall by its name."""
    found, side, updater = {}, app.window.stage.controls, app.window.updater
    first = state_with(data, view)
    for mode in tabs_of(view):
        state = first.set(f"{VIEWS[view].settings}.mode", mode) if mode else first
        show(app, state)
        for fold in side.findChildren(QAbstractButton, "fold"):
            if fold.isVisible() and not fold.isChecked():
                fold.click()
        app.settle()
        visible = filter(QWidget.isVisible, side.findChildren(QWidget))
        uses = {widget.accessibleName(): use_of(widget) for widget in visible}
        for name, use in (uses | dict(gestures(app))).items():
            if use and name not in found:
                try:
                    found[name] = watch(app, use, lambda: not updater.waiting)
                except InputError as refusal:  # such as the logarithm of a negative number
                    print(f"Not timed: {name}. {refusal}", file=sys.stderr)
                    app.window.messages.hide()
                show(app, state)
    return found


def run(given):
    """Print a row for each view, with the median and worst times of its controls at each size."""
    sizes = (f"{size.capitalize()}, ms" for size in SIZES)
    table("Controls", "View", "Controls", *sizes, "The slowest", "Stall, ms")
    with window(given.folder) as app:
        for view in filter(given.only.search, VIEWS):
            runs = [
                time_controls(app, content(VIEWS[view].slots[0], size, given.large_photo), view)
                for size in SIZES
            ]
            took, stalls = zip(*(np.array(list(found.values())).T for found in runs), strict=True)
            cells = [f"{ms(np.median(each))} ({ms(each.max())})" for each in took]
            slowest = list(runs[-1])[took[-1].argmax()]
            line(VIEWS[view].title, len(runs[-1]), *cells, slowest, ms(max(map(max, stalls))))
