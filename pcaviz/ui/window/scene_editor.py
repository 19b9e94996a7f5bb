"""The fields of the scene on show. They stand in the controls' place; the figure is the preview."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea

from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import MOST_DIGITS
from pcaviz.lessons.question import Question
from pcaviz.model.results.slider import Slider
from pcaviz.pages.page import pane_names
from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.tick_list import TickList
from pcaviz.ui.controls.widgets import button, column, label, row, with_properties
from pcaviz.ui.documents.files import Files
from pcaviz.ui.documents.scene_pictures import ask_picture
from pcaviz.ui.window.caption_tools import CaptionTools
from pcaviz.ui.window.question_editor import QuestionEditor
from pcaviz.ui.window.scene_fields import SceneFields, add_warnings
from pcaviz.ui.work.updater import ResultUpdater


class SceneEditor(QScrollArea):
    toggled = Signal()

    def __init__(self, updater: ResultUpdater, files: Files) -> None:
        super().__init__(widgetResizable=True)
        with_properties(self, focusPolicy=Qt.FocusPolicy.NoFocus, accessibleName=tr("Scene editor"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._workspace, self._files = updater.workspace, files
        self._fields = SceneFields(updater, files.messages)
        self._question, self._tools = QuestionEditor(self._fields), CaptionTools(self._fields)
        self._asked_for = False
        self.hide()
        updater.changed.connect(self._refresh)

    def open(self) -> None:
        """Show the editor, with the cursor in the scene's title."""
        self._asked_for = True
        self._refresh()
        if self.isVisible():
            self._title.setFocus()
            self._title.selectAll()

    def _close(self) -> None:
        self._asked_for = False
        self._refresh()

    def _refresh(self) -> None:
        """Show and update the editor if it was asked for, or for a text slide. Else hide it."""
        scene = self._workspace.scene
        if scene is None:
            self._asked_for = False
        wanted = bool(scene and (self._asked_for or scene.state is None))
        if wanted and not self.widget():
            self._form = Form(self._workspace)
            self._build(self._form)
        if wanted:
            self._form.refresh()
        if wanted == self.isHidden():
            self.setVisible(wanted)
            self.toggled.emit()

    def _build(self, form: Form) -> None:
        """Add all the editor's fields to `form`."""
        fields = self._fields
        with form.only(lambda: fields.scene.state):
            form.add(row(label(tr("This scene"), "heading"), None, button(tr("Done"), self._close)))
        self._title = fields.line(form, tr("Title"), *fields.text_of("title"), 120)
        caption = fields.box(form, tr("Caption"), *fields.text_of("caption"), 5)
        caption.setPlaceholderText(tr("**bold**, *italic*, - a list, $x^2$"))
        line = caption.fontMetrics().height()
        form.watch(lambda: caption.setFixedHeight(line * (7 if fields.scene.state else 14)))
        add_warnings(form, lambda: fields.faults_in(fields.scene.caption))
        self._tools.add_links(form)
        with form.only(lambda: not fields.scene.state):
            form.buttons({tr("Choose a picture…"): self._choose_picture})
            with form.only(lambda: fields.scene.picture):
                form.buttons({tr("Remove the picture"): partial(fields.change, picture=None)})
        with form.folded(tr("Layout and steps")):
            form.check(tr("One line at a time"), fields.bound("builds"))
            with form.only(lambda: fields.scene.state or fields.scene.picture):
                form.check(tr("Figure under the words"), fields.bound("wide"))
            with form.only(lambda: fields.scene.state):
                self._add_figure_options(form)
        asks = Bound(
            lambda: fields.scene.question,
            lambda on, _: fields.change(False, question=Question() if on else None),
        )
        form.check(tr("Ask a question"), asks)
        with form.only(lambda: fields.scene.question):
            self._tools.boxes = [caption, *self._question.add_words(form)]
            with form.only(lambda: fields.scene.state):
                self._question.add_options(form)
        fields.box(form, tr("Speaker’s notes"), *fields.text_of("notes"), 4)
        self.setWidget(column(form.widget, None, margin=12, kind="scrolled"))

    def _add_figure_options(self, form: Form) -> None:
        """Add the controls for the figure's sentence, numbers, steps and panels."""
        fields = self._fields
        form.check(tr("Keep the sentence"), fields.bound("sentence"))
        form.check(tr("Show the numbers beside it"), fields.bound("numbers"))
        form.number(tr("Digits"), fields.bound("digits"), 1, MOST_DIGITS)
        with form.only(self._slider):
            stops = fields.line(form, tr("Next stops at"), self._stops_text, self._set_stops, 200)
            stops.setPlaceholderText(tr("Slider values, such as 2, 10, 50"))
            add_warnings(form, self._warnings_for_stops)

        def show_pane(name: str, shown: bool) -> None:
            left_out = fields.scene.left_out
            fields.change(left_out=left_out - {name} if shown else left_out | {name})

        def names() -> dict[str, str]:
            return pane_names(fields.result) if fields.result else {}

        with form.only(lambda: len(names()) > 1):
            form.add(label(tr("Panels on show")))
            panes = form.add(TickList(tr("Panels on show"), show_pane))
            form.watch(lambda: panes.show_items(names(), lambda n: n not in fields.scene.left_out))

    def _warnings_for_stops(self) -> list[str]:
        """Return a warning if any of the scene's stops is outside the slider's range."""
        slider, stops = self._slider(), self._fields.scene.stops
        if not slider or all(slider.low <= stop <= slider.high for stop in stops):
            return []
        return [tr("The slider runs from {low} to {high}.", low=slider.low, high=slider.high)]

    def _choose_picture(self) -> None:
        def chosen(picture: Picture) -> None:
            if self._workspace.scene is scene:  # another may be on show by the time it is read
                self._fields.change(picture=picture)

        scene = self._fields.scene
        ask_picture(self._files, chosen)

    def _slider(self) -> Slider | None:
        """Return the main slider of the latest result, if it has one."""
        return self._fields.result.slider if self._fields.result else None

    def _stops_text(self) -> str:
        """Return the slider values that Next stops at, with commas between."""
        return ", ".join(map(str, self._fields.scene.stops))

    def _set_stops(self, text: str) -> None:
        """Store the whole numbers in `text` as the slider values that Next stops at."""
        self._fields.change(stops=tuple(map(int, re.findall(r"\d{1,9}", text))))
