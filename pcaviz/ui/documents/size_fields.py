"""The size of a page: one of the usual ones, or its two sides in millimetres or inches."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QVBoxLayout, QWidget

from pcaviz.reports.paper import INCHES, JOURNAL_SIZES, MM, SIZES
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.widgets import check_box, combo, row, with_properties

NAMES = {
    "slide": msg("Slide, 16:9"),
    "89mm": msg("One column, 89 mm"),
    "183mm": msg("Two columns, 183 mm"),
    "column": msg("One column, 3.5 in"),
    "two-column": msg("Two columns, 7.2 in"),
}


class SizeFields(QWidget):
    changed = Signal()
    preset_chosen = Signal()

    def __init__(self, inches: tuple[float, float], of_panels: bool = False) -> None:
        """Start at this size. With `of_panels`, offer to leave the height to the panels."""
        super().__init__()
        self._of_panels, self._automatic = of_panels, check_box(tr("Automatic height"))
        self.inches, self._presets, self._unit = inches, combo(tr("Size")), combo(tr("Unit"))
        self._presets.addItems([*map(tr, NAMES.values()), tr("Your own")])
        self._unit.addItem(tr("mm"), MM)
        self._unit.addItem(tr("in"), 1.0)
        self._sides = [
            with_properties(QDoubleSpinBox(), accessibleName=name, keyboardTracking=False)
            for name in (tr("Width"), tr("Height"))
        ]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._presets)
        layout.addWidget(row(*self._sides, self._unit, spacing=4))
        layout.addWidget(self._automatic)
        self._automatic.setVisible(of_panels)
        self._automatic.clicked.connect(lambda: self.show_size(self.inches))
        self._presets.activated.connect(self._preset_chosen)
        self._unit.activated.connect(lambda: self.show_size(self.inches))
        for number, side in enumerate(self._sides):
            side.valueChanged.connect(lambda value, number=number: self._side_typed(number, value))
        self.show_size(inches, choose_unit=True)

    @property
    def asked(self) -> tuple[float, float | None]:
        """Return the size that the user asks for, which has no height if that is automatic."""
        return (self.inches[0], None) if self._automatic.isChecked() else self.inches

    def show_asked(self, size: tuple[float, float | None], automatic_height: float) -> None:
        """Show a size, with `automatic_height` in place of a height that it lacks."""
        self._automatic.setChecked(size[1] is None)
        self.show_size((size[0], size[1] or automatic_height))

    def _preset_chosen(self, index: int) -> None:
        if index < len(NAMES):
            name = list(NAMES)[index]
            self._automatic.setChecked(self._of_panels and name in JOURNAL_SIZES)
            self.show_size(SIZES[name], choose_unit=True)
            self.preset_chosen.emit()

    def _side_typed(self, number: int, value: float) -> None:
        """Change the width (`number` 0) or the height (1) to a value in the chosen unit."""
        side = value * self._unit.currentData()
        width, height = self.inches
        if number:
            self._automatic.setChecked(False)
        self.show_size((width, side) if number else (side, height))

    def show_size(self, inches: tuple[float, float], choose_unit: bool = False) -> None:
        """Set and show the size.

        `choose_unit` picks mm if the width is whole in mm, or else inches.
        """
        self.inches = inches
        if choose_unit:
            whole_mm = abs(inches[0] / MM - round(inches[0] / MM)) <= 1e-6
            self._unit.setCurrentIndex(0 if whole_mm else 1)
        unit = self._unit.currentData()
        for box, side in zip(self._sides, inches, strict=True):
            with QSignalBlocker(box):
                box.setDecimals(1 if unit == MM else 3)
                box.setRange(INCHES[0] / unit, INCHES[1] / unit)
                box.setValue(side / unit)
        sides = slice(1 if self._automatic.isChecked() else 2)
        same = [np.allclose(SIZES[name][sides], inches[sides]) for name in NAMES]
        self._presets.setCurrentIndex(same.index(True) if any(same) else len(NAMES))
        self.changed.emit()
