"""The middle and right of the window: the present view's tabs, figure, main control and panel."""

import operator
from collections.abc import Hashable
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.scene_text import page_text_of, readouts_told
from pcaviz.model.data.figure_edits import Box
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.pages.page import Hit
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.canvas import Canvas
from pcaviz.ui.canvas.editing import Change, Editing
from pcaviz.ui.canvas.guessing import guessing
from pcaviz.ui.canvas.pen import Pen
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.canvas.text_slide_view import TextSlideView
from pcaviz.ui.controls.main_control import MainControl
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.readouts import Readouts
from pcaviz.ui.controls.results_table import ResultsTable
from pcaviz.ui.controls.widgets import (
    button,
    column,
    having,
    label,
    layout_of,
    menu_item,
    row,
    set_shown,
)
from pcaviz.ui.documents.files import Files
from pcaviz.ui.panels.base import Panel
from pcaviz.ui.work.pacing import Pacer
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.stepping import answered


class Stage(QWidget):
    def __init__(self, updater: ResultUpdater, files: Files) -> None:
        super().__init__()
        having(self, objectName="stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.updater = updater
        self.files = files
        self._workspace = updater.workspace
        self._panels: dict[str, Panel[Any]] = {}
        self.panel: Panel[Any] | None = None
        self._pacer = Pacer(updater)
        self._problem: InputError | None = None
        self.canvas = Canvas()
        self.control = MainControl(updater)
        self.readouts = Readouts()
        self._editing = Editing(self, self._edit)
        self.canvas.painted.connect(self._say_what_is_left_out)
        self.canvas.on_press = self._press
        self.canvas.can_drag = self._can_drag
        self.canvas.veiled.connect(self.readouts.blank)
        self.canvas.zoomed.connect(self._zoom)
        self.tabs = having(QTabBar(expanding=False), accessibleName=tr("Mode"))
        self.tabs.currentChanged.connect(self._choose_mode)
        self._help = label(kind="help", wrap=True)
        self.help_toggle = button(tr("Help"), self.refresh, "link")
        self.help_toggle.setCheckable(True)
        self._unzoom = button(tr("Reset view"), self.reset_view, "link")
        self._left_out = having(label(kind="quiet"), accessibleName=tr("Left out of the figure"))
        self._left_out.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._left_out.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._reveal = button(tr("Show the answer"), self._toggle_answer, "link")
        links = self._reveal, self._unzoom, self.help_toggle
        self._top = row(self.tabs, self._left_out, *links, kind="tabs")
        layout_of(self._top).setStretch(1, 1)
        self._top.setContentsMargins(6, 0, 10, 0)
        self._centre = QStackedWidget()
        self._centre.addWidget(self.canvas)
        self.text_slide, self.pen = TextSlideView(self.canvas), Pen(self._centre)
        self._centre.addWidget(self.text_slide)
        self._centre.currentChanged.connect(self.pen.raise_)
        self._position: int | None = None  # of the scene that was last on show
        self._shown: tuple[object, object] = (None, None)  # the data and the file that were on show
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for part in (files.messages, self._top, self._help, self._centre, self.control):
            layout.addWidget(part, int(part is self._centre))
        self._forms = column()
        self.controls = having(
            QScrollArea(widgetResizable=True), focusPolicy=Qt.FocusPolicy.NoFocus
        )
        self.controls.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.controls.setWidget(column(self._forms, None, margin=12, kind="scrolled"))
        updater.changed.connect(self.refresh)
        files.messages.dismissed.connect(self.canvas.setFocus)

    @property
    def presenting(self) -> bool:
        return self._workspace.presenting

    @presenting.setter
    def presenting(self, presenting: bool) -> None:
        self._workspace.present(presenting)

    def refresh(self) -> None:
        state = self._workspace.state
        result = self.updater.current
        problem = self.updater.problem
        shown = (state.subject, state.pending and state.pending.source)
        if self.panel and any(map(operator.is_not, shown, self._shown)):
            self.panel.form.drop_typing()  # or losing the focus would enter it for this data
        self._shown, panel = shown, self._panel_for(state.view)
        if result or problem or (panel.last and not self.updater.is_relevant(panel.last)):
            panel.last = result
        panel.form.refresh()
        self._show_mode(state)
        self._offer_ways_out(problem)
        now = self._workspace.now
        wording = page_text_of(now.scene, now.answered, now.guess)
        centre = None if self.presenting or wording.question else panel.centre()
        if now.scene and now.shows_words:
            (centre := self.text_slide).show_board(TextSlide(now.scene.picture), wording)
        if centre and self._centre.indexOf(centre) < 0:
            self._centre.addWidget(centre)
        self._centre.setCurrentWidget(centre or self.canvas)
        self.canvas.editable = not self.presenting
        if centre:
            self._left_out.clear()
        if panel.last is None or result:
            turned, self._position = now.position != self._position, now.position
            gliding = turned and now.position is not None and not self.control.reduced_motion
            self.canvas.show_result(result, wording, str(problem or ""), gliding and not centre)
            if turned:
                self.pen.wipe()
        if self.updater.waiting:
            self.canvas.await_result()
        self.control.setEnabled(now.guessing != "centres")  # its steps would tell
        self.control.show_range(panel.slider() if panel.last and not now.shows_words else None)
        if result or not panel.last:
            self.readouts.show_values(readouts_told(result, wording) if result else {})

    @property
    def table(self) -> ResultsTable | None:
        """The table of results, if one is in the figure's place."""
        return centre if isinstance(centre := self._centre.currentWidget(), ResultsTable) else None

    def turn_mode(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())

    def reset_view(self) -> None:
        self._workspace.set("zooms", ())

    def _toggle_answer(self) -> None:
        now = self._workspace.now
        self._workspace.record(now.at_question(False) if now.answered else answered(now))

    def _panel_for(self, view: str) -> Panel[Any]:
        """A panel is built when its view is first shown, and does nothing while hidden."""
        if view not in self._panels:
            self._panels[view] = import_module(f"pcaviz.views.{view}.panel").ViewPanel(
                view, self.files, self.canvas
            )
            layout_of(self._forms).addWidget(self._panels[view].form.widget)
        panel = self._panels[view]
        if panel is not self.panel:
            if self.panel:
                if self.controls.isAncestorOf(self.window().focusWidget()):
                    self.canvas.setFocus()
                set_shown(self.panel.form.widget, False)
                self.panel.last = None
            self.panel = panel
            panel.form.widget.show()
            with QSignalBlocker(self.tabs):
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for tab in tabs_of(view).values():
                    self.tabs.addTab(tr(tab.title))
        return panel

    def _offer_ways_out(self, problem: InputError | None) -> None:
        old, self._problem, messages = self._problem, problem, self.files.messages
        if problem is old:
            return
        if old and messages.text.text() == str(old):
            messages.hide()
        ways = problem.answers.items() if problem else ()
        offers: Offers = {
            text: partial(self._answer, way) for text, way in ways if not way.keys() & READ_OPTIONS
        }
        if offers:
            messages.offer(str(problem), offers)

    def _answer(self, way: dict[str, Any]) -> None:
        state = self._workspace.state
        self._workspace.commit(state.set(state.slot, state.data.answered(way)))

    def _show_mode(self, state: State) -> None:
        tabs = tabs_of(state.view)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(tabs).index(state.mode))
        self._help.setText(f"{tr(state.tab.explanation)}\n{tr(state.tab.experiment)}")
        now = self._workspace.now
        figure, asks = not now.shows_words, bool(now.scene and now.scene.question)
        self._help.setVisible(self.help_toggle.isChecked() and figure and not self.presenting)
        self._top.setVisible((figure or asks) and not self.presenting)
        self._unzoom.setVisible(figure and bool(state.zooms))
        self.tabs.setVisible(figure)
        self.help_toggle.setVisible(figure)
        self._reveal.setVisible(asks)
        self._reveal.setText(tr("Hide the answer") if now.answered else tr("Show the answer"))

    def _choose_mode(self, index: int) -> None:
        view = self._workspace.state.view
        self._workspace.set(f"{VIEWS[view].settings}.mode", list(tabs_of(view))[index])

    def _press(self, hit: Hit, pointer: Pointer) -> Drag | None:
        """A point that can be dragged comes before any name that lies over it."""
        self.control.stop()
        if not (self.panel and self.updater.current):
            return None
        plotted, drag = pointer.placed.frame.holds(pointer.page) and hit.placed, None
        now = self._workspace.now
        if plotted and now.guessing in ("line", "centres") and now.state.mode != "beat":
            covered = pointer.placed.pane.x is None
            return None if pointer.secondary or covered else guessing(self.updater, pointer)
        corner = self.canvas.mapToGlobal(
            self.canvas.position_of(pointer.pane, pointer.spot).toPoint()
        )
        on_point = (
            plotted and self.panel.can_drag(pointer) and hit.handle and hit.handle.moves == "name"
        )
        editing = hit.handle and not (self.presenting or pointer.shift or on_point)
        if editing and not pointer.secondary:
            drag = self._editing.press(hit, pointer, corner)
        elif plotted and not editing:
            drag = self.panel.press(pointer)
        if drag is None and pointer.secondary:
            self._offer(hit, pointer if plotted else None, pointer, corner)
        return drag and self._paced(drag)

    def _paced(self, drag: Drag) -> Drag:
        def move(pointer: Pointer) -> None:
            if drag.sketch:
                self.canvas.set_overlay({pointer.pane: drag.sketch(pointer)})
            self._pacer.offer(partial(drag.move, pointer), at_rest=bool(drag.sketch))

        def end() -> None:
            self._pacer.catch_up()
            drag.end()

        return Drag(move, end)

    def _offer(self, hit: Hit, plotted: Pointer | None, pointer: Pointer, corner: QPoint) -> None:
        menu = self._editing.new_menu()
        for text, action in self.panel.offers(plotted).items() if self.panel and plotted else ():
            menu_item(menu, text, action)
        menu.addSeparator()
        if not self.presenting:
            self._editing.fill(menu, hit, pointer.page)
        if any(not action.isSeparator() for action in menu.actions()):
            menu.popup(corner + QPoint(4, 4))

    def _edit(self, change: Change, hit: Hit, gesture: Hashable, own: bool) -> None:
        state, clicked = self._workspace.state, hit.page.result.state
        if (state.subject, state.view, state.mode) == (clicked.subject, clicked.view, clicked.mode):
            self._workspace.edit_figure(change, gesture)

    def _say_what_is_left_out(self) -> None:
        page = self.canvas.page
        self._left_out.setText(" ".join(page.notes) if page and self.canvas.isVisible() else "")

    def _can_drag(self, pointer: Pointer) -> bool:
        return bool(self.panel and self.updater.current and self.panel.can_drag(pointer))

    def _zoom(self, name: str, box: Box) -> None:
        self._workspace.set("zooms", ((name, box),), gesture="zoom")
