"""The Save figure dialog, with a preview of the very page that will be saved."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from pcaviz.core.errors import InputError
from pcaviz.core.wording import fixed, msg, tr
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.export import figure_image
from pcaviz.figures.page import panes_of
from pcaviz.model.output.paper import BACKGROUNDS, DPI, FORMATS, INCHES, SIZES, Paper
from pcaviz.model.views.result import ViewResult
from pcaviz.ui.controls.widgets import column, combo, having, label, row

PREVIEW = (600, 440)
BACKGROUND_NAMES = (msg("White"), msg("Dark"), msg("Transparent"))
SIZE_NAMES = (
    msg("Slide, 16:9"),
    msg("Paper, one column"),
    msg("Paper, two columns"),
    msg("Your own"),
)


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, result: ViewResult, paper: Paper, form: str) -> None:
        super().__init__(parent)
        having(self, windowTitle=tr("Save figure"))
        self._result, self._wording = result, paper.wording
        self._form, self._panel, self._size, self._background = map(
            combo, (tr("Format"), tr("Panel"), tr("Size"), tr("Background"))
        )
        forms = (*FORMATS, "gif") if result.motion else FORMATS
        self._form.addItems([name.upper() for name in forms])
        self._form.setCurrentText(form.upper())
        self._panel.addItem(tr("Whole view"), "")
        for pane in panes if len(panes := panes_of(result, Area(0, 0, 900, 500))) > 1 else ():
            self._panel.addItem(pane.label or pane.title, pane.name)
        self._size.addItems(list(map(tr, SIZE_NAMES)))
        self._sides = [
            having(
                QDoubleSpinBox(
                    suffix=" " + tr("in"),
                    decimals=3,
                    minimum=INCHES[0],
                    maximum=INCHES[1],
                    value=side,
                ),
                accessibleName=name,
                keyboardTracking=False,
            )
            for name, side in zip((tr("Width"), tr("Height")), paper.size, strict=True)
        ]
        self._dpi = having(
            QSpinBox(minimum=DPI[0], maximum=DPI[1], singleStep=50, value=paper.dpi),
            accessibleName=tr("Dots per inch"),
        )
        self._background.addItems(list(map(tr, BACKGROUND_NAMES)))
        self._background.setCurrentIndex(BACKGROUNDS.index(paper.background))
        self._title = having(
            QLineEdit(paper.wording.title, placeholderText=tr("None")), accessibleName=tr("Title")
        )
        self._sentence = having(QCheckBox(tr("Keep the sentence")), checked=paper.wording.sentence)
        self._preview = label(kind="preview")
        self._facts = label(kind="quiet", wrap=True)
        self._preview.setFixedSize(PREVIEW[0] + 24, PREVIEW[1] + 24)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._save = buttons.addButton(tr("Save…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._lay_out(buttons)
        self._redraw = QTimer(self, singleShot=True, interval=30)
        self._redraw.timeout.connect(self._show_preview)
        self._size.currentIndexChanged.connect(self._choose_size)
        changes = [box.currentIndexChanged for box in (self._form, self._panel, self._background)]
        changes += [self._dpi.valueChanged, *(box.valueChanged for box in self._sides)]
        for changed in (*changes, self._title.textChanged, self._sentence.toggled):
            changed.connect(lambda: self._redraw.start())
        self._show_preview()

    def form(self) -> str:
        return self._form.currentText().lower()

    def paper(self) -> Paper:
        wording = replace(
            self._wording, title=self._title.text().strip(), sentence=self._sentence.isChecked()
        )
        size = (self._sides[0].value(), self._sides[1].value())
        return Paper(
            size,
            self._dpi.value(),
            BACKGROUNDS[self._background.currentIndex()],
            wording,
            self._panel.currentData(),
        )

    def _lay_out(self, buttons: QWidget) -> None:
        fields = QFormLayout(side := QWidget())
        fields.setContentsMargins(0, 0, 0, 0)
        for box in (self._form, self._panel, self._size):
            fields.addRow(box.accessibleName(), box)
        fields.addRow("", row(*self._sides))
        fields.addRow(tr("Dots per inch"), self._dpi)
        fields.addRow(tr("Background"), self._background)
        fields.addRow(tr("Title"), self._title)
        fields.addRow("", self._sentence)
        layout = QHBoxLayout(self)
        layout.setSpacing(16)
        layout.addWidget(self._preview)
        layout.addWidget(column(side, self._facts, None, buttons, spacing=12))

    def _choose_size(self, index: int) -> None:
        for box, side in zip(self._sides, [*SIZES.values(), self.paper().size][index], strict=True):
            box.setValue(side)

    def _show_preview(self) -> None:
        paper, sizes = self.paper(), list(SIZES.values())
        with QSignalBlocker(self._size):
            self._size.setCurrentIndex(
                sizes.index(paper.size) if paper.size in sizes else len(sizes)
            )
        self._dpi.setEnabled(self.form() == "png")
        ratio = self.devicePixelRatioF()
        dpi = ratio * min(room / side for room, side in zip(PREVIEW, paper.size, strict=True))
        picture = QPixmap.fromImage(figure_image(self._result, replace(paper, dpi=int(dpi))))
        picture.setDevicePixelRatio(ratio)
        self._preview.setPixmap(picture)
        facts, usable = tr("The smallest text is {points} pt.", points=fixed(paper.points, 1)), True
        if self.form() == "png":
            width, height = (round(side * paper.dpi) for side in paper.size)
            facts = tr("{width} × {height} pixels.", width=width, height=height) + f" {facts}"
        try:
            paper.check()
        except InputError as problem:
            facts, usable = str(problem), False
        self._facts.setText(facts)
        self._save.setEnabled(usable)
