"""The Save figure dialog, with a preview of the very page that will be saved."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from pcaviz.core.vision import VISIONS
from pcaviz.drawing.area import Area
from pcaviz.export.scene_beats import has_steps
from pcaviz.lessons.panels import panel_letters
from pcaviz.model.results.base import ViewResult
from pcaviz.pages.page import Hit, panes_of
from pcaviz.reports.caption import caption_of
from pcaviz.reports.multi_panel import Figure
from pcaviz.reports.paper import (
    ANIMATIONS,
    BACKGROUNDS,
    DPI,
    FORMATS,
    PIXEL_FORMATS,
    Paper,
    is_for_journal,
    usual_dpi,
)
from pcaviz.support.errors import InputError
from pcaviz.text.wording import fixed, msg, ntr, tr
from pcaviz.ui.canvas.editing import Change
from pcaviz.ui.canvas.page_preview import PagePreview
from pcaviz.ui.controls.widgets import (
    button,
    check_box,
    column,
    combo,
    label,
    layout_of,
    row,
    with_properties,
)
from pcaviz.ui.documents.size_fields import SizeFields
from pcaviz.ui.work.updater import ResultUpdater
from pcaviz.workspace.workspace import Workspace

BACKGROUND_NAMES = (msg("White"), msg("Dark"), msg("Transparent"))
FORMAT_NAMES = {
    "png": "PNG",
    "svg": "SVG",
    "pdf": "PDF",
    "tiff": "TIFF",
    "gif": msg("Animated GIF"),
    "mp4": msg("MP4 video"),
    "pdf-frames": msg("Frames as a PDF, for Beamer"),
    "png-frames": msg("Frames as numbered PNG files"),
}
SIDE_WIDTH = 340


class PageDialog(QDialog):
    """The base of the dialogs that save one figure or a page of panels.

    Edits in the preview change the workspace, and stay when the dialog is closed.
    """

    OF_PANELS = False

    def __init__(
        self, parent: QWidget, workspace: Workspace, paper: Paper, forms: tuple[str, ...], form: str
    ) -> None:
        super().__init__(parent)
        self.workspace, self._wording, self._opened_on = workspace, paper.wording, workspace.now
        self.figure: Figure | None = None
        self._undone = 0  # steps undone here; redoing others could change the dialog's scenes
        self._form, self._background, self._vision = map(
            combo, (tr("Format"), tr("Background"), tr("Seen as"))
        )
        for name in forms:
            self._form.addItem(tr(FORMAT_NAMES[name]), name)
        self._form.setCurrentIndex(forms.index(form))
        self._was_animated = False
        self._background.addItems(list(map(tr, BACKGROUND_NAMES)))
        self._background.setCurrentIndex(BACKGROUNDS.index(paper.background))
        self._vision.addItems(list(map(tr, VISIONS)))
        self._vision.setMinimumContentsLength(12)
        self.size_fields = SizeFields(paper.size, self.OF_PANELS)
        self._dpi = with_properties(
            QSpinBox(minimum=DPI[0], maximum=DPI[1], singleStep=50, value=paper.dpi),
            accessibleName=tr("Dots per inch"),
        )
        self._title = with_properties(
            QLineEdit(paper.wording.title, placeholderText=tr("No title")),
            accessibleName=tr("Title"),
        )
        self._numbers = check_box(tr("Save its numbers beside it"))
        self.preview = PagePreview(self.apply)
        self._facts = with_properties(label(kind="quiet", wrap=True), accessibleName=tr("Facts"))
        self._caption = with_properties(
            QPlainTextEdit(readOnly=True), accessibleName=tr("Suggested caption")
        )
        self._caption.setFixedHeight(round(4.6 * self._caption.fontMetrics().height()))
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self._save = self._buttons.addButton(tr("Save…"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._offered_dpi = usual_dpi(form, paper.size)  # any other is the user's own
        self._form.currentIndexChanged.connect(self._follow_format)
        self.size_fields.preset_chosen.connect(self._follow_preset)
        changes = [box.currentIndexChanged for box in (self._form, self._background, self._vision)]
        for changed in (
            *changes,
            self._dpi.valueChanged,
            self._title.textChanged,
            self.size_fields.changed,
        ):
            changed.connect(lambda: self.refresh())
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self._redo)
        self.resize(QSize(1240, 820).boundedTo(parent.size() - QSize(24, 24)))

    def form(self) -> str:
        """Return the chosen file format, such as "png"."""
        return str(self._form.currentData())

    def paper(self) -> Paper:
        """Return the page that the fields describe."""
        wording = replace(self._wording, title=self._title.text().strip())
        return Paper(
            self.size_fields.inches,
            self._dpi.value(),
            BACKGROUNDS[self._background.currentIndex()],
            wording,
        )

    def with_numbers(self) -> bool:
        """Tell whether the figure's numbers are to be saved beside it."""
        return self._numbers.isChecked()

    def apply(self, change: Change, hit: Hit, gesture: Hashable, panel_only: bool) -> None:
        """Commit an edit that was made in the preview."""
        self.workspace.edit_figure(change, gesture)

    def lay_out(
        self,
        extra_fields: list[tuple[str, QWidget]],
        over_preview: Sequence[QWidget] = (),
        over_buttons: Sequence[QWidget] = (),
    ) -> None:
        """Arrange the dialog, with a subclass's captioned fields under the shared ones.

        It may also put widgets of its own over the preview, and over Save and Close.
        """
        side = QWidget()
        fields = QFormLayout(side)
        fields.setContentsMargins(0, 0, 0, 0)
        usual = [
            (tr("Format"), self._form),
            (tr("Size"), self.size_fields),
            (tr("Dots per inch"), self._dpi),
        ]
        usual += [(tr("Background"), self._background), (tr("Title"), self._title)]
        for name, field in (*usual, *extra_fields, ("", self._numbers)):
            if name:
                fields.addRow(name, field)
            else:
                fields.addRow(field)
        side = column(side, self._facts, None, *over_buttons, self._buttons, spacing=10)
        side.setFixedWidth(max(SIDE_WIDTH, side.minimumSizeHint().width()))
        hint = label(
            tr("Double-click words to change them, drag names and legends, or right-click."),
            "quiet",
            wrap=True,
        )
        copy = button(
            tr("Copy caption"),
            lambda: QApplication.clipboard().setText(self._caption.toPlainText()),
        )
        above, below = row(hint, label(tr("Seen as")), self._vision), row(self._caption, copy)
        for line in (above, below):
            line.layout().setStretch(0, 1)  # type: ignore[union-attr]
        layout = QHBoxLayout(self)
        layout.setSpacing(16)
        left = column(*over_preview, above, self.preview, below)
        layout.addWidget(left, 1)
        layout_of(left).setStretchFactor(self.preview, 1)
        layout.addWidget(side)

    def refresh(self, problem: InputError | None = None) -> None:
        """Update the preview, the facts and the caption.

        With a problem, show it and disable Save.
        """
        paper, figure, facts = self.paper(), self.figure, list[str]()
        self._dpi.setEnabled(self.form() in PIXEL_FORMATS)
        self._numbers.setEnabled(self.form() not in ANIMATIONS)
        try:
            self.preview.show_figure(figure, paper, list(VISIONS)[self._vision.currentIndex()])
            paper.check(self.form())
        except InputError as error:
            problem = error
        if self.form() in PIXEL_FORMATS:
            width, height = paper.pixels
            facts.append(tr("{width} × {height} pixels.", width=width, height=height))
        if figure and self.preview.page:
            facts.append(tr("The text is {points} pt.", points=fixed(paper.points(figure), 1)))
            facts += self.preview.page.notes
        cut = self.preview.page.cut_off if self.preview.page else []
        self._caption.setPlainText(
            " ".join([caption_of(figure, paper.panel), *cut]) if figure else ""
        )
        self._facts.setText(str(problem) if problem else " ".join(facts))
        self._save.setEnabled(bool(figure) and not problem)

    def _follow_preset(self) -> None:
        """Change to the usual dpi of a size that was chosen, unless the user has set another."""
        if self._dpi.value() == self._offered_dpi:
            self._offer_dpi(usual_dpi(self.form(), self.size_fields.inches))

    def _offer_dpi(self, dpi: int) -> None:
        self._offered_dpi = dpi
        self._dpi.setValue(dpi)

    def _follow_format(self) -> None:
        """Offer the usual dpi on going to an animation or from one, and raise it for a TIFF."""
        usual, animated = usual_dpi(self.form(), self.size_fields.inches), self.form() in ANIMATIONS
        if animated != self._was_animated or (self.form() == "tiff" and self._dpi.value() < usual):
            self._offer_dpi(usual)
        self._was_animated = animated

    def _undo(self) -> None:
        """Undo one step, but never past the moment when the dialog was opened."""
        if self.workspace.now is not self._opened_on:
            self._undone += 1
            self.workspace.undo()

    def _redo(self) -> None:
        """Redo one step, if it was undone in this dialog."""
        if self._undone:
            self._undone -= 1
            self.workspace.redo()


class FigureDialog(PageDialog):
    """The dialog that saves the figure on show, or one of its panels.

    Besides being accepted or rejected, it can end with the result ADD_PANEL or SHOW_PANELS.
    """

    ADD_PANEL, SHOW_PANELS = 2, 3

    def __init__(
        self, parent: QWidget, updater: ResultUpdater, result: ViewResult, paper: Paper, form: str
    ) -> None:
        moves = result.motion or has_steps(updater.workspace.scene, result.slider)
        forms = (*FORMATS, *ANIMATIONS) if moves else FORMATS
        super().__init__(parent, updater.workspace, paper, forms, form)
        with_properties(self, windowTitle=tr("Save figure"))
        self.figure, self._updater, self._panel = result, updater, combo(tr("Panel"))
        self._sentence = check_box(tr("Keep the sentence"), paper.wording.sentence)
        offer_panes(self._panel, result, "")
        self._sentence_chosen = False
        self._sentence_on_slide = paper.wording.sentence or is_for_journal(paper.size)
        self._sentence.clicked.connect(self._note_sentence_chosen)
        self.lay_out(
            [(tr("Panel"), self._panel), ("", self._sentence)], over_buttons=[self._panels_offer()]
        )
        for changed in (self._panel.currentIndexChanged, self._sentence.toggled):
            changed.connect(lambda: self.refresh())
        updater.changed.connect(self._show_new_result)
        self.refresh()

    def paper(self) -> Paper:
        paper = super().paper()
        wording = replace(paper.wording, sentence=self._sentence.isChecked())
        return replace(paper, wording=wording, panel=self._panel.currentData())

    def _panels_offer(self) -> QWidget:
        """Return the buttons that lead to the page of panels, under a heading."""
        add = button(tr("Add this to the page"), lambda: self.done(self.ADD_PANEL))
        show = button(tr("Show the page…"), lambda: self.done(self.SHOW_PANELS))
        heading = tr("A page of several panels")
        if count := len(panel_letters(self.workspace.now.lesson)):
            heading = ntr(
                "The page of panels has {n} panel", "The page of panels has {n} panels", count
            )
        offer = column(label(heading, "heading", wrap=True), add, show)
        offer.setContentsMargins(0, 0, 0, 14)
        return offer

    def _note_sentence_chosen(self) -> None:
        self._sentence_chosen = True

    def _follow_preset(self) -> None:
        """Also leave the sentence out of a journal's size, unless the user has chosen."""
        super()._follow_preset()
        if not self._sentence_chosen:
            self._sentence.setChecked(
                self._sentence_on_slide and not is_for_journal(self.size_fields.inches)
            )

    def _show_new_result(self) -> None:
        if (result := self._updater.current) and result is not self.figure:
            self.figure = result
            self.refresh()


def offer_panes(box: QComboBox, result: ViewResult, chosen: str) -> None:
    """Fill a drop-down list with the whole view and each of its panes, and select `chosen`."""
    with QSignalBlocker(box):
        box.clear()
        box.addItem(tr("Whole view"), "")
        panes = panes_of(result, Area(0, 0, 900, 500))
        if len(panes) > 1:
            for pane in panes:
                box.addItem(pane.label or str(pane.title), pane.name)
        box.setCurrentIndex(max(box.findData(chosen), 0))
