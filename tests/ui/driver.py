"""Works the window as a user would: by clicks, drags and keys on what is visible."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLabel, QWidget

from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.window import Window
from pcaviz.workspace.workspace import Workspace
from tests.pixels import pixels_of

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    """Shows a window and operates it. Most actions wait for the work that they start."""

    def __init__(self, folder, state=None, size=(1280, 720), window=None):
        self.window = window or Window(Preferences(folder), Workspace(state))
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        self.canvas, self.workspace = self.window.stage.canvas, self.window.workspace
        self.settle()

    @property
    def state(self):
        return self.workspace.state

    @property
    def result(self):
        """Return the result on the canvas, after checking that it is the current one."""
        assert self.canvas.shown is self.window.updater.current is not None
        return self.canvas.shown

    @property
    def message(self):
        """Return the text of the message bar, or "" if it is hidden."""
        return self.window.messages.text.text() if self.window.messages.isVisible() else ""

    @property
    def busy(self):
        """Return whether the window is still computing, opening or saving anything."""
        window = self.window
        return any(
            queue.jobs
            for queue in (window.updater.queue, window.files.opening, window.files.saver.queue)
        )

    def wait(self, until, seconds=60):
        """Handle events until `until()` is true, and fail if that takes longer than `seconds`."""
        deadline = time.monotonic() + seconds
        self.breathe()
        while not until():
            assert time.monotonic() < deadline, "it did not happen in time"
            time.sleep(0.001)
            self.breathe()

    def breathe(self):
        """Handle the pending events once, including deferred deletions."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Wait until the window has finished its background work."""
        self.wait(lambda: not self.busy)
        self.breathe()

    def close(self):
        self.window.stop_work()
        self.window.hide()
        self.window.deleteLater()
        self.breathe()

    def find(self, name, kind=QWidget, within=None):
        """Return the one visible widget that has this accessible name."""
        found = [
            w
            for w in (within or self.window).findChildren(kind)
            if w.isVisible() and w.accessibleName() == name
        ]
        assert len(found) == 1, f"{len(found)} visible controls are called {name}"
        return found[0]

    def click(self, *names, settle=True):
        """Click each of the named buttons in order."""
        for name in names:
            button = self.find(name, QAbstractButton)
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
            if settle:
                self.settle()

    def unfold(self):
        """Open every visible folded section."""
        for fold in self.window.findChildren(QAbstractButton, "fold"):
            if fold.isVisible() and not fold.isChecked():
                fold.click()
        self.settle()

    def tab(self, title):
        """Click the tab that has this title."""
        tabs = self.window.stage.tabs
        index = [tabs.tabText(n) for n in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
        self.settle()

    def choose(self, name, text, within=None, settle=True):
        """Open the named drop-down list, and choose the item that has this text."""
        box = self.find(name, QComboBox, within)
        assert box.findText(text) >= 0
        QTest.mouseClick(box, LEFT)
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        if settle:
            self.settle()

    def type(self, name, text, within=None):
        """Replace the text of the named field by typing, and press Return."""
        field = self.find(name, within=within)
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def header_click(self, section, down, modifier=Qt.KeyboardModifier.NoModifier):
        """Click a column's header in the table, at the fraction `down` of the header's height."""
        header = self.find("Table preview").horizontalHeader()
        spot = QPoint(header.sectionViewportPosition(section) + 20, round(header.height() * down))
        QTest.mouseClick(header.viewport(), LEFT, modifier, spot)

    def set_role(self, section, role):
        """Choose a role from a column's header or, if `section` is None, from "Set role"."""
        if section is None:
            self.click("Set role")
        else:
            self.header_click(section, 0.75)
        self.pick(role)

    def pick(self, text):
        """Click the item with this text in the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert text in [a.text().replace("&", "") for a in menu.actions()]
        action = next(a for a in menu.actions() if a.text().replace("&", "") == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if action.menu() and not action.menu().isVisible():  # a click opens it only after a delay
            QTest.keyClick(menu, Qt.Key.Key_Right)
        self.settle()

    def type_cells(self, row, column, *texts):
        """Click a cell, and type the texts down its column as in a spreadsheet."""
        view = self.find("Table preview")
        self.window.activateWindow()
        self.breathe()
        spot = view.visualRect(view.model().index(row, column)).center()
        QTest.mouseClick(view.viewport(), LEFT, pos=spot)
        for text in texts:
            for key in [*text, Qt.Key.Key_Return]:
                QTest.keyClick(self.window.focusWidget(), key)
            self.breathe()
            self.settle()

    def keys(self, *sequences):
        """Press each key sequence, such as "Ctrl+Z", in the widget that has the focus."""
        for sequence in sequences:
            self.window.activateWindow()
            self.breathe()
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def pixel(self, pane, spot):
        """Return the canvas pixel at which a pane shows a spot given in data coordinates."""
        return self.canvas.position_of(pane, spot).toPoint()

    def drag(self, pane, *spots, during=lambda: None):
        """Drag through spots in a pane's data coordinates, calling `during` after each move."""
        self.drag_over(self.canvas.viewport(), [self.pixel(pane, spot) for spot in spots], during)

    def slide(self, *values, during=lambda: None):
        """Drag the main slider from its present value through the given values."""
        slider = self.window.stage.control.slider
        self.drag_over(
            slider,
            [QPoint(round(slider.x_of(value)), 10) for value in (slider.value(), *values)],
            during,
        )

    def drag_over(self, widget, points, during=lambda: None):
        """Press at a widget's first point, move through the rest, and release at the last."""
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            self.settle()
            during()
        QTest.mouseRelease(widget, LEFT, pos=points[-1])
        self.settle()

    def poke(self, pane, spot, button=LEFT, double=False):
        """Click or double-click a spot given in a pane's data coordinates."""
        click = QTest.mouseDClick if double else QTest.mouseClick
        click(self.canvas.viewport(), button, pos=self.pixel(pane, spot))
        if double:
            QTest.mouseRelease(self.canvas.viewport(), button)
        self.settle()

    def hover(self, pane, spot):
        """Move the mouse to a spot in a pane, and return the lines of the tip that appears."""
        QTest.mouseMove(self.canvas.viewport(), self.pixel(pane, spot) + QPoint(1, 0))
        self.breathe()
        return [
            line
            for marks in self.canvas.overlay.values()
            for mark in marks
            for line in getattr(mark, "lines", ())
        ]

    def drop(self, path, settle=True):
        """Drag a file onto the window and drop it."""
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(str(path))])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(500, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
            QApplication.sendEvent(self.window.windowHandle(), event)
        if settle:
            self.settle()

    def expect(self, *answers, besides=None):
        """Answer the next dialogs, each by a path, a button's text or a function."""
        if not answers:
            return
        if (dialog := QApplication.activeModalWidget()) in (None, besides):
            QTimer.singleShot(5, self.window, lambda: self.expect(*answers, besides=besides))
            return
        try:
            self.answer(dialog, answers[0])
        except BaseException:
            dialog.reject()
            raise
        QTimer.singleShot(5, self.window, lambda: self.expect(*answers[1:]))

    def answer(self, dialog, answer):
        """Answer a dialog by typing a path, calling a function on it, or clicking a button."""
        if isinstance(dialog, QFileDialog):
            dialog.findChild(QWidget, "listView").clearSelection()  # as typing would
            dialog.findChild(QWidget, "fileNameEdit").setText(str(answer))
            dialog.accept()
        elif callable(answer):
            answer(dialog)
        else:
            buttons = dialog.findChildren(QAbstractButton)
            QTest.mouseClick(next(b for b in buttons if answer in b.text().replace("&", "")), LEFT)

    def stale_pixels(self):
        """Return a mask of the figure's pixels that would change if it were all repainted."""

        def on_screen():
            # Only painting may happen here: any other event could bring a new figure.
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
            image = self.window.screen().grabWindow(self.window.winId()).toImage()
            pixels = np.array(image.constBits()).reshape(image.height(), -1, 4).astype(int)
            return pixels[top:bottom, left:right]

        corners = (
            self.canvas.mapTo(self.window, at)
            for at in (QPoint(), self.canvas.rect().bottomRight())
        )
        ratio = self.window.devicePixelRatioF()
        (left, top), (right, bottom) = ((at * ratio).toTuple() for at in corners)
        before = on_screen()
        self.canvas.viewport().update()
        return np.abs(on_screen() - before).max(axis=2) > 8

    def picture_in(self, pane, shape):
        """Return the colour on the screen at the middle of each pixel of a pane's picture."""
        corner, far = (self.canvas.position_of(pane, at) for at in ((0, 0), shape[1::-1]))
        columns, rows = (
            (start + (np.arange(count) + 0.5) * (end - start) / count).astype(int)
            for start, end, count in zip(corner.toTuple(), far.toTuple(), shape[1::-1], strict=True)
        )
        return pixels_of(self.canvas.grab().toImage())[np.ix_(rows, columns)]

    def readout(self, name):
        """Return the cells on the screen beside a read-out's name, joined by spaces."""
        labels = [
            [label.text() for label in line.children()[1:]]
            for line in self.window.stage.readouts.children()[1:]
        ]
        return next(" ".join(texts[1:]) for texts in labels if texts[0] == name)


def cut_off(window):
    """Yield the text of each visible button or one-line label that is too narrow for it."""
    for widget in window.findChildren(QWidget):
        single_line = isinstance(widget, QLabel) and not widget.wordWrap()
        if widget.isVisible() and (single_line or isinstance(widget, QAbstractButton)):
            needed = widget.fontMetrics().horizontalAdvance(widget.text().replace("&", ""))
            if widget.width() < needed:
                yield widget.text()
