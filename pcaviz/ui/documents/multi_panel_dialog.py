"""The dialog that puts scenes on one page. What is changed in it is changed in those scenes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox, QWidget

from pcaviz.lessons.lesson import Lesson, MultiPanelSetup, notes_on_changes
from pcaviz.lessons.panels import panel_letters
from pcaviz.model.state.state import State
from pcaviz.pages.page import Hit
from pcaviz.pages.page_height import page_of
from pcaviz.reports.multi_panel import MultiPanel
from pcaviz.reports.paper import FORMATS, Paper
from pcaviz.reports.unlike_fits import UnlikeFits, fitted_like
from pcaviz.support.errors import InputError
from pcaviz.text.wording import ntr, tr
from pcaviz.ui.canvas.editing import Change
from pcaviz.ui.controls.widgets import (
    button,
    check_box,
    check_state,
    clear,
    column,
    combo,
    label,
    layout_of,
    row,
    with_properties,
)
from pcaviz.ui.documents.figure_dialog import PageDialog, offer_panes
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.panels import with_scenes_changed
from pcaviz.workspace.snapshot import with_scene

MOST_FITS = 4  # of one dataset that are described, so that the preview keeps its room


class MultiPanelDialog(PageDialog):
    OF_PANELS = True

    def __init__(self, parent: QWidget, updater: ResultUpdater, paper: Paper, form: str) -> None:
        workspace, now = updater.workspace, updater.workspace.now
        super().__init__(parent, workspace, paper, FORMATS, form)
        with_properties(self, windowTitle=tr("Save a page of panels"))
        self.queue, self._clicked_scene, self._open = JobQueue(self), 0, True
        self._asked: tuple[Lesson, MultiPanelSetup] | None = None
        self.queue.changed.connect(self._compute_page, Qt.ConnectionType.QueuedConnection)
        self._scenes, self._panel = (
            with_properties(QListWidget(), accessibleName=tr("Scenes on the page")),
            combo(tr("It shows")),
        )
        self._scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._across = with_properties(
            QSpinBox(maximum=6), accessibleName=tr("In a row"), specialValueText=tr("Automatic")
        )
        self._titles = check_box(tr("Show the scenes’ titles"))
        self._unlike = with_properties(
            column(margin=8, kind="messages"), accessibleName=tr("Different fits"), visible=False
        )
        self._unlike.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        changed = [("", label(note, "quiet", wrap=True)) for note in notes_on_changes(now.scenes)]
        self.lay_out(
            [
                ("", self._scenes),
                *changed,
                (tr("It shows"), self._panel),
                (tr("In a row"), self._across),
                ("", self._titles),
            ],
            over_preview=[self._unlike],
        )
        self._scenes.itemChanged.connect(self._tick)
        self._scenes.currentRowChanged.connect(self._offer_panes)
        self._panel.activated.connect(
            lambda: self._set_panel(self._scenes.currentRow(), self._panel.currentData())
        )
        self._across.valueChanged.connect(lambda count: self._change_setup(across=count))
        self._titles.toggled.connect(lambda on: self._change_setup(titles=on))
        self.size_fields.changed.connect(lambda: self._change_setup(size=self.size_fields.asked))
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
        panels = panel_letters(now.lesson)
        # Later in a drag, `hit` is on an older page and matches nothing, so the scene is kept.
        for position, panel in zip(panels, self.figure.panels, strict=False):
            if panel.result is clicked:
                self._clicked_scene = position
                break

        states: dict[int | None, State | None] = {n: now.lesson[n].state for n in panels}
        states[None] = now.state  # the next panel will be made from the screen
        wanted = [
            n for n, state in states.items() if state and state.subject is clicked.state.subject
        ]
        if panel_only:
            wanted = [self._clicked_scene]
        self.workspace.record(with_scenes_changed(now, wanted, change), gesture)

    def _make_alike(self, unlike: UnlikeFits, model: str) -> None:
        """Give the other panels of a dataset the fit of the panel with the letter `model`."""
        now, letters = self.workspace.now, unlike.unlike(model)
        positions = [n for n, letter in panel_letters(now.lesson).items() if letter in letters]
        change = partial(fitted_like, unlike.results[model].state.data)
        self.workspace.record(with_scenes_changed(now, positions, change))

    def _show_unlike_fits(self, found: tuple[UnlikeFits, ...]) -> None:
        """Say which panels rest on different fits, with a button for each fit to give them all."""
        layout = layout_of(self._unlike)
        clear(layout)
        for unlike in found:
            notes, models = unlike.notes[: MOST_FITS - 1], unlike.models[:MOST_FITS]
            if more := len(unlike.models) - len(models):
                notes.append(ntr("There is {n} more fit.", "There are {n} more fits.", more))
            buttons = (
                button(
                    tr("Fit all like {letter}", letter=model),
                    partial(self._make_alike, unlike, model),
                )
                for model in models
            )
            layout.addWidget(label(" ".join(notes), wrap=True))
            layout.addWidget(row(*buttons, None))
        self._unlike.setVisible(bool(found))
        self._unlike.setEnabled(True)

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
            letters = panel_letters(now.lesson)
            # A paste or a file that was still being read can change the scenes at any time.
            if self._scenes.count() != len(now.lesson):
                self._scenes.clear()
                self._scenes.addItems([""] * len(now.lesson))
                self._scenes.setCurrentRow(0)
            for number, scene in enumerate(now.lesson):
                item, text = self._scenes.item(number), f"{number + 1}. {scene.title}"
                if number in letters:
                    text += " · " + tr("Panel {letter}", letter=letters[number])
                item.setText(text)
                item.setHidden(not scene.state)
                item.setCheckState(check_state(scene.panel is not None))
            self._across.setValue(now.multi_panel.across)
            self._titles.setChecked(now.multi_panel.titles)
            self.size_fields.show_asked(now.multi_panel.size, self.size_fields.inches[1])
        self._compute_page()

    def _compute_page(self) -> None:
        """Compute the page in the background if it is out of date.

        A job that is running is left to finish, so that a drag shows as it goes.
        """
        now = self.workspace.now
        asked = now.lesson, now.multi_panel
        if self._open and not self.queue.jobs and self._asked != asked:
            self._asked = asked
            self._unlike.setEnabled(False)  # its letters may be out of date
            self.queue.run(
                "",
                lambda: page_of(*asked),
                lambda page: self._show_page(*page),
                lambda problem: self._show(None, problem),
            )

    def _show_page(self, multi_panel: MultiPanel, size: tuple[float, float]) -> None:
        """Preview a page, at the height that was worked out for it if the user has set none."""
        with QSignalBlocker(self.size_fields):
            self.size_fields.show_asked(self.workspace.now.multi_panel.size, size[1])
        self._show(multi_panel)

    def _show(self, multi_panel: MultiPanel | None, problem: InputError | None = None) -> None:
        """Preview a page that has been computed, or show the problem that prevented it."""
        self.figure = multi_panel
        self._show_unlike_fits(multi_panel.unlike_fits if multi_panel else ())
        self._offer_panes()
        self.refresh(problem)

    def _offer_panes(self) -> None:
        """List the panes of the scene that is highlighted, if it is on the page."""
        lesson = self._asked[0] if self._asked else ()
        position = self._scenes.currentRow()
        places = panel_letters(lesson)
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
