"""The middle and right of the window: the present view's tabs, figure, main control and panel."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from pcaviz.lessons.lesson import HALL_DIGITS, TextSlide
from pcaviz.lessons.scene_text import PageText, visible_readouts
from pcaviz.lessons.steps import uses_slider
from pcaviz.model.data.figure_edits import Box
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.tab import DrawnGuess, tabs_of
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS, Entry, entry_of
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
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.readouts import Readouts
from pcaviz.ui.controls.results_table import ResultsTable
from pcaviz.ui.controls.widgets import (
    button,
    column,
    label,
    layout_of,
    menu_item,
    row,
    set_shown,
    with_properties,
)
from pcaviz.ui.documents.files import Files
from pcaviz.ui.panels.base import Panel
from pcaviz.ui.panels.resampling import resampling_switch
from pcaviz.ui.window.summary import Summary
from pcaviz.ui.work.pacing import Pacer
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.stepping import answered

NARROW = 600  # in a stage less wide than this, the tabs close up


@safe_overrides
class Stage(QWidget):
    """Shows the present view, and passes on presses in its figure.

    It also builds `controls`, `readouts` and `switch`, which the window places beside it.
    """

    def __init__(self, updater: ResultUpdater, files: Files) -> None:
        super().__init__()
        with_properties(self, objectName="stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.updater = updater
        self.files = files
        self._workspace = updater.workspace
        self._panels: dict[str, Panel[Any]] = {}
        self.panel: Panel[Any] | None = None
        self._listed_tabs: list[tuple[str, str]] = []  # the view and the name of each in the bar
        self._last_views: dict[Entry, str] = {}  # the view that each entry last showed
        self._pacer = Pacer(updater)
        self._problem: InputError | None = None
        self.canvas = Canvas()
        self.control = MainControl(updater)
        self.readouts = Readouts()
        self.switch = resampling_switch(self._workspace)
        self._editing = Editing(self, self._edit)
        self.canvas.painted.connect(self._show_page_notes)
        self.canvas.on_press = self._press
        self.canvas.can_drag = self._can_drag
        self.canvas.veiled.connect(self.readouts.blank)
        self.canvas.zoomed.connect(self._zoom)
        self.tabs = with_properties(QTabBar(expanding=False), accessibleName=tr("Mode"))
        self.tabs.currentChanged.connect(self._choose_mode)
        self._help = label(kind="help", wrap=True)
        self.help_toggle = button(tr("Help"), self.refresh, "link")
        self.help_toggle.setCheckable(True)
        self._unzoom = button(tr("Reset view"), self.reset_view, "link")
        self._left_out = with_properties(
            label(kind="quiet", wrap=True), accessibleName=tr("Left out of the figure")
        )
        self._left_out.setMaximumHeight(2 * self._left_out.fontMetrics().height())
        self._left_out.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._left_out.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._reveal = button(tr("Show the answer"), self._toggle_answer, "link")
        links = self._reveal, self._unzoom, self.help_toggle
        self._top = row(self.tabs, self._left_out, *links, kind="tabs")
        layout_of(self._top).setStretch(1, 1)
        self._top.setContentsMargins(6, 0, 10, 0)
        self._centre = QStackedWidget()
        self._centre.addWidget(self.canvas)
        self.text_slide = TextSlideView(self.canvas)
        for widget in (self.canvas, self.text_slide):
            widget.chose.connect(self.choose)
        self.pen = Pen(self._centre)
        self._centre.addWidget(self.text_slide)
        self.summary = Summary(self._workspace.go_to, self.canvas.text_pixels_in)
        self._centre.addWidget(self.summary)
        self._centre.currentChanged.connect(self.pen.raise_)
        self._position: int | None = None  # of the scene that was last on show
        self._answered = False  # and whether its answer was
        self._last_subject: object = None  # the data that was on show at the last refresh
        self._last_source: object = None  # and the file that was waiting to be opened
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        self.foot = row(self.control, spacing=0)
        layout_of(self.foot).setStretch(0, 1)
        for part in (files.messages, self._top, self._help, self._centre, self.foot):
            layout.addWidget(part, stretch=1 if part is self._centre else 0)
        self._forms = column()
        self.controls = with_properties(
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Close up the tabs in a narrow window, so that all of them stay in sight."""
        tight = "QTabBar::tab { padding-left: 4px; padding-right: 4px; }"
        sheet = tight if event.size().width() < NARROW else ""
        if sheet != self.tabs.styleSheet():
            self.tabs.setStyleSheet(sheet)

    def refresh(self) -> None:
        """Bring the panel, tabs, figure, main control and read-outs up to date."""
        state = self._workspace.state
        result, problem = self.updater.current, self.updater.problem
        self._drop_typing_if_data_changed(state)
        panel = self._panel_for(state.view)
        if result or problem or (panel.last and not self.updater.is_relevant(panel.last)):
            panel.last = result
        panel.form.refresh()
        self.switch.refresh()
        self._refresh_top_row(state)
        self._offer_ways_out(problem)
        now = self._workspace.now
        wording = now.wording
        if self.presenting and not now.scene:
            wording = replace(wording, digits=HALL_DIGITS)
        if self.awaits_scene:  # first, so that the canvas knows whether it was in sight
            self.canvas.await_result(wording)
        canvas_on_show = self._refresh_centre(panel, wording) is self.canvas
        if (panel.last is None or result) and not self.awaits_scene:
            scene_changed = now.position != self._position
            self._position = now.position
            moved = (scene_changed and now.position is not None) or self._is_revised(result)
            glide_ms = self.control.time_to_glide(moved or now.answered != self._answered)
            self._answered = now.answered
            self.canvas.show_result(
                result, wording, str(problem or ""), glide_ms if canvas_on_show else 0
            )
        if self.presenting:
            self.pen.turn_to(state.view if now.position is None else now.position)
        if self.updater.waiting and not self.awaits_scene:
            self.canvas.await_result()
        drawn_guess = self._awaited_guess()
        self.control.set_quiet(not self._workspace.editing)
        self.control.setEnabled(not (drawn_guess and drawn_guess.locks_slider))
        self.control.show_range(self._slider_to_show(panel))
        if result or not panel.last:
            in_full = replace(wording, digits=None)  # they are read from close by
            self.readouts.show_values(visible_readouts(result, in_full) if result else {})

    @property
    def awaits_scene(self) -> bool:
        """Tell whether another scene has been gone to, whose figure is not yet on show."""
        now = self._workspace.now
        is_new = now.position not in (None, self._position)
        return is_new and self.updater.waiting and not now.shows_text_slide

    def choose(self, choice: int) -> None:
        """Answer the scene's question with the choice of this index."""
        self._workspace.record(answered(self._workspace.now, choice))

    @property
    def table(self) -> ResultsTable | None:
        """Return the table of results that is in the figure's place, or None if there is none."""
        centre = self._centre.currentWidget()
        return centre if isinstance(centre, ResultsTable) else None

    def _is_revised(self, result: ViewResult | None) -> bool:
        """Tell whether a result is of another version, or other features, of the data on show."""
        if not (result and self.canvas.shown):
            return False
        before, after = self.canvas.shown.state.content, result.state.content
        if not (isinstance(before, TableSetup) and isinstance(after, TableSetup)):
            return False
        if before.table is after.table:
            return before.subset.roles.features != after.subset.roles.features
        return after.table.is_version_of(before.table)

    def go_to(self, entry: Entry) -> None:
        """Show an entry of the list of views, on the tab that it last showed."""
        self._workspace.leave_reading(keep_data=True)
        self._workspace.set("view", self._last_views.get(entry, entry.views[0]))

    def cycle_tabs(self, by: int) -> None:
        """Go to the next tab (by = 1) or the previous one (by = -1), wrapping round at the ends."""
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())

    def reset_view(self) -> None:
        """Undo any zooming and panning of the figure."""
        self._workspace.set("zooms", ())

    def _slider_to_show(self, panel: Panel[Any]) -> Slider | None:
        """Return the figure's main slider.

        A student has it only if the scene uses it. So does a lecturer if panes are left out, since
        it may then change nothing.
        """
        now = self._workspace.now
        slider = panel.slider() if panel.last and not now.shows_text_slide else None
        pared_down = self.presenting and now.scene and now.scene.left_out
        if slider and now.scene and (self._workspace.reading or pared_down):
            return slider if uses_slider(now.scene, slider) and not now.at_summary else None
        return slider

    def _drop_typing_if_data_changed(self, state: State) -> None:
        """Discard half-typed text, which losing the focus would otherwise apply to the new data."""
        source = state.pending.source if state.pending else None
        changed = state.subject is not self._last_subject or source is not self._last_source
        if self.panel and changed:
            self.panel.form.drop_typing()
        self._last_subject, self._last_source = state.subject, source

    def _refresh_centre(self, panel: Panel[Any], wording: PageText) -> QWidget:
        """Show the summary, a text slide, the panel's widget or the canvas, and return which."""
        now = self._workspace.now
        substitute = panel.centre() if self._workspace.editing and not wording.question else None
        if now.at_summary:
            substitute = self.summary
        elif now.scene and now.shows_text_slide:
            substitute = self.text_slide
            self.text_slide.show_slide(TextSlide(now.scene.picture), wording)
        if substitute and self._centre.indexOf(substitute) < 0:
            self._centre.addWidget(substitute)
        centre = substitute or self.canvas
        self._centre.setCurrentWidget(centre)
        self.canvas.editable = self._workspace.editing
        if substitute:
            self._left_out.clear()
        return centre

    def _awaited_guess(self) -> DrawnGuess[Any] | None:
        """Return the guess that the scene is now asking the student to draw, if there is one."""
        now = self._workspace.now
        return now.state.tab.drawn_guess if now.guessing else None

    def _toggle_answer(self) -> None:
        now = self._workspace.now
        self._workspace.record(now.at_question(False) if now.answered else answered(now))

    def _panel_for(self, view: str) -> Panel[Any]:
        """Return a view's panel. If another was on show, swap it for this one.

        A panel is built when its view is first shown, and does nothing while hidden.
        """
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
            self._last_views[entry_of(view)] = view
            self._list_tabs(entry_of(view))
        return panel

    def _list_tabs(self, entry: Entry) -> None:
        """Fill the tab bar with the tabs of an entry's views, unless it has them already."""
        wanted = [(view, mode) for view in entry.views for mode in tabs_of(view)]
        if wanted == self._listed_tabs:
            return
        self._listed_tabs = wanted
        with QSignalBlocker(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for view, mode in wanted:
                self.tabs.addTab(tr(tabs_of(view)[mode].title))

    def _offer_ways_out(self, problem: InputError | None) -> None:
        """Show a new problem's remedies as buttons, and take down those of the last problem.

        Remedies that need the file to be read again are left out if the data has no file.
        """
        messages = self.files.messages
        old, self._problem = self._problem, problem
        if problem is old:
            return
        if old and messages.text.text() == str(old):
            messages.hide()
        ways = problem.answers.items() if problem else ()
        content = self._workspace.state.content
        has_file = isinstance(content, TableSetup) and content.table.source is not None
        offers: Offers = {
            text: partial(self._take_way_out, way)
            for text, way in ways
            if has_file or not way.keys() & READ_OPTIONS
        }
        if offers:
            messages.offer(str(problem), offers)

    def _take_way_out(self, way: dict[str, Any]) -> None:
        """Apply the remedy that the user chose to the open data."""
        state = self._workspace.state
        source = state.data.table.source
        if source and way.keys() & READ_OPTIONS:
            self.files.read_again(source.with_options(**way), state.data)
        else:
            self._workspace.commit(state.set(state.slot, state.data.answered(way)))

    def _refresh_top_row(self, state: State) -> None:
        """Select the state's tab, set its help, and show only the links that apply."""
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(self._listed_tabs.index((state.view, state.mode)))
        self._help.setText(f"{tr(state.tab.explanation)}\n{tr(state.tab.experiment)}")
        now = self._workspace.now
        has_figure, editing = not now.shows_text_slide, self._workspace.editing
        has_question = bool(now.scene and now.scene.question)
        self._help.setVisible(self.help_toggle.isChecked() and has_figure and editing)
        self._top.setVisible((has_figure or has_question) and editing)
        self._unzoom.setVisible(has_figure and bool(state.zooms))
        self.tabs.setVisible(has_figure)
        self.help_toggle.setVisible(has_figure)
        self._reveal.setVisible(has_question)
        self._reveal.setText(tr("Hide the answer") if now.answered else tr("Show the answer"))

    def _choose_mode(self, index: int) -> None:
        """Switch to the tab at this index, and to the view that has it."""
        view, mode = self._listed_tabs[index]
        changes = {"view": view, f"{VIEWS[view].settings}.mode": mode}
        self._workspace.commit(self._workspace.state.updated(changes))

    def _press(self, hit: Hit, pointer: Pointer) -> Drag | None:
        """Hand a press on the canvas to a guess, the figure's editor, the panel or a menu.

        Return the drag that it starts, or None to leave the press to the canvas.
        """
        self.control.stop()
        if not (self.panel and self.updater.current):
            return None
        in_plot = pointer.placed.frame.holds(pointer.page) and hit.placed is not None
        drawn_guess = self._awaited_guess()
        if in_plot and drawn_guess and drawn_guess.with_spot:
            covered = self._workspace.now.wording.hides(f"pane/{pointer.pane}")
            unusable = covered or pointer.placed.pane.x is None
            return None if pointer.secondary or unusable else guessing(self.updater, pointer)
        position = self.canvas.mapToGlobal(
            self.canvas.position_of(pointer.pane, pointer.spot).toPoint()
        )
        # A point that can be dragged comes before any name that lies over it.
        on_name = hit.handle is not None and hit.handle.moves == "name"
        on_point = in_plot and on_name and self.panel.can_drag(pointer)
        editing = (
            hit.handle is not None and self.canvas.editable and not (pointer.shift or on_point)
        )
        drag = None
        if editing and not pointer.secondary:
            drag = self._editing.press(hit, pointer, position)
        elif in_plot and not editing:
            drag = self.panel.press(pointer)
        if drag is None and pointer.secondary:
            self._show_menu(hit, pointer, in_plot, position)
        return self._paced(drag) if drag else None

    def _paced(self, drag: Drag) -> Drag:
        """Wrap a drag so that its moves go through the pacer, while any sketch is drawn at once."""

        def move(pointer: Pointer) -> None:
            if drag.sketch:
                self.canvas.set_overlay({pointer.pane: drag.sketch(pointer)})
            self._pacer.offer(
                partial(drag.move, pointer), at_rest=bool(drag.sketch) and drag.waits_for_rest
            )

        def end() -> None:
            self._pacer.catch_up()
            drag.end()

        return Drag(move, end)

    def _show_menu(self, hit: Hit, pointer: Pointer, in_plot: bool, position: QPoint) -> None:
        """Pop up the right-click menu, with the panel's commands and the figure's edits, if any."""
        menu = self._editing.new_menu()
        if self.panel and in_plot:
            for text, action in self.panel.offers(pointer).items():
                menu_item(menu, text, action)
        menu.addSeparator()
        if self._workspace.editing:
            self._editing.fill(menu, hit, pointer.page)
        if any(not action.isSeparator() for action in menu.actions()):
            menu.popup(position + QPoint(4, 4))

    def _edit(self, change: Change, hit: Hit, gesture: Hashable, _this_page_only: bool) -> None:
        """Apply an edit of the figure, unless the data or the tab has changed since the click."""
        state, clicked = self._workspace.state, hit.page.result.state
        if (state.subject, state.view, state.mode) == (clicked.subject, clicked.view, clicked.mode):
            self._workspace.edit_figure(change, gesture)

    def _show_page_notes(self) -> None:
        """Show the page's notes on what it leaves out, such as names that do not fit."""
        page = self.canvas.page
        self._left_out.setText(" ".join(page.notes) if page and self.canvas.isVisible() else "")

    def _can_drag(self, pointer: Pointer) -> bool:
        return bool(self.panel and self.updater.current and self.panel.can_drag(pointer))

    def _zoom(self, name: str, box: Box) -> None:
        """Record that the named pane now shows this box."""
        self._workspace.set("zooms", ((name, box),), gesture="zoom")
