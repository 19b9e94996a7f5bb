"""The middle and right of the window: the present view's tabs, figure, main control and panel."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from pcaviz.model.paper import Wording
from pcaviz.model.state import Box, State
from pcaviz.model.views import VIEWS, module_of
from pcaviz.ui.canvas import Canvas
from pcaviz.ui.director import Director
from pcaviz.ui.files import Files
from pcaviz.ui.main_control import MainControl
from pcaviz.ui.pacing import Pacer
from pcaviz.ui.panel import Panel
from pcaviz.ui.pointer import Drag, Pointer
from pcaviz.ui.readouts import Readouts
from pcaviz.ui.widgets import button, column, having, label, layout_of, row, set_shown


class Stage(QWidget):
    def __init__(self, director: Director, files: Files) -> None:
        super().__init__()
        having(self, objectName="stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._director = director
        self._files = files
        self._workspace = director.workspace
        self._panels: dict[str, Panel[Any]] = {}
        self.panel: Panel[Any] | None = None
        self._pacer = Pacer(director)
        self.canvas = Canvas()
        self.control = MainControl(director)
        self.readouts = Readouts()
        self.canvas.on_press = self._press
        self.canvas.can_drag = self._can_drag
        self.canvas.veiled.connect(self.readouts.blank)
        self.canvas.zoomed.connect(self._zoom)
        self.tabs = having(QTabBar(expanding=False), accessibleName="Mode")
        self.tabs.currentChanged.connect(self._choose_mode)
        self._help = label(kind="help", wrap=True)
        self.help_toggle = button("Help", self.refresh, "link")
        self.help_toggle.setCheckable(True)
        self._unzoom = button("Reset view", self.reset_view, "link")
        self._top = row(self.tabs, None, self._unzoom, self.help_toggle, kind="tabs")
        self._top.setContentsMargins(6, 0, 10, 0)
        self._centre = QStackedWidget()
        self._centre.addWidget(self.canvas)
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
        director.changed.connect(self.refresh)
        files.messages.dismissed.connect(self.canvas.setFocus)

    @property
    def presenting(self) -> bool:
        return self._workspace.presenting

    @presenting.setter
    def presenting(self, presenting: bool) -> None:
        self._workspace.present(presenting)

    def refresh(self) -> None:
        state = self._workspace.state
        scene = self._director.current
        problem = self._director.problem
        panel = self._panel_for(state.view)
        if scene or problem or (panel.last and not self._director.is_relevant(panel.last)):
            panel.last = scene
        panel.form.refresh()
        self._show_mode(panel, state)
        centre = None if self.presenting else panel.centre()
        if centre and self._centre.indexOf(centre) < 0:
            self._centre.addWidget(centre)
        self._centre.setCurrentWidget(centre or self.canvas)
        slide = self._workspace.slide
        if panel.last is None or scene:
            wording = Wording(slide.title, slide.caption) if slide else Wording()
            self.canvas.show_scene(scene, wording, str(problem or ""))
        if self._director.waiting:
            self.canvas.await_scene()
        self.control.show_dial(panel.dial() if panel.last else None)
        if scene or not panel.last:
            self.readouts.show_values(scene.readouts if scene else {})

    def turn_mode(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())

    def reset_view(self) -> None:
        self._workspace.set("zooms", ())

    def _panel_for(self, view: str) -> Panel[Any]:
        """A panel is built when its view is first shown, and does nothing while hidden."""
        if view not in self._panels:
            self._panels[view] = module_of(view, "pcaviz.ui.panels").ViewPanel(
                view, self._files, self.canvas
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
                for title, _, _ in panel.MODES.values():
                    self.tabs.addTab(title)
        return panel

    def _show_mode(self, panel: Panel[Any], state: State) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(panel.MODES).index(state.mode))
        _, explanation, experiment = panel.MODES[state.mode]
        self._help.setText(f"{explanation}\nTry this: {experiment}")
        self._help.setVisible(self.help_toggle.isChecked() and not self.presenting)
        self._top.setVisible(not self.presenting)
        self._unzoom.setVisible(bool(state.zooms))

    def _choose_mode(self, index: int) -> None:
        assert self.panel
        self._workspace.set(
            f"{VIEWS[self.panel.view].settings}.mode", list(self.panel.MODES)[index]
        )

    def _press(self, pointer: Pointer) -> Drag | None:
        self.control.stop()
        drag = self.panel.press(pointer) if self.panel and self._director.current else None
        if drag is None:
            return None

        def end() -> None:
            self._pacer.catch_up()
            drag.end()

        return Drag(lambda moved: self._pacer.offer(partial(drag.move, moved)), end)

    def _can_drag(self, pointer: Pointer) -> bool:
        return bool(self.panel and self._director.current and self.panel.can_drag(pointer))

    def _zoom(self, name: str, box: Box) -> None:
        self._workspace.set("zooms", ((name, box),), gesture="zoom")
