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
        assert self.canvas.shown is self.window.updater.current is not None
        return self.canvas.shown

    @property
    def message(self):
        return self.window.messages.text.text() if self.window.messages.isVisible() else ""

    @property
    def busy(self):
        window = self.window
        return any(
            queue.jobs
            for queue in (window.updater.queue, window.files.opening, window.files.saver.queue)
        )

    def wait(self, until, seconds=60):
        deadline = time.monotonic() + seconds
        self.breathe()
        while not until():
            assert time.monotonic() < deadline, "it did not happen in time"
            time.sleep(0.001)
            self.breathe()

    def breathe(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        self.wait(lambda: not self.busy)
        self.breathe()

    def close(self):
        self.window.stop_work()
        self.window.hide()
        self.window.deleteLater()
        self.breathe()

    def find(self, name, kind=QWidget, within=None):
        found = [
            w
            for w in (within or self.window).findChildren(kind)
            if w.isVisible() and w.accessibleName() == name
        ]
        assert len(found) == 1, f"{len(found)} visible controls are called {name}"
        return found[0]

    def click(self, *names, settle=True):
        for name in names:
            QTest.mouseClick(
                button := self.find(name, QAbstractButton),
                LEFT,
                pos=QPoint(8, button.height() // 2),
            )
            self.settle() if settle else None

    def unfold(self):
        for fold in self.window.findChildren(QAbstractButton, "fold"):
            if fold.isVisible() and not fold.isChecked():
                fold.click()
        self.settle()

    def tab(self, title):
        tabs = self.window.stage.tabs
        index = [tabs.tabText(n) for n in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
        self.settle()

    def choose(self, name, text, within=None, settle=True):
        box = self.find(name, QComboBox, within)
        assert box.findText(text) >= 0
        QTest.mouseClick(box, LEFT)
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle() if settle else None

    def type(self, name, text, within=None):
        (field := self.find(name, within=within)).selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def header_click(self, section, down, modifier=Qt.KeyboardModifier.NoModifier):
        header = self.find("Table preview").horizontalHeader()
        spot = QPoint(header.sectionViewportPosition(section) + 20, round(header.height() * down))
        QTest.mouseClick(header.viewport(), LEFT, modifier, spot)

    def set_role(self, section, role):
        """By a column's header or, with no section, by the button above the table."""
        self.click("Set role") if section is None else self.header_click(section, 0.75)
        self.pick(role)

    def pick(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert text in [a.text().replace("&", "") for a in menu.actions()]
        action = next(a for a in menu.actions() if a.text().replace("&", "") == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if action.menu() and not action.menu().isVisible():  # a click opens it only after a delay
            QTest.keyClick(menu, Qt.Key.Key_Right)
        self.settle()

    def type_cells(self, row, column, *texts):
        """Down a column, as in a spreadsheet."""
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
        for sequence in sequences:
            self.window.activateWindow()
            self.breathe()
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def pixel(self, pane, spot):
        return self.canvas.position_of(pane, spot).toPoint()

    def drag(self, pane, *spots, during=lambda: None):
        self.drag_over(self.canvas.viewport(), [self.pixel(pane, spot) for spot in spots], during)

    def slide(self, *values, during=lambda: None):
        slider = self.window.stage.control.slider
        self.drag_over(
            slider,
            [QPoint(round(slider.x_of(value)), 10) for value in (slider.value(), *values)],
            during,
        )

    def drag_over(self, widget, points, during=lambda: None):
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            self.settle()
            during()
        QTest.mouseRelease(widget, LEFT, pos=points[-1])
        self.settle()

    def poke(self, pane, spot, button=LEFT, double=False):
        (QTest.mouseDClick if double else QTest.mouseClick)(
            self.canvas.viewport(), button, pos=self.pixel(pane, spot)
        )
        if double:
            QTest.mouseRelease(self.canvas.viewport(), button)
        self.settle()

    def hover(self, pane, spot):
        """What the tip that appears says."""
        QTest.mouseMove(self.canvas.viewport(), self.pixel(pane, spot) + QPoint(1, 0))
        self.breathe()
        return [
            line
            for marks in self.canvas.overlay.values()
            for mark in marks
            for line in getattr(mark, "lines", ())
        ]

    def drop(self, path, settle=True):
        (content := QMimeData()).setUrls([QUrl.fromLocalFile(str(path))])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(500, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle() if settle else None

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
        """Which pixels of the figure on the screen would change if all of it were repainted."""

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
        """What the screen shows at the middle of each pixel of a pane's picture."""
        corner, far = (self.canvas.position_of(pane, at) for at in ((0, 0), shape[1::-1]))
        columns, rows = (
            (start + (np.arange(count) + 0.5) * (end - start) / count).astype(int)
            for start, end, count in zip(corner.toTuple(), far.toTuple(), shape[1::-1], strict=True)
        )
        return pixels_of(self.canvas.grab().toImage())[np.ix_(rows, columns)]

    def readout(self, name):
        """The cells beside a read-out's name, as they are on the screen."""
        labels = [
            [label.text() for label in line.children()[1:]]
            for line in self.window.stage.readouts.children()[1:]
        ]
        return next(" ".join(texts[1:]) for texts in labels if texts[0] == name)


def cut_off(window):
    for widget in window.findChildren(QWidget):
        single_line = isinstance(widget, QLabel) and not widget.wordWrap()
        if widget.isVisible() and (single_line or isinstance(widget, QAbstractButton)):
            needed = widget.fontMetrics().horizontalAdvance(widget.text().replace("&", ""))
            if widget.width() < needed:
                yield widget.text()
