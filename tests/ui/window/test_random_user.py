"""A seeded random user. For a long run: PCAVIZ_ACTIONS=50000 PCAVIZ_SEED=1 pytest -s THIS_FILE"""

import copy
import gc
import os
import random
import re
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QMessageBox,
    QSlider,
    QSpinBox,
    QWidget,
)

from pcaviz.io.languages import LANGUAGES
from pcaviz.io.source import Source
from pcaviz.io.versions import Version
from pcaviz.lessons import lesson_file
from pcaviz.lessons.course import texts_of
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import results_of
from pcaviz.model.state import opening
from pcaviz.model.state.state import all_settings
from pcaviz.model.state.views import ENTRIES
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.documents.scene_clipboard import copy_scene, paste_scene
from pcaviz.ui.window.app import Program, application
from pcaviz.ui.window.language import use_language
from pcaviz.views.data.table_editor import TableEditor
from tests.readings import UNSTEADY, words_of
from tests.ui.driver import LEFT, PLAIN, RIGHT, Driver

ACTIONS, SEED = int(os.environ.get("PCAVIZ_ACTIONS", 600)), int(os.environ.get("PCAVIZ_SEED", 0))
KEYS = (
    "Ctrl+Z Ctrl+Z Ctrl+Shift+Z PgDown PgUp F5 Esc Esc Esc Ctrl+] Ctrl+] Ctrl+Return Ctrl+R Ctrl+="
    " Ctrl+- Ctrl+0 Ctrl+L Ctrl+N Ctrl+U Ctrl+Up Ctrl+Del Ctrl+S Ctrl+E Ctrl+Shift+E Ctrl+Shift+C"
    " Left Down Space Return Del + F1 Ctrl+Backspace Ctrl+Shift+L Ctrl+Shift+A Ctrl+Shift+P"
    " Ctrl+G PgDown PgDown Right F2 F2 Ctrl+D Ctrl+Shift+T B P E Shift+F5 F6 Home End A C"
)
TABLES = [
    "a,b\n1,0\n0,1",
    "a\n1\n2\n4",
    "a,b,c\n1,5,1\n2,5,1\n3,5,1\n3,5,1",
    "n,k,a,b,c\nx,<b>,1,5,2\ny,v,2,3,\nz,v,4,4,1\nw,v,8,1,7\nu,v,1,1,1\nt,v,1e3,2,2",
    "a,b,c\n1000000000.1,1e-9,-3e12\n1000000000.4,3e-9,5e12\n1000000000.2,4e-9,0",
    "n,site,age\nz,p,3\nx,q,\nW,q,9",
    "a;b\n1.234;5\n2.500;7",
    "a,b\n1,2\noops,3\n3,4",
    "a,b\n1,5\n1,5",
    ",a,b,c\na,4\nb,1,3\nc,-1,.5,2",
    "",
]


def told(result):
    return UNSTEADY.sub("", words_of(result))


def is_repeatable(result):
    return result.state.mode != "race"


def table_with_gaps(random):
    """Numbers on unlike scales, with names, groups, answers in words and empty cells."""
    rows, lines = random.randint(3, 60), ["id;grupo;sim?;a;b;c;d"]
    for row in range(rows):
        numbers = [f"{random.gauss(row % 3, 1) * 10**power:.4g}" for power in (-2, 0, 1, 3)]
        cells = [random.choice("pqr"), random.choice(["yes", "no"]), *numbers]
        cells = [random.choice(["", "NA"]) if random.random() < 0.04 else cell for cell in cells]
        lines.append(";".join([f"样本 {row}", *cells]))
    return "\n".join(lines)


class RandomUser:
    def __init__(self, folder):
        self.folder, self.random = folder, random.Random(SEED)
        self.files = self._make_files()
        self.start()
        self.saves = 0
        self.dialogs = QTimer(interval=1)
        self.dialogs.timeout.connect(self._answer)
        self.dialogs.start()

    def act(self):
        weights = {
            self.button: 25,
            self.choice: 10,
            self.number: 5,
            self.slider: 10,
            self.figure: 22,
            self.key: 14,
            self.view: 7,
            self.open: 3,
            self.category: 2,
            self.cell: 4,
            self.revise: 2,
            self.copy_and_paste_scene: 0.5,
            self.prepare: 2,
            self.cancel: 1,
            self.resize: 1,
            self.check: 3,
            self.round_trip: 0.5,
            self.language: 0.15,
            self.read: 1,
            self.reopen: 0.05,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()
        if popup := QApplication.activePopupWidget():
            if actions := popup.actions():
                self.random.choice(actions).trigger()
            popup.close()
        self.app.breathe()
        if self.random.random() < 0.6:  # otherwise the next action lands in the middle of a job
            patience = time.monotonic() + 0.05
            self.app.wait(
                lambda: not self.app.window.updater.waiting or time.monotonic() > patience
            )

    def button(self):
        if button := self._any(QAbstractButton):
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def choice(self):
        if (box := self._any(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))

    def number(self):
        if box := self._any(QSpinBox):
            box.setValue(
                self.random.choice(
                    [box.minimum(), box.value() + 1, self.random.randint(0, 12), box.maximum()]
                )
            )

    def slider(self):
        self.app.breathe()  # a slider that has just been shown has no size until it is laid out
        if slider := self._any(QSlider):
            assert not slider.size().isEmpty(), (slider.accessibleName(), self.app.window.size())
            self._drag(slider, LEFT)

    def figure(self):
        view, kind = self.app.canvas.viewport(), self.random.random()
        if not view.isVisible():
            return
        if kind < 0.6:
            self._drag(view, RIGHT if kind < 0.1 else LEFT)
        elif kind < 0.7:
            QTest.mouseDClick(view, LEFT, pos=(spot := self._spot(view)))
            QTest.mouseRelease(view, LEFT, pos=spot)
        elif kind < 0.85:
            QTest.mouseMove(view, self._spot(view))
        else:
            at = QPointF(self._spot(view))
            turn = QPoint(0, self.random.choice([-2400, -120, 120, 2400]))
            QApplication.sendEvent(
                view,
                QWheelEvent(
                    at,
                    view.mapToGlobal(at),
                    QPoint(),
                    turn,
                    Qt.MouseButton.NoButton,
                    PLAIN,
                    Qt.ScrollPhase.NoScrollPhase,
                    False,
                ),
            )

    def key(self, keys=KEYS):
        window = self.app.window
        window.activateWindow()
        self.app.breathe()
        QTest.keySequence(
            window.focusWidget() or window, QKeySequence(self.random.choice(keys.split()))
        )

    def view(self):
        self.key(" ".join(entry.keys for entry in ENTRIES))

    def category(self):
        """Fit any column of the open table as a category, as the menu of its header does."""
        state = self.app.state
        has_rows = state.slot == "table" and state.table and not state.table.table.is_matrix
        if has_rows and self.app.workspace.editing:
            column = self.random.randrange(len(state.table.table.columns))
            self.app.workspace.commit(
                state.set("table", state.table.with_role([column], "category"))
            )

    def open(self):
        files = self.app.window.files
        if self.random.random() < 0.3:
            files.open_sample(self.random.choice(list(SAMPLES)))
        else:
            files.open_path(
                self.random.choice(self.files + sorted(self.folder.glob("*.pcaviz"))[-1:])
            )

    def read(self):
        """Read the lesson or a sample one, and try things. None of them may count as work."""
        app, workspace = self.app, self.app.workspace
        if self.random.random() < 0.5 and workspace.now.lesson:
            self.key("F6")
        else:
            app.window.lessons.open_bundled("plane")
        app.wait(lambda: not app.window.files.opening.jobs)
        for _ in range(12):
            if not workspace.reading:
                return
            unsaved = workspace.now.unsaved
            keys = "PgDown PgDown PgDown PgUp Ctrl+PgDown End A B Del Ctrl+G Ctrl+Backspace"
            self.random.choice([self.figure, self.slider, lambda keys=keys: self.key(keys)])()
            if popup := QApplication.activePopupWidget():
                popup.close()
            assert workspace.now.unsaved == unsaved

    def revise(self):
        """Shuffle, cut and extend the lines of the file on show, and offer it as new data."""
        table = self.app.state.subject
        source = getattr(table, "source", None)
        if not (source and source.path.suffix == ".csv"):
            return
        header, *lines = source.path.read_text("utf-8").splitlines()
        more = table_with_gaps(self.random).splitlines()[-2:] if ";grupo;" in header else []
        lines = self.random.sample(lines, max(len(lines) - self.random.randrange(3), 0)) + more
        header = header.replace("a", "A2") if self.random.random() < 0.2 else header
        path = self.folder / f"revised-{self.random.randrange(3)}.csv"
        path.write_text("\n".join([header, *lines]), "utf-8")
        self.app.window.files.replacing.start(table, Source(path))

    def copy_and_paste_scene(self):
        """Paste whichever scene was copied last, and then copy the one on show."""
        files = self.app.window.files
        paste_scene(files, QApplication.clipboard().mimeData())
        if self.app.workspace.scene:
            copy_scene(files)

    def cell(self):
        self.app.window.status.line.click()
        if self.random.random() < 0.1:
            self.key("Ctrl+Shift+N")
        if (editor := self._any(TableEditor)) and (model := editor.model).columnCount():
            row, column = (
                self.random.randrange(n or 1) for n in (model.rowCount(), model.columnCount())
            )
            model.setData(
                model.index(row, column), self.random.choice(["", "1", "-2.5", "x", "1e9", "NA"])
            )

    def prepare(self):
        if isinstance(self.app.state.content, TableSetup):
            path = self.random.choice(
                ["preparation.transform", "preparation.derivative", "preparation.scale", "rotate"]
            )
            choices = all_settings()[f"data.{path}"].choices
            self.app.workspace.set(f"data.{path}", self.random.choice(list(choices)))

    def cancel(self):
        self.app.window.status.cancel()

    def resize(self):
        self.app.window.resize(self.random.randint(700, 1500), self.random.randint(480, 900))

    def start(self):
        self.program = Program(Preferences(self.folder / "settings"), language="en")
        self.app = Driver(None, window=self.program.window)

    def quit(self):
        self.app.window.hand_over()
        self.app.window.closed.emit()
        self.app.breathe()
        use_language("en")

    def reopen(self):
        self.quit()
        self.start()

    def language(self):
        if not self.app.workspace.presenting:  # the menus are hidden then
            before = self.app.workspace.now
            self.app.window.language_asked.emit(self.random.choice(list(LANGUAGES)))
            self.app.breathe()
            self.app = Driver(None, window=self.program.window)
            assert len(self.app.workspace.now.lesson) == len(before.lesson)

    def round_trip(self):
        """A saved file must show what was on show."""
        now, shown = self.app.workspace.now, self.app.window.updater.current
        if shown and shown.state is now.edited and now.document.screen and is_repeatable(shown):
            save_lesson(path := self.folder / "again.zip", without_unused(now.document))
            again = read_lesson(path)
            assert [texts_of(s) for s in again.scenes] == [texts_of(s) for s in now.scenes]
            assert told(shown) in map(told, results_of(again.screen))

    def check(self):
        """What is on show must be what a fresh computation from the state gives."""
        app = self.app
        assert app.window.reading.foot.isVisible() == app.workspace.reading
        assert not app.workspace.reading or app.workspace.scene
        tables = {
            data.table for state in app.workspace.now.states() for data in state.setups.values()
        }
        assert len({table.version.first for table in tables}) == len(tables), (
            "a dataset is held twice"
        )
        if app.window.updater.queue.jobs or not (shown := app.window.updater.current):
            return
        state = app.state
        assert app.canvas.shown is shown
        if not is_repeatable(shown):
            return
        content = state.content
        fresh = copy.copy(content)
        if state.slot != "photo":
            fresh = replace(content, table=copy.copy(content.table))
        results = results_of(replace(state, **{state.slot: fresh}))
        # Work that was cancelled stays at one of its earlier results.
        assert (told(shown), shown.status) in ((told(own), own.status) for own in results)

    def _any(self, kind):
        found = [w for w in self.app.window.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.random.choice(found) if found else None

    def _spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def _drag(self, widget, button):
        QTest.mousePress(widget, button, pos=(spot := self._spot(widget)))
        for _ in range(self.random.randrange(4)):
            QTest.mouseMove(widget, spot := self._spot(widget))
            self.app.breathe()
        QTest.mouseRelease(widget, button, pos=spot)

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            dialog.buttons()[-1].click()
        elif (
            isinstance(dialog, QFileDialog)
            and dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        ):
            self.saves += 1
            dialog.findChild(QWidget, "fileNameEdit").setText(
                str(self.folder / f"saved-{self.saves:05}")
            )
            dialog.accept()
        elif (
            isinstance(dialog, QFileDialog)
            and dialog.fileMode() == QFileDialog.FileMode.ExistingFile
        ):
            dialog.findChild(QWidget, "fileNameEdit").setText(str(self.random.choice(self.files)))
            dialog.accept()
        elif isinstance(dialog, QFileDialog):
            dialog.reject()
        elif isinstance(dialog, QDialog):
            dialog.accept() if self.random.random() < 0.5 else dialog.reject()

    def _make_files(self):
        noise = np.random.default_rng(SEED).integers(0, 256, (30, 9, 12, 4)).astype(np.uint8)
        for number, text in enumerate([*TABLES, *map(table_with_gaps, [self.random] * 6)]):
            (self.folder / f"{number}.csv").write_text(text, "utf-8")
        for name, pixels in {
            "soft": noise[0],
            "dot": noise[0, :1, :1, :3],
            "strip": noise[0, :1, :, :3],
        }.items():
            Image.fromarray(pixels).save(self.folder / f"{name}.png")
        np.save(self.folder / "colour.npy", noise[..., :3])
        np.save(self.folder / "pair.npy", noise[:2, ..., 0])
        np.save(self.folder / "crowd.npy", np.random.default_rng(SEED).normal(size=(9000, 3)))
        return sorted(self.folder.iterdir())


@pytest.fixture
def small_samples(monkeypatch, mnist):
    """With 1,000 digits and small photos, most jobs finish between actions."""
    read = opening.read_sample

    def smaller(key):
        if key == "mnist":
            labels = {0: mnist.table.texts[0].take(slice(1000))}
            return replace(
                mnist.table,
                numbers=mnist.table.numbers[:1000],
                texts=labels,
                test_from=800,
                version=Version(),
            )
        content = read(key)
        return (
            replace(content, rgb=content.rgb[::3, ::3].copy())
            if hasattr(content, "rgb")
            else content
        )

    for module in (opening, lesson_file):
        monkeypatch.setattr(module, "read_sample", smaller)


def report(done):
    status = Path("/proc/self/status")
    memory = re.search(r"VmRSS:\s*(.*)", status.read_text())[1] if status.exists() else "unknown"
    print(
        f"{done} actions: {len(gc.get_objects())} objects, {len(QApplication.allWidgets())}"
        f" widgets, {memory}",
        flush=True,
    )


def test_a_random_user_breaks_nothing(qtbot, tmp_path, small_samples):
    application()
    user = RandomUser(tmp_path)
    try:
        for done in range(1, ACTIONS + 1):
            user.act()
            if done % 100 == 0:
                gc.collect()
            if done % 5000 == 0:
                report(done)
        user.app.window.stage.control.stop()
        user.app.settle()
        assert not user.app.window.updater.waiting
    finally:
        user.dialogs.stop()
        user.quit()
        QApplication.clipboard().clear()  # offscreen, Qt would free it after Python has ended
