"""The dialog that puts scenes on one page. What is changed in it is changed in those scenes."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox, QWidget

from pcaviz.lessons.lesson import Lesson, MultiPanelSetup, notes_on_changes, on_show
from pcaviz.pages.page import Hit
from pcaviz.reports.multi_panel import MultiPanel
from pcaviz.reports.paper import FORMATS, Paper
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.editing import Change
from pcaviz.ui.controls.widgets import check_box, check_state, combo, label, with_properties
from pcaviz.ui.documents.figure_dialog import PageDialog, offer_panes
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.snapshot import with_scene

FIRST_CHOICE = 4  # how many scenes are ticked, if none has been chosen yet


class MultiPanelDialog(PageDialog):
    def __init__(self, parent: QWidget, updater: ResultUpdater, paper: Paper, form: str) -> None:
        workspace, now = updater.workspace, updater.workspace.now
        if all(scene.panel is None for scene in now.lesson):
            first = [n for n, scene in enumerate(now.lesson) if scene.state][:FIRST_CHOICE]
            ticked = (replace(s, panel="") if n in first else s for n, s in enumerate(now.lesson))
            workspace.record(replace(now, lesson=tuple(ticked)))
        super().__init__(
            parent, workspace, replace(paper, size=now.multi_panel.size), FORMATS, form
        )
        with_properties(self, windowTitle=tr("Save a page of panels"))
        self.queue, self._clicked_scene, self._open = JobQueue(self), 0, True
        self._asked: tuple[Lesson, MultiPanelSetup] | None = None
        self.queue.changed.connect(self._compute_page, Qt.ConnectionType.QueuedConnection)
        self._scenes, self._panel = (
            with_properties(QListWidget(), accessibleName=tr("Scenes on the page")),
            combo(tr("It shows")),
        )
        self._scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for number, scene in enumerate(now.lesson):
            QListWidgetItem(f"{number + 1}. {scene.title}", self._scenes).setHidden(not scene.state)
        self._scenes.setCurrentRow(0)
        self._across = with_properties(
            QSpinBox(maximum=6), accessibleName=tr("In a row"), specialValueText=tr("Automatic")
        )
        self._titles = check_box(tr("Show the scenes’ titles"))
        changed = [("", label(note, "quiet", wrap=True)) for note in notes_on_changes(now.scenes)]
        self.lay_out(
            [
                ("", self._scenes),
                *changed,
                (tr("It shows"), self._panel),
                (tr("In a row"), self._across),
                ("", self._titles),
            ]
        )
        self._scenes.itemChanged.connect(self._tick)
        self._scenes.currentRowChanged.connect(self._offer_panes)
        self._panel.activated.connect(
            lambda: self._set_panel(self._scenes.currentRow(), self._panel.currentData())
        )
        self._across.valueChanged.connect(lambda count: self._change_setup(across=count))
        self._titles.toggled.connect(lambda on: self._change_setup(titles=on))
        self.size_fields.changed.connect(lambda: self._change_setup(size=self.size_fields.inches))
        updater.changed.connect(self._show_setup)
        self.finished.connect(self._stop)
        self._show_setup()

    def apply(self, change: Change, hit: Hit, gesture: Hashable, panel_only: bool) -> None:
        """Apply an edit from the preview to the clicked scene, or to all panels of the same data.

        Words, groups and signs hold for every such panel.
        """
        if not isinstance(self.figure, MultiPanel):
            return
        now, clicked = self.workspace.now, hit.page.result
        panels = [n for n, scene in enumerate(now.lesson) if scene.panel is not None]
        # Later in a drag, `hit` is on an older page and matches nothing, so the scene is kept.
        for position, panel in zip(panels, self.figure.panels, strict=False):
            if panel.result is clicked:
                self._clicked_scene = position
                break

        def has_same_data(position: int) -> bool:
            state = now.lesson[position].state
            return state is not None and state.subject is clicked.state.subject

        wanted = [self._clicked_scene] if panel_only else list(filter(has_same_data, panels))
        lesson = tuple(
            scene.mapped(lambda state: on_show(change(state))) if n in wanted else scene
            for n, scene in enumerate(now.lesson)
        )
        state = change(now.state) if now.position in wanted else now.state
        self.workspace.record(replace(now, lesson=lesson, state=state), gesture)

    def _tick(self, item: QListWidgetItem) -> None:
        """Put a scene on the page or take it off, to match its check box."""
        self._set_panel(
            self._scenes.row(item), "" if item.checkState() == Qt.CheckState.Checked else None
        )

    def _set_panel(self, position: int, panel: str | None) -> None:
        """Set what a scene puts on the page.

        `panel` is a pane's name, "" for the whole view, or None for nothing.
        """
        now = self.workspace.now
        self.workspace.record(
            replace(
                now,
                lesson=with_scene(now.lesson, position, replace(now.lesson[position], panel=panel)),
            )
        )

    def _change_setup(self, **changes: Any) -> None:
        """Record changes to the page's size, its panels in a row or its titles."""
        now = self.workspace.now
        self.workspace.record(replace(now, multi_panel=replace(now.multi_panel, **changes)))

    def _show_setup(self) -> None:
        """Bring the fields up to date with the workspace, and then the preview."""
        now = self.workspace.now
        with (
            QSignalBlocker(self._scenes),
            QSignalBlocker(self._across),
            QSignalBlocker(self._titles),
            QSignalBlocker(self.size_fields),
        ):
            for number, scene in enumerate(now.lesson):
                self._scenes.item(number).setCheckState(check_state(scene.panel is not None))
            self._across.setValue(now.multi_panel.across)
            self._titles.setChecked(now.multi_panel.titles)
            self.size_fields.show_size(now.multi_panel.size)
        self._compute_page()

    def _compute_page(self) -> None:
        """Compute the page in the background if it is out of date.

        A job that is running is left to finish, so that a drag shows as it goes.
        """
        now = self.workspace.now
        asked = now.lesson, now.multi_panel
        if self._open and not self.queue.jobs and self._asked != asked:
            self._asked = asked
            self.queue.run(
                "",
                lambda: MultiPanel.of(*asked),
                self._show,
                lambda problem: self._show(None, problem),
            )

    def _show(self, multi_panel: MultiPanel | None, problem: InputError | None = None) -> None:
        """Preview a page that has been computed, or show the problem that prevented it."""
        self.figure = multi_panel
        self._offer_panes()
        self.refresh(problem)

    def _offer_panes(self) -> None:
        """List the panes of the scene that is highlighted, if it is on the page."""
        lesson = self._asked[0] if self._asked else ()
        position = self._scenes.currentRow()
        places = [n for n, scene in enumerate(lesson) if scene.panel is not None]
        shown = (
            dict(zip(places, self.figure.panels, strict=False))
            if isinstance(self.figure, MultiPanel)
            else {}
        )
        if panel := shown.get(position):
            offer_panes(self._panel, panel.result, panel.only)
        self._panel.setEnabled(bool(panel and (panel.only or self._panel.count() > 1)))

    def _stop(self) -> None:
        """Cancel the background work, and wait for its thread to end."""
        self._open = False
        self.queue.cancel()
        self.queue.join()
